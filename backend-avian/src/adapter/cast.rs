//! Casts and contacts against one collider.

use avian3d::parry;
use bevy::prelude::Isometry3d;

surefoot_parry::define_sweep_shape!(parry);

fn to_pose(pose: Isometry3d) -> Pose {
    let rotation = parry::math::Rotation::from_array(pose.rotation.to_array());
    Pose::from_parts(pose.translation.to_array().into(), rotation)
}

pub(super) fn bounds(shape: &dyn Shape, pose: Isometry3d, margin: f32) -> Aabb {
    let bare = shape.compute_aabb(&to_pose(pose));
    Aabb::new(bare.mins - margin, bare.maxs + margin)
}

pub(super) fn cast(shape: &dyn Shape, pose: Isometry3d, margin: f32, mover: &Mover) -> Option<Hit> {
    sweep_shape(shape, &to_pose(pose), margin, mover)
}

pub(super) fn touch(
    shape: &dyn Shape,
    pose: Isometry3d,
    margin: f32,
    query: &ContactQuery,
    found: &mut dyn FnMut(CapsuleContact),
) {
    touch_shape(shape, &to_pose(pose), margin, query, found);
}
