//! One tick of one character, from the body's state to the velocity to write.
//!
//! Each stage is a function that returns a value, and only the last one builds a [`State`].

mod arbiter;
mod attribute;
mod buried;
mod clock;
mod contacts;
mod decide;
mod estimate;
mod events;
mod fit;
mod held;
mod joint;
mod load;
mod motor;
mod observe;
mod outer;
mod prepare;
mod ragdoll;
mod rounding;
mod settle;
mod shape;
mod squeeze;
mod state;
mod taps;
mod touch;
mod travel;
mod trunk;
mod turn;
mod velocity;

#[cfg(feature = "serde")]
pub(crate) use arbiter::Active;
pub(crate) use arbiter::Moves;
pub(crate) use clock::{Clock, Scaled, check_time_scale, sped_up};
pub use contacts::{CharacterContact, ContactKind, TouchEvent, Touched};
pub(crate) use contacts::{Contacts, TouchedList};
pub use events::{Event, EventIter, Events};
pub(crate) use held::{Held, Holder, Holding, Tug};
pub(crate) use load::{GroundLoad, MOST_LOAD};
pub(crate) use ragdoll::{OneWays, one_ways};
pub(crate) use settle::Settled;
pub(crate) use squeeze::{HEAVY, above_floor};
pub(crate) use state::{Cache, LastStep, Report, State};
pub(crate) use trunk::Trunk;
pub(crate) use velocity::Velocity;

use crate::crowd::Neighbours;
use crate::moves::{AnyMove, Roster};
use crate::sense::{self, Metrics, Sensor, is_still_there};
use crate::{
    BodyId, BodyKind, BodyState, Config, Error, Input, MarkKind, PhysicsQuery, Result, Vector, VelocityPolicy,
};

/// The gravity of a world that does not tell its own, in m/s².
pub(crate) const DEFAULT_GRAVITY: f32 = 9.81;

/// What a tick is given.
pub(crate) struct Request<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub id: BodyId,
    pub body: BodyState,
    /// Whether that is not where the step left the body, but where it is put back to.
    pub is_put_back: bool,
    pub config: &'a Config,
    pub neighbours: Option<&'a Neighbours>,
    /// `None` is the default.
    pub policy: Option<&'a dyn VelocityPolicy>,
    pub input: &'a Input,
    pub dt: f32,
}

/// What every stage after the first may read.
#[derive(Clone, Copy)]
struct Context<'a> {
    request: &'a Request<'a>,
    /// What the last tick left, turned to this tick's up.
    last: &'a State,
    sensor: Sensor<'a>,
    gravity: Vector,
}

impl<'a> Context<'a> {
    #[inline]
    fn new(request: &'a Request<'a>, last: &'a State, metrics: &'a Metrics) -> Result<Self> {
        let gravity = request.input.gravity.or(request.world.gravity()).unwrap_or(last.up * -DEFAULT_GRAVITY);
        Error::check_vector("gravity", gravity)?;
        Ok(Self { request, last, sensor: request.sensor(metrics, last), gravity })
    }

    /// Gravity's downward part.
    #[inline]
    fn pull(&self) -> f32 {
        -self.sensor.metrics.rise(self.gravity)
    }
}

/// Plans the tick that follows `last`, with the `game`'s moves beside the built-in ones. It overwrites `settled`, and
/// returns how far the body has to be moved first, if it is buried in scenery or turns into that.
#[inline]
pub(crate) fn run(
    request: &Request<'_>,
    last: &State,
    game: &mut [&mut dyn AnyMove],
    settled: &mut Settled,
) -> Result<Option<Vector>> {
    match turn::new_up(request, last) {
        None => run_upright(request, last, false, game, settled),
        Some(goal) => run_turning(request, last, goal, game, settled),
    }
}

