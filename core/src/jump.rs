//! The jump state machine: when a jump may start, and what it leads to.

use crate::error::{Result, check_not_negative};
use crate::{Error, Events};

/// Absorbs the rounding of summed ticks, so that a window lasts as long at every tick rate.
const TIME_SLACK: f32 = 1e-5;

/// How strong a jump is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JumpStrength {
    /// The take-off speed in m/s.
    Speed(f32),
    /// The height in metres, whatever the gravity.
    Height(f32),
}

impl JumpStrength {
    /// The take-off speed under `gravity`, in m/s² downward.
    pub fn speed(self, gravity: f32) -> f32 {
        match self {
            Self::Speed(speed) => speed,
            Self::Height(height) => libm::sqrtf(2.0 * gravity.max(0.0) * height),
        }
    }
}

/// The settings of a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JumpConfig {
    /// How strong it is; 0 turns jumping off. Default: 5.5 m/s, which is 1.54 m on Earth.
    pub strength: JumpStrength,
    /// How long after walking off an edge a jump still works, in seconds. Default: 0.1.
    /// Too low, and jumps at an edge are lost; too high, and it jumps from thin air.
    pub coyote_time: f32,
    /// How long before landing a press still counts, in seconds. Default: 0.1.
    /// Too low, and quick hops are lost; too high, and it jumps when no longer meant to.
    pub buffer_time: f32,
    /// Whether a held button jumps again on each landing. Default: true.
    pub repeat: bool,
}

impl Default for JumpConfig {
    fn default() -> Self {
        Self { strength: JumpStrength::Speed(5.5), coyote_time: 0.1, buffer_time: 0.1, repeat: true }
    }
}

impl JumpConfig {
    pub(crate) fn validate(&self) -> Result<()> {
        match self.strength {
            JumpStrength::Speed(speed) => check_not_negative("jump speed", speed)?,
            JumpStrength::Height(height) => check_not_negative("jump height", height)?,
        }
        check_not_negative("jump.coyote_time", self.coyote_time)?;
        check_not_negative("jump.buffer_time", self.buffer_time)
    }
}

/// Where a character is in a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum JumpState {
    /// Its feet are on the ground.
    Grounded,
    /// It is rising from a jump.
    Jumping,
    /// It is in the air, and not rising from a jump.
    #[default]
    Falling,
}

/// How a tick's move ended, as the [`JumpMachine`] needs to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The feet are on the ground.
    Supported {
        /// How fast they came down on it, in m/s.
        impact_speed: f32,
    },
    /// In the air and going up.
    Rising,
    /// In the air and not going up.
    Falling,
    /// Stopped by a ceiling.
    HitHead,
}

/// Decides when a jump starts. It is a function of plain values and needs no physics.
///
/// Each tick, call [`begin`](Self::begin), move the character, then call [`end`](Self::end).
///
/// ```
/// # use surefoot_core::*;
/// let (config, mut machine) = (JumpConfig::default(), JumpMachine::new(JumpState::Grounded));
/// assert!(machine.begin(&config, true, 1.0 / 60.0)?, "it takes off");
/// assert!(machine.end(Outcome::Rising).jumped);
/// assert_eq!(machine.state(), JumpState::Jumping);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JumpMachine {
    state: JumpState,
    held: bool,
    taking_off: bool,
    /// The age of a press that has not led to a jump yet.
    since_press: Option<f32>,
    /// The time since the ground was lost, while a late jump is still on offer.
    since_ground: Option<f32>,
}

impl JumpMachine {
    /// A machine in `state`, with the button up.
    pub fn new(state: JumpState) -> Self {
        Self { state, ..Self::default() }
    }

    /// The state after the last [`end`](Self::end).
    pub fn state(&self) -> JumpState {
        self.state
    }

    /// Starts a tick of `dt` seconds with the button `held` or not. Returns whether the
    /// character takes off now. A `dt` of 0 does nothing.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a bad `config` or `dt`.
    pub fn begin(&mut self, config: &JumpConfig, held: bool, dt: f32) -> Result<bool> {
        config.validate()?;
        Error::check_dt(dt)?;
        if dt == 0.0 {
            return Ok(false);
        }
        let age = |timer: Option<f32>, limit: f32| {
            timer.map(|age| age + dt).filter(|&age| age <= limit + TIME_SLACK)
        };
        self.since_press =
            if held && !self.held { Some(0.0) } else { age(self.since_press, config.buffer_time) };
        self.since_ground = age(self.since_ground, config.coyote_time);
        self.held = held;

        let grounded = self.state == JumpState::Grounded;
        let asked = self.since_press.is_some() || (held && config.repeat && grounded);
        let able = (grounded || self.since_ground.is_some()) && config.strength.speed(1.0) > 0.0;
        self.taking_off = asked && able;
        if self.taking_off {
            (self.since_press, self.since_ground) = (None, None);
        }
        Ok(self.taking_off)
    }

    /// Ends the tick with how the move turned out.
    pub fn end(&mut self, outcome: Outcome) -> Events {
        let jumped = core::mem::take(&mut self.taking_off);
        let was_grounded = self.state == JumpState::Grounded;
        let mut events = Events { jumped, hit_head: outcome == Outcome::HitHead, ..Events::default() };
        self.state = match outcome {
            Outcome::Supported { impact_speed } => {
                events.landed = (!was_grounded || jumped).then_some(impact_speed);
                JumpState::Grounded
            }
            Outcome::Rising if jumped || self.state == JumpState::Jumping => JumpState::Jumping,
            _ => JumpState::Falling,
        };
        events.left_ground = was_grounded && (jumped || self.state != JumpState::Grounded);
        // The grace is for walking off an edge: not for a jump, nor for being thrown upward.
        if outcome != Outcome::Falling {
            self.since_ground = None;
        } else if was_grounded && !jumped {
            self.since_ground = Some(0.0);
        }
        events
    }
}
