//! Rapier's handles and vectors as Surefoot's, and back.

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle, Vector as RapierVector};
use surefoot_core::{BodyId, ColliderId, Vector};

/// Surefoot's name for one of your bodies.
pub fn body_id(handle: RigidBodyHandle) -> BodyId {
    BodyId(bits(handle.into_raw_parts()))
}

/// Rapier's name for a character's body, or for a body that a cast hit.
pub fn body_handle(id: BodyId) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

/// Surefoot's name for one of your colliders.
pub fn collider_id(handle: ColliderHandle) -> ColliderId {
    ColliderId(bits(handle.into_raw_parts()))
}

/// Rapier's name for the collider of a contact.
pub fn collider_handle(id: ColliderId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

fn bits((index, generation): (u32, u32)) -> u64 {
    u64::from(generation) << 32 | u64::from(index)
}

pub(crate) fn to_rapier(vector: Vector) -> RapierVector {
    RapierVector::from_array(vector.into())
}

pub(crate) fn from_rapier(vector: RapierVector) -> Vector {
    vector.to_array().into()
}
