//! The engine-independent logic of Surefoot, a character controller that is a dynamic rigid body.
//!
//! A [`Character`] senses a world through [`PhysicsQuery`] and steers its body with one velocity
//! write a tick through [`PhysicsControl`]. It never steps or owns the world. Its three parts
//! also work alone: the [`GroundDetector`], the [`JumpMachine`] and the [`VelocityPolicy`].
//!
//! Units are metres, seconds and kilograms. The crate needs neither `std` nor an allocator.

#![cfg_attr(not(feature = "mock"), no_std)]
#![forbid(unsafe_code)]

mod backend;
mod capsule;
mod character;
mod config;
mod controls;
mod error;
mod events;
mod frame;
mod ground;
mod input;
mod jump;
mod math;
mod metrics;
#[cfg(feature = "mock")]
pub mod mock;
mod motion;
mod policy;
mod pose;
mod sensor;
mod state;
mod tick;

pub use backend::{
    BodyId, BodyKind, BodyState, CapsuleBody, Cast, CastRecorder, Feature, Hit, Load, PhysicsBackend,
    PhysicsControl, PhysicsQuery, Ray, Surface, Sweep,
};
pub use capsule::Capsule;
pub use character::{Character, Plan};
pub use config::Config;
pub use controls::Controls;
pub use error::{Error, Result};
pub use events::{Event, Events};
pub use frame::FixedStep;
pub use ground::{Footing, Ground, GroundContact, GroundDetector};
pub use input::{Heading, Input, Keys};
pub use jump::{JumpConfig, JumpMachine, JumpState, JumpStrength, Outcome};
pub use math::Vector;
pub use nalgebra;
pub use policy::{DirectPolicy, Situation, VelocityPolicy};
pub use pose::Pose;
pub use state::State;
