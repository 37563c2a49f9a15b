//! Feels for the ground with the foot: the sphere at the bottom of the capsule.

use super::wedge::wedge;
use super::{StepBase, Support, SupportKind, tread};
use crate::sense::{Sensor, Touch};
use crate::{BodyKind, Result, Vector, math};

/// The radii of the spheres that look past a steep face for the floor, as shares of the foot's.
const TOES: [f32; 2] = [0.88, 0.5];
/// A shelf that is narrower than this share of the radius is no step.
const NARROWEST_TREAD: f32 = 0.3;
/// A face within 8° of the last one is taken to continue it.
const EVEN_COS: f32 = 0.99;

/// What the feet, moved by `at`, would rest on no more than `reach` further down.
pub(crate) fn probe(sensor: &Sensor<'_>, at: Vector, reach: f32, level: StepBase) -> Result<Option<Support>> {
    match probe_in_flight(sensor, at, reach, level)? {
        // Sweeps can fail on huge shapes, and a ray makes sure that the floor is really gone.
        None => Ok(under_center(sensor, at, reach)?
            .filter(|support| support.rest >= sensor.metrics.rise(at) - reach)),
        found => Ok(found),
    }
}

/// [`probe`] with no second look after a miss, for where finding nothing is no surprise.
pub(crate) fn probe_in_flight(
    sensor: &Sensor<'_>,
    at: Vector,
    reach: f32,
    level: StepBase,
) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let support = match lower(sensor, at, m.radius - m.inset, reach)? {
        None => None,
        Some(touch) if touch.distance > 0.0 => {
            let foot = judge(sensor, &touch, at, level)?;
            Some(if foot.is_standable() { foot } else { beside(sensor, foot, at, reach, level)? })
        }
        Some(_) => under_toe(sensor, TOES[1], at, reach, level)?,
    };
    Ok(support.filter(|support| support.rest >= m.rise(at) - reach))
}

/// [`probe`] for the price of one ray, where the face `last` goes on evenly under `at`.
/// The caller must know that nothing stands up from that face nearby.
pub(crate) fn probe_near(sensor: &Sensor<'_>, at: Vector, last: &Support) -> Result<Option<Support>> {
    let m = sensor.metrics;
    if last.kind != SupportKind::Face {
        return Ok(None);
    }
    let hit = sensor.ray(at + m.up * m.radius, -last.normal, m.radius + m.inset)?;
    let hit = hit.filter(|hit| {
        hit.distance >= m.radius - m.inset
            && hit.normal.dot(&last.normal) >= EVEN_COS
            && m.is_walkable(hit.normal)
    });
    Ok(hit.map(|hit| {
        let new = Support { kind: SupportKind::Face, ..Support::resting_on(m, &Touch::new(hit, true), at) };
        // Where two faces meet, the ray can reach one while the foot is still nearer to the other.
        // It rests on the higher in a valley, and on the lower over a ridge.
        let is_valley = (hit.point - last.point).dot(&last.normal) > 0.0;
        let old = Touch { point: last.point, normal: last.normal, ..Touch::new(hit, true) };
        let old = Support { kind: SupportKind::Face, ..Support::resting_on(m, &old, at) };
        let lead = if is_valley { old.rest - new.rest } else { new.rest - old.rest };
        if new.surface.kind == BodyKind::Static && lead > sensor.noise() { old } else { new }
    }))
}

/// Whether the scenery that the feet rest on has not been moved, changed or taken away.
pub(crate) fn is_still_there(sensor: &Sensor<'_>, last: &Support) -> Result<bool> {
    let m = sensor.metrics;
    let hit = sensor.ray(last.point + last.normal * m.near, -last.normal, 2.0 * m.near)?;
    Ok(hit.is_some_and(|hit| {
        let (old, new) = (&last.surface, &hit.surface);
        (hit.distance - m.near).abs() <= m.gap
            && (old.body, old.kind, old.mark) == (new.body, new.kind, new.mark)
    }))
}

