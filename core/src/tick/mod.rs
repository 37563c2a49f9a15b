//! One tick of one character, from the body's state to the velocity to write.

mod disturbance;
mod in_air;
mod on_foot;
mod sense;
mod steer;
mod travel;
mod upright;

use disturbance::Disturbance;

use crate::error::check;
use crate::ground::is_still_there;
use crate::metrics::Metrics;
use crate::moves::crouch;
use crate::plain::Plain;
use crate::sensor::Sensor;
use crate::state::State;
use crate::{
    BodyId, BodyKind, BodyState, Config, Error, Events, Input, Load, Outcome, PhysicsQuery, Result, Vector,
    VelocityPolicy, math,
};

/// The gravity of a world that does not tell its own, in m/s².
const DEFAULT_GRAVITY: f32 = 9.81;
/// A plan that is faster than this, in m/s, comes from absurd input, and would break an engine.
const FASTEST: f32 = 1e6;

/// What a tick is given.
pub(crate) struct Request<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub id: BodyId,
    pub body: BodyState,
    pub config: &'a Config,
    pub policy: &'a dyn VelocityPolicy,
    pub input: &'a Input,
    pub dt: f32,
}

/// What a tick decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decision {
    pub state: State,
    pub events: Events,
    pub load: Option<Load>,
    /// The height that was gained on steps, as opposed to slopes, lifts and jumps.
    pub step_rise: f32,
}

impl Decision {
    /// The decision before the tick has begun.
    pub fn new(state: &State) -> Self {
        Self { state: *state, events: Events::default(), load: None, step_rise: 0.0 }
    }
}

/// A tick in progress. `state` starts as the last tick's and ends as this one's.
struct Tick<'a> {
    request: &'a Request<'a>,
    sensor: Sensor<'a>,
    gravity: Vector,
    disturbance: Disturbance,
    state: &'a mut State,
    /// The horizontal velocity that it would have with nothing in its way.
    wish: Vector,
    load: Option<Load>,
    step_rise: f32,
}

impl Request<'_> {
    /// Plans the tick that follows `last`, in a `decision` that was made from it. It is large, so
    /// it is changed in place.
    pub fn decide(&self, last: &State, decision: &mut Decision) -> Result<()> {
        let state = &mut decision.state;
        self.take_shape(state)?;
        let metrics = state.metrics(self.config);
        let gravity = self.input.gravity.or(self.world.gravity()).unwrap_or(state.up * -DEFAULT_GRAVITY);
        Error::check_vector("gravity", gravity)?;
        let sensor = self.sensor(&metrics, state.drop_left > 0.0);
        let disturbance = Disturbance::sense(&sensor, state, self.body.velocity, state.up != last.up)?;
        let mut tick = Tick {
            request: self,
            sensor,
            gravity,
            disturbance,
            state,
            wish: Vector::zeros(),
            load: None,
            step_rise: 0.0,
        };

        let footing = tick.find_footing()?;
        tick.absorb_disturbance(footing.is_some());
        let intent = tick.steer(footing)?;
        let outcome = tick.travel(footing, &intent)?;
        (decision.events, decision.load, decision.step_rise) =
            (tick.finish(last, outcome)?, tick.load, tick.step_rise);
        Ok(())
    }

    /// Whether the body is at rest where `last` left it, on scenery that is still there.
    pub fn finds_all_as_it_was(&self, last: &State) -> Result<bool> {
        let metrics = last.metrics(self.config);
        let sensor = self.sensor(&metrics, false);
        // Water can rise and a ceiling can lift without touching it.
        let is_plain = self.config.swim.is_none() && !last.crouching && last.pressed_from == Vector::zeros();
        let is_in_place = self.body.velocity == Vector::zeros() && sensor.feet == last.feet;
        match &last.support {
            Some(support) if is_plain && is_in_place && support.surface.kind == BodyKind::Static => {
                is_still_there(&sensor, support)
            }
            _ => Ok(false),
        }
    }

    fn sensor<'s>(&'s self, metrics: &'s Metrics, is_dropping: bool) -> Sensor<'s> {
        let Self { world, id: caster, body, config, dt, .. } = *self;
        let (feet, heeds_marks) = (body.position - metrics.to_origin(), config.surfaces.is_some());
        Sensor { world, metrics, caster, feet, mass: config.mass, dt, heeds_marks, is_dropping }
    }

    /// Gives `state` this tick's up and height, which everything else is measured by.
    fn take_shape(&self, state: &mut State) -> Result<()> {
        let up = math::unit(self.input.up.unwrap_or(self.config.up)).unwrap_or(state.up);
        if up != state.up {
            upright::turn(state, up, self.config.capsule.total_height() / 2.0);
        }
        if state.crouching || self.input.crouch {
            let metrics = state.metrics(self.config);
            let is_asked = self.input.crouch && state.mode() != crate::Mode::Swim;
            state.crouching = crouch::is_crouching(&self.sensor(&metrics, false), self.config, is_asked)?;
        }
        Ok(())
    }
}

impl Tick<'_> {
    fn rise(&self, vector: Vector) -> f32 {
        self.sensor.metrics.rise(vector)
    }

    /// Gravity's downward part.
    fn pull(&self) -> f32 {
        -self.rise(self.gravity)
    }

    fn finish(&mut self, last: &State, outcome: Outcome) -> Result<Events> {
        let state = &mut self.state;
        let mut events = state.jump.end(outcome);
        let changed = |before: bool, now: bool| (before != now).then_some(now);
        events.crouching = changed(last.crouching, state.crouching);
        events.sprinting = changed(last.moves.sprint.is_on, state.moves.sprint.is_on);
        if state.moves.mode != last.moves.mode {
            (events.mode_ended, events.mode_began) = (last.moves.mode, state.moves.mode);
        }
        events.dropped_down = state.drop_left > 0.0 && last.drop_left == 0.0;
        events.crushed = state.crush.update(self.sensor.metrics, self.disturbance.contact, self.sensor.dt);
        state.air_time =
            if state.is_grounded() || state.jump.has_hold() { 0.0 } else { state.air_time + self.sensor.dt };

        check("the planned speed", state.commanded.norm(), ..=FASTEST, "at most 1e6 m/s")?;
        if let Some((name, value)) = state.first_bad("state") {
            return Err(Error::InvalidValue { name, value, allowed: "finite after the tick" });
        }
        Ok(events)
    }
}
