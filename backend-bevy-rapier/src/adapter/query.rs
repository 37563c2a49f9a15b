//! Casts in one of bevy_rapier's worlds.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_core::{
    BodyId, BodyKind, BodyState, ColliderId, ContactList, ContactQuery, Error, Hit, MarkKind, Overlap,
    PhysicsQuery, Ray, Result, StepReport, Surface, Sweep, Vector,
};
use surefoot_rapier::{RapierQuery, body_handle, collider_handle};

use super::context::{Context, entity_in, handle_of};
use crate::ecs::{Frames, Poses, body_id, collider_id};
use crate::schedule::Steps;

/// A read-only view of the physics in a Bevy `World`, which threads can share.
#[derive(Clone, Copy)]
pub struct BevyRapierQuery<'w> {
    world: &'w World,
    physics: Option<(Context<'w>, RapierQuery<'w>)>,
}

impl<'w> BevyRapierQuery<'w> {
    /// A view of the Rapier context that `entity`, such as a character, is in. Casts fail until that has had a tick.
    pub fn new(world: &'w World, entity: Entity) -> Self {
        Self::of(world, Context::around(world, entity))
    }

    pub(crate) fn of(world: &'w World, context: Option<Context<'w>>) -> Self {
        Self { world, physics: context.and_then(|context| Some((context, context.query()?))) }
    }

    fn view(&self) -> Result<View<'_>> {
        let (context, raw) =
            self.physics.as_ref().ok_or(Error::Backend("the entity is in no Rapier context yet"))?;
        Ok(View { world: self.world, context, raw })
    }
}

impl std::fmt::Debug for BevyRapierQuery<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BevyRapierQuery").finish_non_exhaustive()
    }
}

impl PhysicsQuery for BevyRapierQuery<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.view().or(Err(Error::UnknownBody(body)))?.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.view()?.cast_ray(ray)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.view()?.cast_shape(sweep)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.view()?.cast_marked(ray, kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        self.view()?.find_contacts(query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        self.view()?.find_overlaps(query, found)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.view().or(Err(Error::UnknownBody(body)))?.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.view().ok()?.gravity()
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        match self.view() {
            Ok(view) => view.raw.with_cache(&mut |raw| work(&View { raw, ..view })),
            Err(_) => work(self),
        }
    }

    fn with_filter(&self, keeps: &dyn Fn(Option<BodyId>) -> bool, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        match self.view() {
            Ok(view) => view.with_filter(keeps, work),
            Err(_) => work(self),
        }
    }
}

/// Asks `raw` with handles, and answers with entities.
#[derive(Clone, Copy)]
struct View<'a> {
    world: &'a World,
    context: &'a Context<'a>,
    raw: &'a dyn PhysicsQuery,
}

impl View<'_> {
    fn raw_id(&self, body: BodyId) -> Result<BodyId> {
        handle_of(self.world, body).map(surefoot_rapier::body_id)
    }

    fn body_of(&self, raw: Option<BodyId>) -> Option<BodyId> {
        self.context.bodies.get(body_handle(raw?)).map(|body| body_id(entity_in(body.user_data)))
    }

    fn raw_ray(&self, ray: &Ray) -> Result<Ray> {
        let mut raw = *ray;
        raw.caster = ray.caster.map(|caster| self.raw_id(caster)).transpose()?;
        Ok(raw)
    }

    fn hit(&self, hit: Option<Hit>, dt: Option<f32>) -> Option<Hit> {
        let mut hit = hit?;
        (hit.collider, hit.surface) = self.obstacle(hit.collider, hit.surface, hit.point, dt);
        Some(hit)
    }

    /// What was met at `point`, with the motion that the game has given it by its `Transform`.
    fn obstacle(
        &self,
        collider: Option<ColliderId>,
        mut surface: Surface,
        point: Vector,
        dt: Option<f32>,
    ) -> (Option<ColliderId>, Surface) {
        let collider = collider.and_then(|id| self.context.colliders.get(collider_handle(id)));
        let entity = collider.map(|collider| entity_in(collider.user_data));
        let body = surface.body.and_then(|id| self.context.bodies.get(body_handle(id)));
        surface.body = body.map(|body| body_id(entity_in(body.user_data)));
        if let Some((entity, poses)) = entity.zip(self.world.get_resource::<Poses>())
            && let Some((glide, frames)) =
                poses.glides.get(&collider_id(entity)).zip(self.world.get_resource::<Frames>())
            && let Some(dt) = dt.filter(|&dt| dt > 0.0)
        {
            let is_by_pose =
                body.is_some_and(|body| body.body_type() == RigidBody::KinematicPositionBased.into());
            if is_by_pose || surface.kind == BodyKind::Static {
                surface = Surface::kinematic(surface.body.unwrap_or(body_id(entity))).with_mark(surface.mark);
            }
            surface = glide.add_to(surface, point, &frames.timing, dt);
        }
        (entity.map(collider_id), surface)
    }
}

impl PhysicsQuery for View<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.raw.body_state(self.raw_id(body)?)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        Ok(self.hit(self.raw.cast_ray(&self.raw_ray(ray)?)?, ray.dt))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        let mut raw = *sweep;
        raw.path = self.raw_ray(&sweep.path)?;
        Ok(self.hit(self.raw.cast_shape(&raw)?, sweep.path.dt))
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        Ok(self.hit(self.raw.cast_marked(&self.raw_ray(ray)?, kind)?, ray.dt))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let mut raw = *query;
        raw.caster = query.caster.map(|caster| self.raw_id(caster)).transpose()?;
        let contacts = self.raw.find_contacts(&raw)?;
        Ok(contacts.map_obstacles(|contact| {
            self.obstacle(contact.collider, contact.surface, contact.point, query.dt)
        }))
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        let mut raw = *query;
        raw.caster = query.caster.map(|caster| self.raw_id(caster)).transpose()?;
        self.raw.find_overlaps(&raw, &mut |mut overlap| {
            let contact = &mut overlap.contact;
            (contact.collider, contact.surface) =
                self.obstacle(contact.collider, contact.surface, contact.point, query.dt);
            found(overlap);
        })
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        let report = self.raw.step_report(self.raw_id(body)?)?;
        match self.world.get_resource::<Steps>() {
            Some(steps) if steps.in_last_tick > 1 => {
                Err(Error::Unsupported("a report on more than one step"))
            }
            _ => Ok(report),
        }
    }

    fn gravity(&self) -> Option<Vector> {
        self.raw.gravity()
    }

    fn with_filter(&self, keeps: &dyn Fn(Option<BodyId>) -> bool, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        self.raw.with_filter(&|body| keeps(self.body_of(body)), &mut |raw| work(&View { raw, ..*self }));
    }
}
