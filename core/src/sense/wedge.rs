//! Ground made of two faces that are each too steep: a ditch, or a bank against a wall.

use super::{Support, SupportKind};
use crate::sense::Sensor;
use crate::{Result, Vector, math};

/// How far the foot feels down a steep face for a second one, in skins.
const REACH: f32 = 6.0;

/// The crease that stops the foot from sliding down `steep`, if it is near and walkable.
pub(super) fn wedge(sensor: &Sensor<'_>, steep: &Support, at: Vector) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let Some(downhill) = math::unit(math::across(-m.up, steep.normal)) else { return Ok(None) };
    // The collider is known to be clear, and it is a skin higher than the foot.
    let from = m.flat(at) + m.up * (steep.rest.min(m.rise(at) + m.skin) + m.radius);
    let Some(other) = sensor.sphere(from, m.radius - 2.0 * m.inset, downhill, REACH * m.skin)? else {
        return Ok(None);
    };
    let Some((crease, sine)) = math::split(steep.normal.cross(&other.normal)) else { return Ok(None) };
    let Some(normal) = math::unit(math::across(m.up, crease)) else { return Ok(None) };
    // The share of the weight that each face bears: `normal` as a sum of their two normals.
    let on_steep = normal.cross(&other.normal).dot(&crease) / sine;
    let on_other = steep.normal.cross(&normal).dot(&crease) / sine;
    if !m.is_walkable(normal) || on_steep < 0.0 || on_other < 0.0 {
        return Ok(None);
    }
    let center = m.flat(at) + m.up * m.radius;
    let depth = |point: Vector, normal: Vector| m.radius - (center - point).dot(&normal);
    let depth = on_steep * depth(steep.point, steep.normal) + on_other * depth(other.point, other.normal);
    let rest = depth / m.rise(normal);
    let point = center + m.up * rest - normal * m.radius;
    Ok(Some(Support { kind: SupportKind::Crease, rest, point, normal, slope: normal, ..*steep }))
}
