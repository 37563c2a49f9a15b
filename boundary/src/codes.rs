//! The enums. Each crosses as its place in a list, so a new variant goes last.

use surefoot_core::*;

use crate::EventKind;

/// Hands each enum, with its documentation and its variants, to the macro `$callback`.
#[macro_export]
macro_rules! enums {
    ($callback:ident) => {
        $callback! {
            /// What a character is doing.
            Mode {
                Ground Air Dash WallSlide Mantle Ladder Swim Custom RootMotion MoveTo Fly Noclip Slide Hang WallRun Prone Ride Climb
                SlopeSlide
            }
            /// Whether it stands, rises in a jump, or falls.
            JumpState { Grounded Jumping Falling }
            /// What moves a body: nothing, the game, forces, or another character's controller.
            BodyKind { Static Kinematic Dynamic Character }
            /// What a game says that a collider is.
            MarkKind { Solid OneWay Water Ladder Unwalkable Climbable }
            /// The part of a shape that was touched. Give a face or an edge only if the point and the normal are exact.
            Feature { Unknown Face Edge }
            /// What a collider is to the character that touches it.
            ContactKind { Ground Wall Ceiling }
            /// What a character keeps of a platform's velocity when it leaves that.
            Momentum { All NotDownward Horizontal Nothing }
            /// Why a move stops being active.
            MoveExit { Finished Replaced Jumped KnockedBack Launched Teleported }
            /// What two characters do when they meet.
            Meeting { Push Block Separate PassThrough }
            /// What has happened to a character.
            EventKind {
                Crouched StoodUp SprintBegan SprintEnded ModeEnded ModeBegan Jumped AirJumped WallJumped DroppedDown LeftGround HitHead
                Landed Crushed StoppedAtLedge Arrived Dropped
            }
        }
    };
}

/// An enum that crosses as its place in a list.
pub trait Code: Copy + PartialEq + 'static {
    /// Its variants.
    const ALL: &[Self];
    /// Their names in Rust.
    const NAMES: &[&str];

    /// Its place.
    fn code(self) -> usize {
        Self::ALL.iter().position(|&known| known == self).unwrap_or(0)
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $type:ident { $($variant:ident)* })*) => {$(
        impl Code for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }
    )*};
}

enums!(codes);

macro_rules! priorities {
    ($($name:ident)*) => { &[$((stringify!($name), Priority::$name.0)),*] };
}

/// The priorities of the built-in moves, by name.
pub const PRIORITIES: &[(&str, i32)] = priorities!(
    NOCLIP RIDE DEFAULT MOVE_TO ROOT_MOTION FLY PRONE DASH MANTLE HANG LADDER CLIMB SWIM WALL_RUN WALL_SLIDE SLOPE_SLIDE SLIDE LOWEST
);
