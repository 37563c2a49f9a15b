//! The first stage: the turn to a new up. It takes its time, waits for room, and moves the body out of what it would turn into.

use core::f32::consts::FRAC_PI_2;

use super::{DEFAULT_GRAVITY, Request, State};
use crate::math::turn::{carried, turn_by};
use crate::math::{ALIKE_COS, PARALLEL_COS};
use crate::sense::{Metrics, Sensor, StepBase, room_about};
use crate::{Input, Result, Vector, math};

pub(super) struct Turned {
    /// The last state, as seen from this tick's up.
    pub state: State,
    /// The input, with that up.
    pub input: Input,
    /// How far the body is moved first.
    pub shift: Vector,
}

/// The up that is asked for, if that is not the one that it has.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn new_up(request: &Request<'_>, last: &State) -> Option<Vector> {
    let up = Some(request.input.up.unwrap_or(request.config.up)).filter(|&up| up != last.up)?;
    math::unit(up).filter(|&up| up != last.up)
}

/// This tick's part of the turn to `goal`.
#[cold]
pub(super) fn turn(request: &Request<'_>, last: &State, goal: Vector) -> Result<Turned> {
    let (up, shift) = if last.started { step(request, last, goal)? } else { (goal, Vector::zeros()) };
    let mut input = *request.input;
    if up != goal {
        // While it waits for room, it falls to its own feet.
        let gravity = input.gravity.or(request.world.gravity()).unwrap_or(goal * -DEFAULT_GRAVITY);
        let waits = up == last.up && gravity.dot(&goal) < gravity.dot(&up);
        (input.up, input.gravity) = (Some(up), Some(if waits { up * -gravity.norm() } else { gravity }));
    }
    let mut state = *last;
    if up != last.up {
        if up != goal && !last.is_grounded() {
            state.velocity.keep_momentum(last.up);
        }
        state = turned(request, &state, up);
    }
    state.feet += shift;
    Ok(Turned { state, input, shift })
}

/// The up that it gets to, and the shift that gives it room there.
fn step(request: &Request<'_>, last: &State, goal: Vector) -> Result<(Vector, Vector)> {
    let (time, waits) = (request.config.up_turn_time, (last.up, Vector::zeros()));
    let (sin, cos) = (last.up.cross(&goal).norm(), last.up.dot(&goal));
    let (angle, most) =
        (libm::atan2f(sin, cos), if time > 0.0 { FRAC_PI_2 * request.dt / time } else { f32::MAX });
    let Some(shift) = room_for(request, last, goal)? else { return Ok(waits) };
    if angle <= most {
        return Ok((goal, shift));
    }
    // To turn right over it rolls, or else it somersaults.
    let axes = match math::unit(last.up.cross(&goal)).filter(|_| cos > -PARALLEL_COS) {
        Some(axis) => [Some(axis), None],
        None => [Some(last.facing), Some(last.facing.cross(&last.up))],
    };
    for axis in axes.into_iter().flatten() {
        let after = |angle: f32| (turn_by(axis * angle) * last.up).normalize();
        if (cos >= 0.0 || room_for(request, last, after(FRAC_PI_2))?.is_some())
            && let Some(shift) = room_for(request, last, after(most))?
        {
            return Ok((after(most), shift));
        }
    }
    Ok(waits)
}

/// How far the body has to be moved to have room along `up`, if it has any.
fn room_for(request: &Request<'_>, last: &State, up: Vector) -> Result<Option<Vector>> {
    let (old, new) = (last.metrics(request.config), State { up, ..*last }.metrics(request.config));
    let is_slight = (up - last.up).norm() * old.origin <= old.near;
    if !last.is_solid() || (is_slight && !last.cache.is_near_wall) {
        return Ok(Some(Vector::zeros()));
    }
    let depth = |metrics: &Metrics| -> Result<f32> {
        let contacts = request.sensor(metrics, last).contacts(Vector::zeros(), 0.0)?;
        let scenery = contacts.iter().filter(|touch| !touch.surface.is_dynamic());
        Ok(scenery.map(|touch| -touch.distance).fold(0.0, f32::max))
    };
    if last.up.dot(&up) >= ALIKE_COS && depth(&new)? <= depth(&old)? + old.inset {
        return Ok(Some(Vector::zeros()));
    }
    // It turns about the middle of its capsule, which in a crouch is below the body's origin.
    let to_middle = |m: &Metrics| m.up * (m.height / 2.0 - m.origin);
    let sensor = Sensor { feet: request.body.position + to_middle(&old), ..request.sensor(&new, last) };
    Ok(room_about(&sensor)?.map(|middle| middle + to_middle(&old) - to_middle(&new)))
}

/// `last` as seen from `up`. The capsule turns about the body's origin.
fn turned(request: &Request<'_>, last: &State, up: Vector) -> State {
    let (mut velocity, turn) = (last.velocity, |old: Vector| carried(old, last.up, up));
    // A turn of less than 30° in a tick follows a curved world, and the character's motion turns
    // with it. A larger one is a switch of gravity, through which it keeps its velocity.
    if last.up.dot(&up) >= ALIKE_COS {
        velocity.turn(turn);
    } else {
        velocity.switch_up();
    }
    let feet = last.feet + (last.up - up) * (request.config.capsule.total_height() / 2.0);
    State { up, feet, velocity, facing: turn(last.facing), step_base: StepBase::default(), ..*last }
}
