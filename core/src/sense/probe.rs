//! Feels for the ground with the foot: the sphere at the bottom of the capsule.

use super::step::NARROWEST_TREAD;
use super::{Sensor, StepBase, Support, SupportKind, support_in_contacts, tread};
use crate::{BodyKind, Error, Hit, Result, Vector, math};

/// A face within 8° of the last one is taken to continue it.
const EVEN_COS: f32 = 0.99;
/// A flat foot stands level over a rounding or a bevel of up to this many radii. Bullet rounds every edge.
const WIDEST_ROUNDING: f32 = 0.15;

/// What the foot finds when it is lowered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probed {
    /// What carries it, or else the steep thing that it meets.
    pub support: Option<Support>,
    /// What it meets first, and whether that is too steep to stand on.
    pub first: Option<Hit>,
    pub is_steep: bool,
}

impl From<Support> for Probed {
    fn from(support: Support) -> Self {
        Self { support: Some(support), ..Self::default() }
    }
}

/// What the feet, moved by `at`, would rest on no more than `reach` further down.
pub(crate) fn probe(sensor: &Sensor<'_>, at: Vector, reach: f32, base: &StepBase) -> Result<Probed> {
    let mut found = probe_in_flight(sensor, at, reach, base)?;
    if found.support.is_none() {
        // Sweeps can fail on huge shapes, and a ray makes sure that the floor is really gone.
        found.support = under_center(sensor, at, reach)?;
    }
    Ok(found)
}

/// [`probe`] with no second look after a miss, for where finding nothing is no surprise.
pub(crate) fn probe_in_flight(
    sensor: &Sensor<'_>,
    at: Vector,
    reach: f32,
    base: &StepBase,
) -> Result<Probed> {
    let m = sensor.metrics;
    // Starting high, inside the body, finds a floor that the feet have sunk into.
    let start = (m.height / 2.0).max(m.collider_ends()[0]).min(2.0 * m.radius + m.skin);
    let (from, radius) = (at + m.up * start, m.radius - m.inset);
    let rim = if m.has_flat_foot { m.radius } else { 0.0 };
    let Some(first) = sensor.sphere(from, radius, -m.up, start - radius + reach + m.inset + rim)? else {
        return Ok(Probed::default());
    };
    let mut support = judge(sensor, &first, at, base)?;
    // What is in the body all the way up there is nothing to stand on.
    let is_steep = !support.is_standable() || first.distance == 0.0;
    if is_steep {
        let lowered = m.flat(at) + m.up * support.rest.min(m.rise(at));
        support = support_in_contacts(sensor, lowered, base)?
            .unwrap_or(Support { kind: SupportKind::Steep, ..support });
    }
    // A prop that runs into the side of the foot does not take it off the floor.
    if support.kind == SupportKind::Step && support.surface.is_dynamic() {
        support = support_in_contacts(sensor, at, base)?.unwrap_or(support);
    }
    let support = Some(support).filter(|support| support.rest >= m.rise(at) - reach);
    Ok(Probed { support, first: Some(first), is_steep })
}

/// [`probe`] for the price of one ray, where the face `last` goes on evenly under `at`.
/// The caller must know that nothing stands up from that face nearby.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn probe_near(sensor: &Sensor<'_>, at: Vector, last: &Support) -> Result<Option<Support>> {
    let m = sensor.metrics;
    if last.kind != SupportKind::Face {
        return Ok(None);
    }
    let hit = sensor.ray(at + m.up * m.radius, -last.normal, m.radius + m.inset)?;
    let hit = hit.filter(|hit| {
        hit.distance >= m.radius - m.inset
            && hit.normal.dot(&last.normal) >= EVEN_COS
            && m.is_ground(hit.normal, &hit.surface)
    });
    Ok(hit.map(|hit| {
        let new = Support { kind: SupportKind::Face, ..Support::resting_on(m, &hit.judged(true), at) };
        // Where two faces meet, the ray can reach one while the foot is still nearer to the other.
        // It rests on the higher in a valley, and on the lower over a ridge.
        let height = (hit.point - last.point).dot(&last.normal);
        if hit.normal == last.normal && height == 0.0 {
            return new;
        }
        let is_valley = height > 0.0;
        let old = Hit { point: last.point, normal: last.normal, ..hit.judged(true) };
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
            && (old.body, old.kind, old.mark, last.collider) == (new.body, new.kind, new.mark, hit.collider)
    }))
}

