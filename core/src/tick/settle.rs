//! The last stage: the next state, the events, and what to write to the engine.

use super::decide::Decided;
use super::observe::Observed;
use super::travel::Travelled;
use super::{Context, State};
use crate::error::check;
use crate::sense::Touch;
use crate::stored::Plain;
use crate::{Error, Events, Load, Result, Vector};

/// A plan that is faster than this, in m/s, comes from absurd input, and would break an engine.
const FASTEST: f32 = 1e6;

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
    observed: &Observed,
    decided: &Decided,
    travelled: &Travelled,
) -> Result<Settled> {
    let Context { last, ref sensor, is_crouching, .. } = *context;
    let Decided { mut jump, mut moves, facing, .. } = *decided;
    let Travelled {
        commanded,
        velocity,
        support,
        step_base,
        clear_path,
        bearing_speed,
        drop_left,
        slip_time,
        guesses,
        ..
    } = *travelled;
    check("the planned speed", commanded.norm(), ..=FASTEST, "at most 1e6 m/s")?;
    moves.wall.note(travelled.wall, travelled.is_on_foot, sensor.dt);
    let (mut events, mut crush) = (jump.end(travelled.outcome), last.crush);
    let changed = |before: bool, now: bool| (before != now).then_some(now);
    events.crouching = changed(last.crouching, is_crouching);
    events.sprinting = changed(last.moves.sprint.is_on, moves.sprint.is_on);
    if moves.mode != last.moves.mode {
        (events.mode_ended, events.mode_began) = (last.moves.mode, moves.mode);
    }
    events.dropped_down = drop_left > 0.0 && last.drop_left == 0.0;
    events.crushed = crush.update(sensor.metrics, observed.disturbance.contact, sensor.dt);
    let head_on = |touch: &Touch| touch.normal.dot(&context.request.input.movement).abs();
    let brushed =
        observed.disturbance.touches.into_iter().flatten().min_by(|a, b| head_on(a).total_cmp(&head_on(b)));
    let is_held = jump.state() == crate::JumpState::Grounded || jump.has_hold();
    let state = State {
        jump,
        moves,
        started: true,
        crouching: is_crouching,
        up: last.up,
        facing,
        feet: sensor.feet + commanded * sensor.dt,
        commanded,
        velocity,
        support,
        step_base,
        bearing_speed,
        drop_left,
        air_time: if is_held { 0.0 } else { last.air_time + sensor.dt },
        slip_time,
        clear_path,
        pressed_from: brushed.map_or(Vector::zeros(), |touch| -touch.normal),
        guesses,
        crush,
    };
    if let Some((name, value)) = state.first_bad("state") {
        return Err(Error::InvalidValue { name, value, allowed: "finite after the tick" });
    }
    Ok(Settled { state, events, load: travelled.load, step_rise: travelled.step_rise })
}
