//! Where a capsule has room to stand.

use arrayvec::ArrayVec;

use super::{Sensor, Support, ground_near};
use crate::math::FACING_COS;
use crate::math::{self, HalfSpace, nearest};
use crate::{ContactList, Hit, MarkKind, Result, Vector};

/// How many rings of places are tried around a point, how far apart they are in radii, and how many places each has.
const RINGS: u8 = 6;
const RING_SPACING: f32 = 0.55;
const PLACES: u8 = 8;
/// How far a capsule that is blown up grows on each side in one step, in radii, and how many more steps it gets to
/// settle among curved surfaces.
const GROWTH: f32 = 0.25;
const SETTLING_STEPS: u16 = 3;

fn is_in_the_way(sensor: &Sensor<'_>, touch: &Hit) -> bool {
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
    // Two surfaces that are within 60° of facing each other leave no way out.
    Ok(rigid()
        .any(|a| rigid().any(|b| a.normal.dot(&b.normal) < -FACING_COS && a.distance + b.distance < -m.near)))
}

/// The nearest place for the feet where the capsule fits, and whose middle is in sight of the point that `sensor` is at.
/// It lies in the plane that the character is locked to, if the point does.
pub(crate) fn find_room(sensor: &Sensor<'_>) -> Result<Option<Vector>> {
    let (m, across) = (sensor.metrics, math::perpendicular(sensor.metrics.up));
    let (to_middle, around) = (m.up * (m.height / 2.0), sensor.solid_at(Vector::zeros())?);
    // It looks back from the place: a ray from inside a solid would not see what lies beyond that.
    let is_in_sight = |place: Vector| -> Result<bool> {
        let Some((back, distance)) = math::split(-place) else { return Ok(true) };
        Ok(sensor.ray(place, back, distance)?.is_none_or(|hit| {
            hit.distance >= distance - sensor.noise()
                || around
                    .is_some_and(|own| (own.surface.body, own.collider) == (hit.surface.body, hit.collider))
        }))
    };
    let room_at = |seed: Vector| -> Result<Option<Vector>> {
        let is_open = sensor.solid_at(seed)?.is_none_or(|solid| sensor.is_light(&solid.surface));
        let middle = if is_open && is_in_sight(seed)? { blow_up(sensor, seed)? } else { None };
        let Some(middle) = middle else { return Ok(None) };
        let is_near =
            math::shorten(middle, m.height / 2.0).norm() <= f32::from(RINGS) * RING_SPACING * m.radius;
        Ok((is_near && fits(sensor, middle - to_middle)? && is_in_sight(middle)?).then_some(middle))
    };
    let sides = (0..PLACES).map(|place| {
        let (sin, cos) = libm::sincosf(core::f32::consts::TAU * f32::from(place) / f32::from(PLACES));
        across * cos + m.up.cross(&across) * sin
    });
    let locked = sensor.locked.copied().unwrap_or_default();
    let directions = sides.chain([m.up]).filter_map(|direction| math::unit(math::across(direction, locked)));
    let mut best = room_at(Vector::zeros())?;
    for distance in (1..=RINGS).map(|ring| f32::from(ring) * RING_SPACING * m.radius) {
        if best.is_some_and(|best| m.flat(best).norm() <= distance) {
            break;
        }
        for direction in directions.clone() {
            let found = best.into_iter().chain(room_at(direction * distance)?);
            best = found.min_by(|a, b| a.norm().total_cmp(&b.norm()));
        }
    }
    let Some(feet) = best.map(|middle| middle - to_middle) else { return Ok(None) };
    let ground = ground_near(sensor, feet, m.near)?.filter(Support::is_standable);
    Ok(Some(feet + m.up * ground.map_or(0.0, |ground| ground.rest.clamp(-m.near, m.inset))))
}

