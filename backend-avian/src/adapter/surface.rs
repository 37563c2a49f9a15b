//! One collider as casts see it: where it is at the start of the coming step, and how it will move.

use avian3d::parry::shape::Shape;
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{Mark, Surface, Vector};
use surefoot_geometry::{Filter, Glide, Isometry};

use super::contacts::{CharacterBody, Ghost};
use super::moved::{margin_of, offset_of, pose_of};
use super::version;
use crate::ecs::{Frames, body_entity, body_id, find_mark, from_bevy, to_bevy, to_isometry};

#[derive(Clone, Copy)]
pub(super) struct Placed<'w> {
    world: &'w World,
    collider: EntityRef<'w>,
    /// Or the collider itself, if it has none.
    body: EntityRef<'w>,
    kind: Option<RigidBody>,
    glide: Option<&'w Glide>,
}

impl<'w> Placed<'w> {
    /// A collider on a disabled body stops nothing in Avian.
    pub fn new(
        world: &'w World,
        collider: Entity,
        body: Option<Entity>,
        glide: Option<&'w Glide>,
    ) -> Option<Self> {
        let collider = world.get_entity(collider).ok()?;
        let body = body
            .filter(|&body| body != collider.id())
            .map_or(Some(collider), |body| world.get_entity(body).ok())?;
        let is_off = body.contains::<RigidBodyDisabled>() || body.contains::<Ghost>();
        (!is_off).then(|| Self { world, collider, body, kind: body.get().copied(), glide })
    }

    fn is_child(&self) -> bool {
        self.collider.id() != self.body.id()
    }

    pub fn is_still(&self) -> bool {
        self.glide.is_none() && self.kind.is_none_or(|kind| kind.is_static())
    }

    pub fn shape(&self) -> Option<&'w dyn Shape> {
        Some(self.collider.get::<Collider>()?.shape_scaled().as_ref())
    }

    pub fn pose(&self) -> Option<Isometry> {
        let pose = pose_of(self.body.get()?, self.body.get()?);
        let pose = if self.is_child() { pose * offset_of(self.collider.get()?) } else { pose };
        Some(self.glide.map_or(to_isometry(pose), |glide| glide.from))
    }

    pub fn margin(&self) -> f32 {
        margin_of(self.collider.get(), self.is_child().then(|| self.body.get()).flatten())
    }

    /// The mark that holds for it, and the entity that has that.
    pub fn mark(&self) -> Option<(Mark, Entity)> {
        find_mark(self.collider.id(), self.kind.map(|_| self.body.id()), |entity| {
            let entity = if entity == self.collider.id() {
                self.collider
            } else {
                self.world.get_entity(entity).ok()?
            };
            Some((entity.get(), entity.get()))
        })
    }

    /// What it is at `point`.
    pub fn surface(&self, point: Vector, filter: &Filter) -> Option<Surface> {
        let mut surface = self.bodys_surface(filter)?;
        if let Some((glide, dt)) = self.glide.zip(filter.dt.filter(|&dt| dt > 0.0)) {
            surface = glide.add_to(surface, point, &self.world.get_resource::<Frames>()?.timing, dt);
        }
        let Some((mark, owner)) = self.mark() else { return Some(surface) };
        let own = Quat::from_array(self.pose()?.rotation.coords.into());
        let axes = match owner {
            _ if owner == self.collider.id() => own,
            _ if owner == self.body.id() => self.body.get::<Rotation>()?.0,
            _ => self.world.get::<GlobalTransform>(owner).map_or(own, GlobalTransform::rotation),
        };
        Some(surface.with_mark(mark.with_conveyor(from_bevy(axes * to_bevy(mark.conveyor)))))
    }

    fn bodys_surface(&self, filter: &Filter) -> Option<Surface> {
        let (body, id) = (self.body, body_id(self.body.id()));
        let Some(kind) = self.kind else { return Some(Surface::default()) };
        let surface = match kind {
            RigidBody::Static if self.glide.is_none() => return Some(Surface::fixed(id)),
            RigidBody::Static => return Some(Surface::kinematic(id)),
            RigidBody::Dynamic if body.contains::<CharacterBody>() => Surface::character(id, self.mass()?),
            RigidBody::Dynamic if self.gives_way(filter) => Surface::dynamic(id, self.mass()?),
            RigidBody::Dynamic | RigidBody::Kinematic => Surface::kinematic(id),
        };
        let awake = f32::from(!(version::WAKES_LATE && body.contains::<Sleeping>()));
        let center = pose_of(body.get()?, body.get()?) * body.get::<ComputedCenterOfMass>()?.0;
        let (linear, angular) =
            (body.get::<LinearVelocity>()?.0 * awake, body.get::<AngularVelocity>()?.0 * awake);
        Some(surface.with_motion(from_bevy(center), from_bevy(linear), from_bevy(angular)))
    }

    fn mass(&self) -> Option<f32> {
        self.body.get::<ComputedMass>().map(|mass| mass.value())
    }

    /// Whether the solver lets the caster move this dynamic body.
    fn gives_way(&self, filter: &Filter) -> bool {
        let dominance = |entity| self.world.get::<Dominance>(entity).map_or(0, |dominance| dominance.0);
        self.body.get::<LockedAxes>().is_none_or(|locks| locks.to_bits() != LockedAxes::ALL_LOCKED.to_bits())
            && filter.caster.is_none_or(|own| dominance(self.body.id()) <= dominance(body_entity(own)))
    }
}
