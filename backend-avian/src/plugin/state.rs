//! What a character remembers from tick to tick, as a component.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;
use surefoot_core::{Character, CharacterContact, Error, JumpState, Mode, MoveTo};

use super::CharacterController;
use super::carrying::Requests;
use super::orders::Orders;
use crate::ecs::{from_bevy, to_bevy};

/// What a character is doing, as of the latest tick.
///
/// With its body's position and velocity, it is all that a character remembers. Write back copies of the three, taken
/// after a step, and the next tick goes on from there: on this entity, on another, or on a peer's.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[component(map_entities)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CharacterState {
    /// `None` until the entity has had good settings.
    pub(super) character: Option<Character>,
    /// The settings that were last tried, good or bad. A state that was deserialised has tried none.
    pub(super) settings: Option<Arc<CharacterController>>,
    pub(super) step: Step,
    pub(super) orders: Orders,
    pub(super) requests: Requests,
    pub(super) stamp: Stamp,
}

/// What the last step has left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    /// How many there have been.
    pub count: u32,
    /// Whether the controller ran in it.
    pub is_running: bool,
    /// The body's velocity, or `None` in a compact state: its character is then relative to its body.
    pub velocity: Option<Vec3>,
    /// How much of that contacts have made, if the engine can tell.
    pub contact_delta_v: Option<Vec3>,
}

/// Tells the state that the plugin has last written to an entity from any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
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

    /// Its velocity relative to the platform that it rides: the one to animate the legs by.
    pub fn relative_velocity(&self) -> Vec3 {
        self.character.as_ref().map_or(Vec3::ZERO, |character| to_bevy(character.relative_velocity()))
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.character.as_ref().map(Character::mode).unwrap_or_default()
    }

    /// The horizontal direction that it faces.
    pub fn facing(&self) -> Vec3 {
        self.character.as_ref().map_or(Vec3::NEG_Z, |character| to_bevy(character.facing()))
    }

    /// Whether it is a [ragdoll](super::CharacterRagdoll), or was one and has had no room to stand up yet.
    pub fn is_ragdoll(&self) -> bool {
        self.character.as_ref().is_some_and(Character::is_disabled)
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
        self.started()?.knockback(from_bevy(velocity))?;
        *self.orders.knockback.get_or_insert_default() += velocity;
        Ok(())
    }

    /// See [`Character::launch`].
    ///
    /// # Errors
    /// As [`knockback`](Self::knockback).
    pub fn launch(&mut self, velocity: Vec3) -> surefoot_core::Result<()> {
        self.started()?.launch(from_bevy(velocity))?;
        (self.orders.launch, self.orders.knockback) = (Some(velocity), None);
        Ok(())
    }

    /// See [`Character::move_to`].
    ///
    /// # Errors
    /// If the move is bad, or the entity has not had a tick yet.
    pub fn move_to(&mut self, order: MoveTo) -> surefoot_core::Result<()> {
        self.started()?.move_to(order)?;
        self.orders.move_to = Some(order);
        Ok(())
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

    /// How many ticks it has had. A rollback takes that back too.
    pub fn ticks(&self) -> u32 {
        self.step.count
    }

    fn started(&mut self) -> surefoot_core::Result<&mut Character> {
        self.character
            .as_mut()
            .ok_or(Error::Backend("the character is set up in its first tick, and has not had one"))
    }
}
