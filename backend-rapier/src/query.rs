//! Casts in a Rapier world.

use rapier3d::prelude::{Ray as RapierRay, *};
use surefoot_core::{BodyId, BodyState, Error, Hit, PhysicsQuery, Ray, Result, Surface, Sweep};
use surefoot_parry::Mover;

use crate::convert::{body_handle, body_id, from_rapier, to_rapier};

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

    /// Runs `cast` on what the ray's caster would collide with.
    fn cast<T>(&self, ray: &Ray, cast: impl FnOnce(QueryPipeline<'_>) -> T) -> Result<T> {
        let own = ray.caster.map(|id| self.body(id)).transpose()?.map_or(&[][..], RigidBody::colliders);
        let own = own.iter().filter_map(|&own| self.colliders.get(own)).find(|own| !own.is_sensor());
        let is_solid = |_, other: &Collider| {
            let meets = |own: &Collider| {
                own.collision_groups().test(other.collision_groups())
                    && own.solver_groups().test(other.solver_groups())
            };
            let is_enabled = other.is_enabled() && self.parent(other).is_none_or(RigidBody::is_enabled);
            !other.is_sensor() && is_enabled && own.is_none_or(meets)
        };
        let filter = QueryFilter {
            exclude_rigid_body: ray.caster.map(body_handle),
            predicate: Some(&is_solid),
            ..QueryFilter::new()
        };
        let dispatcher = self.narrow_phase.query_dispatcher();
        Ok(cast(self.broad_phase.as_query_pipeline(dispatcher, self.bodies, self.colliders, filter)))
    }

    fn parent(&self, collider: &Collider) -> Option<&RigidBody> {
        self.bodies.get(collider.parent()?)
    }

    fn surface(&self, collider: ColliderHandle, ray: &Ray) -> Option<Surface> {
        let handle = self.colliders.get(collider)?.parent()?;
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
        ray.validate()?;
        let line = RapierRay::new(to_rapier(ray.origin), to_rapier(ray.direction));
        let found = self.cast(ray, |world| world.cast_ray_and_get_normal(&line, ray.length, true))?;
        Ok(found.map(|(collider, hit)| {
            // From inside a solid the normal can be zero or NaN.
            let normal = hit.normal.try_normalize().unwrap_or(-line.dir);
            Hit::new(hit.time_of_impact, ray.point_at(hit.time_of_impact), from_rapier(normal))
                .with_surface(self.surface(collider, ray).unwrap_or_default())
        }))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        sweep.validate()?;
        let (path, mover) = (&sweep.path, Mover::from(sweep));
        self.cast(path, |world| {
            mover.against_parts(|[min, max], nearest| {
                for (handle, collider) in
                    world.intersect_aabb_conservative(Aabb::new(to_rapier(min), to_rapier(max)))
                {
                    nearest.test(|mover| {
                        let hit = exact::sweep_shape(collider.shape(), collider.position(), mover)?;
                        Some(hit.with_surface(self.surface(handle, path).unwrap_or_default()))
                    });
                }
            })
        })
    }

    fn gravity(&self) -> Option<surefoot_core::Vector> {
        Some(from_rapier(self.gravity))
    }
}
