//! The last stage: the next state, the events, and what to write to the engine.

use super::attribute::Attributed;
use super::decide::Decided;
use super::load::GroundLoad;
use super::observe::Observed;
use super::outer::Outer;
use super::travel::{Arrival, BLOCKED, Travelled};
use super::{Cache, Contacts, Context, LastStep, Moves, State, squeeze, touch};
use crate::error::check;
use crate::motion::Slide;
use crate::moves::Roster;
use crate::sense::{Fit, StepBase};
use crate::stored::Plain;
use crate::{BodyKind, Error, Events, Hit, JumpState, Load, Outcome, Result, Vector};

/// A plan that is faster than this, in m/s, comes from absurd input, and would break an engine.
const FASTEST: f32 = 1e6;
/// On rough ground the feet lose their hold for a few ticks at a time. For up to this many seconds
/// that is not reported, so that animations and landing sounds do not flicker.
const LONGEST_SLIP: f32 = 0.15;
/// A slide down a steep face at over this share of the walking speed is a fall at once.
const FASTEST_SLIP: f32 = 0.3;

/// A wall that faces the wish by less than this cosine runs alongside it.
const ALONGSIDE_COS: f32 = 0.01;

/// What a tick comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settled {
    pub state: State,
    pub events: Events,
    pub load: Option<Load>,
    /// The height that was gained on steps, as opposed to slopes, lifts and jumps.
    pub step_rise: f32,
    /// How far the body is put up at once, as it pulls its feet up.
    pub tuck: f32,
}

impl Settled {
    pub fn without_events(state: State) -> Self {
        Self { state, events: Events::default(), load: None, step_rise: 0.0, tuck: 0.0 }
    }
}

/// What the stages before this one have returned.
#[derive(Clone, Copy)]
pub(super) struct Stages<'a> {
    pub observed: &'a Observed<'a>,
    pub attributed: &'a Attributed,
    pub fit: Fit,
    pub height: Option<f32>,
    pub tuck: f32,
    pub decided: &'a Decided,
    pub travelled: &'a Travelled,
    pub touches: &'a Contacts,
    pub outer: &'a Outer,
}

