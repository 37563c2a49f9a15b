//! The engine-independent logic of Surefoot, a character controller that is a dynamic rigid body.
//!
//! A [`Character`] senses a world through [`PhysicsQuery`] and steers its body with one velocity
//! write a tick through [`PhysicsControl`]. It never steps or owns the world. Its three parts
//! also work alone: the [`GroundDetector`], the [`JumpMachine`] and the [`VelocityPolicy`].
//! A dash, a climb or a grapple of your own is a [`CharacterMove`].
//!
//! Units are metres, seconds and kilograms. The crate does not need `std`, and a tick allocates nothing.

#![cfg_attr(not(feature = "files"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod backend;
mod character;
mod crowd;
mod drawing;
mod error;
mod input;
mod math;
mod motion;
mod moves;
mod sense;
mod settings;
mod solo;
#[doc(hidden)]
pub mod step;
mod stored;
mod tick;

#[doc(hidden)]
pub use backend::filtered::Filtered;
pub use backend::{
    BodyId, BodyKind, BodyOrCollider, BodyState, CapsuleBody, CapsuleContact, Cast, CastRecorder, ColliderId,
    ContactList, ContactQuery, Feature, Hit, Load, Mark, MarkKind, Overlap, PhysicsBackend, PhysicsControl,
    PhysicsQuery, Ray, StepReport, Surface, Sweep,
};
pub use character::{
    Character, CharacterWith, CompactSnapshot, FixedStep, Mount, Plan, PlanWith, Pose, Snapshot, SnapshotWith,
};
pub use crowd::{Crowd, CrowdRule, Meeting};
pub use drawing::{CameraArm, FootIk, Lean, PlacedFoot};
pub use error::{Error, Result};
#[doc(hidden)]
pub use input::RootMotionQueue;
pub use input::{Controls, Heading, Hold, Input, Keys, MoveTo, RootMotion, Seat, Water};
pub use math::Vector;
pub use moves::{
    CharacterMove, DirectPolicy, FeelConfig, Foothold, Intent, JumpConfig, JumpMachine, JumpState,
    JumpStrength, Ledge, Mode, Modifiers, Momentum, MoveData, MoveEvents, MoveExit, MoveSet, MoveStatus,
    OnJump, Outcome, PlatformConfig, Priority, Situation, SurfaceConfig, VelocityPolicy,
};
pub use nalgebra;
pub use sense::{Footing, Ground, GroundContact, GroundDetector};
pub use settings::{
    CapsuleSize, ClimbConfig, Config, CrouchConfig, DashConfig, FlyConfig, HangConfig, LadderConfig,
    LedgeGuardConfig, LongBodyConfig, MantleConfig, NeckConfig, ProneConfig, QuakeConfig, SlideConfig,
    SlopeSlideConfig, SprintConfig, SwimConfig, WallConfig, WallRunConfig,
};
#[cfg(feature = "files")]
pub use settings::{FileError, Format};
pub use solo::{LookAhead, PlatformPoses, Sample, Solo};
pub use tick::{CharacterContact, ContactKind, Event, EventIter, Events, TouchEvent, Touched};
