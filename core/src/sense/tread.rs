//! Tells a step from a wall. A sweep's normal at an edge is not the surface's, so short rays
//! look just past the contact for ground that can be stood on.

use super::StepBase;
use crate::sense::{Sensor, Touch};
use crate::{Hit, Result, math};

/// Where rays look for the top of a bevelled or rounded step, as shares of the run that the
/// steepest walkable slope needs to reach the step height.
const BEVEL_RUNS: [f32; 4] = [0.0, 0.25, 0.5, 1.0];
/// A loose body below this share of the character's mass is pushed aside, not climbed.
const LIGHT_SHARE: f32 = 0.1;

/// The walkable surface just past `touch`, if it is no more than a step above `level`.
pub(crate) fn tread(sensor: &Sensor<'_>, touch: &Touch, level: StepBase) -> Result<Option<Hit>> {
    let m = sensor.metrics;
    let is_light = touch.surface.is_dynamic() && touch.surface.mass < LIGHT_SHARE * sensor.mass;
    let top = level.height_at(touch.point) + m.step + m.gap + sensor.noise();
    // The side of the capsule touches a sheer face all along its length, and a sweep may name
    // any point of that line.
    let sheer = touch.on_face && m.rise(touch.normal).abs() * m.height < m.inset;
    let contact = m.rise(touch.point).min(if sheer { m.collider_ends()[0] } else { f32::MAX });
    if is_light || top <= contact - m.inset {
        return Ok(None);
    }
    let inward = -math::unit(m.flat(touch.normal)).unwrap_or_default();
    let run = ((top - contact) / m.slope_tan).clamp(0.0, m.radius);
    for share in BEVEL_RUNS {
        let from = m.flat(touch.point) + inward * (m.inset + share * run) + m.up * top;
        match sensor.ray(from, -m.up, top - contact + 2.0 * m.inset)? {
            Some(hit) if m.is_walkable(hit.normal) => return Ok(Some(hit)),
            Some(_) => {}
            None => break,
        }
    }
    Ok(None)
}
