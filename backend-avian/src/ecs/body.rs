//! A character's rigid body, as every engine describes it to the plugin.

use bevy::prelude::*;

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
