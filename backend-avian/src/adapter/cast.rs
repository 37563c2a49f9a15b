//! Casts against one collider.

use avian3d::parry;
use bevy::prelude::Isometry3d;
use surefoot_core::Sweep;

surefoot_parry::define_sweep_shape!(parry);

/// What `sweep` meets of `shape` at `pose`, within `length`. A sweep of no radius is a ray.
pub(super) fn cast(shape: &dyn Shape, pose: Isometry3d, sweep: &Sweep, length: f32) -> Option<Hit> {
    let rotation = parry::math::Rotation::from_array(pose.rotation.to_array());
    let pose = Pose::from_parts(pose.translation.to_array().into(), rotation);
    if sweep.radius > 0.0 || !sweep.is_sphere() {
        return sweep_shape(shape, &pose, &Mover { length, ..sweep.into() });
    }
    let ray = parry::query::Ray::new(to_parry(sweep.path.origin), to_parry(sweep.path.direction));
    let hit = shape.cast_ray_and_get_normal(&pose, &ray, length, true)?;
    // From inside a solid the normal can be zero or NaN.
    let normal = hit.normal.try_normalize().unwrap_or(-ray.dir);
    Some(Hit::new(hit.time_of_impact, sweep.path.point_at(hit.time_of_impact), from_parry(normal)))
}
