//! Casts against one collider, in its own frame.

use avian3d::parry::math::{Pose, Vector as ParryVector};
use avian3d::parry::query::{self, ShapeCastOptions};
use avian3d::parry::shape::{Ball, Capsule, Shape};
use bevy::prelude::{Isometry3d, Vec3};
use surefoot_core::{Hit, Sweep};

use super::{from_bevy, to_bevy};

/// What `sweep` meets of `shape` at `pose`, within `length`. A sweep of no radius is a ray.
pub(super) fn cast(shape: &dyn Shape, pose: Isometry3d, sweep: &Sweep, length: f32) -> Option<Hit> {
    let to_local = |vector: Vec3| ParryVector::from_array((pose.rotation.inverse() * vector).to_array());
    let to_world = |vector: ParryVector| pose.rotation * Vec3::from_array(vector.to_array());
    let origin = to_local(to_bevy(sweep.path.origin) - Vec3::from(pose.translation));
    let (direction, half_axis) = (to_local(to_bevy(sweep.path.direction)), to_local(to_bevy(sweep.half_axis)));
    if sweep.radius == 0.0 && sweep.is_sphere() {
        let hit = shape.cast_local_ray_and_get_normal(&query::Ray::new(origin, direction), length, true)?;
        // From inside a solid the normal can be zero or NaN.
        let normal = to_world(hit.normal.try_normalize().unwrap_or(-direction));
        return Some(Hit::new(hit.time_of_impact, sweep.path.point_at(hit.time_of_impact), from_bevy(normal)));
    }
    let (ball, capsule) = (Ball::new(sweep.radius), Capsule::new(-half_axis, half_axis, sweep.radius));
    let moving: &dyn Shape = if sweep.is_sphere() { &ball } else { &capsule };
    let options = ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(length) };
    let start = Pose::from_translation(origin);
    let hit = query::cast_shapes(&Pose::IDENTITY, ParryVector::ZERO, shape, &start, direction, moving, options).ok()??;
    let point = to_world(hit.witness1) + Vec3::from(pose.translation);
    Some(Hit::new(hit.time_of_impact, from_bevy(point), from_bevy(to_world(hit.normal1))))
}
