//! Fits the collider to the step that is coming, so that the engine neither undoes a clear plan nor misses what it should meet.
//! Moves are planned for the usual collider, whichever the engine has.

use super::Context;
use super::travel::Travelled;
use crate::math::FACING_COS;
use crate::sense::{Fit, Sensor, Support};
use crate::{BodyKind, Overlap, Result, Vector};

/// From a move of this many radii on, the inner edges of a wall bump the usual collider by over a few millimetres. The collider
/// is back to that below the second figure, or each wobble of the speed would rebuild it.
const FAST: [f32; 2] = [0.25, 0.2];
/// How far above the head a falling body is seen, in radii. An engine with speculative contacts stops it from as far as it falls in a step.
pub(super) const OVERHEAD: f32 = 0.65;

/// The fit for a step that makes the move `travelled` from the ground `left`.
#[inline]
pub(super) fn fit(context: &Context<'_>, left: Option<&Support>, travelled: &Travelled) -> Result<Fit> {
    let Context { request, last, ref sensor, .. } = *context;
    let m = sensor.metrics;
    // An engine has a platform at its written pose already, and would push a body that is deep in it out below.
    if left.is_some_and(|ground| m.rise(ground.surface.catch_up) * sensor.dt > m.radius) {
        return Ok(Fit::Absent);
    }
    if let Some(ground) = travelled.support.as_ref().filter(|_| request.config.sweep_interval == 0.0)
        && let Some(fit) = lowered(sensor, ground, travelled.motion)?
    {
        return Ok(fit);
    }
    let was_inset = last.cache.fit == Fit::Inset;
    let least = FAST[usize::from(was_inset)] * m.radius;
    let is_fast = || travelled.motion.norm_squared() > least * least;
    // In a plane, only the solver keeps it out of a wall that runs alongside.
    let is_planned = !travelled.meets_body && last.plane.is_none();
    Ok(if (was_inset || travelled.is_near_wall) && is_planned && is_fast() { Fit::Inset } else { Fit::Usual })
}

/// The fit for a heavy or fast body that is about to press it into the floor, or for a sensor under the collider.
/// `ground` is as seen from the end of `motion`.
#[inline]
pub(super) fn lowered(sensor: &Sensor<'_>, ground: &Support, motion: Vector) -> Result<Option<Fit>> {
    let (m, mut is_pressed, mut lowest) = (sensor.metrics, false, None::<u8>);
    sensor.overlaps(OVERHEAD * m.radius, &mut |Overlap { contact, is_sensor }| {
        let (rise, surface) = (m.rise(contact.normal), contact.surface);
        if !is_sensor {
            let fall =
                -m.rise(surface.velocity_at(contact.point) - ground.surface.linear_velocity) * sensor.dt;
            let drives_it_down = || fall * surface.mass / (surface.mass + sensor.mass) > m.skin;
            is_pressed |= surface.kind == BodyKind::Dynamic
                && rise < -FACING_COS
                && (surface.mass > sensor.mass || drives_it_down());
        } else if contact.gap > 0.0 && rise > FACING_COS {
            let thickness = (contact.point - sensor.feet - motion - ground.point).dot(&ground.normal);
            let gaps = if ground.is_planar() { (thickness / m.gap - 0.5) as u8 } else { 0 };
            lowest = Some(lowest.map_or(gaps, |lowest| lowest.min(gaps)));
        }
    })?;
    Ok(if is_pressed { Some(Fit::ToSoles) } else { lowest.map(Fit::Lowered) })
}
