//! The moves. Each has a file with its settings and its state, and does nothing while it is off.
//!
//! They come in three shapes. A mode (dash, mantle, swim, ladder) has the character to itself and
//! sets the whole intent. A modifier (sprint, crouch, surfaces) changes what the policy works
//! with. An impulse (a jump off a wall or a ladder) changes the velocity once.

pub(crate) mod crouch;
pub(crate) mod dash;
pub(crate) mod facing;
mod feel;
mod jump;
mod ladder;
pub(crate) mod mantle;
pub(crate) mod platforms;
mod policy;
pub(crate) mod sprint;
pub(crate) mod surfaces;
mod swim;
pub(crate) mod wall;

pub use crouch::CrouchConfig;
pub use dash::DashConfig;
pub use feel::{DirectPolicy, FeelConfig};
pub(crate) use jump::Takeoff;
pub use jump::{JumpConfig, JumpMachine, JumpState, JumpStrength, Outcome};
pub use ladder::LadderConfig;
pub use mantle::MantleConfig;
pub use platforms::{Momentum, PlatformConfig};
pub use policy::{Intent, Situation, VelocityPolicy};
pub use sprint::SprintConfig;
pub use surfaces::SurfaceConfig;
pub use swim::SwimConfig;
pub use wall::WallConfig;

use crate::sense::Sensor;
use crate::stored::plain;
use crate::{Result, Vector};

/// How long input has no say after a jump off a wall or a ladder, in seconds. With none, full air
/// control would put the character straight back.
const PUSH_OFF_TIME: f32 = 0.25;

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
    /// In a move of your own: see [`Intent::is_custom`].
    Custom,
}

plain! {
    /// What the moves remember.
    pub(crate) struct Moves {
        /// The mode that has the character, if one has.
        pub mode: Option<Mode>,
        pub sprint: sprint::Sprint,
        pub wall: wall::Wall,
        pub memory: [f32; 4],
        pub dash: dash::Dash,
        pub mantle: mantle::Mantle,
        /// Where the mode is headed, horizontally: what is left of a dash or a mantle, or the
        /// direction of the ladder. Only one has the character at a time, so they share it.
        pub way: Vector,
        pub push_off_left: f32,
        /// The time until it can take hold of a ladder or a ledge again.
        pub grab_wait: f32,
    }
}

impl Moves {
    /// What a character in `state` is doing.
    pub fn mode_in(&self, state: JumpState) -> Mode {
        self.mode.unwrap_or(if state == JumpState::Grounded { Mode::Ground } else { Mode::Air })
    }

    /// The direction that it turns to face.
    pub fn heading(&self, now: &Situation<'_>, intent: &Intent) -> Vector {
        match self.mode {
            Some(Mode::Dash) => intent.velocity + intent.lag,
            Some(Mode::Ladder | Mode::Mantle) => self.way,
            _ => now.input.movement,
        }
    }

    /// Whether there is something other than the ground to jump off.
    pub fn has_foothold(&self, now: &Situation<'_>) -> bool {
        self.mode == Some(Mode::Ladder) || self.wall.offers_jump(now)
    }

    /// Whether the jump button means something else at the moment.
    pub fn blocks_jumps(&self) -> bool {
        matches!(self.mode, Some(Mode::Swim | Mode::Mantle))
    }

    /// Leaves the foothold, and returns the horizontal velocity with which.
    pub fn push_off(&mut self, now: &Situation<'_>) -> Vector {
        (self.push_off_left, self.grab_wait) = (PUSH_OFF_TIME, PUSH_OFF_TIME);
        if self.mode == Some(Mode::Ladder) {
            ladder::push_off(now, self.way)
        } else {
            self.wall.push_off(now)
        }
    }

    /// Ends a dash, a mantle or a climb.
    pub fn interrupt(&mut self) {
        (self.way, self.grab_wait) = (Vector::zeros(), PUSH_OFF_TIME);
    }

    /// Hands the tick to the mode that wants it, or else to `policy`.
    pub fn steer(
        &mut self,
        sensor: &Sensor<'_>,
        policy: &dyn VelocityPolicy,
        now: &Situation<'_>,
        intent: &mut Intent,
    ) -> Result<()> {
        self.dash.wait(now);
        let is_pushing_off = self.push_off_left > now.dt / 2.0 && now.state != JumpState::Grounded;
        for timer in [&mut self.push_off_left, &mut self.grab_wait] {
            *timer = (*timer - now.dt).max(0.0);
        }
        self.mode = if now.mode == Mode::Custom { None } else { self.steer_mode(sensor, now, intent)? };
        if self.mode.is_none() && !is_pushing_off {
            policy.steer(now, intent)?;
            self.mode = if intent.is_custom {
                Some(Mode::Custom)
            } else {
                self.wall.slide(now, intent).then_some(Mode::WallSlide)
            };
        }
        self.memory = intent.memory;
        Ok(())
    }

    fn steer_mode(
        &mut self,
        sensor: &Sensor<'_>,
        now: &Situation<'_>,
        intent: &mut Intent,
    ) -> Result<Option<Mode>> {
        let way = &mut self.way;
        if now.mode == Mode::Mantle && self.mantle.steer(sensor, now, way, intent)? {
            return Ok(Some(Mode::Mantle));
        }
        if self.dash.steer(now, way, intent) {
            return Ok(Some(Mode::Dash));
        }
        let can_grab = self.grab_wait == 0.0;
        let (mode, way_up) = if can_grab && ladder::steer(sensor, now, way, intent)? {
            (Some(Mode::Ladder), ladder::way_off(sensor, now, *way))
        } else if swim::steer(sensor, now, intent)? {
            (Some(Mode::Swim), swim::way_out(now, &self.wall))
        } else {
            (None, mantle::way_up(now, &self.wall))
        };
        match way_up.filter(|_| can_grab) {
            Some(climb)
                if self.mantle.begin(sensor, climb, way)?
                    && self.mantle.steer(sensor, now, way, intent)? =>
            {
                Ok(Some(Mode::Mantle))
            }
            _ => Ok(mode),
        }
    }
}
