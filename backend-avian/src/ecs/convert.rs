//! Bevy's entities and vectors as Surefoot's, and back.

use bevy::prelude::{Entity, Vec3};
use surefoot_core::{BodyId, ColliderId, Vector};

/// Surefoot's name for the rigid body on `entity`.
pub fn body_id(entity: Entity) -> BodyId {
    BodyId(entity.to_bits())
}

/// The entity of a character's body, or of a body that a cast hit. An id that did not come from
/// Bevy gives [`Entity::PLACEHOLDER`].
pub fn body_entity(id: BodyId) -> Entity {
    Entity::try_from_bits(id.0).unwrap_or(Entity::PLACEHOLDER)
}

/// Surefoot's name for the collider on `entity`.
pub fn collider_id(entity: Entity) -> ColliderId {
    ColliderId(entity.to_bits())
}

/// The entity of a collider that was hit or touched, or [`Entity::PLACEHOLDER`].
pub fn collider_entity(id: ColliderId) -> Entity {
    body_entity(BodyId(id.0))
}

pub(crate) fn to_bevy(vector: Vector) -> Vec3 {
    Vec3::from_array(vector.into())
}

pub(crate) fn from_bevy(vector: Vec3) -> Vector {
    vector.to_array().into()
}
