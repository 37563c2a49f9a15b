//! What a game writes to a character and reads from it.

use std::sync::Arc;

use bevy::prelude::*;
use surefoot_core::{
    Cast, Character, CharacterContact, Controls, Error, Footing, Ground, JumpState, Mode, MoveTo, Pose,
    TouchEvent, VelocityPolicy,
};

use super::watch::Watch;
use crate::adapter::{body_entity, collider_entity, from_bevy, to_bevy};

/// What a character is doing, as of the latest tick.
#[derive(Component, Debug, Default)]
pub struct CharacterState {
    /// `None` until the entity has had good settings.
    pub(super) character: Option<Character>,
    pub(super) controls: Controls,
    pub(super) watch: Watch,
}

impl CharacterState {
    /// Whether it is grounded, jumping or falling.
    pub fn jump_state(&self) -> JumpState {
        self.character.as_ref().map(Character::jump_state).unwrap_or_default()
    }

    /// Whether its feet are on the ground.
    pub fn is_grounded(&self) -> bool {
        self.jump_state() == JumpState::Grounded
    }

    /// Its velocity in the world.
    pub fn velocity(&self) -> Vec3 {
        self.character.as_ref().map_or(Vec3::ZERO, |character| to_bevy(character.velocity()))
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.character.as_ref().map(Character::mode).unwrap_or_default()
    }

    /// The horizontal direction that it faces.
    pub fn facing(&self) -> Vec3 {
        self.character.as_ref().map_or(Vec3::NEG_Z, |character| to_bevy(character.facing()))
    }

    /// The controller itself, with all its readings, from the entity's first tick on.
    pub fn character(&self) -> Option<&Character> {
        self.character.as_ref()
    }

    /// See [`Character::knockback`].
    ///
    /// # Errors
    /// If the velocity is not finite, or the entity has not had a tick yet.
    pub fn knockback(&mut self, velocity: Vec3) -> surefoot_core::Result<()> {
        self.started()?.knockback(from_bevy(velocity))
    }

    /// See [`Character::launch`].
    ///
    /// # Errors
    /// As [`knockback`](Self::knockback).
    pub fn launch(&mut self, velocity: Vec3) -> surefoot_core::Result<()> {
        self.started()?.launch(from_bevy(velocity))
    }

    /// See [`Character::move_to`].
    ///
    /// # Errors
    /// If the move is bad, or the entity has not had a tick yet.
    pub fn move_to(&mut self, order: MoveTo) -> surefoot_core::Result<()> {
        self.started()?.move_to(order)
    }

    /// See [`Character::set_facing`].
    ///
    /// # Errors
    /// As [`knockback`](Self::knockback).
    pub fn set_facing(&mut self, direction: Vec3) -> surefoot_core::Result<()> {
        self.started()?.set_facing(from_bevy(direction))
    }

    /// See [`Character::set_time_scale`].
    ///
    /// # Errors
    /// If the scale is out of range, or the entity has not had a tick yet.
    pub fn set_time_scale(&mut self, scale: f32) -> surefoot_core::Result<()> {
        self.started()?.set_time_scale(scale)
    }

    /// See [`Character::contacts`].
    pub fn contacts(&self) -> &[CharacterContact] {
        self.character.as_ref().map_or(&[], Character::contacts)
    }

    fn started(&mut self) -> surefoot_core::Result<&mut Character> {
        self.character
            .as_mut()
            .ok_or(Error::Backend("the character is set up in its first tick, and has not had one"))
    }
}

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

/// Where a character is in this frame, in world space, smooth between ticks.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct CharacterPose {
    /// The centre of the standing capsule.
    pub center: Vec3,
    /// The bottom of the capsule.
    pub feet: Vec3,
    /// The place for a camera. It glides over steps.
    pub eye: Vec3,
    /// The capsule's axis.
    pub up: Vec3,
    /// The capsule's total height, which is less in a crouch.
    pub height: f32,
}

impl From<Pose> for CharacterPose {
    fn from(pose: Pose) -> Self {
        Self {
            center: to_bevy(pose.center),
            feet: to_bevy(pose.feet),
            eye: to_bevy(pose.eye),
            up: to_bevy(pose.up),
            height: pose.height,
        }
    }
}

/// Something that happened to a character. Observe it, or read it with a `MessageReader`.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub kind: surefoot_core::Event,
}

/// A character has begun or ceased to touch something. Observe it, or read it with a `MessageReader`.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterTouchEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub kind: TouchEvent,
}

impl CharacterTouchEvent {
    /// The collider that it began to touch, unless this is the end of a touch.
    pub fn began(&self) -> Option<Entity> {
        if let TouchEvent::Began(contact) = self.kind { contact.collider.map(collider_entity) } else { None }
    }

    /// The collider that it no longer touches, unless this is the start of a touch.
    pub fn ended(&self) -> Option<Entity> {
        if let TouchEvent::Ended(touched) = self.kind { touched.collider.map(collider_entity) } else { None }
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
/// weightless until you change it, and is a character's again afterwards. Avian's `RigidBodyDisabled` stops a
/// character too, and takes it out of the physics.
/// For a body that falls and tumbles, use [`CharacterReleased`](super::CharacterReleased).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct CharacterDisabled;

/// Add this to a character to have it filled with the casts of each tick.
#[derive(Component, Clone, Debug, Default, Deref)]
pub struct CharacterCasts(pub(super) Vec<Cast>);
