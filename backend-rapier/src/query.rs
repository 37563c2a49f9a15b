//! A Rapier world as a source of shapes.

use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ColliderId, ContactList, ContactQuery, Error, Hit, MarkKind, Overlap, PhysicsQuery,
    Ray, Result, StepReport, Surface, Sweep,
};
use surefoot_geometry::{self as geometry, Filter, Piece, ShapeSource};

use crate::convert::{body_handle, body_id, collider_handle, collider_id, from_rapier, to_rapier};
use crate::flags::{is_character, main_collider};
use crate::ignore::Ignored;
use crate::moved::{Moved, is_by_pose};
use crate::nearby::{Surroundings, skin};
use crate::solver::Solver;
use crate::{marks, shapes};

/// A read-only view of a world, which threads can share to plan many characters at once.
#[derive(Clone, Copy)]
pub struct RapierQuery<'a> {
    pub(crate) gravity: Vector,
    pub(crate) parameters: &'a IntegrationParameters,
    pub(crate) tree: &'a Bvh,
    pub(crate) bodies: &'a RigidBodySet,
    pub(crate) colliders: &'a ColliderSet,
    pub(crate) solver: Solver<'a>,
    pub(crate) surroundings: &'a Surroundings,
    pub(crate) moved: &'a Moved,
}

/// What it is about a body that decides what its casts see.
#[derive(Default)]
struct Caster<'a> {
    handle: Option<RigidBodyHandle>,
    collider: Option<&'a Collider>,
    ignored: Ignored<'a>,
}

impl<'a> RapierQuery<'a> {
    #[inline]
    fn body(&self, id: BodyId) -> Result<&'a RigidBody> {
        self.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))
    }

    #[inline]
    fn caster(&self, filter: &Filter) -> Result<Caster<'a>> {
        let Some(id) = filter.caster else { return Ok(Caster::default()) };
        let body = self.body(id)?;
        let (collider, ignored) = (main_collider(self.colliders, body), Ignored::by(body, self.colliders));
        Ok(Caster { handle: Some(body_handle(id)), collider, ignored })
    }

    /// Offers a collider that is within `bounds`, unless it is nothing to `caster`.
    #[inline(never)]
    fn offer<'s>(
        &self,
        (other, handle): (&Collider, ColliderHandle),
        bounds: geometry::Aabb,
        caster: &Caster<'_>,
        filter: &Filter,
        found: &mut dyn FnMut(&Piece<'s>),
    ) {
        let (own, body) = (caster.collider, other.parent().and_then(|body| self.bodies.get(body)));
        let is_seen = other.is_enabled()
            && body.is_none_or(RigidBody::is_enabled)
            && own.is_none_or(|own| own.collision_groups().test(other.collision_groups()))
            && !caster.ignored.has(handle, other.parent())
            && !caster
                .handle
                .zip(other.parent())
                .is_some_and(|(own, other)| self.solver.joins_without_contacts(own, other));
        let (mark, body_type) = (marks::kind(other), body.map_or(RigidBodyType::Fixed, RigidBody::body_type));
        let meets = |own: &Collider| {
            let types = own.active_collision_types() | other.active_collision_types();
            (types.contains(ActiveCollisionTypes::default()) || types.test(RigidBodyType::Dynamic, body_type))
                && (mark == Some(MarkKind::OneWay) || own.solver_groups().test(other.solver_groups()))
        };
        let is_solid = !other.is_sensor() && own.is_none_or(meets);
        if !is_seen || !(is_solid || mark.is_some() || other.is_sensor()) {
            return;
        }
        let (mut piece, own_skin) = (Piece::lent(collider_id(handle)), own.map_or(0.0, skin));
        let glide = self.moved.glide_of(handle, filter.caster, filter.dt);
        (piece.shape, piece.margin) = shapes::plain(other.shape());
        piece.margin += if other.is_sensor() { 0.0 } else { own_skin + skin(other) };
        piece.pose = match &glide {
            Some(glide) if glide.from != glide.to => glide.from,
            _ => shapes::to_isometry(other.position()),
        };
        (piece.bounds, piece.mark, piece.is_sensor) =
            (bounds.grown(own_skin), mark.unwrap_or_default(), !is_solid);
        piece.is_scenery = body_type == RigidBodyType::Fixed && mark.is_none() && glide.is_none();
        piece.body = other.parent().map(body_id);
        found(&piece);
    }

    fn body_surface(
        &self,
        collider: &Collider,
        point: surefoot_core::Vector,
        filter: &Filter,
    ) -> Option<Surface> {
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
                let dt = filter.dt.unwrap_or(self.parameters.dt);
                let way = body.next_position().translation - body.translation();
                let is_teleported =
                    way.length() > geometry::MotionTracker::LONGEST_GLIDE + body.linvel().length() * dt;
                let rate = if dt > 0.0 && !is_teleported { dt.recip() } else { 0.0 };
                let surface = moving(
                    Surface::kinematic(id),
                    &poses.interpolate_velocity(rate, body.local_center_of_mass()),
                );
                let earlier = from_rapier(body.velocity_at_point(to_rapier(point)));
                return Some(surface.with_last_moves(point, [surface.velocity_at(point), earlier], dt));
            }
            RigidBodyType::KinematicVelocityBased => Surface::kinematic(id),
            _ if is_character(collider) => Surface::character(id, body.mass()),
            _ if !self.gives_way(body, filter) => Surface::kinematic(id),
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

    /// Whether the solver lets the caster move a dynamic body.
    fn gives_way(&self, body: &RigidBody, filter: &Filter) -> bool {
        let caster = filter.caster.and_then(|id| self.bodies.get(body_handle(id)));
        !body.locked_axes().is_all()
            && caster.is_none_or(|own| body.dominance_group() <= own.dominance_group())
    }
}

