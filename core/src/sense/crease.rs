//! What carries a character that touches something too steep to stand on: the floor beside it, or
//! the crease that it makes with other steep things, as in a ditch or a funnel.

use arrayvec::ArrayVec;

use super::probe::{has_ground_below, judge};
use super::{Metrics, Sensor, StepBase, Support, SupportKind};
use crate::math::{self, HalfSpace, nearest};
use crate::motion::ALONGSIDE;
use crate::{ContactList, Hit, Result, Vector};

/// How far the capsule is let sink between its contacts, as a multiple of how far it looks for them.
const SINK: f32 = 2.0;

/// What stops the capsule from sinking, if the feet are at `at`.
pub(crate) fn support_in_contacts(
    sensor: &Sensor<'_>,
    at: Vector,
    base: &StepBase,
) -> Result<Option<Support>> {
    support_in_contacts_within(sensor, at, base, sensor.metrics.near)
}

/// [`support_in_contacts`], with a floor that may be as far as `margin` away.
pub(crate) fn support_in_contacts_within(
    sensor: &Sensor<'_>,
    at: Vector,
    base: &StepBase,
    margin: f32,
) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let contacts = sensor.contacts(at, margin)?;
    let rank = |on: &Support| (on.kind != SupportKind::Step || !on.surface.is_dynamic(), on.rest);
    let mut floor: Option<Support> = None;
    for touch in contacts.iter().filter(|touch| m.rise(touch.normal) > 0.0) {
        let support = judge(sensor, touch, at, base)?;
        if support.is_standable() && floor.is_none_or(|floor| rank(&support) > rank(&floor)) {
            floor = Some(support);
        }
    }
    // The nearest that hold it count. More of them may make a pit further down the same crease.
    let fewest = if sensor.locked.is_some() { 1 } else { 2 };
    let crease = || {
        let crease = (fewest..=contacts.len()).find_map(|count| crease(sensor, &contacts[..count], at));
        crease.map(|crease| on_its_bottom(sensor, crease, at)).transpose()
    };
    let is_pushing = contacts.iter().any(|touch| touch.surface.is_dynamic() && touch.distance < 0.0);
    Ok(match floor {
        // The side of the foot slips off a step that is over a drop, unless it is wedged there.
        Some(step) if !step.is_firm() && !has_ground_below(sensor, at, &step)? => {
            Some(crease()?.map_or(step, |crease| Support { rest: crease.rest.max(step.rest), ..crease }))
        }
        // A body that it pushes lifts it a little in each step, and is no ground while there is a floor.
        Some(floor) if floor.rest < m.rise(at) - m.gap && !is_pushing => {
            crease()?.filter(|crease| crease.rest > floor.rest + m.gap).or(Some(floor))
        }
        Some(floor) => Some(floor),
        None => crease()?,
    })
}

/// The plane that `contacts` act as, if together they hold the capsule as walkable ground would.
fn crease(sensor: &Sensor<'_>, contacts: &[Hit], at: Vector) -> Option<Support> {
    let m = sensor.metrics;
    // It keeps its gap to scenery. It does not climb out of a body that it pushes.
    let limit = |touch: &Hit| {
        let most = if touch.surface.is_dynamic() { 0.0 } else { m.gap };
        let least = (m.gap - touch.distance).min(most);
        // A plane that it is locked to is the other side of any crease: only a face's slope within that counts.
        match sensor.locked.and_then(|&locked| math::split(math::across(touch.normal, locked))) {
            Some((normal, share)) if share >= ALONGSIDE => {
                HalfSpace { normal, least: (least / share).min(most) }
            }
            _ => HalfSpace { normal: touch.normal, least },
        }
    };
    let limits: ArrayVec<_, { ContactList::CAPACITY }> = contacts.iter().map(limit).collect();
    let sunk = nearest(m.up * (-SINK * m.near), &limits);
    let bears = |touch: &&Hit| limit(touch).shortfall(sunk) >= -sensor.noise();
    let normal = crease_normal(m, contacts.iter().filter(bears).map(|touch| limit(touch).normal))?;
    let firmest =
        contacts.iter().filter(bears).max_by(|a, b| m.rise(a.normal).total_cmp(&m.rise(b.normal)))?;
    // An unwalkable floor is none beside a wall either.
    if firmest.surface.is_unwalkable() && m.is_walkable(firmest.normal) {
        return None;
    }
    let rest = m.rise(at) + sunk.dot(&normal) / m.rise(normal);
    // The point is where its sides meet, below the feet. Steps are measured from there.
    let depth = m.radius / firmest.normal.dot(&normal).max(m.radius / (m.radius + m.hold()));
    let point = m.flat(at) + m.up * (rest + m.radius) - normal * depth;
    Some(Support {
        kind: SupportKind::Crease,
        rest,
        point,
        normal,
        slope: normal,
        surface: firmest.surface,
        collider: firmest.collider,
    })
}

/// `crease` with its point on the floor, if one fills it above the line where its sides would meet.
fn on_its_bottom(sensor: &Sensor<'_>, crease: Support, at: Vector) -> Result<Support> {
    let m = sensor.metrics;
    let center = m.flat(at) + m.up * (crease.rest + m.radius);
    let floor = sensor.ray(center, -crease.normal, (center - crease.point).norm() - m.inset)?;
    let floor = floor.filter(|floor| m.is_ground(floor.normal, &floor.surface));
    Ok(floor.map_or(crease, |floor| Support { point: floor.point, ..crease }))
}

/// The normal of the plane that `sides` amount to, which is what they take away of the weight, if it is walkable.
pub(crate) fn crease_normal(m: &Metrics, sides: impl Iterator<Item = Vector>) -> Option<Vector> {
    let limits = sides.map(|normal| HalfSpace { normal, least: 0.0 }).take(ContactList::CAPACITY);
    let limits: ArrayVec<_, { ContactList::CAPACITY }> = limits.collect();
    math::unit(nearest(-m.up, &limits) + m.up).filter(|&normal| m.is_walkable(normal))
}
