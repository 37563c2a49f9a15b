use surefoot_boundary::GroundReading;

use super::*;
use crate::backend::Contacts;
use crate::moves::{MoveCall, Tick};
use crate::pieces::{Piece, Pieces};

fn tick<'a>(call: In<MoveCall>) -> Outcome<&'a Tick<'a, 'a>> {
    call.get("call")?.tick.cast().own("the call's tick")
}

fn change(call: In<MoveCall>, change: impl FnOnce(&mut Intent, &Situation<'_>) -> Result<()>) -> Outcome {
    tick(call)?.change(call.get("call")?.intent, change)
}

api! { "For a backend's functions, and for those of a move";
    /// Hands over a piece in `gather`. If it is refused, so is the call that has asked for it.
    fn pieces_add(pieces: Out<Pieces<'_, '_>>, piece: In<Piece>) {
        let pieces = pieces.own("pieces")?;
        piece.get("piece").and_then(|piece| pieces.add(&piece)).inspect_err(|_| pieces.has_failed = true)
    }

    /// Hands over a contact in `find_contacts` or `find_overlaps`, likewise. Only the second has sensors.
    fn contacts_add(contacts: Out<Contacts<'_>>, contact: In<c::CapsuleContact>, is_sensor: Flag) {
        let contacts = contacts.own("contacts")?;
        let contact = contact.get("contact").and_then(|contact| Ok(contact.local(contacts.origin)?));
        contact.map(|contact| (contacts.found)(Overlap { contact, is_sensor: is_sensor.is_set() })).inspect_err(|_| contacts.has_failed = true)
    }

    /// Tells the game something, once the tick is committed: see `surefoot_character_move_event`.
    fn move_emit(call: In<MoveCall>, value: u64) {
        tick(call).map(|tick| tick.emit(value))
    }

    /// The first thing on the way of a ray or a sweep that the character would collide with, or SUREFOOT_NOTHING.
    fn move_cast(call: In<MoveCall>, sweep: In<c::Sweep>, hit: Out<c::Hit>) {
        let tick = tick(call)?;
        let (now, sweep) = (tick.now()?, sweep.get("sweep")?.local(tick.origin())?);
        give(hit, "hit", if sweep.radius == 0.0 { now.cast_ray(sweep.path) } else { now.cast_shape(sweep) }?, tick.origin())
    }

    /// The first collider along a ray that has this kind of mark, or SUREFOOT_NOTHING.
    fn move_cast_marked(call: In<MoveCall>, ray: In<c::Sweep>, kind: Coded<MarkKind>, hit: Out<c::Hit>) {
        let tick = tick(call)?;
        give(hit, "hit", tick.now()?.cast_marked(ray.get("ray")?.local(tick.origin())?.path, kind.get()?)?, tick.origin())
    }

    /// What is within `margin` of the character, from `index` 0 until it gives SUREFOOT_NOTHING.
    fn move_find_contact(call: In<MoveCall>, margin: f32, index: usize, contact: Out<c::CapsuleContact>) {
        let tick = tick(call)?;
        give(contact, "contact", tick.now()?.find_contacts(margin)?.nth(index), tick.origin())
    }

    /// The ground within `range` below these feet, or SUREFOOT_NOTHING.
    fn move_ground_at(call: In<MoveCall>, feet: Point, range: f32, ground: Out<c::GroundReading>) {
        let tick = tick(call)?;
        give(ground, "ground", GroundReading::of(tick.now()?.ground_at(feet.local(tick.origin()), range)?), tick.origin())
    }

    /// A top to stand on in `direction`, between two heights above the feet, or SUREFOOT_NOTHING.
    fn move_find_ledge(call: In<MoveCall>, direction: Vec3, lowest: f32, highest: f32, feet: Out<Point>, surface: Out<c::Surface>) {
        let (tick, place) = (tick(call)?, feet.place("feet")?);
        let ledge = tick.now()?.find_ledge(direction.0.into(), lowest..=highest)?;
        give(surface, "surface", ledge.map(|ledge| ledge.surface), tick.origin())?;
        ledge.map(|ledge| place.put(Point::of(ledge.feet, tick.origin()))).ok_or(NOTHING)
    }

    /// Whether the character could grow to this total height.
    fn move_has_headroom(call: In<MoveCall>, height: f32, has_headroom: Out<Flag>) {
        has_headroom.place("has_headroom")?.put(Flag::of(tick(call)?.now()?.has_headroom(height)?));
        Ok(())
    }

    /// Whether it would fit with its feet here.
    fn move_fits(call: In<MoveCall>, feet: Point, fits: Out<Flag>) {
        let tick = tick(call)?;
        fits.place("fits")?.put(Flag::of(tick.now()?.fits(feet.local(tick.origin()))?));
        Ok(())
    }

    /// Where a body is, or SUREFOOT_NOTHING if that was removed.
    fn move_body_state(call: In<MoveCall>, body: Id, state: Out<c::BodyState>) {
        let tick = tick(call)?;
        give(state, "state", tick.now()?.body_state(body.body())?, tick.origin())
    }

    /// Makes the intent hang at rest, with no gravity, at this `point` of a surface that may move.
    fn move_hold_on(call: In<MoveCall>, surface: In<c::Surface>, point: Point) {
        let origin = tick(call)?.origin();
        let surface = surface.get("surface")?.local(origin)?;
        change(call, |intent, now| {
            intent.hold_on(surface.carry(point.local(origin), now.dt));
            Ok(())
        })
    }

    /// Changes the intent's velocity by `by`, at no more than `rate` m/s^2. It covers the same distance at every tick rate.
    fn move_accelerate(call: In<MoveCall>, by: Vec3, rate: f32) {
        change(call, |intent, now| Error::check_vector("by", by.0.into()).map(|()| intent.accelerate(by.0.into(), rate, now.dt)))
    }

    /// Turns the horizontal speed beyond what the input asks for into momentum, so that the character flies on after the move.
    fn move_coast(call: In<MoveCall>) {
        change(call, |intent, now| {
            intent.coast(now);
            Ok(())
        })
    }

    /// Steers the intent as the character does with no move.
    fn move_steer(call: In<MoveCall>) {
        change(call, |intent, now| now.steer(intent))
    }
}
