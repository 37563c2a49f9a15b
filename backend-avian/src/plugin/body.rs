//! Tells what the game has done to a character's rigid body.

use bevy::prelude::*;
use surefoot_core::Character;

use super::watch::TOLERANCE;
use crate::ecs::{Body, to_bevy};

impl Body {
    /// Whether the game has turned it so that its collider no longer stands along the character's up.
    pub(super) fn is_tilted(&self, character: &Character) -> bool {
        self.segment.is_some_and(|ends| {
            let [low, high] = ends.map(|end| self.rotation * end);
            let (up, axis) = (to_bevy(character.up()), high - low);
            axis.dot(up) < 0.0 || axis.cross(up).length() > TOLERANCE || low.cross(up).length() > TOLERANCE
        })
    }
}

/// Whether a body at `position` is too far from its character to have been pushed there.
pub(super) fn is_teleported(character: &Character, position: Vec3) -> bool {
    position.distance(to_bevy(character.center())) > character.config().capsule.radius()
}