/// Whether the feet at `at`, on `edge`, are over a step down and not over a drop.
pub(crate) fn has_ground_below(sensor: &Sensor<'_>, at: Vector, edge: &Support) -> Result<bool> {
    has_ground_within(sensor, at, edge, sensor.metrics.hold())
}

/// [`has_ground_below`], with a step of at most `depth` below the feet.
pub(crate) fn has_ground_within(sensor: &Sensor<'_>, at: Vector, edge: &Support, depth: f32) -> Result<bool> {
    let m = sensor.metrics;
    let finds_ground = |from: Vector| {
        let hit = sensor.ray(from + m.up * m.radius, -m.up, m.radius + depth)?;
        Ok(hit.is_some_and(|hit| m.is_ground(hit.normal, &hit.surface)))
    };
    // On steep stairs the centre is over the second step down.
    let outward = math::unit(m.flat(edge.normal)).unwrap_or_default();
    Ok(finds_ground(at)? || finds_ground(edge.point + outward * (NARROWEST_TREAD * m.radius))?)
}

fn under_center(sensor: &Sensor<'_>, at: Vector, reach: f32) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let hit = sensor.ray(at + m.up * (m.height / 2.0), -m.up, m.height / 2.0 + reach)?;
    let support = hit.map(|hit| Support {
        kind: if m.is_ground(hit.normal, &hit.surface) { SupportKind::Face } else { SupportKind::Steep },
        ..Support::resting_on(m, &hit.judged(true), at)
    });
    Ok(support.filter(|support| support.rest >= m.rise(at) - reach))
}

/// Decides whether what the foot touched can carry it.
pub(super) fn judge(sensor: &Sensor<'_>, touch: &Hit, at: Vector, base: &StepBase) -> Result<Support> {
    let m = sensor.metrics;
    let support = Support::resting_on(m, touch, at);
    if touch.surface.is_unwalkable() {
        return Ok(support);
    }
    if touch.is_on_face() && m.is_walkable(touch.normal) {
        return Ok(Support { kind: SupportKind::Face, ..support });
    }
    if m.has_flat_foot
        && !touch.is_on_face()
        && let Some(level) = level_on(sensor, &support, at)?
    {
        return Ok(level);
    }
    if !touch.is_on_face() && m.rise(support.normal) >= m.edge_cos() {
        // The edge is that of the surface just inside it.
        let inside = touch.point - math::unit(m.flat(support.normal)).unwrap_or_default() * m.inset;
        let top = sensor.ray(inside + m.up * m.near, -m.up, 2.0 * m.near)?.map(|hit| hit.normal);
        let slope = top.into_iter().chain([support.normal]).find(|&normal| m.is_walkable(normal));
        return Ok(slope.map_or(support, |slope| Support { kind: SupportKind::Edge, slope, ..support }));
    }
    Ok(tread(sensor, touch, base)?.map_or(support, |tread| Support {
        kind: SupportKind::Step,
        slope: tread.normal.unwrap_or(m.up),
        ..support
    }))
}

/// How a flat foot rests on `edge`, if that is a ledge which the feet are not already below.
fn level_on(sensor: &Sensor<'_>, edge: &Support, at: Vector) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let inward = -math::unit(m.flat(edge.normal)).unwrap_or_default();
    // The top that lies `depth` inside the edge, where it would reach the edge.
    let top_at = |depth: f32| {
        let reach = depth.max(m.near);
        let top = sensor.ray(edge.point + inward * depth + m.up * reach, -m.up, 2.0 * reach)?;
        let top = top.filter(|top| m.is_walkable(top.normal)).map(|top| {
            let back = inward * (m.inset / 2.0 - depth);
            Hit { point: top.point + back + m.up * math::gradient(top.normal, m.up).dot(&back), ..top }
        });
        Ok::<_, Error>(top.filter(|top| m.rise(top.point - edge.point) >= -m.inset))
    };
    let top = match top_at(WIDEST_ROUNDING * m.radius)? {
        None => top_at(m.inset / 2.0)?,
        top => top,
    };
    let Some(top) = top else { return Ok(None) };
    let rest = (m.rise(top.point) - m.radius * (1.0 - m.rise(top.normal))).max(edge.rest);
    let is_above =
        rest <= m.rise(at).max(0.0) + m.near + m.flat(at).norm() * math::gradient(top.normal, m.up).norm();
    let is_ledge = is_above && !has_ground_within(sensor, m.flat(at) + m.up * rest, edge, m.snap())?;
    Ok(is_ledge.then_some(Support {
        kind: SupportKind::Edge,
        rest,
        point: top.point,
        normal: m.up,
        slope: top.normal,
        ..*edge
    }))
}
