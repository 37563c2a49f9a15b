//! Finds a ledge by its shape. A small sphere is let down at one distance after another, so that nothing thin
//! slips between, until it meets something other than a steep face. The foot then tries the places there.

use super::passage::passage;
use super::{Sensor, StepBase, Support, has_ground_below, probe};
use crate::{Hit, Result, Surface, Vector, math};

// In radii.
/// The size of that sphere, and the distance from one to the next.
const FEELER: f32 = 0.3;
const STRIDE: f32 = 0.5;
/// How far from the axis a ledge may be with nothing that leads up to it, as behind a ladder.
const WIDEST_GAP: f32 = 2.5;
/// How far past the edge the axis ends up: the first of these that has ground and room.
const LANDING_DEPTHS: [f32; 3] = [0.6, 0.3, 0.0];
/// How far from the axis an edge may be that carries the foot there.
const MOST_OVERHANG: f32 = 0.3;

/// How many heights it looks from, and how many tops it tries from each, at most.
const MAX_LEVELS: usize = 4;
const MAX_TOPS: usize = 3;
/// A surface that opposes a move by more than this cosine is in its way.
const BLOCKING_COS: f32 = 0.2;

/// What feet at `at` would rest on, up to `range` below, as seen from there.
pub(crate) fn ground_near(sensor: &Sensor<'_>, at: Vector, range: f32) -> Result<Option<Support>> {
    let m = sensor.metrics;
    // As feet that come down from above, which one-way platforms hold.
    let down = m.up * -range.min(m.radius);
    let above = Sensor { feet: sensor.feet + (at - down), ..*sensor };
    Ok(probe(&above, down, range, &StepBase::level(down))?.support.map(|support| support.after(m, down)))
}

/// Where the feet would stand on the nearest ledge along `direction`, between two heights, and on what.
pub(crate) fn find_ledge(
    sensor: &Sensor<'_>,
    direction: Vector,
    [lowest, highest]: [f32; 2],
) -> Result<Option<(Vector, Surface)>> {
    let m = sensor.metrics;
    // One of these heights lies in any opening that the character fits into.
    let spacing = m.height - 2.0 * FEELER * m.radius - m.near;
    let levels = (0..MAX_LEVELS).map(|level| highest + m.near - level as f32 * spacing);
    for level in levels.take_while(|&level| level > lowest) {
        if let Some(ledge) = scan(sensor, direction, level, [lowest, highest])? {
            return Ok(Some(ledge));
        }
    }
    Ok(None)
}

/// Looks down from the height `level`.
fn scan(
    sensor: &Sensor<'_>,
    direction: Vector,
    level: f32,
    [lowest, highest]: [f32; 2],
) -> Result<Option<(Vector, Surface)>> {
    let m = sensor.metrics;
    let (above, feeler) = (Sensor { feet: sensor.feet + m.up * level, ..*sensor }, FEELER * m.radius);
    // Anything that is steeper than the slope limit gets to this height within this run.
    let run = WIDEST_GAP * m.radius + (level.max(0.0) / m.slope_tan).min(m.height);
    let free = above.ray(m.up * feeler, direction, run + feeler)?.map_or(run, |wall| wall.distance - feeler);
    let distances = (0u16..).map(|index| (1.0 + STRIDE * f32::from(index)) * m.radius);
    let mut tops = 0;
    for distance in distances.take_while(|&distance| distance <= free).take(usize::from(u8::MAX)) {
        match above.sphere(direction * distance + m.up * feeler, feeler, -m.up, level - lowest)? {
            None if distance > WIDEST_GAP * m.radius => break,
            // What lies behind something that is too high is out of reach.
            Some(top) if top.distance == 0.0 || level + m.rise(top.point) > highest => break,
            Some(top) if !top.is_on_face() || m.is_walkable(top.normal) => {
                let edge = direction * top.point.dot(&direction) + m.up * (level + m.rise(top.point));
                for depth in LANDING_DEPTHS.into_iter().filter(|_| m.rise(edge) >= lowest) {
                    let landing = landing(sensor, edge + direction * (depth * m.radius))?;
                    if let Some(ledge) = landing.filter(|&(feet, _)| m.rise(feet) >= lowest) {
                        return Ok(Some(ledge));
                    }
                }
                tops += 1;
                if tops == MAX_TOPS {
                    break;
                }
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Where the feet rest near `at` and on what, if the character can get there and stand.
fn landing(sensor: &Sensor<'_>, at: Vector) -> Result<Option<(Vector, Surface)>> {
    let m = sensor.metrics;
    let Some(support) = ground_near(sensor, at, m.radius)?.filter(Support::is_standable) else {
        return Ok(None);
    };
    let feet = at + m.up * support.rest;
    let is_under_foot = support.is_planar() || m.flat(support.point).norm() <= MOST_OVERHANG * m.radius;
    // On steep stairs the foot is never anywhere but on an edge.
    let there = Sensor { feet: sensor.feet + feet, ..*sensor };
    if !is_under_foot && !has_ground_below(&there, Vector::zeros(), &support.after(m, m.up * support.rest))? {
        return Ok(None);
    }
    let (rise, ahead) = (m.rise(feet).max(0.0), m.flat(feet));
    let is_fixed = |touch: &Hit| !sensor.is_light(&touch.surface);
    let is_clear = |from: Vector, way: Vector| {
        let Some((direction, length)) = math::split(way) else { return Ok(Some(from)) };
        let blocks = |touch: &Hit| is_fixed(touch) && touch.normal.dot(&direction) < -BLOCKING_COS;
        let passage = passage(sensor, from, direction, length, blocks)?;
        Ok(passage.obstacle.is_none().then_some(passage.end))
    };
    let Some(top) = is_clear(Vector::zeros(), m.up * rise)? else { return Ok(None) };
    let has_room = math::unit(ahead).is_some()
        && is_clear(top, m.flat(feet - top))?.is_some()
        && !sensor.contacts(feet, 0.0)?.iter().any(|touch| is_fixed(touch) && touch.distance < -m.near);
    Ok(has_room.then_some((feet, Surface { center: support.surface.center + at, ..support.surface })))
}
