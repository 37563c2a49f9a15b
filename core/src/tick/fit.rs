//! Fits the collider to the step that is coming, so that the engine neither undoes a clear plan nor misses what it should meet.
//! Moves are planned for the usual collider, whichever the engine has.

use super::Context;
use super::travel::Travelled;
use crate::sense::{Fit, Sensor};
use crate::{BodyKind, Overlap, Result};

/// From a move of this many radii on, the inner edges of a wall bump the usual collider by over a few millimetres. The collider
/// is back to that below the second figure, or each wobble of the speed would rebuild it.
const FAST: [f32; 2] = [0.25, 0.2];
/// A contact that is within this cosine of vertical is under the foot, or over the head.
const VERTICAL_COS: f32 = 0.5;
/// How far above the head a falling body is seen, in radii. An engine with speculative contacts stops it from as far as it falls in a step.
const OVERHEAD: f32 = 0.35;

/// The fit for a step that makes the move `travelled`.
#[inline]
pub(super) fn fit(context: &Context<'_>, travelled: &Travelled) -> Result<Fit> {
    let Context { request, last, ref sensor, .. } = *context;
    if request.config.sweep_interval == 0.0 && travelled.support.is_some() && needs_soles(sensor)? {
        return Ok(Fit::ToSoles);
    }
    let was_inset = last.cache.fit == Fit::Inset;
    let least = FAST[usize::from(was_inset)] * sensor.metrics.radius;
    let is_fast = || travelled.motion.norm_squared() > least * least;
    // In a plane, only the solver keeps it out of a wall that runs alongside.
    let is_planned = !travelled.meets_body && last.plane.is_none();
    Ok(if (was_inset || travelled.is_near_wall) && is_planned && is_fast() { Fit::Inset } else { Fit::Usual })
}

/// Whether a sensor lies under the collider, or a heavy body is about to press it into the floor.
#[inline]
pub(super) fn needs_soles(sensor: &Sensor<'_>) -> Result<bool> {
    let (m, mut is_needed) = (sensor.metrics, false);
    sensor.overlaps(OVERHEAD * m.radius, &mut |Overlap { contact, is_sensor }| {
        let rise = m.rise(contact.normal);
        is_needed |= if is_sensor {
            contact.gap > 0.0 && rise > VERTICAL_COS
        } else {
            contact.surface.kind == BodyKind::Dynamic
                && contact.surface.mass > sensor.mass
                && rise < -VERTICAL_COS
        };
    })?;
    Ok(is_needed)
}
