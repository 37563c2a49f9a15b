//! Readings for leaning and tilting a model.

use bevy::prelude::*;
use surefoot_core::Lean;

use super::{CharacterPose, CharacterState};
use crate::ecs::to_bevy;

/// Add this to a character to have its [`Lean`] kept up to date, along with its [`CharacterPose`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct CharacterLean(pub Lean);

impl CharacterLean {
    /// See [`Lean::acceleration`].
    pub fn acceleration(&self) -> Vec3 {
        to_bevy(self.0.acceleration)
    }

    /// See [`Lean::ground_normal`].
    pub fn ground_normal(&self) -> Vec3 {
        to_bevy(self.0.ground_normal)
    }
}

pub(super) fn update(
    mut characters: Query<(&mut CharacterLean, &CharacterState, &CharacterPose)>,
    time: Res<Time<Virtual>>,
) {
    for (mut lean, state, &pose) in &mut characters {
        if let Some(Err(error)) =
            state.character().map(|character| lean.0.update(character, &pose.into(), time.delta_secs()))
        {
            bevy::log::error_once!("CharacterLean: {error}");
        }
    }
}
