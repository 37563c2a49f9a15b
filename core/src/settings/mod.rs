//! What a game tunes. The settings of the jump, the feel and the ground are with their logic, under `moves`.

mod bodies;
mod capsule;
mod config;
mod declare;
#[cfg(feature = "files")]
mod files;
mod moves;
mod parkour;

pub use bodies::{LongBodyConfig, NeckConfig, ProneConfig};
pub use capsule::CapsuleSize;
pub use config::Config;
pub(crate) use config::PUSH_PER_KILOGRAM;
pub(crate) use declare::{LARGEST, Limit, Setting, argument, settings};
#[cfg(feature = "files")]
pub use files::{FileError, Format};
pub use moves::{
    CrouchConfig, DashConfig, FlyConfig, LadderConfig, LedgeGuardConfig, MantleConfig, QuakeConfig,
    SprintConfig, SwimConfig, WallConfig,
};
pub use parkour::{ClimbConfig, HangConfig, SlideConfig, SlopeSlideConfig, WallRunConfig};
