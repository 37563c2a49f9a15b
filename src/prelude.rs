//! What most games need: `use surefoot::prelude::*`.
//!
//! It can stand beside the preludes of Rapier, Avian and Bevy, because it leaves out the names that
//! they use too: [`Event`](crate::Event), [`Pose`](crate::Pose), [`Ray`](crate::Ray),
//! [`Result`](crate::Result) and [`Vector`](crate::Vector).

#[cfg(feature = "avian")]
pub use crate::avian::{
    AvianWorld, CharacterController, CharacterDisabled, CharacterEvent, CharacterGround, CharacterInput,
    CharacterMoves, CharacterMovesEvent, CharacterMovesPlugin, CharacterPlugin, CharacterPolicy,
    CharacterPose, CharacterState, CharacterSystems, SurfaceMark,
};
#[cfg(feature = "rapier")]
pub use crate::rapier::{RapierAdapter, RapierWorld};
pub use crate::{
    CapsuleSize, Character, CharacterMove, CharacterWith, Config, Controls, CrouchConfig, DashConfig,
    DirectPolicy, FeelConfig, FixedStep, Footing, Heading, Input, Intent, JumpConfig, JumpState, Keys,
    LadderConfig, MantleConfig, Mark, MarkKind, Mode, Modifiers, MoveData, MoveExit, MoveStatus, OnJump,
    PhysicsBackend, PhysicsControl, PhysicsQuery, PlatformConfig, Priority, Situation, SprintConfig,
    SurfaceConfig, SwimConfig, VelocityPolicy, WallConfig,
};
