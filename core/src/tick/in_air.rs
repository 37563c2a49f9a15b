//! A tick in the air: the flight, what it leaves of the velocity, and the landing.

use super::Tick;
use crate::ground::{Level, Support};
use crate::motion::{Flight, Flown, Route};
use crate::sensor::Sensor;
use crate::state::Stall;
use crate::{Intent, Outcome, Result, Vector};

/// On rough ground the feet lose their hold for a few ticks at a time. For up to this many seconds
/// that is not reported, so that animations and landing sounds do not flicker.
const LONGEST_SLIP: f32 = 0.15;
/// A slide down a steep face at over this share of the walking speed is a fall at once.
const FASTEST_SLIP: f32 = 0.3;

impl Tick<'_> {
    /// The velocity that momentum and gravity give at the start and at the end of the tick.
    fn ballistics(&self, intent: &Intent) -> [Vector; 2] {
        let (state, dt) = (&self.state, self.sensor.dt);
        let own = self.rise(state.own);
        let before = state.carry
            + state.shove
            + state.slide
            + state.up * if own > 0.0 { own } else { own - state.sink };
        let faded = (state.shove + state.slide) * self.fading();
        let after = before + faded + self.gravity * (intent.gravity_scale * dt);
        [before, after]
            .map(|velocity| velocity + state.up * (-self.rise(velocity) - intent.fastest_fall).max(0.0))
    }

    /// The share by which a shove changes in one tick in the air.
    fn fading(&self) -> f32 {
        libm::expm1f(-self.request.config.shove_drag * self.sensor.dt)
    }

    pub(super) fn fly(&mut self, sensor: &Sensor<'_>, intent: &Intent) -> Result<Outcome> {
        let (m, dt, old_carry) = (sensor.metrics, sensor.dt, self.state.carry);
        let [before, after] = self.ballistics(intent);
        let stride = m.flat(self.state.own + intent.lag) * dt;
        let drift = ((before + after) / 2.0 + m.up * m.rise(intent.lag)) * dt;
        let mut route = self.route(sensor, Vector::zeros());
        let flight = Flight {
            stride,
            drift,
            momentum: after,
            touches: self.disturbance.touches,
            lifted: self.state.lifted,
        };
        let mut flown = flight.plan(&mut route)?;
        if self.is_jammed(&route, stride, flown.motion - old_carry * dt) {
            flown = Flight { stride: Vector::zeros(), touches: [None; 2], ..flight }.plan(&mut route)?;
        }

        self.keep_what_is_left(&route, drift, &flown);
        let (state, motion, vertical) = (&self.state, flown.motion, m.rise(flown.momentum - old_carry));
        let is_falling =
            vertical <= self.gravity.norm() * dt && state.moves.mode.is_none() && intent.gravity_scale > 0.0;
        let stuck = self.is_stuck(is_falling, !route.is_open());
        self.note_walls(&route, stride, motion, flown.landed);
        self.arrive(motion / dt, flown.support);
        Ok(match flown.support {
            Some(support) if flown.landed => self.land(&support, m.rise(before + after) / 2.0),
            Some(_) if is_falling && self.slips() => Outcome::Supported { impact_speed: 0.0 },
            _ if stuck => Outcome::Supported { impact_speed: 0.0 },
            _ if flown.hit_head => Outcome::HitHead,
            _ if vertical > 0.0 => Outcome::Rising,
            _ => Outcome::Falling,
        })
    }

    /// Sorts what the obstacles have left of the velocity back into its parts.
    fn keep_what_is_left(&mut self, route: &Route<'_>, drift: Vector, flown: &Flown) {
        let (m, dt, old_carry) = (self.sensor.metrics, self.sensor.dt, self.state.carry);
        let shove = self.state.shove * (1.0 + self.fading());
        let (state, motion) = (&mut self.state, flown.motion);
        let carry = route.block(motion, m.flat(old_carry));
        state.own = route.block(motion, m.flat(state.own)) + m.up * m.rise(flown.momentum - old_carry);
        state.shove = route.block(motion, shove);
        state.slide = m.flat(flown.momentum) - carry - state.shove;
        state.carry = carry + m.up * m.rise(old_carry);
        (state.sink, state.lane) = (0.0, route.lane.after(motion));
        state.lifted = if flown.landed || flown.support.is_none() {
            0.0
        } else {
            state.lifted + m.rise(motion - drift).max(0.0)
        };
        state.drop_left = (state.drop_left - m.rise(motion - old_carry * dt).abs()).max(0.0);
        state.crowded = !route.is_open() || flown.support.is_some();
    }

    /// Whether a fall that is still close to the ground is too short yet to count as one.
    fn slips(&mut self) -> bool {
        let state = &mut self.state;
        state.slip_time += self.sensor.dt;
        let is_slow = state.slide.norm() <= FASTEST_SLIP * self.request.config.speed;
        is_slow
            && state.is_grounded()
            && !state.jump.is_taking_off()
            && state.drop_left == 0.0
            && state.slip_time <= LONGEST_SLIP
    }

    fn land(&mut self, support: &Support, vertical_speed: f32) -> Outcome {
        let carry = self.carry_from(support);
        let (m, state) = (self.sensor.metrics, &mut self.state);
        (state.own, state.carry, state.slide, state.slip_time) =
            (m.flat(state.own), carry, Vector::zeros(), 0.0);
        state.level = Level::default().after(m, Vector::zeros(), support);
        (state.bearing_speed, state.drop_left) = (m.rise(state.carry), 0.0);
        Outcome::Supported { impact_speed: (state.bearing_speed - vertical_speed).max(0.0) }
    }

    /// Whether the character has been falling against something without getting lower.
    fn is_stuck(&mut self, falling: bool, obstructed: bool) -> bool {
        let (m, dt) = (self.sensor.metrics, self.sensor.dt);
        let planned_drop = -m.rise(self.state.commanded - self.state.carry) * dt;
        let drop = planned_drop - m.rise(self.sensor.feet - self.state.feet);
        // What lifts it against its fall is holding it up all the more.
        let drop = if self.disturbance.was_held { drop.max(0.0) } else { drop };
        let held_up = falling
            && (obstructed || self.disturbance.displaced || self.disturbance.blocked != Vector::zeros());
        self.state.stall = if held_up { self.state.stall.after(drop, m.slim, dt) } else { Stall::default() };
        self.state.stall.is_stuck(self.pull(), m.slim)
    }
}
