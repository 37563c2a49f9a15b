//! Works out what a move ends against.

use super::travel::{Arrival, Travelled};
use super::{Contacts, Context};
use crate::math::FACING_COS;
use crate::motion::Near;
use crate::{BodyKind, CharacterContact, ContactKind, Hit, Vector};

/// A touch begins within this many times the gap that a move leaves, and lasts while it is near.
const TOUCHING_GAPS: f32 = 3.0;
/// A wall that the character presses on stays touched over a dent that it passes in this many seconds.
const LONGEST_MISS: f32 = 0.1;

/// Adds the contacts among what is `near` the end of a move at the velocity `commanded`.
pub(super) fn add_touches(
    context: &Context<'_>,
    commanded: Vector,
    near: impl Iterator<Item = Near>,
    contacts: &mut Contacts,
) {
    let sensor = &context.sensor;
    let (m, feet) = (sensor.metrics, sensor.feet + commanded * sensor.dt);
    for Near { body, collider, point, normal, is_floor, closing_speed } in near {
        let kind = match () {
            () if is_floor => ContactKind::Ground,
            () if m.rise(normal) < -FACING_COS => ContactKind::Ceiling,
            () => ContactKind::Wall,
        };
        let contact = CharacterContact {
            body,
            collider,
            kind,
            point: feet + point,
            normal,
            closing_speed,
            missed_for: 0.0,
        };
        let reach =
            if context.last.report.contacts.has(contact.touched()) { m.near } else { TOUCHING_GAPS * m.gap };
        if m.gap_to(point, normal) <= reach + sensor.noise() {
            contacts.add(contact);
        }
    }
}

/// Lists all that it touches after `travelled`: the ground too, and the walls that it still presses on with `wish`.
pub(super) fn list_contacts(
    context: &Context<'_>,
    travelled: &Travelled,
    touches: &Contacts,
    is_grounded: bool,
    wish: Vector,
    contacts: &mut Contacts,
) {
    let sensor = &context.sensor;
    contacts.clear();
    let ground = travelled.support.as_ref().filter(|_| is_grounded).map(|ground| CharacterContact {
        body: ground.surface.body,
        collider: ground.collider,
        kind: ContactKind::Ground,
        point: sensor.feet + travelled.commanded * sensor.dt + ground.point,
        normal: ground.slope,
        closing_speed: match travelled.arrival {
            Arrival::Landed { impact_speed } => impact_speed * sensor.metrics.rise(ground.slope),
            _ => 0.0,
        },
        missed_for: 0.0,
    });
    // The ground under the foot speaks for all of its collider. In the air, a floor that is brushed is none.
    let is_told = |contact: &&CharacterContact| {
        contact.kind != ContactKind::Ground
            || ground.is_some_and(|ground| ground.touched() != contact.touched())
    };
    let other_floor = |contact: &CharacterContact| match contact.kind {
        ContactKind::Ground => CharacterContact { closing_speed: 0.0, ..*contact },
        _ => *contact,
    };
    ground
        .into_iter()
        .chain(touches.iter().filter(is_told).map(other_floor))
        .for_each(|contact| contacts.add(contact));
    for old in context
        .last
        .report
        .contacts
        .iter()
        .filter(|old| old.kind != ContactKind::Ground && context.last.started)
    {
        let missed_for = old.missed_for + sensor.dt;
        if missed_for <= LONGEST_MISS && wish.dot(&old.normal) < 0.0 && !contacts.has(old.touched()) {
            contacts.add(CharacterContact { missed_for, closing_speed: 0.0, ..*old });
        }
    }
}

/// The contacts of a character whose time stands still, with what has run into it since and pushed it by `push`.
pub(super) fn with_arrivals(context: &Context<'_>, near: &[Hit], push: Vector) -> Contacts {
    let (m, last) = (context.sensor.metrics, context.last);
    let arrivals =
        near.iter().filter(|touch| touch.surface.kind != BodyKind::Static && !m.is_walkable(touch.normal));
    let arrivals = arrivals.map(|&Hit { point, normal, surface, collider, .. }| {
        let approach = (surface.velocity_at(point) - last.commanded).dot(&normal) * last.clock.scale();
        Near {
            body: surface.body,
            collider,
            point,
            normal,
            is_floor: false,
            closing_speed: approach.max(push.dot(&normal)).max(0.0),
        }
    });
    let mut contacts = last.report.contacts;
    add_touches(context, Vector::zeros(), arrivals, &mut contacts);
    contacts
}
