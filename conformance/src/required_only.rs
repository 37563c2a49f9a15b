//! A backend with its optional capabilities hidden.

use surefoot_core::{
    BodyId, BodyState, CapsuleBody, Hit, PhysicsBackend, PhysicsControl, PhysicsQuery, Ray, Result, Vector,
};

use crate::{Prop, Scenery};

/// Shows only the required methods of a backend, to find out what the optional ones buy.
/// Every sweep then falls back to rays.
#[derive(Clone, Debug, Default)]
pub struct RequiredOnly<W>(pub W);

impl<W: PhysicsQuery> PhysicsQuery for RequiredOnly<W> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.0.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.0.cast_ray(ray)
    }
}

impl<W: PhysicsControl> PhysicsControl for RequiredOnly<W> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.0.set_linear_velocity(body, velocity)
    }
}

impl<W: PhysicsBackend> PhysicsBackend for RequiredOnly<W> {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        self.0.spawn_capsule(capsule)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.0.despawn(body)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.0.step(dt)
    }
}

impl<W: Scenery> Scenery for RequiredOnly<W> {
    fn empty(gravity: Vector) -> Self {
        Self(W::empty(gravity))
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        self.0.add(prop)
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        self.0.set_motion(body, velocity, spin)
    }

    fn add_hinge(&mut self, body: BodyId, axis: usize) -> Result<()> {
        self.0.add_hinge(body, axis)
    }
}
