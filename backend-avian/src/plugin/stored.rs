//! A [`CharacterState`] as it is compared, stored, sent and mapped: as a snapshot.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use surefoot_core::{BodyState, Character, CompactSnapshot, Config, Result, Snapshot, StepReport, Vector};

use super::CharacterState;
use super::state::{Stamp, Step};
use crate::ecs::{body_entity, body_id, collider_entity, collider_id, from_bevy, to_bevy};

/// The stored form. The snapshot has the format's version.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "CharacterState", deny_unknown_fields)]
struct Stored {
    snapshot: Option<Snapshot>,
    ticks: u32,
    is_running: bool,
    /// Whether the snapshot is relative to the body.
    is_relative: bool,
}

impl CharacterState {
    /// Whether `other` is the same character in the same situation, as a server's state is when a prediction was right:
    /// see [`Snapshot::matches`]. The body's position and velocity are left out, as they are components of their own.
    pub fn matches(&self, other: &Self, tolerance: f32) -> bool {
        match [self, other].map(|state| state.snapshot().map(|snapshot| at_origin(&snapshot.compact()))) {
            [Some(own), Some(others)] => {
                self.step.is_running == other.step.is_running && own.matches(&others, tolerance)
            }
            [own, others] => own == others,
        }
    }

    pub(super) fn snapshot(&self) -> Option<Snapshot> {
        let (character, step) = (self.character.as_ref()?, self.step);
        let body = BodyState::new(character.pose(1.0).center, from_bevy(step.velocity.unwrap_or_default()));
        let mut snapshot =
            character.snapshot_at(body, step.contact_delta_v.map(from_bevy).map(StepReport::new));
        // It follows from the settings, which a state that was deserialised has yet to get.
        snapshot.height = 0.0;
        Some(snapshot)
    }

    fn stored(&self) -> Stored {
        let Step { count: ticks, is_running, velocity, .. } = self.step;
        Stored { snapshot: self.snapshot(), ticks, is_running, is_relative: velocity.is_none() }
    }

    /// It gets its body and its settings when an entity adopts it.
    fn from_stored(Stored { snapshot, ticks, is_running, is_relative }: Stored) -> Result<Self> {
        let rebuild =
            |snapshot| Character::from_snapshot(body_id(Entity::PLACEHOLDER), Config::new(), snapshot);
        let velocity = snapshot.filter(|_| !is_relative).map(|snapshot| to_bevy(snapshot.velocity));
        Ok(Self {
            character: snapshot.as_ref().map(rebuild).transpose()?,
            settings: None,
            step: Step { count: ticks, is_running, velocity, contact_delta_v: None },
            orders: default(),
            requests: default(),
            stamp: Stamp::unique(),
        })
    }
}

fn at_origin(compact: &CompactSnapshot) -> Snapshot {
    compact.expand(Vector::zeros(), Vector::zeros())
}

/// Settings and smoothing are left out. Between peers, use [`CharacterState::matches`].
impl PartialEq for CharacterState {
    fn eq(&self, other: &Self) -> bool {
        self.stored() == other.stored()
    }
}

impl Serialize for CharacterState {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.stored().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CharacterState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_stored(Stored::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl MapEntities for CharacterState {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let Some((old, snapshot)) = self.character.as_ref().zip(self.snapshot()) else { return };
        let mapper = std::cell::RefCell::new(mapper);
        let mapped = snapshot.map_ids(
            |id| body_id(mapper.borrow_mut().get_mapped(body_entity(id))),
            |id| collider_id(mapper.borrow_mut().get_mapped(collider_entity(id))),
        );
        if mapped != snapshot
            && let Ok(new) = Character::from_snapshot(old.body(), *old.config(), &mapped)
        {
            self.character = Some(new.with_smoothing_of(old));
        }
    }
}

/// A [`CharacterState`] that is serialised as a [`CompactSnapshot`], for a peer that is also sent the body's position and
/// velocity. It reads as if its body were at rest at the origin, until a tick goes on from it.
#[derive(Clone, Debug, PartialEq)]
pub struct CompactCharacterState(pub CharacterState);

impl From<CharacterState> for CompactCharacterState {
    fn from(state: CharacterState) -> Self {
        Self(state)
    }
}

impl From<CompactCharacterState> for CharacterState {
    fn from(compact: CompactCharacterState) -> Self {
        compact.0
    }
}

impl Serialize for CompactCharacterState {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Stored { snapshot, ticks, is_running, .. } = self.0.stored();
        (snapshot.map(|snapshot| snapshot.compact()), ticks, is_running).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CompactCharacterState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let (compact, ticks, is_running) = <(Option<CompactSnapshot>, _, _)>::deserialize(deserializer)?;
        let stored =
            Stored { snapshot: compact.as_ref().map(at_origin), ticks, is_running, is_relative: true };
        CharacterState::from_stored(stored).map(Self).map_err(de::Error::custom)
    }
}
