//! The jump state machine: when a jump may start, and what it leads to.

use crate::settings::{Limit, Setting, settings};
use crate::stored::plain;
use crate::{Error, Events, Result};

/// Absorbs the rounding of summed ticks, so that a window lasts as long at every tick rate.
const TIME_SLACK: f32 = 1e-5;

/// How strong a jump is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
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

impl Setting for JumpStrength {
    fn check(&self, _: &'static str, limit: Limit) -> Result<()> {
        match self {
            Self::Speed(speed) => speed.check("jump speed", limit),
            Self::Height(height) => height.check("jump height", limit),
        }
    }
}

settings! {
    /// The settings of a jump.
    JumpConfig in "jump." listed by jump_config_fields {
        /// How strong it is; 0 turns jumping off. Default: 5.5 m/s, which is 1.54 m on Earth.
        /// Too strong, and it hangs in the air: raise `fall_gravity` with it.
        strength: JumpStrength = JumpStrength::Speed(5.5), NotNegative, with_strength;
        /// How long after walking off an edge a jump still works, in seconds. Default: 0.1.
        /// Too low, and jumps at an edge are lost; too high, and it jumps from thin air.
        coyote_time: f32 = 0.1, NotNegative, with_coyote_time;
        /// How long before landing a press still counts, in seconds. Default: 0.1.
        /// Too low, and quick hops are lost; too high, and it jumps when no longer meant to.
        buffer_time: f32 = 0.1, NotNegative, with_buffer_time;
        /// Whether a held button jumps again on each landing. Default: true.
        /// With it, a long press hops twice.
        repeat: bool = true, Any, with_repeat;
        /// The factor on gravity while it rises with the button up. Default: 1.
        /// Above 1, a tap jumps lower; far above, a tap barely leaves the ground.
        release_gravity: f32 = 1.0, NotNegative, with_release_gravity;
        /// The factor on gravity while it falls. Default: 1. Too high, and landings cannot be aimed.
        fall_gravity: f32 = 1.0, NotNegative, with_fall_gravity;
        /// How many more jumps it has before it lands, each on a new press. Default: 0.
        /// Too many, and no wall keeps it in.
        air_jumps: u8 = 0, Any, with_air_jumps;
    }
}

impl JumpConfig {
    fn is_on(&self) -> bool {
        self.strength.speed(1.0) > 0.0
    }
}

/// What a jump starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Takeoff {
    Ground,
    /// A wall or a ladder.
    Foothold,
    Air,
}

impl crate::stored::Plain for Takeoff {}

/// Where a character is in a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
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

plain! {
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
    pub struct JumpMachine {
        pub(crate) state: JumpState,
        pub(crate) held: bool,
        pub(crate) taking_off: Option<Takeoff>,
        /// How much longer a press that has not led to a jump yet still counts.
        pub(crate) buffer_left: f32,
        /// How much longer a jump is on offer with no ground.
        pub(crate) coyote_left: f32,
        pub(crate) air_jumps_used: u8,
        /// Whether a ladder, a ledge or water holds it up.
        pub(crate) has_hold: bool,
    }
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
        config.check("jump", Limit::Any)?;
        Error::check_dt(dt)?;
        if dt == 0.0 {
            return Ok(false);
        }
        self.listen(config, held, dt);
        Ok(self.due(config, false).inspect(|&takeoff| self.take_off(takeoff)).is_some())
    }

    pub(crate) fn listen(&mut self, config: &JumpConfig, held: bool, dt: f32) {
        let run = |left: f32, is_renewed: bool, window: f32| {
            if is_renewed { window + TIME_SLACK } else { (left - dt).max(0.0) }
        };
        self.buffer_left = run(self.buffer_left, held && !self.held, config.buffer_time);
        self.coyote_left = run(self.coyote_left, self.state == JumpState::Grounded, config.coyote_time);
        (self.held, self.taking_off) = (held, None);
    }

    /// The jump that the button asks for and that there is something to make from. Nothing is spent yet.
    pub(crate) fn due(&self, config: &JumpConfig, has_foothold: bool) -> Option<Takeoff> {
        let (grounded, pressed) = (self.state == JumpState::Grounded, self.is_pressed(config));
        match () {
            () if grounded && self.held && config.repeat && config.is_on() => Some(Takeoff::Ground),
            () if !pressed => None,
            () if grounded || self.coyote_left > 0.0 => Some(Takeoff::Ground),
            () if has_foothold => Some(Takeoff::Foothold),
            () => (self.air_jumps_used < config.air_jumps).then_some(Takeoff::Air),
        }
    }

    /// Whether a press is waiting for its jump.
    pub(crate) fn is_pressed(&self, config: &JumpConfig) -> bool {
        self.buffer_left > 0.0 && config.is_on()
    }

    pub(crate) fn forget_press(&mut self) {
        self.buffer_left = 0.0;
    }

    pub(crate) fn take_off(&mut self, takeoff: Takeoff) {
        (self.taking_off, self.buffer_left, self.coyote_left) = (Some(takeoff), 0.0, 0.0);
        self.air_jumps_used += u8::from(takeoff == Takeoff::Air);
    }

    /// Takes back a jump that did not rise. One off a wall still pushed away from it.
    pub(crate) fn cancel_takeoff(&mut self) {
        let cancelled = self.taking_off.take_if(|takeoff| *takeoff != Takeoff::Foothold);
        self.air_jumps_used = self.air_jumps_used.saturating_sub(u8::from(cancelled == Some(Takeoff::Air)));
    }

    /// A machine in `state` that still knows whether the button is down.
    pub(crate) fn reset(&self, state: JumpState) -> Self {
        Self { held: self.held, ..Self::new(state) }
    }

    pub(crate) fn is_taking_off(&self) -> bool {
        self.taking_off.is_some()
    }

    pub(crate) fn lose_ground(&mut self) {
        (self.state, self.coyote_left) = (JumpState::Falling, 0.0);
    }

    pub(crate) fn set_hold(&mut self, has_hold: bool) {
        self.has_hold = has_hold;
    }

    pub(crate) fn has_hold(&self) -> bool {
        self.has_hold
    }

    /// Ends the tick with how the move turned out.
    pub fn end(&mut self, outcome: Outcome) -> Events {
        let takeoff = self.taking_off.take();
        let jumped = takeoff.is_some();
        let was_grounded = self.state == JumpState::Grounded;
        let mut events = Events { jumped, hit_head: outcome == Outcome::HitHead, ..Events::default() };
        (events.air_jumped, events.wall_jumped) =
            (takeoff == Some(Takeoff::Air), takeoff == Some(Takeoff::Foothold));
        self.state = match outcome {
            Outcome::Supported { impact_speed } => {
                events.landed = (!was_grounded || jumped).then_some(impact_speed);
                JumpState::Grounded
            }
            Outcome::Rising if jumped || self.state == JumpState::Jumping => JumpState::Jumping,
            _ => JumpState::Falling,
        };
        events.left_ground = was_grounded && (jumped || self.state != JumpState::Grounded);
        if self.state == JumpState::Grounded || self.has_hold {
            self.air_jumps_used = 0;
        }
        // The grace is for walking off an edge: not for a jump, nor for being thrown upward.
        if outcome != Outcome::Falling {
            self.coyote_left = 0.0;
        }
        events
    }
}
