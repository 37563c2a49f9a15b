//! A contact query made of sweeps, for backends that have none.
//!
//! A slightly thinner capsule is swept a short way up, down and to six sides. Each sweep finds one
//! thing, so a contact can hide behind another; the controller's own sweeps then find it.

use crate::{CapsuleContact, ContactList, ContactQuery, Feature, Hit, Result, Sweep, Vector, math};

const SIDES: u8 = 6;
/// How much thinner the swept capsule is, in radii, so that it starts clear of what is touched.
const INSET: f32 = 0.02;
/// No direction is more than 60° from that of a sweep, which so has at most twice as far to go.
const SLANT: f32 = 2.0;
/// A face that is met within this many radii of where it would be nearest is taken to reach there.
const FURTHEST_ASIDE: f32 = 0.25;

type CastShape<'a> = &'a dyn Fn(&Sweep) -> Result<Option<Hit>>;

pub(super) fn find(cast_shape: CastShape<'_>, query: &ContactQuery) -> Result<ContactList> {
    query.validate()?;
    let ContactQuery { center, radius, half_axis, margin, .. } = *query;
    let (inset, axis) = (INSET * radius, math::unit(half_axis).unwrap_or(Vector::y()));
    let sweep = |direction: Vector| {
        let path = query.ray(direction, SLANT * (margin + inset));
        let hit = cast_shape(&Sweep::capsule(path, radius - inset, half_axis))?;
        Ok(hit.and_then(|hit| Some(Hit { normal: math::unit(hit.normal)?, ..hit })))
    };
    let (across, mut contacts) = (math::perpendicular(axis), ContactList::new(query));
    let sides = (0..SIDES).map(|side| {
        let (sin, cos) = libm::sincosf(core::f32::consts::TAU * f32::from(side) / f32::from(SIDES));
        across * cos + axis.cross(&across) * sin
    });
    for direction in sides.chain([axis, -axis]) {
        let Some(mut hit) = sweep(direction)? else { continue };
        let aside = hit.distance * math::across(direction, hit.normal).norm();
        if hit.feature != Feature::Face || aside > FURTHEST_ASIDE * radius {
            // Met at a slant, an edge gives the normal of another place than the capsule's, and a face may end sooner.
            hit = sweep(-hit.normal)?.unwrap_or(hit);
        }
        let Hit { point, normal, surface, collider, feature, .. } = hit;
        let gap = (center - point).dot(&normal) - half_axis.dot(&normal).abs() - radius;
        contacts.add(CapsuleContact { point, normal, gap, collider, surface, feature });
    }
    Ok(contacts)
}
