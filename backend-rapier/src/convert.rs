//! Rapier's handles and vectors as Surefoot's, and back.

use rapier3d::prelude::{ColliderHandle, Pose, RigidBodyHandle, Rotation, Vector as RapierVector};
use surefoot_core::{BodyId, ColliderId, Vector};
use surefoot_geometry::Isometry;

/// Surefoot's name for one of your bodies.
#[inline]
pub fn body_id(handle: RigidBodyHandle) -> BodyId {
    BodyId(bits(handle.into_raw_parts()))
}

/// Rapier's name for a character's body, or for a body that a cast hit.
#[inline]
pub fn body_handle(id: BodyId) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

/// Surefoot's name for one of your colliders.
#[inline]
pub fn collider_id(handle: ColliderHandle) -> ColliderId {
    ColliderId(bits(handle.into_raw_parts()))
}

/// Rapier's name for the collider of a contact.
#[inline]
pub fn collider_handle(id: ColliderId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

#[inline]
fn bits((index, generation): (u32, u32)) -> u64 {
    u64::from(generation) << 32 | u64::from(index)
}

#[inline]
pub(crate) fn to_rapier(vector: Vector) -> RapierVector {
    RapierVector::from_array(vector.into())
}

#[inline]
pub(crate) fn from_rapier(vector: RapierVector) -> Vector {
    vector.to_array().into()
}

pub(crate) fn to_pose(pose: &Isometry) -> Pose {
    Pose::from_parts(to_rapier(pose.translation.vector), Rotation::from_array(pose.rotation.coords.into()))
}
