//! Draws characters between ticks. Avian's own interpolation will not do: when a game turns a
//! `Transform` to face, that takes the in-between position for a teleport.

use avian3d::prelude::*;
use bevy::prelude::*;

use super::{CharacterPose, CharacterState};
use crate::adapter::to_bevy;

/// Whether ticks come at a fixed rate, so that frames fall between them.
#[derive(Resource)]
pub(super) struct FixedRate(pub bool);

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

type Drawn<'a> =
    (&'a CharacterState, &'a mut CharacterPose, &'a mut Shown, &'a mut Transform, Option<&'a ChildOf>);

pub(super) fn interpolate(
    mut characters: Query<Drawn<'_>>,
    parents: Query<&GlobalTransform>,
    fixed: Res<Time<Fixed>>,
    physics: Res<Time<Physics>>,
    is_fixed: Res<FixedRate>,
) {
    let alpha = if is_fixed.0 && !physics.is_paused() { fixed.overstep_fraction() } else { 1.0 };
    for (state, mut pose, mut shown, mut transform, parent) in &mut characters {
        shown.take_back(&mut transform);
        let Some(character) = state.character() else {
            let center = transform.translation;
            *pose = CharacterPose { center, feet: center, eye: center, up: Vec3::Y, height: 0.0 };
            continue;
        };
        let now = character.pose(if state.watch.is_running { alpha } else { 1.0 });
        pose.set_if_neq(now.into());
        let mut lag = to_bevy(now.center - character.pose(1.0).center);
        if let Some(parent) = parent.and_then(|of| parents.get(of.parent()).ok()) {
            lag = parent.affine().inverse().transform_vector3(lag);
        }
        if lag != Vec3::ZERO && lag.is_finite() {
            shown.0 = Some([transform.translation + lag, transform.translation]);
            transform.translation += lag;
        }
    }
}
