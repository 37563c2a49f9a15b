//! Casts in an Avian world.

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Error, Hit, MarkKind, PhysicsQuery, Ray, Result,
    StepReport, Sweep, Vector,
};
use surefoot_parry::{Casts, Mover, Nearest};

use super::impulses::ContactImpulses;
use super::moved::Gliders;
use super::search::Cache;
use super::version::JointGraph;
use super::{body_entity, collider_id, from_bevy};
use crate::ecs::Poses;

/// A read-only view of the physics in a Bevy `World`, which threads can share.
#[derive(Clone, Copy)]
pub struct AvianQuery<'w> {
    pub(super) world: &'w World,
    pub(super) trees: Option<&'w ColliderTrees>,
    pub(super) poses: Option<&'w Poses>,
    pub(super) gliders: Option<&'w Gliders>,
    pub(super) joints: Option<&'w JointGraph>,
    gravity: Option<Vector>,
}

impl<'w> AvianQuery<'w> {
    /// A view of `world`.
    pub fn new(world: &'w World) -> Self {
        let gravity = world.get_resource::<Gravity>().map(|gravity| from_bevy(gravity.0));
        Self {
            world,
            trees: world.get_resource(),
            poses: world.get_resource(),
            gliders: world.get_resource(),
            joints: world.get_resource(),
            gravity,
        }
    }

    pub(super) fn body(&self, id: BodyId) -> Result<EntityRef<'w>> {
        let body = self.world.get_entity(body_entity(id)).ok();
        body.filter(EntityRef::contains::<RigidBody>).ok_or(Error::UnknownBody(id))
    }
}

#[doc(hidden)]
impl<'w> Casts for AvianQuery<'w> {
    type Cache = Cache<'w>;

    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>, cache: Option<&Cache<'w>>) -> Result<Option<Hit>> {
        sweep.validate()?;
        // Water is looked for far beyond what the other casts share.
        let is_water = kind == Some(MarkKind::Water);
        let search = self.search(&sweep.path, sweep.radius, kind, cache.filter(|_| !is_water))?;
        let (mover, mut first) = (Mover::from(sweep), None);
        let look = |corners, nearest: &mut Nearest| {
            search(corners, &mut |placed| {
                let meet = |mover: &Mover| {
                    placed.with_solid(
                        |solid| if is_water { solid.enter_water(mover) } else { solid.sweep(mover) },
                    )
                };
                if nearest.test(meet) {
                    first = Some(*placed);
                }
            });
        };
        let impact = if is_water { mover.against_waters(look) } else { mover.against_parts(look) };
        Ok(impact.zip(first).and_then(|(impact, placed)| {
            let surface = placed.surface(&sweep.path, impact.point)?;
            Some(Hit::from(impact).with_collider(collider_id(placed.collider)).with_surface(surface))
        }))
    }

    fn contacts(&self, query: &ContactQuery, cache: Option<&Cache<'w>>) -> Result<ContactList> {
        query.validate()?;
        let (ray, mut contacts) = (query.ray(query.half_axis, 0.0), ContactList::new(query));
        self.search(&ray, query.radius, None, cache)?(query.bounds(), &mut |placed| {
            placed.with_solid(|solid| {
                solid.touch(query, &mut |contact| {
                    if let Some(surface) = placed.surface(&ray, contact.point) {
                        contacts
                            .add(contact.with_collider(collider_id(placed.collider)).with_surface(surface));
                    }
                });
            });
        });
        Ok(contacts)
    }
}

impl PhysicsQuery for AvianQuery<'_> {
    fn body_state(&self, id: BodyId) -> Result<BodyState> {
        let body = self.body(id)?;
        let (position, velocity) =
            body.get::<Position>().zip(body.get::<LinearVelocity>()).ok_or(Error::UnknownBody(id))?;
        let is_disabled = body.contains::<RigidBodyDisabled>();
        Ok(BodyState::new(from_bevy(position.0), from_bevy(velocity.0)).with_disabled(is_disabled))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), None, None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), Some(kind), None)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.cast(sweep, None, None)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        self.contacts(query, None)
    }

    fn step_report(&self, id: BodyId) -> Result<StepReport> {
        let body = self.body(id)?;
        let impulse = self
            .world
            .get_resource::<ContactImpulses>()
            .map_or(Vec3::ZERO, |impulses| impulses.on(body.id()));
        let inverse_mass = body.get::<ComputedMass>().map_or(0.0, |mass| mass.inverse());
        let has_joint = self.joints.is_some_and(|joints| joints.joints_of(body.id()).next().is_some());
        let locks = body.get::<LockedAxes>().copied().unwrap_or_default();
        let is_locked = BVec3::new(
            locks.is_translation_x_locked(),
            locks.is_translation_y_locked(),
            locks.is_translation_z_locked(),
        );
        let impulse = Vec3::select(is_locked, Vec3::ZERO, impulse);
        let report = StepReport::new(from_bevy(impulse * inverse_mass)).with_joint(has_joint);
        Ok(body.get::<MaxLinearSpeed>().map_or(report, |limit| report.with_speed_limit(limit.0)))
    }

    fn gravity(&self) -> Option<Vector> {
        self.gravity
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        surefoot_parry::with_cache(self, work);
    }
}

impl std::fmt::Debug for AvianQuery<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AvianQuery").finish_non_exhaustive()
    }
}
