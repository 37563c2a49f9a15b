//! Writes a snapshot in the newest format, and reads one of any.
//!
//! Every format has the same five fields, of which the last is the state. The version comes first,
//! which tells a reader with no keys what follows. Each format's state has a key of its own, as
//! keys may come in any order.

use core::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::frozen::Upgrade;
use super::snapshot_3::Stored;
use super::{Key, snapshot_1, snapshot_2, under};
use crate::Snapshot;
use crate::tick::State;

/// The keys of the common fields, and then that of each format's state.
const KEYS: &[&str] = &["version", "position", "velocity", "height", "state", "state_2", "state_3"];
const COMMON: usize = 4;
/// The newest format, which this release writes.
const VERSION: u8 = (KEYS.len() - COMMON) as u8;

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Snapshot", COMMON + 1)?;
        fields.serialize_field("version", &self.wrong_version.unwrap_or(VERSION))?;
        fields.serialize_field("position", &self.position)?;
        fields.serialize_field("velocity", &self.velocity)?;
        fields.serialize_field("height", &self.height)?;
        fields.serialize_field(KEYS[KEYS.len() - 1], &Stored(self.state))?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Snapshot", KEYS, Fields)
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Snapshot;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the fields of a Snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Snapshot, A::Error> {
        let version: u8 = given("version", fields.next_element()?)?;
        let position = given("position", fields.next_element()?)?;
        let velocity = given("velocity", fields.next_element()?)?;
        let height = given("height", fields.next_element()?)?;
        let (state, wrong_version) = match version {
            1 => (fields.next_element()?.map(|old| snapshot_1::migrate(old, height).upgrade()), None),
            2 => (fields.next_element::<snapshot_2::State>()?.upgrade(), None),
            VERSION => (fields.next_element()?.map(|Stored(state)| state), None),
            _ => (Some(State::default()), Some(version)),
        };
        Ok(Snapshot { wrong_version, position, velocity, height, state: given("state", state)? })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Snapshot, A::Error> {
        let (mut version, mut position, mut velocity, mut height) = (None, None, None, None);
        let (mut old, mut state) = (None, None);
        while let Some(key) = fields.next_key_seed(Key(KEYS))? {
            let read = match key {
                "version" => fields.next_value::<u8>().map(|value| version = Some(value)),
                "position" => fields.next_value().map(|value| position = Some(value)),
                "velocity" => fields.next_value().map(|value| velocity = Some(value)),
                "height" => fields.next_value().map(|value| height = Some(value)),
                "state" => fields.next_value().map(|value| old = Some(value)),
                "state_2" => {
                    fields.next_value::<snapshot_2::State>().map(|value| state = Some((2, value.upgrade())))
                }
                _ => fields.next_value().map(|Stored(value)| state = Some((VERSION, value))),
            };
            read.map_err(|error| under(key, error))?;
        }
        let (version, height) = (given("version", version)?, given("height", height)?);
        let oldest = old.map(|old| (1, snapshot_1::migrate(old, height).upgrade()));
        let (format, state) = given("state", state.or(oldest))?;
        Ok(Snapshot {
            wrong_version: (version != format).then_some(version),
            position: given("position", position)?,
            velocity: given("velocity", velocity)?,
            height,
            state,
        })
    }
}

fn given<T, E: Error>(key: &'static str, value: Option<T>) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(key))
}
