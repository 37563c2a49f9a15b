//! Bevy's entities and vectors as Surefoot's, and back.

use bevy::prelude::*;
use surefoot_core::{BodyId, CapsuleBody, ColliderId, Vector};
use surefoot_geometry::{Isometry, isometry};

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

pub(crate) fn to_isometry(pose: Isometry3d) -> Isometry {
    isometry(pose.translation.to_array(), pose.rotation.to_array())
}

/// The ends of `capsule` in the axes of a body that has this `rotation`. A turn about its own axis changes no bit of them.
pub(crate) fn local_segment(capsule: &CapsuleBody, rotation: Quat) -> [Vec3; 2] {
    let ends = capsule.segment().map(to_bevy);
    let local = ends.map(|end| rotation.inverse() * end);
    let is_unturned = ends.iter().zip(local).all(|(end, local)| end.abs_diff_eq(local, 1e-5 * end.length()));
    if is_unturned { ends } else { local }
}

/// Where the parent of `entity` is now, whether or not Bevy has propagated that yet.
pub(crate) fn parents_transform(world: &World, entity: Entity) -> GlobalTransform {
    let Some(parent) = world.get::<ChildOf>(entity).map(ChildOf::parent) else { return default() };
    parents_transform(world, parent) * world.get::<Transform>(parent).copied().unwrap_or_default()
}
