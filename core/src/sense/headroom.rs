//! How far a crouching character can stand up.

use super::{Sensor, Touch};
use crate::motion::RECOVERY_RATE;
use crate::{BodyKind, Result, Vector};

/// A surface that faces down by more than this cosine is over the head, not beside it.
const OVERHEAD_COS: f32 = 0.1;
/// How far the head grows into a prop that it lifts, in radii. The solver does the lifting.
const LIFTING_DEPTH: f32 = 0.25;

/// What keeps the character from growing to `height` at once.
pub(crate) fn ceiling_below(sensor: &Sensor<'_>, height: f32) -> Result<Option<Touch>> {
    let m = sensor.metrics;
    if height <= m.height {
        return Ok(None);
    }
    let hit = sensor.body(Vector::zeros(), m.up, height - m.height + m.inset)?;
    Ok(hit.filter(|hit| is_overhead(sensor, hit)))
}

/// The height that it gets to in this tick on its way to `wanted`, if it can grow at all. Under a prop that is
/// lighter than itself it rises bit by bit: at once, the prop would be inside it.
pub(crate) fn grown(sensor: &Sensor<'_>, wanted: f32) -> Result<Option<f32>> {
    let m = sensor.metrics;
    let can_lift =
        |touch: &Touch| touch.surface.kind == BodyKind::Dynamic && touch.surface.mass < sensor.mass;
    match ceiling_below(sensor, wanted)? {
        None => Ok(Some(wanted)),
        Some(prop) if can_lift(&prop) => {
            let most = RECOVERY_RATE * m.radius * sensor.dt;
            let contacts = sensor.contacts(Vector::zeros(), most)?;
            let room = |touch: &Touch| {
                touch.distance + if can_lift(touch) { LIFTING_DEPTH * m.radius } else { -m.gap }
            };
            let growth =
                contacts.iter().filter(|touch| is_overhead(sensor, touch)).map(room).fold(most, f32::min);
            Ok(Some(wanted.min(m.height + growth.max(0.0))))
        }
        Some(_) => Ok(None),
    }
}

/// Whether legs that are pulled up can stretch by `growth`, or down to the ground. A steep face would fling them aside.
pub(crate) fn has_legroom(sensor: &Sensor<'_>, growth: f32) -> Result<bool> {
    let hit = sensor.body(Vector::zeros(), -sensor.metrics.up, growth)?;
    Ok(hit.is_none_or(|hit| sensor.metrics.is_ground(hit.normal, &hit.surface)))
}

fn is_overhead(sensor: &Sensor<'_>, touch: &Touch) -> bool {
    sensor.metrics.rise(touch.normal) < -OVERHEAD_COS
}
