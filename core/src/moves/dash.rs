//! Dashing.

use crate::settings::settings;
use crate::stored::plain;
use crate::{Intent, JumpState, Mode, Situation, Vector, math};

settings! {
    /// A burst along the input, or the way it faces, on a press of [`Input::dash`](crate::Input::dash).
    /// It follows the ground, and is level in the air. A jump ends it.
    DashConfig in "dash." {
        /// How far it goes, measured horizontally, in metres. Default: 4. Too far, and it skips the level.
        distance: f32 = 4.0, Positive, with_distance;
        /// How fast it goes, in m/s. Default: 20. Too low, and it glides.
        speed: f32 = 20.0, Positive, with_speed;
        /// The wait from the end of one to the next, in seconds. Default: 0.5.
        /// Too short, and dashing replaces walking.
        cooldown: f32 = 0.5, NotNegative, with_cooldown;
        /// How many it can start before it lands again. Default: 1. Too many, and it flies.
        air_dashes: u8 = 1, Any, with_air_dashes;
    }
}

plain! {
    pub(crate) struct Dash {
        pub cooldown_left: f32,
        pub air_dashes_used: u8,
        pub held: bool,
        pub pressed: bool,
    }
}

impl Dash {
    /// Keeps up with the button and the clock, whichever mode has the tick.
    pub fn wait(&mut self, now: &Situation<'_>) {
        (self.pressed, self.held) = (now.input.dash && !self.held, now.input.dash);
        self.cooldown_left = (self.cooldown_left - now.dt).max(0.0);
        if now.state == JumpState::Grounded || matches!(now.mode, Mode::Ladder | Mode::Swim) {
            self.air_dashes_used = 0;
        }
    }

    /// Starts a dash or goes on with one. `way` is what is still to go.
    pub fn steer(&mut self, now: &Situation<'_>, way: &mut Vector, intent: &mut Intent) -> bool {
        let Some(config) = now.config.dash else { return false };
        let is_airborne = now.state != JumpState::Grounded;
        let is_ready =
            self.cooldown_left < now.dt / 2.0 && (!is_airborne || self.air_dashes_used < config.air_dashes);
        if now.mode != Mode::Dash {
            if !(self.pressed && is_ready) {
                return false;
            }
            *way = math::unit(now.input.movement).unwrap_or(now.facing) * config.distance;
            self.air_dashes_used += u8::from(is_airborne);
        }
        let Some((direction, left)) = math::split(now.horizontal(*way)) else { return false };
        let lateral = left.min(config.speed * now.dt);
        *way = direction * (left - lateral);
        self.cooldown_left = config.cooldown + now.dt;
        // It comes out at the pace of the input, so that a slow brake adds nothing to the distance.
        intent.velocity =
            if lateral < left { direction * config.speed } else { now.input.movement * now.speed };
        intent.lag = direction * (lateral / now.dt) - intent.velocity;
        intent.gravity_scale = 0.0;
        true
    }
}
