//! One tick of one character, from the body's state to the velocity to write.

use crate::ground::{Ground, Level, Stance, Support, probe, probe_near};
use crate::motion::{Disturbance, Flight, Route, Walk};
use crate::sensor::Sensor;
use crate::state::Stall;
use crate::{
    BodyKind, Config, Error, Events, Input, JumpMachine, JumpState, Load, Outcome, Result, Situation, State,
    Surface, Vector, VelocityPolicy, math,
};

/// The gravity of a world that does not tell its own, in m/s².
const DEFAULT_GRAVITY: f32 = 9.81;
/// A character weighs on a loose body with at most this multiple of that body's own weight.
/// Solvers lose their grip on a light body under a great force.
const MOST_LOAD: f32 = 10.0;
/// A jump outruns the slope that it starts up by at least this share of the jump speed.
const LEAST_JUMP_LEAD: f32 = 0.1;

/// What a tick decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decision {
    pub state: State,
    pub events: Events,
    pub load: Option<Load>,
    /// The height that was gained on steps, as opposed to slopes, lifts and jumps.
    pub step_rise: f32,
}

/// A tick in progress. `state` starts as the last tick's and ends as this one's.
pub(crate) struct Tick<'a> {
    sensor: &'a Sensor<'a>,
    config: &'a Config,
    /// The body's velocity before the tick.
    velocity: Vector,
    gravity: Vector,
    disturbance: Disturbance,
    state: State,
    load: Option<Load>,
    step_rise: f32,
}

impl<'a> Tick<'a> {
    pub fn new(sensor: &'a Sensor<'a>, config: &'a Config, state: State, velocity: Vector) -> Result<Self> {
        let gravity = sensor.world.gravity().unwrap_or(sensor.metrics.up * -DEFAULT_GRAVITY);
        Error::check_vector("gravity", gravity)?;
        let disturbance = Disturbance::sense(sensor, &state, velocity)?;
        Ok(Self { sensor, config, velocity, gravity, disturbance, state, load: None, step_rise: 0.0 })
    }

    pub fn run(mut self, policy: &dyn VelocityPolicy, input: &Input) -> Result<Decision> {
        let footing = self.find_footing()?;
        self.absorb_disturbance(footing.is_some());
        let jumps = self.state.jump.begin(&self.config.jump, input.jump, self.sensor.dt)?;
        self.choose_velocity(policy, input, jumps, footing)?;
        let walked = match footing {
            Some(support) if self.rise(self.state.own) <= self.sensor.noise() => self.walk(support)?,
            _ => None,
        };
        let outcome = match walked {
            Some(outcome) => outcome,
            None => self.fly()?,
        };
        let events = self.state.jump.end(outcome);
        Error::check_vector("the planned velocity", self.state.commanded)?;
        Ok(Decision { state: self.state, events, load: self.load, step_rise: self.step_rise })
    }

    fn rise(&self, vector: Vector) -> f32 {
        self.sensor.metrics.rise(vector)
    }

    /// Gravity's downward part.
    fn pull(&self) -> f32 {
        -self.rise(self.gravity)
    }

    /// What the character stands on at the start of the tick, if anything.
    fn find_footing(&mut self) -> Result<Option<Support>> {
        let (sensor, m, here) = (self.sensor, self.sensor.metrics, Vector::zeros());
        let found = match self.state.support {
            _ if !self.state.started => probe(sensor, here, m.gap + sensor.noise(), Level::default())?,
            _ if self.state.jump.state() != JumpState::Grounded => None,
            Some(last) if self.disturbance.displaced => {
                probe(sensor, here, m.hold() - last.rest.min(0.0), self.state.level)?
            }
            // The last tick sensed this very spot, and scenery is still where it was.
            Some(last) if last.surface.kind == BodyKind::Static => Some(last),
            Some(last) => match probe_near(sensor, here, &last)? {
                None => probe(sensor, here, m.hold() - last.rest.min(0.0), self.state.level)?,
                found => found,
            },
            None => None,
        };
        let footing = found.filter(Support::is_standable);
        if let Some(support) = footing {
            if !self.state.started {
                self.state.jump = JumpMachine::new(JumpState::Grounded);
            }
            self.state.support = footing;
            self.state.carry = support.carry(here, sensor.dt);
        }
        Ok(footing)
    }

