//! The fifth stage: the character's height.

use super::Context;
use super::observe::Observed;
use crate::sense::{grown, legroom};
use crate::{Modifiers, Result};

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
    let asked = modifiers
        .height
        .map(|height| height.clamp(context.request.config.least_height(), capsule.total_height()));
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
