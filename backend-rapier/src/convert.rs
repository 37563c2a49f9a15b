//! Rapier's handles and vectors as Surefoot's, and back.

use rapier3d::prelude::{RigidBodyHandle, Vector as RapierVector};
use surefoot_core::{BodyId, Vector};

/// Surefoot's name for one of your bodies.
pub fn body_id(handle: RigidBodyHandle) -> BodyId {
    let (index, generation) = handle.into_raw_parts();
    BodyId(u64::from(generation) << 32 | u64::from(index))
}

/// Rapier's name for a character's body, or for a body that a cast hit.
pub fn body_handle(id: BodyId) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

pub(crate) fn to_rapier(vector: Vector) -> RapierVector {
    RapierVector::from_array(vector.into())
}

pub(crate) fn from_rapier(vector: RapierVector) -> Vector {
    vector.to_array().into()
}
