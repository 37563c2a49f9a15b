//! Draws characters between ticks. An engine's own interpolation will not do: when a game turns a
//! `Transform` to face, that takes the in-between position for a teleport.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot_core::{Character, Config, GroundContact, Heading};

use super::body::is_teleported;
use super::ticking::Ticking;
use super::{CharacterController, CharacterPose, CharacterState};
use crate::ecs::{Frames, Poses, from_bevy, to_bevy};
use crate::engine::Place;

/// How long a lead takes to fade on other ground, in seconds.
const LEAD_FADES: f32 = 0.1;

#[derive(Component, Clone, Copy, Default)]
pub(super) struct Shown {
    /// A translation that was put into a `Transform` for drawing, and the one that it stands in for.
    swap: Option<[Vec3; 2]>,
    /// How far ahead of its ticks it is drawn, to keep up with a platform that moves once a frame.
    lead: Vec3,
}

#[derive(SystemParam)]
pub(super) struct Clocks<'w> {
    frame: Res<'w, Time<Virtual>>,
    fixed: Res<'w, Time<Fixed>>,
    ticking: Res<'w, Ticking>,
    frames: Res<'w, Frames>,
    poses: Res<'w, Poses>,
}

impl Clocks<'_> {
    fn alpha(&self) -> f32 {
        if self.ticking.is_smoothed {
            self.fixed.overstep_fraction()
        } else {
            self.ticking.alpha.unwrap_or(1.0)
        }
    }

    /// The ticks have seen such a platform as it was a frame or more ago, and it will be drawn as it is now.
    fn lead(&self, character: &Character, last: Vec3) -> Vec3 {
        let is_by_frame =
            |ground: &GroundContact| ground.collider.is_some_and(|id| self.poses.is_by_frame(id));
        match character.ground().contact.filter(is_by_frame) {
            _ if !self.ticking.is_smoothed || !character.is_grounded() => last,
            Some(ground) => {
                let speed = self.ticking.dt / self.fixed.timestep().as_secs_f32();
                let since = self.frame.elapsed().saturating_sub(self.frames.seen).as_secs_f32() * speed;
                let carried = (character.velocity() - character.relative_velocity()) * self.ticking.dt;
                to_bevy((ground.velocity - ground.surface.catch_up) * since + carried * (1.0 - self.alpha()))
            }
            None => {
                last.move_towards(Vec3::ZERO, last.length().max(0.01) * self.frame.delta_secs() / LEAD_FADES)
            }
        }
    }
}

impl Shown {
    /// Puts the real translation back, unless the game has written one of its own.
    pub fn take_back(&mut self, transform: &mut Mut<'_, Transform>) {
        if let Some([_, real]) = self.swap.take().filter(|&[shown, _]| shown == transform.translation) {
            transform.translation = real;
        }
    }
}

pub(super) fn restore(mut characters: Query<(&mut Shown, &mut Transform)>) {
    for (mut shown, mut transform) in &mut characters {
        shown.take_back(&mut transform);
    }
}

type Drawn<'a> = (Seen<'a>, &'a mut CharacterPose, &'a mut Shown, &'a mut Transform, Place);
type Seen<'a> = (&'a CharacterState, Option<&'a CharacterController>, Option<&'a ChildOf>);

pub(super) fn interpolate(
    mut characters: Query<Drawn<'_>>,
    parents: Query<&GlobalTransform>,
    clocks: Clocks,
) {
    for ((state, settings, parent), mut pose, mut shown, mut transform, position) in &mut characters {
        shown.take_back(&mut transform);
        let parent = parent.and_then(|of| parents.get(of.parent()).ok());
        let placed =
            parent.map_or(transform.translation, |parent| parent.transform_point(transform.translation));
        let Some(character) = state.character() else {
            *pose = before_first_tick(settings, placed, transform.rotation);
            continue;
        };
        let end = to_bevy(character.center());
        // In a pause, no tick comes to notice that the game has moved it.
        let mut places = [placed].into_iter().chain(position.get());
        if let Some(shift) = places.find(|&place| is_teleported(character, place)).map(|place| place - end) {
            pose.set_if_neq(shifted(character.pose(1.0).into(), shift));
            shown.lead = Vec3::ZERO;
            continue;
        }
        shown.lead = if state.step.is_running { clocks.lead(character, shown.lead) } else { Vec3::ZERO };
        let alpha = if state.step.is_running { clocks.alpha() } else { 1.0 };
        pose.set_if_neq(shifted(character.pose(alpha).into(), shown.lead));
        let lag = pose.center - end;
        let lag = parent.map_or(lag, |parent| parent.affine().inverse().transform_vector3(lag));
        if lag != Vec3::ZERO && lag.is_finite() {
            shown.swap = Some([transform.translation + lag, transform.translation]);
            transform.translation += lag;
        }
    }
}

/// Puts each pose where someone else's smoothing has its `Transform`.
pub(super) fn follow(
    mut characters: Query<(Seen<'_>, &mut CharacterPose, &Transform)>,
    parents: Query<&GlobalTransform>,
    clocks: Clocks,
) {
    for ((state, settings, parent), mut pose, transform) in &mut characters {
        let parent = parent.and_then(|of| parents.get(of.parent()).ok());
        let placed =
            parent.map_or(transform.translation, |parent| parent.transform_point(transform.translation));
        let own = state.character().map_or_else(
            || before_first_tick(settings, placed, transform.rotation),
            |character| character.pose(clocks.alpha()).into(),
        );
        pose.set_if_neq(shifted(own, placed - own.center));
    }
}

/// The pose that the settings describe, or a point if they are bad.
fn before_first_tick(settings: Option<&CharacterController>, center: Vec3, rotation: Quat) -> CharacterPose {
    let config = settings.map(|&settings| Config::from(settings)).filter(|config| config.validate().is_ok());
    let (up, height, eye_height) = config.map_or((Vec3::Y, 0.0, 0.0), |config| {
        (to_bevy(config.up).normalize(), config.capsule.total_height(), config.resolved_eye_height())
    });
    let facing =
        Heading::from_camera(from_bevy(rotation * Vec3::NEG_Z), from_bevy(rotation * Vec3::Y), from_bevy(up));
    let (feet, eye) = (center - up * (height / 2.0), center + up * eye_height);
    CharacterPose { center, feet, eye, up, height, facing: to_bevy(facing.forward()), pitch: 0.0 }
}

fn shifted(pose: CharacterPose, shift: Vec3) -> CharacterPose {
    CharacterPose { center: pose.center + shift, feet: pose.feet + shift, eye: pose.eye + shift, ..pose }
}