/// Overwrites `settled`, which is too large to be returned in every tick.
pub(super) fn settle(
    context: &Context<'_>,
    stages: &Stages<'_>,
    (moves, is_same_move): (Moves, bool),
    mut roster: Option<&mut Roster<'_, '_>>,
    settled: &mut Settled,
) -> Result<()> {
    let Stages { observed, attributed, height, tuck, decided, travelled, touches, .. } = *stages;
    let Context { request, last, ref sensor, .. } = *context;
    let Decided { mut jump, facing, .. } = *decided;
    let Travelled { arrival, commanded, motion, ref velocity, ref support, is_near_wall, clear_path, .. } =
        *travelled;
    let (m, dt, is_in_air) = (sensor.metrics, sensor.dt, matches!(arrival, Arrival::InAir { .. }));
    check("the planned speed", commanded.norm(), ..=FASTEST, "at most 1e6 m/s")?;

    if !is_in_air || m.rise(motion) <= sensor.noise() {
        jump.cancel_takeoff();
    }
    let is_let_go = jump.is_taking_off() || moves.active.is_some();
    let (outcome, slip_time) = outcome(context, stages, is_let_go);
    let mut events = jump.end(outcome);
    let is_grounded = jump.state() == JumpState::Grounded;
    // A fall that a rock has broken on the way hurts no less.
    let terminal = request.config.feel.terminal_speed.unwrap_or(f32::MAX);
    events.landed = events
        .landed
        .map(|speed| libm::sqrtf(speed * speed + travelled.broken_fall).min(terminal).max(speed));
    let (mut step_base, mut ground_load, mut load, mut step_rise) =
        (last.step_base, last.ground_load, None, 0.0);
    match (arrival, observed.footing(), support) {
        (Arrival::Walked { step_rise: rise }, Some(from), Some(to)) => {
            let velocities = [velocity.platform, commanded, attributed.report.contact_delta_v];
            (ground_load, load) = ground_load.on(context, from, velocities);
            (step_base, step_rise) =
                (travelled.step_base.unwrap_or_else(|| step_base.after(m, motion, to)), rise);
        }
        (Arrival::Landed { .. }, _, Some(on)) => {
            ground_load =
                GroundLoad { speed: m.rise(velocity.platform), ..ground_load.after(context, commanded) };
            step_base = StepBase::default().after(m, Vector::zeros(), on);
        }
        _ => ground_load = ground_load.after(context, commanded),
    }
    let size = State::size_at(request.config, height);
    let is_held = is_grounded || jump.has_hold();
    let state = &mut settled.state;
    (state.jump, state.moves, state.started, state.report.told_grounded) =
        (jump, moves, true, Some(is_grounded));
    match &mut roster {
        Some(roster) => roster.save(&mut state.move_states),
        None => state.move_states = Default::default(),
    }
    touch::list_contacts(context, travelled, touches, is_grounded, decided.wish, &mut state.report.contacts);
    (state.report.is_blocked, state.report.is_at_ledge) = (travelled.is_blocked, travelled.is_at_ledge);
    state.is_stepping_down = travelled.is_stepping_down;
    let slides = !is_in_air && (is_near_wall || travelled.is_at_ledge);
    state.slide = if slides { last.slide.after(sensor, motion) } else { Slide::default() };
    state.broken_fall = if is_grounded { 0.0 } else { travelled.broken_fall };
    state.jam_time = if is_jammed(context, observed, decided.wish) { last.jam_time + dt } else { 0.0 };
    (state.is_ghost, state.is_disabled, state.plane) = (!decided.motor.collides, false, last.plane);
    (state.is_swinging, state.trunk) = (attributed.is_swinging, stages.outer.trunk);
    state.joint_lift =
        if attributed.report.has_joint { m.rise(commanded - request.body.velocity) } else { 0.0 };
    state.clock = last.clock;
    if is_held {
        state.clock.ride_at(velocity.platform);
    } else if let Some(left) = observed.footing() {
        state
            .clock
            .ride_at(request.config.platforms.kept(m, attributed.velocity.platform - left.surface.catch_up));
    }
    let is_under_load = stages.fit == Fit::ToSoles;
    let pressing = observed.contacts.or(is_under_load.then_some(&[])).filter(|_| decided.motor.collides);
    (state.height, state.room) =
        (height, pressing.map_or(Ok(None), |near| squeeze::room(sensor, near, is_under_load, size))?);
    state.cache = Cache {
        // Under a heavy body it neither rests nor sleeps.
        is_near_wall: is_near_wall || is_under_load,
        clear_path,
        fit: if squeeze::is_flat(state.room, size) { Fit::Absent } else { stages.fit },
    };
    (state.up, state.facing, state.feet) = (last.up, facing, sensor.feet + commanded * dt);
    (state.commanded, state.last_step) = (commanded, LastStep::Live);
    (state.velocity, state.support) = (*velocity, *support);
    (state.step_base, state.ground_load, state.slip_time) = (step_base, ground_load, slip_time);
    state.drop_left = if is_in_air { (observed.drop_left - m.rise(motion).abs()).max(0.0) } else { 0.0 };
    state.air_time = if is_held { 0.0 } else { last.air_time + dt };

    let is_crushed = |state: &State| squeeze::is_crushing(state.room, state.size(request.config));
    let crushed = state.room.is_some() && is_crushed(state) && !is_crushed(last);
    let dropped_down = observed.drop_left > 0.0 && last.drop_left == 0.0;
    let events = Events { crushed, dropped_down, ..changes(last, state, is_same_move, events) };
    let mut is_sound = state.is_motion_sound();
    if let Some(roster) = roster {
        roster.for_each(|each| each.end_tick(motion, &events));
        roster.save(&mut state.move_states);
        is_sound &= state.move_states.is_sound() && state.moves.is_sound();
    }
    if let Some((name, value)) = (!is_sound).then(|| state.first_bad("state")).flatten() {
        return Err(Error::InvalidValue { name, value, allowed: "finite after the tick" });
    }
    (settled.events, settled.load, settled.step_rise, settled.tuck) =
        (events, load.or(stages.outer.push), step_rise, tuck);
    Ok(())
}

