//! The first stage: this tick's up and size, which everything else is measured by.

use super::{Request, State};
use crate::moves::crouch;
use crate::sense::{Metrics, StepBase};
use crate::{Mode, Result, Vector, math};

/// A turn of less than 30° in a tick follows a curved world, and the character's motion turns
/// with it. A larger one is a switch of gravity, through which it keeps its velocity.
const CURVE_COS: f32 = 0.866;

pub(super) struct Shape {
    pub is_crouching: bool,
    pub metrics: Metrics,
}

/// `last` as seen from this tick's up, if that is new. The capsule turns about the body's origin.
pub(super) fn turn(request: &Request<'_>, last: &State) -> Option<State> {
    let up = math::unit(request.input.up.unwrap_or(request.config.up)).filter(|&up| up != last.up)?;
    let (axis, cos) = (last.up.cross(&up), last.up.dot(&up));
    let (mut velocity, mut facing) = (last.velocity, last.facing);
    if cos >= CURVE_COS {
        let turn = |old: Vector| old + (axis.cross(&old) + axis.cross(&axis.cross(&old)) / (1.0 + cos));
        velocity.turn(turn);
        facing = turn(facing);
    } else {
        velocity.switch_up();
    }
    let feet = last.feet + (last.up - up) * (request.config.capsule.total_height() / 2.0);
    Some(State { up, feet, velocity, facing, step_base: StepBase::default(), ..*last })
}

pub(super) fn shape(request: &Request<'_>, last: &State) -> Result<Shape> {
    let (config, input) = (request.config, request.input);
    let mut is_crouching = false;
    if last.crouching || input.crouch {
        let is_asked = input.crouch && last.mode() != Mode::Swim;
        is_crouching = crouch::is_crouching(&request.sensor(&last.metrics(config), false), config, is_asked)?;
    }
    Ok(Shape { is_crouching, metrics: last.metrics_when(config, is_crouching) })
}
