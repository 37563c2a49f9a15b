//! Casts in a Rapier world.

use rapier3d::parry::partitioning::{Bvh, TraversalAction};
use rapier3d::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Error, Hit, MarkKind, PhysicsQuery, Ray, Result,
    StepReport, Surface, Sweep,
};
use surefoot_parry::{Casts, Impact, Mover, Shortlist, grown};

use crate::body::{self, is_character};
use crate::convert::{body_handle, body_id, collider_id, from_rapier, to_rapier};
use crate::ignore::Ignored;
use crate::marks;
use crate::nearby::Surroundings;
use crate::solver::Solver;

pub(crate) mod exact {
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
    surroundings: Option<&'a Surroundings>,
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
            surroundings: None,
        }
    }

    /// Returns the view in which each character's casts use what was gathered around it.
    pub(crate) fn knowing(self, surroundings: &'a Surroundings) -> Self {
        Self { surroundings: Some(surroundings), ..self }
    }

    /// `collider` as the caster of `ray` meets it, which has a skin of `own_skin`.
    fn solid<'s>(&'s self, collider: &'s Collider, ray: &Ray, own_skin: f32) -> exact::Solid<'s> {
        let nearby = self.surroundings.zip(ray.caster).and_then(|(all, caster)| all.of(body_handle(caster)));
        let margin = if collider.is_sensor() { 0.0 } else { own_skin + skin(collider) };
        exact::Solid { shape: collider.shape(), pose: collider.position(), margin, nearby }
    }

    fn body(&self, id: BodyId) -> Result<&RigidBody> {
        self.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))
    }

    /// The solid collider of the body that `ray` is cast for, and what that body ignores.
    #[inline]
    fn caster(&self, ray: &Ray) -> Result<(Option<&Collider>, Ignored<'_>)> {
        let Some(body) = ray.caster.map(|id| self.body(id)).transpose()? else {
            return Ok(Default::default());
        };
        let mut own = body.colliders().iter().filter_map(|&own| self.colliders.get(own));
        Ok((own.find(|own| body::is_solid(own)), Ignored::by(body, self.colliders)))
    }

    /// Tells what the caster of `ray` would collide with, or what is marked as `kind`.
    fn filter<'s>(
        &'s self,
        ray: &Ray,
        (own, ignored): (Option<&'s Collider>, Ignored<'s>),
        kind: Option<MarkKind>,
    ) -> impl Fn(&(&Collider, ColliderHandle)) -> bool + use<'s, 'a> {
        let (caster, skips_one_way) = (ray.caster.map(body_handle), ray.skips_one_way);
        let meets = move |own: &Collider, other: &Collider| {
            let body_type = || self.parent(other).map_or(RigidBodyType::Fixed, RigidBody::body_type);
            let types = own.active_collision_types() | other.active_collision_types();
            types.contains(ActiveCollisionTypes::default()) || types.test(RigidBodyType::Dynamic, body_type())
        };
        let is_solid = move |other: &Collider| match marks::kind(other).unwrap_or_default() {
            _ if other.is_sensor() || own.is_some_and(|own| !meets(own, other)) => false,
            MarkKind::OneWay => !skips_one_way,
            _ => own.is_none_or(|own| own.solver_groups().test(other.solver_groups())),
        };
        move |&(other, handle): &(&Collider, ColliderHandle)| {
            (caster.is_none() || other.parent() != caster)
                && other.is_enabled()
                && self.parent(other).is_none_or(RigidBody::is_enabled)
                && own.is_none_or(|own| own.collision_groups().test(other.collision_groups()))
                && kind.map_or_else(|| is_solid(other), |kind| marks::kind(other).unwrap_or_default() == kind)
                && !ignored.has(handle, other.parent())
                && !caster
                    .zip(other.parent())
                    .is_some_and(|(own, other)| self.solver.joins_without_contacts(own, other))
        }
    }

    /// Calls `visit` with each collider that may lie in a box.
    #[inline]
    fn for_each_collider(
        &self,
        list: Option<&Shortlist<u32>>,
        bounds: [surefoot_core::Vector; 2],
        slack: f32,
        mut visit: impl FnMut((&'a Collider, ColliderHandle)),
    ) {
        let search = |bounds, found: &mut dyn FnMut(_, _)| {
            exact::for_each_leaf_node(self.tree, bounds, &mut |index, own| {
                found(own, index);
                TraversalAction::Continue
            });
        };
        let visit = |&mut index: &mut u32| self.colliders.get_unknown_gen(index).map_or((), &mut visit);
        Shortlist::for_each(list, bounds, slack, search, visit);
    }

    /// The surface of the water that a ray starts in can be far behind it.
    #[inline(never)]
    fn cast_for_water(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        let (ray, mut first) = (&sweep.path, None);
        let is_seen = self.filter(ray, self.caster(ray)?, Some(MarkKind::Water));
        let impact = Mover::from(sweep).against_waters(|bounds, nearest| {
            self.for_each_collider(None, bounds, 0.0, |other| {
                if is_seen(&other) && nearest.test(|mover| self.solid(other.0, ray, 0.0).enter_water(mover)) {
                    first = Some(other);
                }
            });
        });
        Ok(impact.zip(first).map(|(impact, other)| self.hit(ray, impact, other)))
    }

    #[inline]
    fn hit(&self, ray: &Ray, impact: Impact, (collider, handle): (&Collider, ColliderHandle)) -> Hit {
        let surface = self.surface(collider, ray, impact.point);
        Hit::from(impact).with_collider(collider_id(handle)).with_surface(surface)
    }

    fn parent(&self, collider: &Collider) -> Option<&RigidBody> {
        self.bodies.get(collider.parent()?)
    }

    fn surface(&self, collider: &Collider, ray: &Ray, point: surefoot_core::Vector) -> Surface {
        let surface = self.body_surface(collider, ray, point).unwrap_or_default();
        let Some(mark) = marks::kind(collider).map(|_| marks::mark(collider)) else { return surface };
        surface.with_mark(mark.with_conveyor(from_rapier(collider.rotation() * to_rapier(mark.conveyor))))
    }

    fn body_surface(&self, collider: &Collider, ray: &Ray, point: surefoot_core::Vector) -> Option<Surface> {
        let handle = collider.parent()?;
        let (id, body) = (body_id(handle), self.bodies.get(handle)?);
        let moving = |surface: Surface, velocity: &RigidBodyVelocity<f32>| {
            let center = body.position() * body.local_center_of_mass();
            surface.with_motion(
                from_rapier(center),
                from_rapier(velocity.linvel),
                from_rapier(velocity.angvel),
            )
        };
        let surface = match body.body_type() {
            RigidBodyType::Fixed => return Some(Surface::fixed(id)),
            RigidBodyType::KinematicPositionBased => {
                // Rapier only works this velocity out during the step. Until then the body has the last one's.
                let poses =
                    RigidBodyPosition { position: *body.position(), next_position: *body.next_position() };
                let dt = ray.dt.unwrap_or(self.parameters.dt);
                let rate = if dt > 0.0 { dt.recip() } else { 0.0 };
                let surface = moving(
                    Surface::kinematic(id),
                    &poses.interpolate_velocity(rate, body.local_center_of_mass()),
                );
                let earlier = from_rapier(body.velocity_at_point(to_rapier(point)));
                return Some(surface.with_last_moves(point, [surface.velocity_at(point), earlier], dt));
            }
            RigidBodyType::KinematicVelocityBased => Surface::kinematic(id),
            _ if is_character(collider) => Surface::character(id, body.mass()),
            _ if !self.gives_way(body, ray) => Surface::kinematic(id),
            RigidBodyType::Dynamic | RigidBodyType::SoftFrame => Surface::dynamic(id, body.mass()),
        };
        // A weight is put level with the centre, and on a soft body it belongs right under the feet.
        if collider.deformable_mesh_ref().is_some() {
            return Some(surface.with_motion(
                point,
                from_rapier(body.velocity_at_point(to_rapier(point))),
                [0.0; 3],
            ));
        }
        Some(moving(surface, body.vels()))
    }

    /// Whether the solver lets the caster of `ray` move a dynamic body.
    fn gives_way(&self, body: &RigidBody, ray: &Ray) -> bool {
        let caster = ray.caster.and_then(|id| self.bodies.get(body_handle(id)));
        !body.locked_axes().is_all()
            && caster.is_none_or(|own| body.dominance_group() <= own.dominance_group())
    }
}

pub(crate) fn skin(collider: &Collider) -> f32 {
    collider.contact_skin().max(0.0)
}

#[doc(hidden)]
impl Casts for RapierQuery<'_> {
    type Cache = Shortlist<u32>;

    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>, list: Option<&Self::Cache>) -> Result<Option<Hit>> {
        sweep.validate()?;
        if kind == Some(MarkKind::Water) {
            return self.cast_for_water(sweep);
        }
        let (ray, caster) = (&sweep.path, self.caster(&sweep.path)?);
        let (is_seen, own_skin) = (self.filter(ray, caster, kind), caster.0.map_or(0.0, skin));
        let mut first = None;
        let impact = Mover::from(sweep).against_parts(|corners, nearest| {
            self.for_each_collider(list, grown(corners, own_skin), sweep.radius, |other| {
                if is_seen(&other) && nearest.test(|mover| self.solid(other.0, ray, own_skin).sweep(mover)) {
                    first = Some(other);
                }
            });
        });
        Ok(impact.zip(first).map(|(impact, other)| self.hit(ray, impact, other)))
    }

    fn contacts(&self, query: &ContactQuery, list: Option<&Self::Cache>) -> Result<ContactList> {
        query.validate()?;
        let (ray, mut contacts) = (query.ray(query.half_axis, 0.0), ContactList::new(query));
        let caster = self.caster(&ray)?;
        let (is_seen, own_skin) = (self.filter(&ray, caster, None), caster.0.map_or(0.0, skin));
        self.for_each_collider(list, grown(query.bounds(), own_skin), query.radius, |(collider, handle)| {
            if is_seen(&(collider, handle)) {
                self.solid(collider, &ray, own_skin).touch(query, &mut |contact| {
                    let surface = self.surface(collider, &ray, contact.point);
                    contacts.add(contact.with_collider(collider_id(handle)).with_surface(surface));
                });
            }
        });
        Ok(contacts)
    }
}

impl PhysicsQuery for RapierQuery<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let body = self.body(body)?;
        Ok(BodyState::new(from_rapier(body.translation()), from_rapier(body.linvel()))
            .with_disabled(!body.is_enabled()))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), None, None)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.cast(sweep, None, None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), Some(kind), None)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        self.contacts(query, None)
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

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        surefoot_parry::with_cache(self, work);
    }
}
