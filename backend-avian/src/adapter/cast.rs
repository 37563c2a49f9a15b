//! Casts against one collider.

use avian3d::parry;
use bevy::prelude::Isometry3d;

surefoot_parry::define_sweep_shape!(parry);

pub(super) fn cast(shape: &dyn Shape, pose: Isometry3d, mover: &Mover) -> Option<Hit> {
    let rotation = parry::math::Rotation::from_array(pose.rotation.to_array());
    let pose = Pose::from_parts(pose.translation.to_array().into(), rotation);
    sweep_shape(shape, &pose, mover)
}
