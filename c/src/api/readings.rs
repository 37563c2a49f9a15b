use surefoot_boundary::EventRecord;

use super::*;
use crate::moves::Emitted;
use crate::settings::Config;

api! { "Reading a character";
    /// Its rigid body.
    fn character_body(world: Shared<'_>, character: Hero, body: Out<Id>) {
        world.read(character, |actor, _| body.place("body").map(|place| place.put(Id(actor.character.body().0))))
    }

    /// The bottom of its capsule, as of its latest tick.
    fn character_feet(world: Shared<'_>, character: Hero, feet: Out<Point>) {
        world.read(character, |actor, _| feet.place("feet").map(|place| place.put(Point::of(actor.character.feet(), &actor.origin))))
    }

    /// What it is doing.
    fn character_state(world: Shared<'_>, character: Hero, state: Out<c::State>) {
        world.read(character, |actor, _| give(state, "state", Some((&actor.character).into()), &actor.origin))
    }

    /// Where to draw it, at `alpha` of the way through the latest tick: from 0 to 1.
    fn character_pose(world: Shared<'_>, character: Hero, alpha: f32, pose: Out<c::Pose>) {
        world.read(character, |actor, _| give(pose, "pose", Some(actor.character.pose(alpha)), &actor.origin))
    }

    /// Its settings.
    fn character_config(world: Shared<'_>, character: Hero, config: Out<Config>) {
        world.read(character, |actor, _| config.place("config").map(|place| place.put((*actor.character.config()).into())))
    }

    /// What has happened in its latest tick, from `index` 0 until it gives SUREFOOT_NOTHING.
    fn character_event(world: Shared<'_>, character: Hero, index: usize, event: Out<c::EventRecord>) {
        world.read(character, |actor, _| give(event, "event", EventRecord::all(&actor.events).nth(index), &actor.origin))
    }

    /// All that it touches, the ground first, likewise.
    fn character_contact(world: Shared<'_>, character: Hero, index: usize, contact: Out<c::CharacterContact>) {
        world.read(character, |actor, _| give(contact, "contact", actor.character.contacts().get(index).copied(), &actor.origin))
    }

    /// The touches that have ended in its latest tick, and then those that have begun, likewise.
    fn character_touch_event(world: Shared<'_>, character: Hero, index: usize, touch: Out<c::Touch>) {
        world.read(character, |actor, _| give(touch, "touch", actor.character.touch_events().nth(index).map(Into::into), &actor.origin))
    }

    /// What its own moves have emitted in its latest tick, likewise.
    fn character_move_event(world: Shared<'_>, character: Hero, index: usize, event: Out<Emitted>) {
        let place = event.place("event")?;
        world.read(character, |actor, _| actor.emitted.get(index).map(|&event| place.put(event)).ok_or(NOTHING))
    }

    /// What one of its own moves remembers.
    fn character_move_state(world: Shared<'_>, character: Hero, index: u32, state: Out<()>, capacity: usize) {
        state.read_only().own("state")?;
        world.read(character, |actor, _| put_bytes(actor.moves.state(index)?, state, capacity, Out::to(&mut 0)))
    }

    /// The wall that it presses on hardest if walls leave it under a quarter of the speed that it wants, or SUREFOOT_NOTHING.
    fn character_blocked_by(world: Shared<'_>, character: Hero, wall: Out<c::CharacterContact>) {
        world.read(character, |actor, _| give(wall, "wall", actor.character.blocked_by(), &actor.origin))
    }

    /// Whether it would fit with its feet here and this size.
    fn character_fits(world: Shared<'_>, character: Hero, feet: Point, radius: f32, total_height: f32, fits: Out<Flag>) {
        let (place, size) = (fits.place("fits")?, CapsuleSize::from_total_height(radius, total_height));
        let inner = world.enter()?;
        let (actor, origin) = (inner.actors.read(character.0)?, origin_for(feet, &inner.physics));
        place.put(Flag::of(inner.physics.query(origin, |world| actor.character.fits(world, feet.local(&origin), size))?));
        Ok(())
    }

    /// The nearest place for its feet at which it fits with this size, within about three radii of `center`, or SUREFOOT_NOTHING.
    fn character_find_room(world: Shared<'_>, character: Hero, center: Point, radius: f32, total_height: f32, feet: Out<Point>) {
        let (place, size) = (feet.place("feet")?, CapsuleSize::from_total_height(radius, total_height));
        let inner = world.enter()?;
        let (actor, origin) = (inner.actors.read(character.0)?, origin_for(center, &inner.physics));
        let found = inner.physics.query(origin, |world| actor.character.find_room(world, center.local(&origin), size))?;
        found.map(|feet| place.put(Point::of(feet, &origin))).ok_or(NOTHING)
    }
}
