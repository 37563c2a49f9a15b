//! The middle of a tick: from input to the velocity that the character wants.

use super::Tick;
use crate::ground::{Ground, Support};
use crate::jump::Takeoff;
use crate::moves::facing;
use crate::{Error, Intent, JumpState, Mode, Result, Situation, Vector};

/// A jump outruns the slope that it starts up by at least this share of the jump speed.
const LEAST_JUMP_LEAD: f32 = 0.1;

impl Tick<'_> {
    pub(super) fn steer(&mut self, footing: Option<Support>) -> Result<Intent> {
        let (request, sensor) = (self.request, self.sensor);
        let mut now = Situation {
            gravity: self.gravity,
            feet: sensor.feet,
            facing: facing::level(self.state.facing, self.state.up),
            state: self.state.jump.state(),
            mode: self.state.mode(),
            ground: Ground::new(self.state.support, sensor.feet),
            sensor: Some(&sensor),
            ..Situation::new(request.config, request.input, request.dt)
        };
        now.speed *= self.state.moves.sprint.update(&now, self.state.crouching);
        now.speed *=
            request.config.crouch.filter(|_| self.state.crouching).map_or(1.0, |crouch| crouch.speed_factor);
        self.jump(&mut now, footing);

        let mut intent = self.ballistic_intent();
        self.state.moves.steer(&sensor, request.policy, &now, &mut intent)?;
        Error::check_vector("the policy's velocity", intent.velocity)?;
        self.adopt(&now, &intent, footing);
        Ok(intent)
    }

    /// Runs the jump state machine, and takes off if it says so.
    fn jump(&mut self, now: &mut Situation<'_>, footing: Option<Support>) {
        let (m, pull, state) = (self.sensor.metrics, self.pull(), &mut self.state);
        let config = &now.config.jump;
        state.jump.listen(config, now.input.jump, now.dt);
        let is_blocked = state.moves.blocks_jumps() || state.drop_left > 0.0;
        let Some(takeoff) = state.jump.take_off(config, state.moves.has_foothold(now), is_blocked) else {
            return;
        };
        let speed = config.strength.speed(pull);
        let mut horizontal = m.flat(state.own);
        let least = match takeoff {
            Takeoff::Ground => {
                footing.map_or(0.0, |on| on.gradient(m).dot(&horizontal)) + LEAST_JUMP_LEAD * speed
            }
            Takeoff::Foothold | Takeoff::Air => speed - m.rise(state.carry),
        };
        state.slide = Vector::zeros();
        if takeoff == Takeoff::Foothold {
            (horizontal, state.shove, now.state) =
                (state.moves.push_off(now), Vector::zeros(), JumpState::Jumping);
        }
        state.own = horizontal + m.up * speed.max(least).max(m.rise(state.own));
        if !matches!(now.mode, Mode::Ground | Mode::Custom) {
            now.mode = Mode::Air;
        }
    }

    /// The intent of a character that does nothing but fly on.
    fn ballistic_intent(&self) -> Intent {
        let (config, state) = (self.request.config, &self.state);
        let gravity_scale = match state.jump.state() {
            JumpState::Jumping if !self.request.input.jump => config.jump.release_gravity,
            JumpState::Falling if self.rise(state.own) <= 0.0 => config.jump.fall_gravity,
            _ => 1.0,
        };
        let fastest_fall = config.feel.terminal_speed.unwrap_or(f32::MAX);
        Intent { gravity_scale, fastest_fall, memory: state.moves.memory, ..Intent::new(state.own) }
    }

    fn adopt(&mut self, now: &Situation<'_>, intent: &Intent, footing: Option<Support>) {
        let (m, state) = (self.sensor.metrics, &mut self.state);
        state.own = intent.velocity;
        // A policy that gathers speed is never far ahead of what obstacles have left it.
        let (asked, intended) = (now.input.movement * now.speed, m.flat(intent.velocity));
        self.wish = if asked.norm_squared() > intended.norm_squared() { asked } else { intended };
        if let Some(frame) = intent.frame {
            // Water takes over whatever carried the character, and then slows it as its own.
            if state.moves.mode == Some(Mode::Swim) {
                state.own +=
                    state.shove + if now.mode == Mode::Swim { Vector::zeros() } else { state.carry - frame };
            }
            (state.shove, state.slide) = (Vector::zeros(), Vector::zeros());
            state.carry = footing.map_or(frame, |_| state.carry);
        } else if state.moves.mode == Some(Mode::Dash) && footing.is_none() {
            state.carry = m.flat(state.carry);
        }
        if intent.gravity_scale == 0.0 && footing.is_none() {
            state.sink = 0.0;
        }
        state.jump.set_hold(intent.frame.is_some());
        let heading = match state.moves.mode {
            Some(Mode::Dash) => intent.velocity + intent.lag,
            Some(Mode::Ladder | Mode::Mantle) => state.moves.way,
            _ => now.input.movement,
        };
        let spin = footing.map_or(Vector::zeros(), |support| support.surface.angular_velocity);
        state.facing = facing::turned(now, heading, spin);
    }
}