#[cold]
fn run_turning(
    request: &Request<'_>,
    last: &State,
    goal: Vector,
    game: &mut [&mut dyn AnyMove],
    settled: &mut Settled,
) -> Result<Option<Vector>> {
    let turn::Turned { state, input, shift } = turn::turn(request, last, goal)?;
    let (body, is_shifted) =
        (BodyState { position: request.body.position + shift, ..request.body }, shift != Vector::zeros());
    let request = Request { body, input: &input, is_put_back: request.is_put_back || is_shifted, ..*request };
    let way_out = run_upright(&request, &state, state.up != last.up, game, settled)?;
    Ok(way_out.map(|way_out| way_out + shift).or(is_shifted.then_some(shift)))
}

/// [`run`] for a state that has this tick's up.
#[inline(never)]
fn run_upright(
    request: &Request<'_>,
    last: &State,
    has_turned: bool,
    game: &mut [&mut dyn AnyMove],
    settled: &mut Settled,
) -> Result<Option<Vector>> {
    let metrics = last.metrics(request.config);
    let context = Context::new(request, last, &metrics)?;
    let roster = &mut Roster::new(game);
    roster.fill(request.config, request.input, &last.move_states);
    // The stages are compiled twice, so that a character which only walks and jumps pays nothing for moves.
    if roster.is_empty() && request.policy.is_none() && request.config.quake.is_none() {
        run_stages(context, has_turned, None, settled)
    } else {
        run_stages(context, has_turned, Some(roster), settled)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn run_stages<'a>(
    context: Context<'_>,
    has_turned: bool,
    roster: Option<&'a mut Roster<'a, '_>>,
    settled: &mut Settled,
) -> Result<Option<Vector>> {
    let (mut context, Context { request, last, .. }) = (context, context);
    let mut arbiter = arbiter::Arbiter::new(roster, &last.moves, request.dt);
    let mut near = sense::NearbyHits::new();
    let mut observed = observe::observe(&context, has_turned, &mut near)?;
    let attributed = attribute::attribute(&context, &observed)?;
    let mut prepared = prepare::prepare(&context, &observed, &attributed, &mut arbiter)?;
    let shape::Shape { height, tuck } = shape::height(&context, &observed, &prepared.modifiers)?;
    let (reshaped, unswept, near_then);
    if height != last.height {
        reshaped = State { height, ..*last }.metrics(request.config);
        // What was found clear for the old capsule need not be so for the new one.
        unswept = State { cache: Cache { clear_path: Default::default(), ..last.cache }, ..*last };
        (context.last, context.sensor.metrics) = (&unswept, &reshaped);
        context.sensor.feet += last.up * tuck;
        prepared.now.feet = context.sensor.feet;
        near_then = observed.contacts.map(|_| observe::contacts(&context)).transpose()?;
        observed.contacts = near_then.as_deref();
        (prepared.now.height, prepared.now.is_crouching) = (reshaped.height, height.is_some());
    }
    let mut decided = decide::decide(&context, &observed, &attributed, &mut prepared, &mut arbiter)?;
    rounding::make_up(&context, &observed, &mut decided.motor);
    if let Some(neighbours) = request.neighbours.filter(|_| !decided.motor.holds_on) {
        decided.motor.lag += neighbours.drift;
    }
    let mut outer = outer::Outer::default();
    if request.config.long_body.is_some() || prepared.modifiers.lies_down || last.trunk.stretch > 0.0 {
        trunk::pose(&context, &observed, &mut decided, prepared.modifiers.lies_down, &mut outer)?;
    }
    if attributed.report.has_extra_collider {
        outer.feel(&context, &observed, &attributed)?;
    }
    let touches = &mut Contacts::default();
    let mut travelled = travel::travel(&context, &observed, &attributed, &decided, &outer.walls, touches)?;
    if !outer.walls.is_empty() {
        outer.place(context.sensor.feet, touches);
    }
    let way_out = if buried::may_be(&context, observed.contacts.unwrap_or_default(), &travelled) {
        buried::way_out(&context, &decided)?
    } else {
        None
    };
    let mut near_there;
    if let Some(way_out) = way_out {
        (context.sensor.feet, near_there) = (context.sensor.feet + way_out, sense::NearbyHits::new());
        observed = observe::observe(&context, true, &mut near_there)?;
        touches.clear();
        travelled = travel::travel(&context, &observed, &attributed, &decided, &[], touches)?;
    }
    let (observed, attributed, decided, travelled) = (&observed, &attributed, &decided, &travelled);
    let fit = if decided.motor.collides {
        fit::fit(&context, observed.ground.as_ref(), travelled)?
    } else {
        last.cache.fit
    };
    let stages = settle::Stages {
        observed,
        attributed,
        fit,
        height,
        tuck,
        decided,
        travelled,
        touches,
        outer: &outer,
    };
    let arbiter::Arbiter { roster, moves, is_unbroken, .. } = arbiter;
    settle::settle(&context, &stages, (moves, is_unbroken), roster, settled).map(|()| way_out)
}

/// Plans a tick in which the character's time stands still. It goes with what carries it, and keeps what hits it for later.
pub(crate) fn hold_still(request: &Request<'_>, last: &State) -> Result<State> {
    let (metrics, mut near) = (last.metrics(request.config), sense::NearbyHits::new());
    let context = &Context::new(request, last, &metrics)?;
    let observed = observe::observe(context, false, &mut near)?;
    let attribute::Attributed { velocity, report, .. } = attribute::attribute(context, &observed)?;
    let clock = if observed.ground.is_some() { last.clock.riding(velocity.platform) } else { last.clock };
    let clock = clock.with_taps(clock.taps.listen(last, request.input));
    let carried = clock.ridden(velocity.platform);
    let commanded = last.plane.map_or(carried, |plane| plane.steer(&context.sensor, carried));
    let (feet, support) = (context.sensor.feet + commanded * request.dt, observed.ground.or(last.support));
    let contacts =
        touch::with_arrivals(context, observed.contacts.unwrap_or_default(), report.contact_delta_v);
    let report = Report { contacts, ..last.report };
    Ok(State { feet, commanded, report, velocity, support, clock, last_step: LastStep::Live, ..*last })
}

impl Request<'_> {
    /// Whether the body is at rest where `last` left it, on scenery that is still there.
    pub fn finds_all_as_it_was(&self, last: &State) -> Result<bool> {
        let metrics = last.metrics(self.config);
        let sensor = self.sensor(&metrics, last);
        // A ceiling can lift without touching it.
        let is_plain = last.height.is_none()
            && last.room.is_none()
            && last.trunk.stretch == 0.0
            && !last.cache.is_near_wall
            && self.neighbours.is_none_or(|neighbours| neighbours.drift == Vector::zeros());
        let is_in_place =
            !self.body.is_disabled && self.body.velocity == Vector::zeros() && sensor.feet == last.feet;
        match &last.support {
            Some(support) if is_plain && is_in_place && support.surface.kind == BodyKind::Static => {
                let looks = self.config.sweep_interval == 0.0;
                let lowered = if looks { fit::lowered(&sensor, support, Vector::zeros())? } else { None };
                Ok(lowered.unwrap_or_default() == last.cache.fit
                    && is_still_there(&sensor, support)?
                    && !self.is_reached(&sensor)?)
            }
            _ => Ok(false),
        }
    }

    /// Whether water or a one-way lift has come up to a character at rest. Neither touches its body.
    fn is_reached(&self, sensor: &Sensor<'_>) -> Result<bool> {
        let m = sensor.metrics;
        let water = || sensor.marked(m.up * m.height, -m.up, m.height + m.near, MarkKind::Water);
        Ok((self.config.swim.is_some() && water()?.is_some())
            || (sensor.heeds_marks && sense::overtaking(sensor, Vector::zeros(), Vector::zeros())?.is_some()))
    }

    #[inline]
    fn sensor<'s>(&'s self, metrics: &'s Metrics, last: &'s State) -> Sensor<'s> {
        Sensor {
            caster: Some(self.id),
            neighbours: self.neighbours,
            is_dropping: last.drop_left > 0.0,
            carried_rise: metrics.rise(last.velocity.platform),
            locked: last.plane.as_ref().map(|plane| &plane.normal),
            ..Sensor::new(self.world, self.config, metrics, self.body.position - metrics.to_origin(), self.dt)
        }
    }
}
