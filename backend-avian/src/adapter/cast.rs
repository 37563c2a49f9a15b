//! Casts and contacts against one collider.

use avian3d::parry;
use bevy::prelude::Isometry3d;

surefoot_parry::define_sweep_shape!(parry);

pub(super) fn to_pose(pose: Isometry3d) -> Pose {
    Pose::from_parts(pose.translation.to_array().into(), Rotation::from_array(pose.rotation.to_array()))
}

pub(super) fn bounds(shape: &dyn Shape, pose: Isometry3d, margin: f32) -> Aabb {
    let bare = shape.compute_aabb(&to_pose(pose));
    Aabb::new(bare.mins - margin, bare.maxs + margin)
}
