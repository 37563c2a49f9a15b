//! The engine-independent logic of Surefoot, a character controller that is a dynamic rigid body.
//!
//! A [`Character`] senses a world through [`PhysicsQuery`] and steers its body with one velocity
//! write a tick through [`PhysicsControl`]. It never steps or owns the world. Its three parts
//! also work alone: the [`GroundDetector`], the [`JumpMachine`] and the [`VelocityPolicy`].
//!
//! Units are metres, seconds and kilograms. The crate does not need `std`, and a tick allocates nothing.

#![cfg_attr(not(any(feature = "mock", feature = "files")), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod backend;
mod capsule;
mod character;
mod config;
mod controls;
mod error;
mod events;
#[cfg(feature = "files")]
mod files;
mod frame;
mod ground;
mod input;
mod jump;
mod math;
mod metrics;
#[cfg(feature = "mock")]
pub mod mock;
mod motion;
mod moves;
mod plain;
mod policy;
mod pose;
mod sensor;
mod settings;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod tick;

pub use backend::{
    BodyId, BodyKind, BodyState, CapsuleBody, Cast, CastRecorder, Feature, Hit, Load, Mark, MarkKind,
    PhysicsBackend, PhysicsControl, PhysicsQuery, Ray, Surface, Sweep,
};
pub use capsule::CapsuleSize;
pub use character::{Character, Plan, Snapshot};
pub use config::Config;
pub use controls::Controls;
pub use error::{Error, Result};
pub use events::{Event, EventIter, Events};
#[cfg(feature = "files")]
pub use files::{FileError, Format};
pub use frame::FixedStep;
pub use ground::{Footing, Ground, GroundContact, GroundDetector};
pub use input::{Heading, Input, Keys};
pub use jump::{JumpConfig, JumpMachine, JumpState, JumpStrength, Outcome};
pub use math::Vector;
pub use moves::{
    CrouchConfig, DashConfig, DirectPolicy, FeelConfig, LadderConfig, MantleConfig, Mode, Momentum,
    PlatformConfig, SprintConfig, SurfaceConfig, SwimConfig, WallConfig,
};
pub use nalgebra;
pub use policy::{Intent, Situation, VelocityPolicy};
pub use pose::Pose;
