//! One collider as casts see it: where it is at the start of the coming step, and how it will move.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{Mark, Ray, Surface, Vector};

use super::cast::{Nearby, Solid, to_pose};
use super::contacts::{CharacterBody, Ghost};
use super::moved::{margin_of, offset_of, pose_of};
use super::{body_entity, body_id, from_bevy, to_bevy, version};
use crate::ecs::{Glide, find_mark};

#[derive(Clone, Copy)]
pub(super) struct Placed<'w> {
    pub collider: Entity,
    pub shape: &'w Collider,
    pub pose: Isometry3d,
    pub margin: f32,
    pub nearby: Option<&'w Nearby>,
    world: &'w World,
    /// Or the collider itself, if it has none.
    body: EntityRef<'w>,
    glide: Option<&'w Glide>,
}

/// The mark that holds for a collider, and the entity that has it.
pub(super) fn mark_of(world: &World, collider: Entity, body: Option<Entity>) -> Option<(Mark, Entity)> {
    find_mark(collider, body, |entity| {
        world.get_entity(entity).ok().map(|entity| (entity.get(), entity.get()))
    })
}

impl<'w> Placed<'w> {
    /// A collider on a disabled body stops nothing in Avian.
    pub fn new(world: &'w World, entity: Entity, body: Entity, glide: Option<&'w Glide>) -> Option<Self> {
        let body = world
            .get_entity(body)
            .ok()
            .filter(|body| !body.contains::<RigidBodyDisabled>() && !body.contains::<Ghost>())?;
        let (mut pose, mut collider) = (pose_of(body.get()?, body.get()?), body);
        if entity != body.id() {
            collider = world.get_entity(entity).ok()?;
            pose = pose * offset_of(collider.get()?);
        }
        let (pose, margin) = (glide.map_or(pose, |glide| glide.from), margin_of(collider.get(), body.get()));
        Some(Self {
            collider: entity,
            shape: collider.get()?,
            pose,
            margin,
            nearby: None,
            world,
            body,
            glide,
        })
    }

    /// As a caster meets it that keeps `margin` from it, and has these triangles `nearby`.
    pub fn met_with(self, margin: f32, nearby: Option<&'w Nearby>) -> Self {
        Self { margin, nearby, ..self }
    }

    pub fn with_solid<T>(&self, work: impl FnOnce(Solid<'_>) -> T) -> T {
        let (shape, pose) = (self.shape.shape_scaled().as_ref(), &to_pose(self.pose));
        work(Solid { shape, pose, margin: self.margin, nearby: self.nearby })
    }

    /// What `ray` meets at `point`.
    pub fn surface(&self, ray: &Ray, point: Vector) -> Option<Surface> {
        let mut surface = self.bodys_surface(ray)?;
        if let Some((glide, dt)) = self.glide.zip(ray.dt.filter(|&dt| dt > 0.0)) {
            surface = glide.add_to(surface, to_bevy(point), self.world.get_resource()?, dt);
        }
        let Some((mark, owner)) = mark_of(self.world, self.collider, surface.body.map(body_entity)) else {
            return Some(surface);
        };
        let axes = match owner {
            _ if owner == self.collider => self.pose.rotation,
            _ if owner == self.body.id() => self.body.get::<Rotation>()?.0,
            _ => {
                self.world.get::<GlobalTransform>(owner).map_or(self.pose.rotation, GlobalTransform::rotation)
            }
        };
        Some(surface.with_mark(mark.with_conveyor(from_bevy(axes * to_bevy(mark.conveyor)))))
    }

    fn bodys_surface(&self, ray: &Ray) -> Option<Surface> {
        let (body, id) = (self.body, body_id(self.body.id()));
        let Some(kind) = body.get::<RigidBody>() else { return Some(Surface::default()) };
        let surface = match kind {
            RigidBody::Static if self.glide.is_none() => return Some(Surface::fixed(id)),
            RigidBody::Static => return Some(Surface::kinematic(id)),
            RigidBody::Dynamic if body.contains::<CharacterBody>() => Surface::character(id, self.mass()?),
            RigidBody::Dynamic if self.gives_way(ray) => Surface::dynamic(id, self.mass()?),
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

    /// Whether the solver lets the caster of `ray` move this dynamic body.
    fn gives_way(&self, ray: &Ray) -> bool {
        let dominance = |entity| self.world.get::<Dominance>(entity).map_or(0, |dominance| dominance.0);
        self.body.get::<LockedAxes>().is_none_or(|locks| locks.to_bits() != LockedAxes::ALL_LOCKED.to_bits())
            && ray.caster.is_none_or(|own| dominance(self.body.id()) <= dominance(body_entity(own)))
    }
}
