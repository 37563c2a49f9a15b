//! Where a rider gets off.

use super::{Sensor, Support, fits, ground_near};
use crate::{BodyId, BodyKind, Result, Vector, math};

/// How far from its seat it goes, and how far down, in its heights.
const FURTHEST: f32 = 2.0;
/// How far apart the places that it tries are, in radii, and how many there are in one direction at most.
const SPACING: f32 = 0.75;
const MOST_RINGS: u8 = 24;

/// The nearest place for the feet that has room, from a seat on `mount` that faces along `facing`. Ground beside the mount comes
/// first, then the mount's own deck, and then mid-air. It gets through the mount, and through nothing else.
/// It passes over the places that `is_taken` names.
pub(crate) fn way_off(
    sensor: &Sensor<'_>,
    mount: BodyId,
    facing: Vector,
    is_taken: &dyn Fn(Vector) -> bool,
) -> Result<Option<Vector>> {
    let (m, left) = (sensor.metrics, sensor.metrics.up.cross(&facing));
    let ways = [left, -left, left - facing, -left - facing, -facing, left + facing, facing - left, facing];
    let locked = sensor.locked.copied().unwrap_or_default();
    let ways = ways.into_iter().filter_map(|way| math::unit(math::across(way, locked)));
    let spacing = (SPACING * m.radius).max(FURTHEST * m.height / f32::from(MOST_RINGS));
    let distances =
        (1..=MOST_RINGS).map(|ring| f32::from(ring) * spacing).filter(|&far| far <= FURTHEST * m.height);
    let beside = distances.flat_map(|distance| ways.clone().map(move |way| way * distance));
    let (mut on_deck, mut in_air) = (None, None);
    for place in [Vector::zeros()].into_iter().chain(beside).filter(|&place| !is_taken(place)) {
        // A saddle can be higher than the roof leaves room to stand at, and a seat lower than the ground beside it.
        for at in [0.0, -0.5, 0.25].map(|share| place + m.up * (share * m.height)) {
            if !fits(sensor, at)? || !is_in_sight(sensor, mount, at)? {
                continue;
            }
            let ground = ground_near(sensor, at, FURTHEST * m.height)?.filter(Support::is_standable);
            let ground = ground.filter(|ground| ground.surface.kind != BodyKind::Character);
            match ground.map(|ground| (at + m.up * ground.rest, ground.surface.body == Some(mount))) {
                Some((feet, _)) if !fits(sensor, feet)? => {}
                Some((feet, false)) => return Ok(Some(feet)),
                Some((feet, true)) => on_deck = on_deck.or(Some(feet)),
                None if m.flat(at).norm() >= 2.0 * m.radius => in_air = in_air.or(Some(at)),
                None => {}
            }
            break;
        }
    }
    Ok(on_deck.or(in_air))
}

/// Whether nothing but `mount` is between the knees on the seat and the middle of the body with its feet at `at`.
fn is_in_sight(sensor: &Sensor<'_>, mount: BodyId, at: Vector) -> Result<bool> {
    let (m, mut hits) = (sensor.metrics, [Ok(None); 2]);
    let from = m.up * m.radius;
    let Some((way, length)) = math::split(at + m.up * (m.height / 2.0) - from) else { return Ok(true) };
    sensor.world.with_filter(&|body| body != Some(mount), &mut |world| {
        // On a backend of casts the mount hides what is behind it, from one end or from the other.
        hits = [(from, way), (from + way * length, -way)]
            .map(|(from, way)| Sensor { world, ..*sensor }.ray(from, way, length));
    });
    Ok([hits[0]?, hits[1]?].iter().flatten().all(|hit| sensor.is_light(&hit.surface)))
}
