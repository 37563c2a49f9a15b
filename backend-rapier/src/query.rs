//! Casts in a Rapier world.

use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Error, Hit, MarkKind, PhysicsQuery, Ray, Result,
    StepReport, Surface, Sweep,
};
use surefoot_parry::Mover;

use crate::body::is_character;
use crate::convert::{body_handle, body_id, collider_id, from_rapier, to_rapier};
use crate::ignore::Ignored;
use crate::marks;
use crate::solver::Solver;

mod exact {
    use rapier3d::parry;

    surefoot_parry::define_sweep_shape!(parry);
}

/// A read-only view of a world, which threads can share to plan many characters at once.
#[derive(Clone, Copy)]
pub struct RapierQuery<'a> {
    gravity: Vector,
    parameters: &'a IntegrationParameters,
    pub(crate) tree: &'a Bvh,
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
    solver: Solver<'a>,
    ignored: Option<&'a Ignored>,
}

impl<'a> RapierQuery<'a> {
    /// A view of what `queries` sees.
    pub(crate) fn new(
        queries: QueryPipeline<'a>,
        solver: Solver<'a>,
        gravity: Vector,
        parameters: &'a IntegrationParameters,
    ) -> Self {
        Self {
            gravity,
            parameters,
            tree: queries.bvh,
            bodies: queries.bodies,
            colliders: queries.colliders,
            solver,
            ignored: None,
        }
    }

    /// Returns the view in which each character's casts skip what it ignores.
    pub(crate) fn ignoring(self, ignored: &'a Ignored) -> Self {
        Self { ignored: Some(ignored), ..self }
    }

    fn body(&self, id: BodyId) -> Result<&RigidBody> {
        self.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))
    }

    /// Tells what the caster of `ray` would collide with, or what is marked as `kind`.
    fn filter(
        &self,
        ray: &Ray,
        kind: Option<MarkKind>,
    ) -> Result<impl Fn(&(&Collider, ColliderHandle)) -> bool> {
        let (caster, skips_one_way) = (ray.caster.map(body_handle), ray.skips_one_way);
        let own = ray.caster.map(|id| self.body(id)).transpose()?.map_or(&[][..], RigidBody::colliders);
        let own = own.iter().filter_map(|&own| self.colliders.get(own)).find(|own| !own.is_sensor());
        let is_solid = move |other: &Collider| match marks::kind(other).unwrap_or_default() {
            _ if other.is_sensor() => false,
            MarkKind::OneWay => !skips_one_way,
            _ => own.is_none_or(|own| own.solver_groups().test(other.solver_groups())),
        };
        Ok(move |&(other, handle): &(&Collider, ColliderHandle)| {
            (caster.is_none() || other.parent() != caster)
                && other.is_enabled()
                && self.parent(other).is_none_or(RigidBody::is_enabled)
                && own.is_none_or(|own| own.collision_groups().test(other.collision_groups()))
                && kind.map_or_else(|| is_solid(other), |kind| marks::kind(other).unwrap_or_default() == kind)
                && !self.ignored.is_some_and(|ignored| ignored.has(caster, handle, other.parent()))
                && !caster
                    .zip(other.parent())
                    .is_some_and(|(own, other)| self.solver.joins_without_contacts(own, other))
        })
    }

    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>) -> Result<Option<Hit>> {
        sweep.validate()?;
        let (ray, is_seen) = (&sweep.path, self.filter(&sweep.path, kind)?);
        Ok(Mover::from(sweep).against_parts(|corners, nearest| {
            exact::for_each_leaf(self.tree, corners, &mut |index| {
                nearest.test(|mover| {
                    let (collider, handle) = self.colliders.get_unknown_gen(index).filter(&is_seen)?;
                    let hit = exact::sweep_shape(collider.shape(), collider.position(), mover)?;
                    Some(hit.with_collider(collider_id(handle)).with_surface(self.surface(collider, ray)))
                });
            });
        }))
    }

    fn parent(&self, collider: &Collider) -> Option<&RigidBody> {
        self.bodies.get(collider.parent()?)
    }

    fn surface(&self, collider: &Collider, ray: &Ray) -> Surface {
        let surface = self.body_surface(collider, ray).unwrap_or_default();
        let Some(mark) = marks::kind(collider).map(|_| marks::mark(collider)) else { return surface };
        surface.with_mark(mark.with_conveyor(from_rapier(collider.rotation() * to_rapier(mark.conveyor))))
    }

    fn body_surface(&self, collider: &Collider, ray: &Ray) -> Option<Surface> {
        let handle = collider.parent()?;
        let (id, body) = (body_id(handle), self.bodies.get(handle)?);
        let (surface, velocity) = match body.body_type() {
            RigidBodyType::Fixed => return Some(Surface::fixed(id)),
            RigidBodyType::KinematicVelocityBased => (Surface::kinematic(id), *body.vels()),
            RigidBodyType::KinematicPositionBased => {
                // Rapier only works this velocity out during the step.
                let poses =
                    RigidBodyPosition { position: *body.position(), next_position: *body.next_position() };
                let dt = ray.dt.unwrap_or(self.parameters.dt);
                let rate = if dt > 0.0 { dt.recip() } else { 0.0 };
                (Surface::kinematic(id), poses.interpolate_velocity(rate, body.local_center_of_mass()))
            }
            _ if is_character(collider) => (Surface::character(id, body.mass()), *body.vels()),
            RigidBodyType::Dynamic | RigidBodyType::SoftFrame => {
                (Surface::dynamic(id, body.mass()), *body.vels())
            }
        };
        let center = body.position() * body.local_center_of_mass();
        Some(surface.with_motion(
            from_rapier(center),
            from_rapier(velocity.linvel),
            from_rapier(velocity.angvel),
        ))
    }
}

impl PhysicsQuery for RapierQuery<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let body = self.body(body)?;
        Ok(BodyState::new(from_rapier(body.translation()), from_rapier(body.linvel()))
            .with_disabled(!body.is_enabled()))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), None)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.cast(sweep, None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), Some(kind))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        query.validate()?;
        let (ray, mut contacts) = (query.ray(query.half_axis, 0.0), ContactList::new(query));
        let is_seen = self.filter(&ray, None)?;
        exact::for_each_leaf(self.tree, query.bounds(), &mut |index| {
            if let Some((collider, handle)) = self.colliders.get_unknown_gen(index).filter(&is_seen) {
                exact::touch_shape(collider.shape(), collider.position(), query, &mut |contact| {
                    contacts.add(
                        contact.with_collider(collider_id(handle)).with_surface(self.surface(collider, &ray)),
                    );
                });
            }
        });
        Ok(contacts)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        Ok(self
            .solver
            .report(body_handle(body), self.body(body)?)
            .with_speed_limit(self.parameters.max_linear_velocity()))
    }

    fn gravity(&self) -> Option<surefoot_core::Vector> {
        Some(from_rapier(self.gravity))
    }
}
