//! The end of a tick: the choice between standing, walking and flying.

use super::{Disturbance, Tick};
use crate::ground::{Support, is_still_there};
use crate::motion::{Lane, Route};
use crate::sensor::Sensor;
use crate::{BodyKind, Intent, Outcome, Result, Vector};

impl<'a> Tick<'a> {
    pub(super) fn travel(&mut self, footing: Option<Support>, intent: &Intent) -> Result<Outcome> {
        let sensor = self.sensor;
        if let Some(support) = footing.filter(|support| self.is_idle(support, intent))
            && is_still_there(&sensor, &support)?
        {
            self.state.moves.wall.note(None, true, sensor.dt);
            self.arrive(Vector::zeros(), footing);
            return Ok(Outcome::Supported { impact_speed: 0.0 });
        }
        let stays_down =
            self.rise(intent.velocity).max(self.rise(intent.velocity + intent.lag)) <= sensor.noise();
        if let Some(support) = footing.filter(|_| stays_down)
            && self.walk(&sensor, support, intent)?
        {
            return Ok(Outcome::Supported { impact_speed: 0.0 });
        }
        if footing.is_some() {
            self.state.carry = self.request.config.platforms.kept(sensor.metrics, self.state.carry);
        }
        self.fly(&sensor, intent)
    }

    /// Whether it stood still on scenery in the last tick, and nothing asks it to move in this one.
    fn is_idle(&self, support: &Support, intent: &Intent) -> bool {
        let (state, disturbance) = (&self.state, &self.disturbance);
        let is_settled = support.surface.kind == BodyKind::Static
            && support.rest >= -self.sensor.metrics.slim
            && state.started
            && state.slip_time == 0.0;
        let is_left_alone = !disturbance.displaced && disturbance.contact.is_none();
        let velocities = [state.commanded, state.own, state.shove, state.carry, intent.lag];
        is_settled && is_left_alone && velocities == [Vector::zeros(); 5]
    }

    pub(super) fn route<'s>(&self, sensor: &'s Sensor<'s>, frame: Vector) -> Route<'s>
    where
        'a: 's,
    {
        let lane = if self.disturbance.displaced || frame != Vector::zeros() {
            Lane::default()
        } else {
            self.state.lane
        };
        Route::new(sensor, frame, self.request.body.velocity, self.wish, self.request.config, lane)
    }

    /// Whether `stride`, of which `route` has made `motion`, would only buzz.
    pub(super) fn is_jammed(&mut self, route: &Route<'_>, stride: Vector, motion: Vector) -> bool {
        let state = &mut self.state;
        let made = (state.commanded - state.carry) * self.sensor.dt + (self.sensor.feet - state.feet);
        state.jam.holds(stride, motion, made, route.is_pushing())
    }

    /// Notes the walls that `motion` ends against.
    pub(super) fn note_walls(
        &mut self,
        route: &Route<'_>,
        stride: Vector,
        motion: Vector,
        is_grounded: bool,
    ) {
        let Disturbance { displaced, contact, blocked, .. } = self.disturbance;
        self.state.squeezed =
            route.squeezes(motion) || (displaced && contact.is_some() && blocked != Vector::zeros());
        self.state.moves.wall.note(route.wall_ahead(motion, stride), is_grounded, self.sensor.dt);
    }

    pub(super) fn arrive(&mut self, velocity: Vector, support: Option<Support>) {
        self.state.feet = self.sensor.feet + velocity * self.sensor.dt;
        self.state.commanded = velocity;
        self.state.support = support;
        self.state.started = true;
    }
}
