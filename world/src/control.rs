//! What characters do to their bodies.

use alloc::boxed::Box;

use surefoot_core::step::Body;
use surefoot_core::{
    BodyId, BodyOrCollider, CapsuleBody, Error, PhysicsBackend, PhysicsControl, Result, Vector,
};

use crate::collider::check_place;
use crate::slots::{Capsule, Thing, slot_of};
use crate::{BuiltinWorld, Layers};

impl BuiltinWorld {
    fn place(
        &mut self,
        id: BodyId,
        position: Vector,
        change: impl FnOnce(&mut Body) -> Result<()>,
    ) -> Result<()> {
        check_place("position", position)?;
        change(&mut self.slots.capsule_mut(id)?.body).map(|()| self.refit(slot_of(id)))
    }
}

impl PhysicsControl for BuiltinWorld {
    #[inline]
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        match &mut self.slots.get_mut(body)?.thing {
            Thing::Character(capsule) => capsule.body.set_velocity(velocity),
            _ => self.set_velocity(body, velocity, Vector::zeros()),
        }
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.place(body, capsule.position, |body| body.set_capsule(capsule))
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.place(body, position, |body| body.set_position(position))
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.slots.capsule_mut(body).map(|capsule| capsule.body.release())
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.slots.capsule_mut(body).map(|capsule| capsule.body.capsule.passes_one_way = passes)
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        let other = match other {
            BodyOrCollider::Body(body) => body,
            BodyOrCollider::Collider(collider) => BodyId(collider.0),
        };
        let mut ignored = core::mem::take(&mut self.slots.capsule_mut(character)?.ignored);
        ignored.retain(|&old| old != other && self.slots.get(old).is_ok());
        ignored.extend(is_ignored.then_some(other));
        self.note_change(slot_of(character));
        self.slots.capsule_mut(character).map(|capsule| capsule.ignored = ignored)
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.slots.capsule_mut(body)?.body.is_solid = is_solid;
        self.note_change(slot_of(body));
        Ok(())
    }

    #[inline]
    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        if let Ok(capsule) = self.slots.capsule_mut(body) {
            capsule.body.note_move(is_clear);
        }
    }
}

impl PhysicsBackend for BuiltinWorld {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        let body = Body::new(capsule)?;
        check_place("position", capsule.position)?;
        Ok(self.insert(Layers::ALL, Thing::Character(Box::new(Capsule::new(body)))))
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.remove(body)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        if dt > 0.0 { self.take_step(dt) } else { Ok(()) }
    }
}
