//! What most games need: `use surefoot::prelude::*`.
//!
//! It can stand beside the preludes of Rapier, Avian and Bevy, because it leaves out the names that
//! they use too: [`Event`](crate::Event), [`Pose`](crate::Pose), [`Ray`](crate::Ray),
//! [`Result`](crate::Result) and [`Vector`](crate::Vector).

#[cfg(feature = "avian")]
pub use crate::avian::{
    AvianQuery, AvianWorld, CharacterController, CharacterCrowd, CharacterDisabled, CharacterEvent,
    CharacterGround, CharacterIgnores, CharacterInput, CharacterLean, CharacterMeeting, CharacterMoves,
    CharacterMovesEvent, CharacterMovesPlugin, CharacterPlane, CharacterPlugin, CharacterPolicy,
    CharacterPose, CharacterRagdoll, CharacterState, CharacterSystems, CharacterTouchEvent,
    CharacterTouchSensor, PlatformState, SurfaceMark,
};
pub use crate::builtin::BuiltinWorld;
#[cfg(feature = "rapier")]
pub use crate::rapier::{RapierAdapter, RapierWorld};
pub use crate::{
    CameraArm, CapsuleSize, Character, CharacterMove, CharacterWith, ClimbConfig, Config, ContactKind,
    Controls, CrouchConfig, Crowd, CrowdRule, DashConfig, DirectPolicy, FeelConfig, FixedStep, FlyConfig,
    FootIk, Footing, HangConfig, Heading, Hold, Input, Intent, JumpConfig, JumpState, Keys, LadderConfig,
    Lean, LedgeGuardConfig, LongBodyConfig, MantleConfig, Mark, MarkKind, Meeting, Mode, Modifiers, MoveData,
    MoveExit, MoveStatus, MoveTo, NeckConfig, OnJump, PhysicsBackend, PhysicsControl, PhysicsQuery,
    PlatformConfig, Priority, ProneConfig, QuakeConfig, RootMotion, Seat, Situation, SlideConfig,
    SlopeSlideConfig, SprintConfig, SurfaceConfig, SwimConfig, TouchEvent, VelocityPolicy, WallConfig,
    WallRunConfig, Water,
};
