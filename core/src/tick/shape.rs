//! The character's up, which is the first stage, and its height, which is the fifth.

use super::{Context, Request, State};
use crate::sense::{StepBase, grown, has_legroom};
use crate::{Modifiers, Result, Vector, math};

/// A turn of less than 30° in a tick follows a curved world, and the character's motion turns
/// with it. A larger one is a switch of gravity, through which it keeps its velocity.
const CURVE_COS: f32 = 0.866;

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

/// The height that it crouches to in this tick, if the moves have asked for one or it has no room to stand.
pub(super) fn height(context: &Context<'_>, modifiers: &Modifiers) -> Result<Option<f32>> {
    let (capsule, last) = (context.request.config.capsule, context.last);
    let asked = modifiers.height.map(|height| height.clamp(2.0 * capsule.radius(), capsule.total_height()));
    let (before, wanted) =
        (last.size(context.request.config).total_height(), asked.unwrap_or(capsule.total_height()));
    if wanted <= before {
        return Ok(asked);
    }
    if modifiers.tucks_feet && !last.is_grounded() && !has_legroom(&context.sensor, wanted - before)? {
        return Ok(Some(before));
    }
    Ok(match grown(&context.sensor, wanted)? {
        Some(height) if height >= wanted => asked,
        height => Some(height.unwrap_or(before).max(before)),
    })
}
