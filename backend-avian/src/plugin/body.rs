//! A character's rigid body, as every engine describes it to the plugin.

use bevy::prelude::*;
use surefoot_core::Character;

use super::watch::TOLERANCE;
use crate::ecs::to_bevy;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// The ends of its collider in its own axes, if that is a capsule.
    pub segment: Option<[Vec3; 2]>,
    /// Whether it is set up as a character's, and not as the game's.
    pub is_held: bool,
    /// Whether the game has taken it out of the physics.
    pub is_disabled: bool,
    /// Whether the coming step is one of its world.
    pub is_stepped: bool,
}

impl Body {
    /// Whether the game has turned it so that its collider no longer stands along the character's up.
    pub(super) fn is_tilted(&self, character: &Character) -> bool {
        self.segment.is_some_and(|ends| {
            let [low, high] = ends.map(|end| self.rotation * end);
            let (up, axis) = (to_bevy(character.pose(1.0).up), high - low);
            axis.dot(up) < 0.0 || axis.cross(up).length() > TOLERANCE || low.cross(up).length() > TOLERANCE
        })
    }
}

/// Whether a body at `position` is too far from its character to have been pushed there.
pub(super) fn is_teleported(character: &Character, position: Vec3) -> bool {
    position.distance(to_bevy(character.pose(1.0).center)) > character.config().capsule.radius()
}
