//! How far a crouching character can stand up.

use super::Sensor;
use super::passage::{Passage, passage};
use crate::motion::RECOVERY_RATE;
use crate::{BodyKind, Hit, Result, Vector};

/// A surface that faces down by more than this cosine is over the head, not beside it.
const OVERHEAD_COS: f32 = 0.1;
/// How far the head grows into a prop that it lifts, in radii. The solver does the lifting.
const LIFTING_DEPTH: f32 = 0.25;

/// What keeps the character from growing to `height` at once.
pub(crate) fn ceiling_below(sensor: &Sensor<'_>, height: f32) -> Result<Option<Hit>> {
    Ok(way_up(sensor, height)?.obstacle)
}

/// The way of the head as the character grows to `height`.
fn way_up(sensor: &Sensor<'_>, height: f32) -> Result<Passage> {
    let m = sensor.metrics;
    passage(sensor, Vector::zeros(), m.up, height - m.height, |touch| is_overhead(sensor, touch))
}

/// The height that it gets to in this tick on its way to `wanted`, if it can grow at all. Under a prop that is
/// lighter than itself it rises bit by bit: at once, the prop would be inside it. So it does beside a wall that
/// leans in, which has to move it aside.
pub(crate) fn grown(sensor: &Sensor<'_>, wanted: f32) -> Result<Option<f32>> {
    let m = sensor.metrics;
    let can_lift = |touch: &Hit| touch.surface.kind == BodyKind::Dynamic && touch.surface.mass < sensor.mass;
    let way = way_up(sensor, wanted)?;
    match way.obstacle {
        None => Ok(Some(wanted.min(m.height + way.straight))),
        Some(prop) if can_lift(&prop) => {
            let most = RECOVERY_RATE * m.radius * sensor.dt;
            let contacts = sensor.contacts(Vector::zeros(), most)?;
            let room = |touch: &Hit| {
                touch.distance + if can_lift(touch) { LIFTING_DEPTH * m.radius } else { -m.gap }
            };
            let growth =
                contacts.iter().filter(|touch| is_overhead(sensor, touch)).map(room).fold(most, f32::min);
            Ok(Some(wanted.min(m.height + growth.max(0.0))))
        }
        Some(_) => Ok(None),
    }
}

/// How far legs that are pulled up can stretch: by `growth`, or down to the ground. Over a steep face, which would
/// fling them aside, they stay up.
pub(crate) fn legroom(sensor: &Sensor<'_>, growth: f32) -> Result<Option<f32>> {
    let m = sensor.metrics;
    let Some(hit) = sensor.body(Vector::zeros(), -m.up, growth + m.skin + m.inset)? else {
        return Ok(Some(growth));
    };
    let room = || (m.gap_to(hit.point, hit.normal) / m.rise(hit.normal)).clamp(0.0, growth);
    Ok(m.is_ground(hit.normal, &hit.surface).then(room))
}

fn is_overhead(sensor: &Sensor<'_>, touch: &Hit) -> bool {
    sensor.metrics.rise(touch.normal) < -OVERHEAD_COS
}
