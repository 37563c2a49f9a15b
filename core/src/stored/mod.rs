//! What is written to files and sent to peers, and how it is read back.

#[cfg(feature = "serde")]
mod fields;
#[cfg(feature = "serde")]
mod frozen;
mod plain;
#[cfg(feature = "serde")]
mod snapshot;
#[cfg(feature = "serde")]
mod snapshot_1;
#[cfg(feature = "serde")]
mod snapshot_2;
#[cfg(feature = "serde")]
mod snapshot_3;
#[cfg(feature = "serde")]
mod sparse;

#[cfg(feature = "serde")]
pub(crate) use fields::{ADDED, Key, Marker, deserialize_by_name, next, serialize_by_name, under};
pub(crate) use plain::{Plain, plain};
#[cfg(feature = "serde")]
pub(crate) use sparse::{Fields, Sent, is_given, next_sent, sparse};
