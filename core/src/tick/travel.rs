//! The end of a tick: the move along the ground or through the air, and what is left of the velocity.

use super::Tick;
use crate::ground::{Level, Stance, Support, is_still_there};
use crate::motion::{Flight, Lane, Route, Walk};
use crate::sensor::Sensor;
use crate::state::Stall;
use crate::{BodyKind, Intent, Load, Outcome, Result, Surface, Vector, math};

/// A character weighs on a loose body with at most this multiple of that body's own weight.
/// Solvers lose their grip on a light body under a great force.
const MOST_LOAD: f32 = 10.0;
/// On rough ground the feet lose their hold for a few ticks at a time. For up to this many seconds
/// that is not reported, so that animations and landing sounds do not flicker.
const LONGEST_SLIP: f32 = 0.15;
/// A slide down a steep face at over this share of the walking speed is a fall at once.
const FASTEST_SLIP: f32 = 0.3;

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

    fn route<'s>(&self, sensor: &'s Sensor<'s>, frame: Vector) -> Route<'s>
    where
        'a: 's,
    {
        let lane = if self.disturbance.displaced || frame != Vector::zeros() {
            Lane::default()
        } else {
            self.state.lane
        };
        Route::new(sensor, frame, self.request.body.velocity, self.request.config, lane)
    }

    /// Moves along `support`. Returns false, with nothing changed, if the ground ends.
    fn walk(&mut self, sensor: &Sensor<'_>, support: Support, intent: &Intent) -> Result<bool> {
        let (m, dt, state) = (sensor.metrics, sensor.dt, &self.state);
        let shove =
            math::shorten(state.shove, self.request.config.shove_braking * support.surface.mark.grip * dt);
        let stride = (m.flat(state.own + intent.lag) + (state.shove + shove) / 2.0) * dt;
        let gained = self.pull().max(0.0) * dt;
        let free_drop = (state.sink + gained / 2.0) * dt;
        let mut route = self.route(sensor, state.carry);
        let walk = Walk { stride, support, level: state.level, free_drop, contact: self.disturbance.contact };
        let Some(walked) = walk.plan(&mut route)? else { return Ok(false) };

        let is_jammed =
            self.state.jam.holds(stride, walked.motion, sensor.feet - self.state.feet, route.is_pushing());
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
        state.moves.wall.note(route.wall_ahead(motion, stride), true, dt);
        let carry = state.carry + (support.carry(motion, dt) - support.carry(Vector::zeros(), dt));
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

    fn fly(&mut self, sensor: &Sensor<'_>, intent: &Intent) -> Result<Outcome> {
        let (m, dt, old_carry) = (sensor.metrics, sensor.dt, self.state.carry);
        let [before, after] = self.ballistics(intent);
        let stride = m.flat(self.state.own + intent.lag) * dt;
        let drift = ((before + after) / 2.0 + m.up * m.rise(intent.lag)) * dt;
        let mut route = self.route(sensor, Vector::zeros());
        let flown = Flight {
            stride,
            drift,
            momentum: after,
            contact: self.disturbance.contact,
            lifted: self.state.lifted,
        }
        .plan(&mut route)?;

        let shove = self.state.shove * (1.0 + self.fading());
        let (state, motion) = (&mut self.state, flown.motion);
        let carry = route.block(motion, m.flat(old_carry));
        let vertical = m.rise(flown.momentum - old_carry);
        state.own = route.block(motion, m.flat(state.own)) + m.up * vertical;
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
        state.moves.wall.note(route.wall_ahead(motion, stride), flown.landed, dt);
        let is_falling =
            vertical <= self.gravity.norm() * dt && state.moves.mode.is_none() && intent.gravity_scale > 0.0;
        let stuck = self.is_stuck(is_falling, !route.is_open());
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
        let held_up = falling
            && (obstructed || self.disturbance.displaced || self.disturbance.blocked != Vector::zeros());
        self.state.stall = if held_up { self.state.stall.after(drop, m.slim, dt) } else { Stall::default() };
        self.state.stall.is_stuck(self.pull(), m.slim)
    }

    fn arrive(&mut self, velocity: Vector, support: Option<Support>) {
        self.state.feet = self.sensor.feet + velocity * self.sensor.dt;
        self.state.commanded = velocity;
        self.state.support = support;
        self.state.started = true;
    }
}
