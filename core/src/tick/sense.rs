//! The start of a tick: what the character stands on, and what happened to it since the last.

use super::{Disturbance, Tick};
use crate::ground::{Level, Stance, Support, probe, probe_near};
use crate::moves::surfaces;
use crate::sensor::Touch;
use crate::{BodyKind, JumpState, Result, Vector, math};

/// A light prop, or the edge of a loose body, speeds a character up by at most this many times
/// gravity. One that is kicked away from under the feet would otherwise take the character along.
const PROP_GRIP: f32 = 1.0;

impl Tick<'_> {
    /// What the character stands on at the start of the tick, if anything.
    pub(super) fn find_footing(&mut self) -> Result<Option<Support>> {
        let Some(support) = self.feel_for_ground()?.filter(Support::is_standable) else { return Ok(None) };
        let (m, dt) = (self.sensor.metrics, self.sensor.dt);
        if !self.state.started {
            self.state.jump = self.state.jump.reset(JumpState::Grounded);
        }
        let carry = self.carry_from(&support);
        let throw =
            self.request.config.platforms.throw(m.rise(self.state.carry), m.rise(carry), self.pull() * dt);
        self.state.own += m.up * throw;
        (self.state.support, self.state.carry) = (Some(support), carry);
        if let Some(drop) = surfaces::drop_from(m, &support).filter(|_| self.request.input.drop_down) {
            (self.state.drop_left, self.sensor.is_dropping) = (drop, true);
            return Ok(None);
        }
        Ok(Some(support))
    }

    /// The velocity with which `support` carries the character in this tick.
    pub(super) fn carry_from(&self, support: &Support) -> Vector {
        let (carry, surface) = (support.carry(Vector::zeros(), self.sensor.dt), &support.surface);
        let is_planted = support.stance == Stance::Face && support.rest >= -self.sensor.metrics.skin;
        let is_firm = !surface.is_loose() || (is_planted && surface.mass >= self.sensor.mass);
        if is_firm || !self.state.started {
            return carry;
        }
        self.state.carry
            + (carry - self.state.carry).cap_magnitude(PROP_GRIP * self.gravity.norm() * self.sensor.dt)
    }

    fn feel_for_ground(&self) -> Result<Option<Support>> {
        let (sensor, state, here) = (&self.sensor, &self.state, Vector::zeros());
        let m = sensor.metrics;
        let afresh = |last: Support| probe(sensor, here, m.hold() - last.rest.min(0.0), state.level);
        match state.support.filter(|_| state.is_grounded()) {
            _ if !state.started => probe(sensor, here, m.gap + sensor.noise(), Level::default()),
            None => Ok(None),
            Some(last) if self.disturbance.displaced => afresh(last),
            // The last tick sensed this very spot, and scenery is still where it was.
            Some(last) if last.surface.kind == BodyKind::Static => Ok(Some(last)),
            Some(last) => {
                probe_near(sensor, here, &last)?.map_or_else(|| afresh(last), |found| Ok(Some(found)))
            }
        }
    }

    /// Sorts what happened to the body since the last tick into the channels of its velocity.
    pub(super) fn absorb_disturbance(&mut self, grounded: bool) {
        let (m, velocity) = (self.sensor.metrics, self.request.body.velocity);
        let Disturbance { contact, blocked, mut kick, was_held, .. } = self.disturbance;
        let least_lift = self.pull() * self.sensor.dt;
        let state = &mut self.state;
        if !state.started && grounded && velocity != Vector::zeros() {
            kick -= state.carry;
        }
        state.shove += m.flat(kick);
        if !grounded || m.rise(kick) > least_lift {
            // A contact can end a rise or a fall, but it starts neither.
            let vertical = m.rise(state.own + state.carry);
            let stopped = m.rise(blocked).clamp((-vertical).min(0.0), (-vertical).max(0.0));
            // The plan deals with scenery itself. A solver's nudges from seams in a wall are noise.
            let is_real = contact.is_some_and(|touch| touch.surface.is_loose()) || was_held;
            state.own += m.up * (m.rise(kick) + if is_real { stopped } else { 0.0 });
        }
        // A loose body that runs into the character hands on its momentum.
        let rammer = contact.filter(|touch| touch.surface.is_loose() && blocked != Vector::zeros());
        if let Some(away) = rammer.and_then(|touch| math::unit(m.flat(touch.normal))) {
            let given = (velocity - state.carry).dot(&away) - state.own.dot(&away).max(0.0);
            let most = blocked.dot(&away).max(0.0);
            state.shove += away * (given - state.shove.dot(&away).max(0.0)).max(0.0).min(most);
        }
        // What it runs into, its sweep will find again. What it only brushes must be remembered.
        let head_on = |touch: &Touch| touch.normal.dot(&self.request.input.movement).abs();
        let brushed =
            self.disturbance.touches.into_iter().flatten().min_by(|a, b| head_on(a).total_cmp(&head_on(b)));
        state.pressed_from = brushed.map_or(Vector::zeros(), |touch| -touch.normal);
    }
}