/// [`find_room`] for the capsule whose feet `sensor` is at, which may have a floor passing through it. It comes out on
/// top of that, unless there is ground to stand on below.
pub(crate) fn way_out(sensor: &Sensor<'_>) -> Result<Option<Vector>> {
    let m = sensor.metrics;
    let room_from = |height: f32| {
        let found = find_room(&Sensor { feet: sensor.feet + m.up * height, ..*sensor });
        found.map(|found| found.map(|feet| feet + m.up * height))
    };
    let below = room_from(m.height / 2.0)?;
    let floor = sensor.ray(m.up * m.height, -m.up, m.height / 2.0)?;
    let Some(floor) = floor.filter(|floor| m.is_walkable(floor.normal)) else { return Ok(below) };
    if let Some(feet) = below
        && ground_near(sensor, feet, m.height)?.is_some()
    {
        return Ok(below);
    }
    Ok(room_from(m.rise(floor.point) + m.near)?.or(below))
}

/// How far the middle of the capsule has to be from the point in the open that `sensor` is at, if it fits about that.
pub(crate) fn room_about(sensor: &Sensor<'_>) -> Result<Option<Vector>> {
    let Some(middle) = blow_up(sensor, Vector::zeros())? else { return Ok(None) };
    Ok(fits(sensor, middle - sensor.metrics.up * (sensor.metrics.height / 2.0))?.then_some(middle))
}

/// Where the middle of the capsule ends up if it starts as a speck at `seed`, and what it meets pushes it aside as it
/// grows. So it never gets to the far side of a surface, however thin.
fn blow_up(sensor: &Sensor<'_>, seed: Vector) -> Result<Option<Vector>> {
    let full = sensor.metrics;
    // Contacts leave one-way platforms out.
    let one_way = sensor.ray(seed, -full.up, full.height)?;
    let one_way = one_way.filter(|top| sensor.heeds_marks && top.surface.mark.kind == MarkKind::OneWay);
    let size_at = |step: u16| {
        let (mut size, reach) = (*full, full.near + f32::from(step) * GROWTH * full.radius);
        (size.radius, size.height) = (reach.min(full.radius), (2.0 * reach).min(full.height));
        size
    };
    let steps =
        (libm::ceilf(full.height / (2.0 * GROWTH * full.radius)) as u16).saturating_add(SETTLING_STEPS);
    let mut middle = seed;
    for (old, new) in (0..steps).map(|step| (size_at(step), size_at(step + 1))) {
        let [old_feet, feet] = [old, new].map(|size| middle - full.up * (size.height / 2.0));
        let contacts = Sensor { metrics: &old, ..*sensor }.contacts(old_feet, full.radius)?;
        let solids = contacts.iter().filter(|touch| !sensor.is_light(&touch.surface));
        let planes =
            solids.map(|touch| (touch.point, touch.normal)).chain(one_way.map(|top| (top.point, top.normal)));
        // An opening of just its size lets it in.
        let limits = |slack: f32| -> ArrayVec<_, { ContactList::CAPACITY + 3 }> {
            let clear =
                |(point, normal)| HalfSpace { normal, least: -new.gap_to(point - feet, normal) - slack };
            let plane = sensor.locked.into_iter().flat_map(|&normal| [normal, -normal]);
            planes.clone().map(clear).chain(plane.map(|normal| HalfSpace { normal, least: 0.0 })).collect()
        };
        let push = [0.0, full.inset / 2.0].into_iter().map(limits).find_map(|limits| {
            // A floor lifts it, and does not slide it downhill.
            let floors = limits.iter().filter(|limit| full.is_walkable(limit.normal));
            let lift = floors.map(|floor| floor.least / full.rise(floor.normal)).fold(0.0, f32::max);
            let push = nearest(full.up * lift, &limits);
            limits.iter().all(|limit| limit.shortfall(push) <= sensor.noise()).then_some(push)
        });
        // Nothing is known of what lies beyond the contacts' margin.
        let Some(push) = push.filter(|push| push.norm() <= full.radius) else { return Ok(None) };
        middle += push;
        if old == new && push.norm() <= sensor.noise() {
            break;
        }
    }
    Ok(Some(middle))
}