/// Whether the last step got it nowhere along `wish`, wedged between a character and something else.
fn is_jammed(
    Context { request, last, sensor, .. }: &Context<'_>,
    observed: &Observed<'_>,
    wish: Vector,
) -> bool {
    let Some(contacts) = observed.contacts else { return false };
    let is_wall = |touch: &&Hit| {
        !sensor.metrics.is_walkable(touch.normal)
            && touch.normal.dot(&wish).abs() > ALONGSIDE_COS * wish.norm()
    };
    let walls = || contacts.iter().filter(is_wall);
    (request.body.velocity - last.velocity.platform).dot(&wish) < BLOCKED * wish.norm_squared()
        && walls().any(|touch| touch.surface.kind == BodyKind::Character)
        && walls().nth(1).is_some()
}

/// How the move ended for the jump state machine, and how long the feet have been slipping.
fn outcome(context: &Context<'_>, stages: &Stages<'_>, is_let_go: bool) -> (Outcome, f32) {
    let Stages { observed, attributed, decided, travelled, .. } = *stages;
    let Context { request, last, ref sensor, gravity, .. } = *context;
    let hit_head = match travelled.arrival {
        Arrival::Walked { .. } => return (Outcome::Supported { impact_speed: 0.0 }, 0.0),
        Arrival::Landed { impact_speed } => return (Outcome::Supported { impact_speed }, 0.0),
        Arrival::InAir { hit_head } => (hit_head || attributed.hit_head) && !decided.motor.holds_on,
    };
    let (rise, slip_time) = (sensor.metrics.rise(travelled.velocity.own), last.slip_time + sensor.dt);
    let is_let_go =
        is_let_go || travelled.is_launched || decided.motor.gravity_scale == 0.0 || observed.drop_left > 0.0;
    let slips = decided.jump.state() == JumpState::Grounded
        && travelled.support.is_some()
        && !is_let_go
        && rise <= gravity.norm() * sensor.dt
        && travelled.velocity.slide.norm() <= FASTEST_SLIP * request.config.speed
        && slip_time <= LONGEST_SLIP;
    match () {
        () if slips => (Outcome::Supported { impact_speed: 0.0 }, slip_time),
        () if hit_head => (Outcome::HitHead, 0.0),
        () if rise > 0.0 => (Outcome::Rising, 0.0),
        () => (Outcome::Falling, 0.0),
    }
}

/// `events` with what has changed from `last` to `state`. Each beginning has one end, whatever the game did in between.
fn changes(last: &State, state: &State, is_same_move: bool, mut events: Events) -> Events {
    let changed = |before: bool, now: bool| (before != now).then_some(now);
    events.crouching = changed(last.height.is_some(), state.height.is_some());
    events.sprinting = changed(last.move_states.sprint.is_on, state.move_states.sprint.is_on);
    if !is_same_move {
        [events.mode_ended, events.mode_began] = [last, state].map(|state| Some(state.moves.active?.mode));
    }
    if let Some(was_grounded) = last.report.told_grounded {
        events.left_ground = was_grounded && !state.is_grounded();
        events.landed = (!was_grounded && state.is_grounded()).then(|| events.landed.unwrap_or(0.0));
    }
    events.stopped_at_ledge = state.report.is_at_ledge && !last.report.is_at_ledge;
    events.arrived = state.move_states.arrive.has_arrived && !last.move_states.arrive.has_arrived;
    events
}