    /// Sorts what happened to the body since the last tick into the channels of its velocity.
    fn absorb_disturbance(&mut self, grounded: bool) {
        let (m, Disturbance { contact, blocked, mut kick, was_held, .. }) =
            (self.sensor.metrics, self.disturbance);
        if !self.state.started && grounded && self.velocity != Vector::zeros() {
            kick -= self.state.carry;
        }
        let lift = m.rise(kick);
        let state = &mut self.state;
        state.shove += m.flat(kick);
        if !grounded || lift > -m.rise(self.gravity) * self.sensor.dt {
            // A contact can end a rise or a fall, but it starts neither.
            let vertical = m.rise(state.own + state.carry);
            let stopped = m.rise(blocked).clamp((-vertical).min(0.0), (-vertical).max(0.0));
            // The plan deals with scenery itself. A solver's nudges from seams in a wall are noise.
            let is_real = contact.is_some_and(|touch| touch.surface.is_loose()) || was_held;
            state.own += m.up * (lift + if is_real { stopped } else { 0.0 });
        }
        // A loose body that runs into the character hands on its momentum.
        let rammer = contact.filter(|touch| touch.surface.is_loose() && blocked != Vector::zeros());
        if let Some(away) = rammer.and_then(|touch| math::unit(m.flat(touch.normal))) {
            let given = (self.velocity - state.carry).dot(&away) - state.own.dot(&away).max(0.0);
            state.shove +=
                away * (given - state.shove.dot(&away).max(0.0)).clamp(0.0, blocked.dot(&away).max(0.0));
        }
        state.pressed_from = contact.map(|touch| -touch.normal);
    }

    fn choose_velocity(
        &mut self,
        policy: &dyn VelocityPolicy,
        input: &Input,
        jumps: bool,
        footing: Option<Support>,
    ) -> Result<()> {
        let (m, state) = (self.sensor.metrics, &self.state);
        let mut velocity = state.own;
        if jumps {
            let speed = self.config.jump.strength.speed(self.pull());
            let uphill = footing.map_or(0.0, |support| support.gradient(m).dot(&velocity));
            velocity =
                m.flat(velocity) + m.up * speed.max(uphill + LEAST_JUMP_LEAD * speed).max(m.rise(velocity));
        }
        let ground = Ground::new(state.support, self.sensor.feet);
        let situation = Situation {
            velocity,
            state: state.jump.state(),
            ground,
            ..Situation::new(self.config, input, self.sensor.dt)
        };
        self.state.own = policy.velocity(&situation);
        Error::check_vector("the policy's velocity", self.state.own)
    }

