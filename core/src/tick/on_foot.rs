//! A tick on the ground: the walk, what it leaves of the velocity, and the weight on what is underfoot.

use super::Tick;
use crate::ground::{Stance, Support};
use crate::motion::Walk;
use crate::sensor::Sensor;
use crate::state::Stall;
use crate::{BodyKind, Intent, Load, Result, Surface, Vector, math};

/// A character weighs on a loose body with at most this multiple of that body's own weight.
/// Solvers lose their grip on a light body under a great force.
const MOST_LOAD: f32 = 10.0;

impl Tick<'_> {
    /// Moves along `support`. Returns false, with nothing changed, if the ground ends.
    pub(super) fn walk(&mut self, sensor: &Sensor<'_>, support: Support, intent: &Intent) -> Result<bool> {
        let (m, dt, state) = (sensor.metrics, sensor.dt, &self.state);
        let shove =
            math::shorten(state.shove, self.request.config.shove_braking * support.surface.mark.grip * dt);
        let stride = (m.flat(state.own + intent.lag) + (state.shove + shove) / 2.0) * dt;
        let gained = self.pull().max(0.0) * dt;
        let free_drop = (state.sink + gained / 2.0) * dt;
        let mut route = self.route(sensor, state.carry);
        let walk = Walk { stride, support, level: state.level, free_drop, touches: self.disturbance.touches };
        let Some(walked) = walk.plan(&mut route)? else { return Ok(false) };

        let is_jammed = self.is_jammed(&route, stride, walked.motion);
        let (motion, arrived) =
            if is_jammed { (Vector::zeros(), support) } else { (walked.motion, walked.support) };
        let hovers = arrived.rest < -sensor.noise();
        self.step_rise = m.rise(motion) - support.gradient(m).dot(&motion);
        self.load = self.weigh_on(&support);
        let state = &mut self.state;
        state.own = route.block(motion, m.flat(state.own));
        state.shove = route.block(motion, shove);
        // A drop down a step is faster than a fall, and no fall starts from it.
        let fastest = (state.sink + gained).max(-arrived.gradient(m).dot(&motion) / dt);
        state.sink = (-m.rise(motion) / dt + if hovers { gained / 2.0 } else { 0.0 }).min(fastest).max(0.0);
        (state.level, state.lane) = (state.level.after(m, motion, &arrived), route.lane.after(motion));
        (state.stall, state.slide, state.slip_time) = (Stall::default(), Vector::zeros(), 0.0);
        state.crowded =
            !route.is_open() || arrived.stance != Stance::Face || arrived.normal != support.normal;
        let carry = state.carry + (support.carry(motion, dt) - support.carry(Vector::zeros(), dt));
        self.note_walls(&route, stride, motion, true);
        self.arrive(motion / dt + carry, Some(arrived));
        Ok(true)
    }

    /// The character's weight on `support`, if that is loose.
    fn weigh_on(&mut self, support: &Support) -> Option<Load> {
        let Surface { body, mass, kind, .. } = support.surface;
        let ground_speed = self.rise(self.state.carry);
        // Its weight must not drive the ground down faster than it could fall after it.
        let falling_speed = self.state.bearing_speed - self.pull() * self.sensor.dt;
        self.state.bearing_speed = ground_speed.max(falling_speed);
        let force = self.state.up * (-self.pull() * self.request.config.mass.min(MOST_LOAD * mass));
        let body = body.filter(|_| kind == BodyKind::Dynamic && ground_speed >= falling_speed)?;
        Some(Load::new(body, force, self.sensor.feet + support.point))
    }
}
