//! What a character passes through.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::{BodyId, ColliderId};

use super::convert::{body_entity, body_id, collider_entity, collider_id};

/// What the character on this entity passes through, in its casts and in the solver alike.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, MapEntities, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[serde(from = "Ids", into = "Ids")]
pub struct CharacterIgnores {
    /// Rigid bodies, with all their colliders.
    #[entities]
    pub bodies: Vec<Entity>,
    /// Single colliders.
    #[entities]
    pub colliders: Vec<Entity>,
}

impl CharacterIgnores {
    pub(crate) fn has(&self, collider: Entity, body: Option<Entity>) -> bool {
        self.colliders.contains(&collider) || body.is_some_and(|body| self.bodies.contains(&body))
    }
}

/// An `Entity` has no serde unless the game turns on a feature of Bevy's.
#[derive(Serialize, Deserialize)]
struct Ids {
    bodies: Vec<BodyId>,
    colliders: Vec<ColliderId>,
}

impl From<CharacterIgnores> for Ids {
    fn from(CharacterIgnores { bodies, colliders }: CharacterIgnores) -> Self {
        Self {
            bodies: bodies.into_iter().map(body_id).collect(),
            colliders: colliders.into_iter().map(collider_id).collect(),
        }
    }
}

impl From<Ids> for CharacterIgnores {
    fn from(Ids { bodies, colliders }: Ids) -> Self {
        Self {
            bodies: bodies.into_iter().map(body_entity).collect(),
            colliders: colliders.into_iter().map(collider_entity).collect(),
        }
    }
}
