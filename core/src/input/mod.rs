//! What a player asks for in one tick.

mod animation;
mod carrying;
mod controls;
mod heading;
mod water;

pub use animation::{MoveTo, RootMotion, RootMotionQueue};
pub(crate) use carrying::own_axes;
pub use carrying::{Hold, Seat};
pub use controls::Controls;
pub use heading::{Heading, Keys};
pub use water::Water;

use crate::error::{check, check_direction};
use crate::{Error, Result, Vector};

/// What a character is asked to do in one tick. It holds buttons as they are: the controller
/// finds the presses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Where to go, in world axes. Length 1 is full speed, and more is clamped. The vertical
    /// part counts only in flight: see [`vertical`](Self::vertical).
    pub movement: Vector,
    /// Whether the jump button is down.
    pub jump: bool,
    /// Whether the sprint button is down.
    pub sprint: bool,
    /// Whether the dash button is down.
    pub dash: bool,
    /// Whether the crouch button is down. In water it dives.
    pub crouch: bool,
    /// Whether the button for dropping through a one-way platform is down.
    pub drop_down: bool,
    /// Whether the button for a move of your own is down. Only your policy reads it.
    pub action: bool,
    /// Which way is up in this tick, in place of [`Config::up`](crate::Config::up). A change needs
    /// [`set_capsule`](crate::PhysicsControl::set_capsule).
    pub up: Option<Vector>,
    /// The gravity in this tick, in m/s², in place of the world's.
    pub gravity: Option<Vector>,
    /// The direction to face, for strafing and aiming, in place of that of the movement. The character turns to its
    /// horizontal part at [`Config::turn_rate_degrees`](crate::Config::turn_rate_degrees).
    pub look: Option<Vector>,
    /// Up (1) or down (−1), in water, in flight, on a ladder and at a ledge. More is clamped.
    pub vertical: f32,
    /// Whether it flies, if [`Config::fly`](crate::Config::fly) is on. It is a state, not a button.
    pub fly: bool,
    /// Whether it flies through everything, likewise, which needs [`set_solid`](crate::PhysicsControl::set_solid).
    /// Afterwards it first returns to where it has room.
    pub noclip: bool,
    /// A place to walk straight to and stop at, in place of the movement. Its height is ignored. On a moving
    /// platform, give the place where it is at the start of the tick.
    pub destination: Option<Vector>,
    /// What an animation does in this tick.
    pub root_motion: Option<RootMotion>,
    /// Whether the button for lying down is down.
    pub prone: bool,
    /// Whether the button for climbing is down. Set it for good, and it climbs every wall that it walks into.
    pub climb: bool,
    /// The water where it is, in place of what is marked as water. It needs [`Config::swim`](crate::Config::swim).
    pub water: Option<Water>,
}

#[cfg(feature = "serde")]
crate::stored::serialize_by_name!(Input { movement jump sprint dash crouch drop_down action up gravity } { look vertical fly noclip destination root_motion prone climb water });
#[cfg(feature = "serde")]
crate::stored::deserialize_by_name!(Input { movement jump sprint dash crouch drop_down action up gravity } { look vertical fly noclip destination root_motion prone climb water } |input| input.validate());

macro_rules! setters {
    ($($setter:ident($field:ident: $type:ty) = $value:expr;)*) => {$(
        #[doc = concat!("Returns the input with [`", stringify!($field), "`](Self::", stringify!($field), ") changed.")]
        #[must_use]
        pub fn $setter(self, $field: $type) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

impl Input {
    /// No movement and no button.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_movement(movement: impl Into<Vector>) = movement.into();
        with_jump(jump: bool) = jump;
        with_sprint(sprint: bool) = sprint;
        with_dash(dash: bool) = dash;
        with_crouch(crouch: bool) = crouch;
        with_drop_down(drop_down: bool) = drop_down;
        with_action(action: bool) = action;
        with_up(up: impl Into<Vector>) = Some(up.into());
        with_gravity(gravity: impl Into<Vector>) = Some(gravity.into());
        with_look(look: impl Into<Vector>) = Some(look.into());
        with_vertical(vertical: f32) = vertical;
        with_fly(fly: bool) = fly;
        with_noclip(noclip: bool) = noclip;
        with_destination(destination: impl Into<Vector>) = Some(destination.into());
        with_root_motion(root_motion: RootMotion) = Some(root_motion);
        with_prone(prone: bool) = prone;
        with_climb(climb: bool) = climb;
        with_water(water: Water) = Some(water);
    }

    /// Checks an input that was sent, before it is kept for a tick. An update does this too.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad number.
    pub fn validate(&self) -> Result<()> {
        Error::check_vector("input.movement", self.movement)?;
        self.look.map_or(Ok(()), |look| Error::check_vector("input.look", look))?;
        check("input.vertical", self.vertical, .., "finite")?;
        for &part in self.destination.iter().flatten() {
            check("input.destination", part, -1e9..=1e9, "within ±1e9 m on each axis")?;
        }
        self.root_motion.as_ref().map_or(Ok(()), RootMotion::validate)?;
        self.water.as_ref().map_or(Ok(()), Water::validate)?;
        self.gravity.map_or(Ok(()), |gravity| Error::check_vector("input.gravity", gravity))?;
        self.up.map_or(Ok(()), |up| check_direction("input.up", up).map(drop))
    }

    pub(crate) fn buttons(&mut self) -> [&mut bool; BUTTONS] {
        [
            &mut self.jump,
            &mut self.sprint,
            &mut self.dash,
            &mut self.crouch,
            &mut self.drop_down,
            &mut self.action,
        ]
    }
}

pub(crate) const BUTTONS: usize = 6;