    fn route(&self, frame: Vector) -> Route<'a> {
        Route::new(self.sensor, frame, self.velocity, self.config.resolved_push_force())
    }

    /// Moves along `support`. Returns `None`, with nothing changed, if the ground ends.
    fn walk(&mut self, support: Support) -> Result<Option<Outcome>> {
        let (m, dt, state) = (self.sensor.metrics, self.sensor.dt, self.state);
        let shove = math::shorten(state.shove, self.config.shove_braking * dt);
        let stride = (m.flat(state.own) + (state.shove + shove) / 2.0) * dt;
        let gained = self.pull().max(0.0) * dt;
        let free_drop = (state.sink + gained / 2.0) * dt;
        let mut route = self.route(state.carry);
        let walk = Walk { stride, support, level: state.level, free_drop, contact: self.disturbance.contact };
        let Some(walked) = walk.plan(&mut route)? else { return Ok(None) };

        let (motion, arrived) = (walked.motion, walked.support);
        let hovers = arrived.rest < -self.sensor.noise();
        self.step_rise = m.rise(motion) - support.gradient(m).dot(&motion);
        self.load = self.weigh_on(&support);
        self.state.own = route.block(motion, m.flat(state.own));
        self.state.shove = route.block(motion, shove);
        self.state.sink = (-m.rise(motion) / dt + if hovers { gained / 2.0 } else { 0.0 }).max(0.0);
        self.state.level = state.level.after(m, motion, &arrived);
        self.state.stall = Stall::default();
        let crowded = !route.is_open() || arrived.stance != Stance::Face || arrived.normal != support.normal;
        self.arrive(motion / dt + support.carry(motion, dt), Some(arrived), crowded);
        Ok(Some(Outcome::Supported { impact_speed: 0.0 }))
    }

    /// The character's weight on `support`, if that is loose.
    fn weigh_on(&mut self, support: &Support) -> Option<Load> {
        let Surface { body, mass, .. } = support.surface;
        let ground_speed = self.rise(self.state.carry);
        // Its weight must not drive the ground down faster than it could fall after it.
        let falling_speed = self.state.bearing_speed - self.pull() * self.sensor.dt;
        self.state.bearing_speed = ground_speed.max(falling_speed);
        let force = self.sensor.metrics.up * (-self.pull() * self.config.mass.min(MOST_LOAD * mass));
        let body = body.filter(|_| support.surface.is_loose() && ground_speed >= falling_speed)?;
        Some(Load::new(body, force, self.sensor.feet + support.point))
    }

    fn fly(&mut self) -> Result<Outcome> {
        let (m, dt, state) = (self.sensor.metrics, self.sensor.dt, self.state);
        let vertical = m.rise(state.own) - if m.rise(state.own) > 0.0 { 0.0 } else { state.sink };
        let before = state.carry + state.shove + m.up * vertical;
        let after = before + state.shove * libm::expm1f(-self.config.shove_drag * dt) + self.gravity * dt;
        let (stride, drift) = (m.flat(state.own) * dt, (before + after) * (dt / 2.0));
        let mut route = self.route(Vector::zeros());
        let flown =
            Flight { stride, drift, momentum: after, contact: self.disturbance.contact }.plan(&mut route)?;

        let carry = route.block(flown.motion, m.flat(state.carry));
        let vertical = m.rise(flown.momentum - state.carry);
        self.state.own = route.block(flown.motion, m.flat(state.own)) + m.up * vertical;
        self.state.shove = m.flat(flown.momentum) - carry;
        self.state.carry = carry + m.up * m.rise(state.carry);
        self.state.sink = 0.0;
        let stuck = self.is_stuck(vertical <= self.sensor.noise(), !route.is_open());
        self.arrive(flown.motion / dt, flown.support, !route.is_open() || flown.support.is_some());
        Ok(match flown.support {
            Some(support) if flown.landed => {
                self.state.shove = route.block(flown.motion, m.flat(after - state.carry));
                self.land(&support, m.rise(before + after) / 2.0)
            }
            _ if stuck => Outcome::Supported { impact_speed: 0.0 },
            _ if flown.hit_head => Outcome::HitHead,
            _ if vertical > 0.0 => Outcome::Rising,
            _ => Outcome::Falling,
        })
    }

    fn land(&mut self, support: &Support, vertical_speed: f32) -> Outcome {
        let m = self.sensor.metrics;
        self.state.own = m.flat(self.state.own);
        self.state.carry = support.carry(Vector::zeros(), self.sensor.dt);
        self.state.level = Level::default().after(m, Vector::zeros(), support);
        self.state.bearing_speed = m.rise(self.state.carry);
        Outcome::Supported { impact_speed: (self.state.bearing_speed - vertical_speed).max(0.0) }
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

    fn arrive(&mut self, velocity: Vector, support: Option<Support>, crowded: bool) {
        self.state.feet = self.sensor.feet + velocity * self.sensor.dt;
        self.state.commanded = velocity;
        self.state.support = support;
        self.state.crowded = crowded;
        self.state.started = true;
    }
}
