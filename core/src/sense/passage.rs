//! Follows the body along a line. A sweep finds only the first thing, so a wall that the body merely brushes, or a
//! prop that it pushes aside, would hide a ceiling behind it.

use super::Sensor;
use crate::{Hit, Result, Vector};

/// Past such a thing it goes in strides of this many radii, which no thin roof slips between.
const STRIDE: f32 = 0.5;
/// The strides are longer where it would take more of them than this.
const MAX_STRIDES: u8 = 32;

/// How the body gets along a line.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    /// What stops it.
    pub obstacle: Option<Hit>,
    /// Where the feet get to. What it brushes moves that off the line.
    pub end: Vector,
    /// How far it can keep to the line, and be no more than a little way into what it brushes.
    pub straight: f32,
}

/// Moves the feet from `from` by `length` along `direction`, until the body meets what `blocks` it or is wedged.
pub(super) fn passage(
    sensor: &Sensor<'_>,
    from: Vector,
    direction: Vector,
    length: f32,
    blocks: impl Fn(&Hit) -> bool,
) -> Result<Passage> {
    let m = sensor.metrics;
    let stride = (STRIDE * m.radius).max(length / f32::from(MAX_STRIDES));
    let (mut way, mut left) = (Passage { obstacle: None, end: from, straight: f32::MAX }, length);
    for _ in 0..=MAX_STRIDES {
        let hit = if left > 0.0 { sensor.body(way.end, direction, left + m.inset)? } else { None };
        let Some(hit) = hit else { break };
        if blocks(&hit) {
            return Ok(Passage { obstacle: Some(hit), ..way });
        }
        let (step, closing) = ((hit.distance + stride).min(left), -hit.normal.dot(&direction));
        if closing > 0.0 && !sensor.is_light(&hit.surface) {
            way.straight = way.straight.min(length - left + hit.distance + m.inset / closing);
            way.end += hit.normal * ((step - hit.distance).max(0.0) * closing + m.inset);
        }
        (way.end, left) = (way.end + direction * step, left - step);
        // The collider's bottom is a skin above the feet.
        let contacts = sensor.contacts_above(m.skin, way.end, 0.0)?;
        let is_wedged = |touch: &Hit| {
            touch.distance < -m.near
                && !sensor.is_light(&touch.surface)
                && touch.normal.dot(&hit.normal) < 0.0
        };
        way.obstacle = contacts
            .into_iter()
            .find(|touch| (touch.distance < -m.inset && blocks(touch)) || is_wedged(touch));
        if way.obstacle.is_some() {
            return Ok(way);
        }
    }
    Ok(Passage { end: way.end + direction * left.max(0.0), ..way })
}
