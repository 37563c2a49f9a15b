//! A Rapier world and its adapter in one value.

use rapier3d::prelude::PhysicsWorld;
use surefoot_core::{
    BodyId, BodyOrCollider, CapsuleBody, Load, PhysicsBackend, PhysicsControl, Result, Vector,
};

use crate::backend::{RapierAdapter, RapierBackend};
use crate::query::RapierQuery;

/// A [`PhysicsBackend`] that owns its Rapier world, so that it can be stored or boxed.
#[derive(Default)]
pub struct RapierWorld {
    world: PhysicsWorld,
    adapter: RapierAdapter,
}

impl RapierWorld {
    /// An empty world with Earth's gravity along −Y.
    pub fn new() -> Self {
        Self::default()
    }

    /// The world, to read.
    pub fn world(&self) -> &PhysicsWorld {
        &self.world
    }

    /// Changes the world. Casts see the change at once, which costs a look at each collider that has changed since the
    /// last step: make many changes in one call.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut PhysicsWorld) -> T) -> T {
        let result = change(&mut self.world);
        self.adapter.backend(&mut self.world);
        result
    }

    /// [`edit`](Self::edit) for what you move once a frame, which took `elapsed` seconds: see [`RapierAdapter::note_frame`].
    ///
    /// # Errors
    /// As that; `change` is not called then.
    pub fn edit_frame<T>(&mut self, elapsed: f32, change: impl FnOnce(&mut PhysicsWorld) -> T) -> Result<T> {
        surefoot_core::Error::check_dt(elapsed)?;
        let result = change(&mut self.world);
        self.adapter.note_frame(&mut self.world, elapsed)?;
        self.adapter.backend(&mut self.world);
        Ok(result)
    }

    /// A view for [`Character::plan`](surefoot_core::Character::plan) that threads can share.
    pub fn query(&self) -> RapierQuery<'_> {
        let world = &self.world;
        let joints = (&world.impulse_joints, &world.multibody_joints);
        self.adapter.view(
            world.query_pipeline(),
            &world.narrow_phase,
            joints,
            world.gravity,
            &world.integration_parameters,
        )
    }

    /// The world as a borrowed backend, for stepping it [with events](RapierBackend::with_events).
    pub fn backend(&mut self) -> RapierBackend<'_> {
        self.adapter.backend_unchanged((&mut self.world).into())
    }
}

/// A copy goes on exactly as the original does: keep one for each tick to roll back to.
impl Clone for RapierWorld {
    fn clone(&self) -> Self {
        let world = &self.world;
        let world = PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            soft_bodies: world.soft_bodies.clone(),
            // The rest is working space.
            ..PhysicsWorld::new()
        };
        Self { world, adapter: self.adapter.clone() }
    }
}

impl From<PhysicsWorld> for RapierWorld {
    fn from(world: PhysicsWorld) -> Self {
        let mut owner = Self::new();
        owner.edit(|empty| *empty = world);
        owner
    }
}

surefoot_core::forward_query!(RapierWorld);

impl PhysicsControl for RapierWorld {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.backend().set_linear_velocity(body, velocity)
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        self.backend().set_angular_velocity(body, spin)
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        self.backend().set_load(character, load)
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.backend().set_capsule(body, capsule)
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.backend().set_position(body, position)
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.backend().release_capsule(body)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.backend().set_passes_one_way(body, passes)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        self.backend().set_upright(body, up)
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.backend().set_solid(body, is_solid)
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        self.backend().set_ignored(character, other, is_ignored)
    }

    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        self.backend().note_move(body, is_clear);
    }
}

impl PhysicsBackend for RapierWorld {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        self.backend().spawn_capsule(capsule)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.backend().despawn(body)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.backend().step(dt)
    }
}
