//! Casts in a Rapier world.

use rapier3d::prelude::{Ray as RapierRay, *};
use surefoot_core::{BodyId, BodyState, Error, Hit, MarkKind, PhysicsQuery, Ray, Result, Surface, Sweep};
use surefoot_parry::Mover;

use crate::body::is_character;
use crate::convert::{body_handle, body_id, from_rapier, to_rapier};
use crate::mark;

mod exact {
    use rapier3d::parry;

    surefoot_parry::define_sweep_shape!(parry);
}

/// A read-only view of a world, which threads can share to plan many characters at once.
#[derive(Clone, Copy)]
pub struct RapierQuery<'a> {
    pub(crate) gravity: Vector,
    /// The world's own step length, for casts that name none.
    pub(crate) dt: f32,
    pub(crate) broad_phase: &'a BroadPhaseBvh,
    pub(crate) narrow_phase: &'a NarrowPhase,
    pub(crate) bodies: &'a RigidBodySet,
    pub(crate) colliders: &'a ColliderSet,
}

impl RapierQuery<'_> {
    fn body(&self, id: BodyId) -> Result<&RigidBody> {
        self.bodies.get(body_handle(id)).ok_or(Error::UnknownBody(id))
    }

    /// Runs `cast` on what the ray's caster would collide with, or on what is marked as `kind`.
    fn cast<T>(
        &self,
        ray: &Ray,
        kind: Option<MarkKind>,
        cast: impl FnOnce(QueryPipeline<'_>) -> T,
    ) -> Result<T> {
        let own = ray.caster.map(|id| self.body(id)).transpose()?.map_or(&[][..], RigidBody::colliders);
        let own = own.iter().filter_map(|&own| self.colliders.get(own)).find(|own| !own.is_sensor());
        let is_seen = |_, other: &Collider| {
            let is_solid = || match mark(other).kind {
                _ if other.is_sensor() => false,
                MarkKind::OneWay => !ray.skips_one_way,
                _ => own.is_none_or(|own| own.solver_groups().test(other.solver_groups())),
            };
            other.is_enabled()
                && self.parent(other).is_none_or(RigidBody::is_enabled)
                && own.is_none_or(|own| own.collision_groups().test(other.collision_groups()))
                && kind.map_or_else(is_solid, |kind| mark(other).kind == kind)
        };
        let filter = QueryFilter {
            exclude_rigid_body: ray.caster.map(body_handle),
            predicate: Some(&is_seen),
            ..QueryFilter::new()
        };
        let dispatcher = self.narrow_phase.query_dispatcher();
        Ok(cast(self.broad_phase.as_query_pipeline(dispatcher, self.bodies, self.colliders, filter)))
    }

    fn ray(&self, ray: &Ray, kind: Option<MarkKind>) -> Result<Option<Hit>> {
        ray.validate()?;
        let line = RapierRay::new(to_rapier(ray.origin), to_rapier(ray.direction));
        let found = self.cast(ray, kind, |world| world.cast_ray_and_get_normal(&line, ray.length, true))?;
        Ok(found.map(|(collider, hit)| {
            // From inside a solid the normal can be zero or NaN.
            let normal = hit.normal.try_normalize().unwrap_or(-line.dir);
            let surface = self.colliders.get(collider).map(|collider| self.surface(collider, ray));
            Hit::new(hit.time_of_impact, ray.point_at(hit.time_of_impact), from_rapier(normal))
                .with_surface(surface.unwrap_or_default())
        }))
    }

    fn parent(&self, collider: &Collider) -> Option<&RigidBody> {
        self.bodies.get(collider.parent()?)
    }

    fn surface(&self, collider: &Collider, ray: &Ray) -> Surface {
        let mark = mark(collider);
        let mark = mark.with_conveyor(from_rapier(collider.rotation() * to_rapier(mark.conveyor)));
        self.body_surface(collider, ray).unwrap_or_default().with_mark(mark)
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
                let dt = ray.dt.unwrap_or(self.dt);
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
        Ok(BodyState::new(from_rapier(body.translation()), from_rapier(body.linvel())))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.ray(ray, None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.ray(ray, Some(kind))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        sweep.validate()?;
        let (path, mover) = (&sweep.path, Mover::from(sweep));
        self.cast(path, None, |world| {
            mover.against_parts(|[min, max], nearest| {
                for (_, collider) in
                    world.intersect_aabb_conservative(Aabb::new(to_rapier(min), to_rapier(max)))
                {
                    nearest.test(|mover| {
                        let hit = exact::sweep_shape(collider.shape(), collider.position(), mover)?;
                        Some(hit.with_surface(self.surface(collider, path)))
                    });
                }
            })
        })
    }

    fn gravity(&self) -> Option<surefoot_core::Vector> {
        Some(from_rapier(self.gravity))
    }
}
