//! What a game tunes. Each move keeps its own settings, in its file under `moves`.

mod capsule;
mod config;
mod declare;
#[cfg(feature = "files")]
mod files;

pub use capsule::CapsuleSize;
pub use config::Config;
pub(crate) use declare::{LARGEST, Limit, Setting, argument, settings};
#[cfg(feature = "files")]
pub use files::{FileError, Format};
