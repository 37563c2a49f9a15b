//! Where a capsule has room to stand.

use super::{Sensor, Touch, ground_near};
use crate::{Result, Vector, math};

/// How many rings of places are tried around a point, how far apart they are in radii, and how many places each has.
const RINGS: u8 = 6;
const RING_SPACING: f32 = 0.55;
const PLACES: u8 = 8;
/// Two surfaces that are within 60° of facing each other leave no way out.
const FACING_COS: f32 = 0.5;

fn is_in_the_way(sensor: &Sensor<'_>, touch: &Touch) -> bool {
    touch.distance < -sensor.metrics.inset && !sensor.is_light(&touch.surface)
}

/// Whether the capsule overlaps nothing but light props, with its feet at `at`.
pub(crate) fn fits(sensor: &Sensor<'_>, at: Vector) -> Result<bool> {
    // Deep in a large solid, no surface is near.
    let middle = at + sensor.metrics.up * (sensor.metrics.height / 2.0);
    Ok(!sensor.contacts(at, 0.0)?.iter().any(|touch| is_in_the_way(sensor, touch))
        && sensor.solid_at(middle)?.is_none_or(|solid| sensor.is_light(&solid.surface)))
}

/// Whether scenery leaves the capsule no way out of where it is, along a body of `old_height` that has room.
pub(crate) fn is_pinched(sensor: &Sensor<'_>, old_height: f32) -> Result<bool> {
    let m = sensor.metrics;
    // A ceiling that is deep in the capsule gives a contact whose normal can be any.
    let middle = m.up * (old_height / 2.0);
    let rigid = |direction: Vector| {
        Ok(sensor.ray(middle, direction, m.height)?.filter(|hit| !hit.surface.is_dynamic()))
    };
    if rigid(m.up)?
        .zip(rigid(-m.up)?)
        .is_some_and(|(above, below)| above.distance + below.distance < m.height - m.near)
    {
        return Ok(true);
    }
    let contacts = sensor.contacts(Vector::zeros(), m.radius)?;
    let rigid = || contacts.iter().filter(|touch| !touch.surface.is_dynamic());
    Ok(rigid()
        .any(|a| rigid().any(|b| a.normal.dot(&b.normal) < -FACING_COS && a.distance + b.distance < -m.near)))
}

/// The nearest place for the feet where the capsule fits, and which can be seen from where they are. It is no
/// further along `locked`, which is of length 1 or zero.
pub(crate) fn find_room(sensor: &Sensor<'_>, locked: Vector) -> Result<Option<Vector>> {
    let (m, across) = (sensor.metrics, math::perpendicular(sensor.metrics.up));
    let rings = (1..=RINGS).flat_map(|ring| (0..PLACES).map(move |place| (ring, place)));
    for (ring, place) in [(0, 0)].into_iter().chain(rings) {
        let (sin, cos) = libm::sincosf(core::f32::consts::TAU * f32::from(place) / f32::from(PLACES));
        let (direction, distance) =
            (across * cos + m.up.cross(&across) * sin, f32::from(ring) * RING_SPACING * m.radius);
        let Some(direction) =
            math::unit(math::across(direction, locked)).or((ring == 0).then_some(direction))
        else {
            continue;
        };
        if ring > 0 && sensor.ray(Vector::zeros(), direction, distance)?.is_some() {
            continue;
        }
        let feet = feet_around(sensor, direction * distance)?;
        if fits(sensor, feet)? {
            return Ok(Some(feet));
        }
    }
    Ok(None)
}

/// The feet of a capsule about `center`, moved out of a floor or a ceiling.
fn feet_around(sensor: &Sensor<'_>, center: Vector) -> Result<Vector> {
    let (m, half) = (sensor.metrics, sensor.metrics.height / 2.0);
    let ceiling = sensor.ray(center, m.up, half)?;
    let below = ceiling.map_or(half, |ceiling| m.height + m.gap - ceiling.distance);
    let Some(floor) = sensor.ray(center, -m.up, below + m.near)? else { return Ok(center - m.up * below) };
    // On a slope the foot rests higher than the point under it.
    Ok(floor.point
        + m.up * ground_near(sensor, floor.point, m.near)?.map_or(0.0, |ground| ground.rest.max(0.0)))
}
