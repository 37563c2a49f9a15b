//! What is saved in each frame, and what is compared.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use surefoot::avian::{CharacterGround, CharacterMoves, CharacterState, PlatformState};
use surefoot::avian3d::collider_tree::{ColliderTreeProxyKey, ColliderTrees, MovedProxies};
use surefoot::avian3d::collision::collider::EnlargedAabb;
use surefoot::avian3d::dynamics::solver::constraint_graph::ConstraintGraph;
use surefoot::avian3d::dynamics::solver::islands::{BodyIslandNode, PhysicsIslands};
use surefoot::avian3d::dynamics::solver::joint_graph::JointGraph;
use surefoot::avian3d::prelude::*;

use crate::game::{Boost, Jumps};

/// The characters, and the poses and velocities of all bodies.
pub fn bodies(app: &mut App) {
    app.rollback_component_with_clone::<CharacterState>()
        .rollback_component_with_clone::<CharacterMoves<Boost>>()
        .rollback_component_with_copy::<CharacterGround>()
        .rollback_component_with_clone::<PlatformState>()
        .update_component_with_map_entities::<CharacterState>()
        .update_component_with_map_entities::<CharacterMoves<Boost>>()
        .update_component_with_map_entities::<PlatformState>()
        .rollback_component_with_copy::<Position>()
        .rollback_component_with_copy::<Rotation>()
        .rollback_component_with_copy::<LinearVelocity>()
        .rollback_component_with_copy::<AngularVelocity>()
        .rollback_resource_with_copy::<Jumps>()
        .checksum_component::<CharacterState>(|state| {
            hash(postcard::to_stdvec(state).expect("a state can be stored"))
        })
        .checksum_component::<Position>(|position| hash(position.to_array().map(f32::to_bits)))
        .checksum_component::<Rotation>(|rotation| hash(rotation.to_array().map(f32::to_bits)))
        .checksum_component::<LinearVelocity>(|velocity| hash(velocity.to_array().map(f32::to_bits)));
}

/// What Avian carries from one step to the next. Every collider needs `Rollback` for this, the fixed ones too.
pub fn avians_world(app: &mut App) {
    app.rollback_resource_with_clone::<ContactGraph>()
        .rollback_resource_with_clone::<ConstraintGraph>()
        .rollback_resource_with_clone::<JointGraph>()
        .rollback_resource_with_clone::<ColliderTrees>()
        .rollback_resource_with_clone::<MovedProxies>()
        .rollback_resource_with_clone::<PhysicsIslands>()
        .rollback_resource_with_clone::<Time<Physics>>()
        .rollback_resource_with_clone::<Time<Substeps>>()
        .rollback_component_with_clone::<Collider>()
        .rollback_component_with_clone::<ColliderAabb>()
        .rollback_component_with_clone::<EnlargedAabb>()
        .rollback_component_with_clone::<ColliderTreeProxyKey>()
        .rollback_component_with_clone::<BodyIslandNode>();
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