impl ShapeSource for RapierQuery<'_> {
    fn gather<'s>(
        &'s self,
        bounds: &geometry::Aabb,
        filter: &Filter,
        found: &mut dyn FnMut(&Piece<'s>),
    ) -> Result<()> {
        let caster = self.caster(filter)?;
        let bounds = bounds.grown(caster.collider.map_or(0.0, skin));
        shapes::for_each_leaf_in(self.tree, bounds, |leaf, bounds| {
            let is_others =
                |(other, _): &(&Collider, _)| caster.handle.is_none() || other.parent() != caster.handle;
            if let Some(other) = self.colliders.get_unknown_gen(leaf).filter(is_others) {
                self.offer(other, bounds, &caster, filter, found);
            }
        });
        Ok(())
    }

    fn surface(&self, id: ColliderId, point: surefoot_core::Vector, filter: &Filter) -> Result<Surface> {
        let Some(collider) = self.colliders.get(collider_handle(id)) else { return Ok(Surface::default()) };
        let mut surface = self.body_surface(collider, point, filter).unwrap_or_default();
        if let Some((glide, dt)) =
            self.moved.glide_of(collider_handle(id), filter.caster, filter.dt).zip(filter.dt)
        {
            // The glide has the move to a body's next pose in it.
            if collider
                .parent()
                .is_none_or(|body| self.bodies[body].is_fixed() || is_by_pose(&self.bodies[body]))
            {
                let body = surface.body;
                surface = Surface::kinematic(BodyId(0));
                surface.body = body;
            }
            surface = glide.add_to(surface, point, &self.moved.timing, dt);
        }
        let Some(mark) = marks::kind(collider).map(|_| marks::mark(collider)) else { return Ok(surface) };
        Ok(surface.with_mark(mark.with_conveyor(from_rapier(collider.rotation() * to_rapier(mark.conveyor)))))
    }

    fn lend(&self, id: ColliderId, filter: &Filter, visit: &mut dyn FnMut(geometry::Shape<'_>)) {
        if let Some(collider) = self.colliders.get(collider_handle(id)) {
            shapes::lend(
                collider.shape(),
                filter.caster.and_then(|own| self.surroundings.of(body_handle(own))),
                visit,
            );
        }
    }
}

impl PhysicsQuery for RapierQuery<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let body = self.body(body)?;
        Ok(BodyState::new(from_rapier(body.translation()), from_rapier(body.linvel()))
            .with_rotation(body.rotation().to_array())
            .with_disabled(!body.is_enabled()))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        geometry::cast_ray(self, ray)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        geometry::cast_shape(self, sweep)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        geometry::cast_marked(self, ray, kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        geometry::find_contacts(self, query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        geometry::find_overlaps(self, query, found)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        let (handle, body) = (body_handle(body), self.body(body)?);
        let solids =
            body.colliders().iter().filter_map(|&own| self.colliders.get(own)).filter(|own| !own.is_sensor());
        Ok(self
            .solver
            .report(handle, body)
            .with_extra_collider(body.colliders().len() > 1 && solids.count() > 1)
            .with_speed_limit(self.parameters.max_linear_velocity()))
    }

    fn gravity(&self) -> Option<surefoot_core::Vector> {
        Some(from_rapier(self.gravity))
    }

    #[inline]
    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        geometry::with_cache(self, self, work);
    }
}
