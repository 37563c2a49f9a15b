//! Draws characters between ticks. Avian's own interpolation will not do: when a game turns a
//! `Transform` to face, that takes the in-between position for a teleport.

use avian3d::prelude::*;
use bevy::prelude::*;

use super::prepare::is_teleported;
use super::schedule::Ticking;
use super::{CharacterPose, CharacterState};

/// A translation that was put into a `Transform` for drawing, and the one that it stands in for.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Shown(Option<[Vec3; 2]>);

impl Shown {
    /// Puts the real translation back, unless the game has written one of its own.
    pub fn take_back(&mut self, transform: &mut Mut<'_, Transform>) {
        if let Some([_, real]) = self.0.take().filter(|&[shown, _]| shown == transform.translation) {
            transform.translation = real;
        }
    }
}

pub(super) fn restore(mut characters: Query<(&mut Shown, &mut Transform)>) {
    for (mut shown, mut transform) in &mut characters {
        shown.take_back(&mut transform);
    }
}

type Drawn<'a> = (
    &'a CharacterState,
    &'a mut CharacterPose,
    &'a mut Shown,
    &'a mut Transform,
    Option<&'a Position>,
    Option<&'a ChildOf>,
);

pub(super) fn interpolate(
    mut characters: Query<Drawn<'_>>,
    parents: Query<&GlobalTransform>,
    fixed: Res<Time<Fixed>>,
    ticking: Res<Ticking>,
) {
    let alpha = if ticking.is_smoothed { fixed.overstep_fraction() } else { 1.0 };
    for (state, mut pose, mut shown, mut transform, position, parent) in &mut characters {
        shown.take_back(&mut transform);
        let parent = parent.and_then(|of| parents.get(of.parent()).ok());
        let placed =
            parent.map_or(transform.translation, |parent| parent.transform_point(transform.translation));
        let Some(character) = state.character() else {
            *pose = CharacterPose { center: placed, feet: placed, eye: placed, up: Vec3::Y, height: 0.0 };
            continue;
        };
        let end = CharacterPose::from(character.pose(1.0));
        // In a pause, no tick comes to notice that the game has moved it.
        let mut places = [placed].into_iter().chain(position.map(|position| position.0));
        if let Some(shift) =
            places.find(|&place| is_teleported(character, place)).map(|place| place - end.center)
        {
            pose.set_if_neq(CharacterPose {
                center: end.center + shift,
                feet: end.feet + shift,
                eye: end.eye + shift,
                ..end
            });
            continue;
        }
        pose.set_if_neq(if state.watch.is_running { character.pose(alpha).into() } else { end });
        let lag = pose.center - end.center;
        let lag = parent.map_or(lag, |parent| parent.affine().inverse().transform_vector3(lag));
        if lag != Vec3::ZERO && lag.is_finite() {
            shown.0 = Some([transform.translation + lag, transform.translation]);
            transform.translation += lag;
        }
    }
}