/// Whether the feet at `at`, on `edge`, are over a step down and not over a drop.
pub(crate) fn has_ground_below(sensor: &Sensor<'_>, at: Vector, edge: &Support) -> Result<bool> {
    let m = sensor.metrics;
    let finds_ground = |from: Vector| {
        let hit = sensor.ray(from + m.up * m.radius, -m.up, m.radius + m.hold())?;
        Ok(hit.is_some_and(|hit| m.is_walkable(hit.normal)))
    };
    // On steep stairs the centre is over the second step down.
    let outward = math::unit(m.flat(edge.normal)).unwrap_or_default();
    Ok(finds_ground(at)? || finds_ground(edge.point + outward * (NARROWEST_TREAD * m.radius))?)
}

/// Lowers a sphere from inside the body until its bottom is `reach` below the feet. Starting
/// high finds a floor that the feet have sunk into.
fn lower(sensor: &Sensor<'_>, at: Vector, radius: f32, reach: f32) -> Result<Option<Touch>> {
    let m = sensor.metrics;
    let start = (m.height / 2.0).max(m.collider_ends()[0]).min(2.0 * m.radius + m.skin);
    sensor.sphere(at + m.up * start, radius, -m.up, start - radius + reach + m.inset)
}

fn under_center(sensor: &Sensor<'_>, at: Vector, reach: f32) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let hit = sensor.ray(at + m.up * (m.height / 2.0), -m.up, m.height / 2.0 + reach)?;
    Ok(hit.map(|hit| Support {
        kind: if m.is_walkable(hit.normal) { SupportKind::Face } else { SupportKind::Steep },
        ..Support::resting_on(m, &Touch::new(hit, true), at)
    }))
}

fn under_toe(
    sensor: &Sensor<'_>,
    toe: f32,
    at: Vector,
    reach: f32,
    level: StepBase,
) -> Result<Option<Support>> {
    match lower(sensor, at, toe * sensor.metrics.radius, reach)? {
        Some(touch) if touch.distance > 0.0 => judge(sensor, &touch, at, level).map(Some),
        _ => under_center(sensor, at, reach),
    }
}

/// The foot reaches a skin lower than the collider, so it brushes steep faces that the collider
/// only stands next to. Looks past `steep` for what really carries the character.
fn beside(sensor: &Sensor<'_>, steep: Support, at: Vector, reach: f32, level: StepBase) -> Result<Support> {
    let m = sensor.metrics;
    // The body is known to fit at `at`, or to be pushing its way there.
    let collider_fits = |other: &Support| {
        let depth = (steep.rest - m.skin - other.rest) * m.rise(steep.normal);
        other.is_standable() && (depth <= m.inset + m.gap || other.rest >= m.rise(at) - m.skin)
    };
    for toe in TOES {
        if let Some(floor) = under_toe(sensor, toe, at, reach, level)?.filter(collider_fits) {
            return Ok(floor);
        }
    }
    Ok(wedge(sensor, &steep, at)?.filter(collider_fits).unwrap_or(steep))
}

/// Decides whether what the foot touched can carry it.
fn judge(sensor: &Sensor<'_>, touch: &Touch, at: Vector, level: StepBase) -> Result<Support> {
    let m = sensor.metrics;
    let support = Support::resting_on(m, touch, at);
    if touch.on_face && m.is_walkable(touch.normal) {
        return Ok(Support { kind: SupportKind::Face, ..support });
    }
    let firm = !touch.on_face && m.rise(support.normal) >= m.edge_cos();
    let level = if firm { StepBase::flat(m.rise(touch.point) + m.near) } else { level };
    let (kind, slope) = match tread(sensor, touch, level)? {
        Some(tread) => (if firm { SupportKind::Edge } else { SupportKind::Step }, tread.normal),
        None if m.is_walkable(support.normal) => (SupportKind::Edge, support.normal),
        None => (SupportKind::Steep, support.normal),
    };
    Ok(Support { kind, slope, ..support })
}
