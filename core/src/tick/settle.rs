//! The last stage: the next state, the events, and what to write to the engine.

use super::attribute::Attributed;
use super::decide::Decided;
use super::load::Bearing;
use super::observe::Observed;
use super::travel::{Arrival, Travelled};
use super::{Context, LastStep, State, squeeze};
use crate::error::check;
use crate::moves::crouch;
use crate::sense::StepBase;
use crate::stored::Plain;
use crate::{Error, Events, JumpState, Load, Outcome, Result, Vector};

/// A plan that is faster than this, in m/s, comes from absurd input, and would break an engine.
const FASTEST: f32 = 1e6;
/// On rough ground the feet lose their hold for a few ticks at a time. For up to this many seconds
/// that is not reported, so that animations and landing sounds do not flicker.
const LONGEST_SLIP: f32 = 0.15;
/// A slide down a steep face at over this share of the walking speed is a fall at once.
const FASTEST_SLIP: f32 = 0.3;

/// What a tick comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settled {
    pub state: State,
    pub events: Events,
    pub load: Option<Load>,
    /// The height that was gained on steps, as opposed to slopes, lifts and jumps.
    pub step_rise: f32,
}

pub(super) fn settle(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
    travelled: &Travelled,
) -> Result<Settled> {
    let Context { request, last, ref sensor, is_crouching, .. } = *context;
    let Decided { mut jump, mut moves, facing, .. } = *decided;
    let Travelled { arrival, commanded, motion, velocity, support, is_near_wall, clear_path, .. } =
        *travelled;
    let (m, dt, is_in_air) = (sensor.metrics, sensor.dt, matches!(arrival, Arrival::InAir { .. }));
    check("the planned speed", commanded.norm(), ..=FASTEST, "at most 1e6 m/s")?;

    let (outcome, slip_time) = outcome(context, observed, attributed, decided, travelled);
    let events = jump.end(outcome);
    moves.wall.note(travelled.wall, !is_in_air, dt);
    let (mut step_base, mut bearing, mut load, mut step_rise) = (last.step_base, last.bearing, None, 0.0);
    match (arrival, observed.footing(), &support) {
        (Arrival::Walked { step_rise: rise }, Some(from), Some(to)) => {
            let velocities = [velocity.platform, commanded, attributed.report.contact_delta_v];
            (bearing, load) = bearing.on(context, from, velocities);
            (step_base, step_rise) = (step_base.after(m, motion, to), rise);
        }
        (Arrival::Landed { .. }, _, Some(on)) => {
            bearing = Bearing { speed: m.rise(velocity.platform), ..bearing.after(context, commanded) };
            step_base = StepBase::default().after(m, Vector::zeros(), on);
        }
        _ => bearing = bearing.after(context, commanded),
    }
    let full = || crouch::size(request.config, is_crouching);
    let state = State {
        jump,
        moves,
        started: true,
        crouching: is_crouching,
        room: observed.contacts.and_then(|contacts| squeeze::room(sensor, contacts, full())),
        up: last.up,
        facing,
        feet: sensor.feet + commanded * dt,
        commanded,
        last_step: LastStep::Live,
        velocity,
        support,
        step_base,
        bearing,
        drop_left: if is_in_air { (observed.drop_left - m.rise(motion).abs()).max(0.0) } else { 0.0 },
        air_time: if jump.state() == JumpState::Grounded || jump.has_hold() {
            0.0
        } else {
            last.air_time + dt
        },
        slip_time,
        is_near_wall,
        clear_path,
    };
    if let Some((name, value)) = state.first_bad("state") {
        return Err(Error::InvalidValue { name, value, allowed: "finite after the tick" });
    }
    let is_crushed =
        |state: &State| squeeze::is_crushing(state.room, crouch::size(request.config, state.crouching));
    let crushed = state.room.is_some() && is_crushed(&state) && !is_crushed(last);
    Ok(Settled { events: Events { crushed, ..changes(last, &state, events) }, state, load, step_rise })
}

/// How the move ended for the jump state machine, and how long the feet have been slipping.
fn outcome(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
    travelled: &Travelled,
) -> (Outcome, f32) {
    let Context { request, last, ref sensor, gravity, .. } = *context;
    let hit_head = match travelled.arrival {
        Arrival::Walked { .. } => return (Outcome::Supported { impact_speed: 0.0 }, 0.0),
        Arrival::Landed { impact_speed } => return (Outcome::Supported { impact_speed }, 0.0),
        Arrival::InAir { hit_head } => hit_head || attributed.hit_head,
    };
    let (rise, slip_time) = (sensor.metrics.rise(travelled.velocity.own), last.slip_time + sensor.dt);
    let is_let_go = decided.jump.is_taking_off()
        || decided.moves.mode.is_some()
        || decided.intent.gravity_scale == 0.0
        || observed.drop_left > 0.0;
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

/// `events` with what has changed from `last` to `state`.
fn changes(last: &State, state: &State, mut events: Events) -> Events {
    let changed = |before: bool, now: bool| (before != now).then_some(now);
    events.crouching = changed(last.crouching, state.crouching);
    events.sprinting = changed(last.moves.sprint.is_on, state.moves.sprint.is_on);
    if state.moves.mode != last.moves.mode {
        (events.mode_ended, events.mode_began) = (last.moves.mode, state.moves.mode);
    }
    events.dropped_down = state.drop_left > 0.0 && last.drop_left == 0.0;
    events
}
