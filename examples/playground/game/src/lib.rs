//! The playground without its window: levels, the simulation and its recording.

pub mod engine;
pub mod game;
pub mod import;
pub mod level;
pub mod recording;

/// A result whose error is for the user to read.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
