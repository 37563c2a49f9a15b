//! What a game writes to a character and reads from it.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::{Cast, Footing, Ground, Pose, VelocityPolicy};

use crate::ecs::{body_entity, collider_entity, from_bevy, to_bevy};

/// The ground within the margin of a character's feet, as of the latest tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct CharacterGround(pub(super) Ground);

impl CharacterGround {
    /// What kind of ground it is.
    pub fn footing(&self) -> Footing {
        self.footing
    }

    /// The rigid body underfoot.
    pub fn entity(&self) -> Option<Entity> {
        self.contact?.surface.body.map(body_entity)
    }

    /// The collider underfoot, which may be a child of that body.
    pub fn collider(&self) -> Option<Entity> {
        self.contact?.collider.map(collider_entity)
    }

    /// Where the feet meet it.
    pub fn point(&self) -> Option<Vec3> {
        self.contact.map(|contact| to_bevy(contact.point))
    }

    /// The normal of its surface.
    pub fn normal(&self) -> Option<Vec3> {
        self.contact.map(|contact| to_bevy(contact.normal))
    }
}

/// Where a character is in this frame, in world space, smooth between ticks. It is always upright: draw a ragdoll by
/// its `Transform`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct CharacterPose {
    /// The centre of the standing capsule.
    pub center: Vec3,
    /// The place for a model: on the ground, and smooth over steps. See [`Pose::feet`].
    pub feet: Vec3,
    /// The place for a camera. It glides over steps.
    pub eye: Vec3,
    /// The capsule's axis.
    pub up: Vec3,
    /// The capsule's total height, which is less in a crouch.
    pub height: f32,
    /// The horizontal direction to turn a model to.
    pub facing: Vec3,
    /// See [`Pose::pitch`].
    pub pitch: f32,
}

impl From<Pose> for CharacterPose {
    fn from(pose: Pose) -> Self {
        Self {
            center: to_bevy(pose.center),
            feet: to_bevy(pose.feet),
            eye: to_bevy(pose.eye),
            up: to_bevy(pose.up),
            height: pose.height,
            facing: to_bevy(pose.facing),
            pitch: pose.pitch,
        }
    }
}

impl From<CharacterPose> for Pose {
    fn from(shown: CharacterPose) -> Self {
        let mut pose = Self::default();
        [pose.center, pose.feet, pose.eye, pose.up, pose.facing] =
            [shown.center, shown.feet, shown.eye, shown.up, shown.facing].map(from_bevy);
        (pose.height, pose.pitch) = (shown.height, shown.pitch);
        pose
    }
}

impl CharacterPose {
    /// The rotation of a model that faces −Z, with its pitch.
    pub fn rotation(&self) -> Quat {
        Transform::IDENTITY.looking_to(self.facing, self.up).rotation * Quat::from_rotation_x(self.pitch)
    }
}

/// Gives a character a velocity policy of your own.
#[derive(Component, Clone)]
pub struct CharacterPolicy(pub(super) Arc<dyn VelocityPolicy + Send + Sync>);

impl CharacterPolicy {
    /// Wraps `policy`. Clones share it.
    pub fn new(policy: impl VelocityPolicy + Send + Sync + 'static) -> Self {
        Self(Arc::new(policy))
    }
}

impl std::fmt::Debug for CharacterPolicy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CharacterPolicy").finish_non_exhaustive()
    }
}

/// Stops a character, and leaves its body to you until this is removed. The body stays solid and
/// weightless until you change it, and is a character's again afterwards. The engine's `RigidBodyDisabled` stops a
/// character too, and takes it out of the physics.
/// For a body that falls and tumbles, use [`CharacterRagdoll`](super::CharacterRagdoll).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct CharacterDisabled;

/// Add this to a character to have it filled with the casts of each tick.
#[derive(Component, Clone, Debug, Default, Deref)]
pub struct CharacterCasts(pub(super) Vec<Cast>);
