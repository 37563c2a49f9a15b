//! What steers a character: the policy, the jump and the moves, and what they read and write.

pub(crate) mod built_in;
mod data;
pub(crate) mod facing;
mod feel;
mod intent;
mod interface;
mod jump;
mod look;
pub(crate) mod platforms;
mod policy;
mod roster;
mod set;
mod situation;
pub(crate) mod surfaces;

pub use data::{MoveData, MoveEvents};
pub(crate) use feel::steer_directly;
pub use feel::{DirectPolicy, FeelConfig};
pub use intent::Intent;
pub use interface::{CharacterMove, Foothold, Modifiers, MoveExit, MoveStatus, OnJump, Priority};
pub(crate) use jump::Takeoff;
pub use jump::{JumpConfig, JumpMachine, JumpState, JumpStrength, Outcome};
pub use look::Ledge;
pub use platforms::{Momentum, PlatformConfig};
pub use policy::VelocityPolicy;
pub(crate) use roster::{MoveId, Roster, States};
pub(crate) use set::AnyMove;
pub use set::MoveSet;
pub use situation::Situation;
pub(crate) use situation::View;
pub use surfaces::SurfaceConfig;

/// What a character is doing, for choosing an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Mode {
    /// Standing or walking.
    Ground,
    /// Jumping or falling.
    #[default]
    Air,
    /// Dashing.
    Dash,
    /// Sliding down a wall.
    WallSlide,
    /// Climbing onto a ledge.
    Mantle,
    /// On a ladder.
    Ladder,
    /// In water that is too deep to stand in.
    Swim,
    /// In a move of your own: a [`CharacterMove`], or a policy that sets [`Intent::is_custom`].
    Custom,
    /// Moved by an animation: see [`RootMotion`](crate::RootMotion).
    RootMotion,
    /// On its way to a target: see [`MoveTo`](crate::MoveTo).
    MoveTo,
    /// Flying.
    Fly,
    /// Flying through everything, or on its way back to where it has room.
    Noclip,
    /// Sliding along the ground.
    Slide,
    /// Hanging from a ledge.
    Hang,
    /// Running along a wall.
    WallRun,
    /// Lying or crawling, or on its way up from that.
    Prone,
    /// Sitting on a mount: see [`Character::mount`](crate::Character::mount).
    Ride,
    /// Climbing a wall.
    Climb,
    /// Sliding down ground that is too steep, or running out at its foot.
    SlopeSlide,
}
