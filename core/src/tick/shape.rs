//! The character's up, which is the first stage, and its height, which is the fifth.

use super::observe::Observed;
use super::{Context, Request, State};
use crate::math::ALIKE_COS;
use crate::sense::{StepBase, grown, legroom};
use crate::{Modifiers, Result, Vector, math};

/// `last` as seen from this tick's up, if that is new. The capsule turns about the body's origin.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn turn(request: &Request<'_>, last: &State) -> Option<State> {
    let up = Some(request.input.up.unwrap_or(request.config.up)).filter(|&up| up != last.up)?;
    math::unit(up).filter(|&up| up != last.up).map(|up| turned(request, last, up))
}

#[cold]
fn turned(request: &Request<'_>, last: &State, up: Vector) -> State {
    let (axis, cos) = (last.up.cross(&up), last.up.dot(&up));
    let (mut velocity, mut facing) = (last.velocity, last.facing);
    // A turn of less than 30° in a tick follows a curved world, and the character's motion turns
    // with it. A larger one is a switch of gravity, through which it keeps its velocity.
    if cos >= ALIKE_COS {
        let turn = |old: Vector| old + (axis.cross(&old) + axis.cross(&axis.cross(&old)) / (1.0 + cos));
        velocity.turn(turn);
        facing = turn(facing);
    } else {
        velocity.switch_up();
    }
    let feet = last.feet + (last.up - up) * (request.config.capsule.total_height() / 2.0);
    State { up, feet, velocity, facing, step_base: StepBase::default(), ..*last }
}

/// The capsule in this tick.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The height that it crouches to, if the moves have asked for one or it has no room to stand.
    pub height: Option<f32>,
    /// How far a change of height in the air moves the feet up. That happens at once, before the tick's move.
    pub tuck: f32,
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn height(context: &Context<'_>, observed: &Observed<'_>, modifiers: &Modifiers) -> Result<Shape> {
    let (capsule, last) = (context.request.config.capsule, context.last);
    let asked = modifiers.height.map(|height| height.clamp(2.0 * capsule.radius(), capsule.total_height()));
    if asked == last.height && last.room.is_none() {
        return Ok(Shape { height: asked, tuck: 0.0 });
    }
    new_height(context, asked, modifiers.tucks_feet && observed.footing().is_none() && last.room.is_none())
}

/// What comes of a change to the height that is `asked` for. It `tucks` if that moves the feet.
fn new_height(context: &Context<'_>, asked: Option<f32>, tucks: bool) -> Result<Shape> {
    let (capsule, last) = (context.request.config.capsule, context.last);
    let (before, wanted) =
        (last.size(context.request.config).total_height(), asked.unwrap_or(capsule.total_height()));
    if wanted <= before {
        return Ok(Shape { height: asked, tuck: if tucks { before - wanted } else { 0.0 } });
    }
    let Some(legs) = (if tucks { legroom(&context.sensor, wanted - before)? } else { Some(0.0) }) else {
        return Ok(Shape { height: Some(before), tuck: 0.0 });
    };
    // What the legs have no room for, the head makes up.
    Ok(match grown(&context.sensor, wanted - legs)? {
        Some(height) if height >= wanted - legs => Shape { height: asked, tuck: -legs },
        height => Shape { height: Some(height.unwrap_or(before).max(before) + legs), tuck: -legs },
    })
}
