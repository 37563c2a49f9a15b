//! The state in a snapshot of format 3, which can gain fields without becoming another format.
//!
//! A format for people has each field by its name, and one that is left out is at its default. Any other has the
//! [sparse](super::sparse) form. So a field or a variant may be added last to any struct or enum of the state, as long as its
//! default means what the state meant without it. None may be renamed, moved or removed.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Sent;
use crate::tick::State;

pub(super) struct Stored(pub State);

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.0.serialize(serializer)
        } else {
            Sent::<_, true>(self.0).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            State::deserialize(deserializer).map(Self)
        } else {
            Sent::deserialize(deserializer).map(|sent: Sent<State>| Self(sent.0))
        }
    }
}
