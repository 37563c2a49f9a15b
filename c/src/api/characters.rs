use super::*;
use crate::moves::Move;
use crate::settings::Config;

api! { "Characters";
    /// Adds a character with a new body, standing with its feet here.
    fn character_spawn(world: Sole<'_>, config: In<Config>, feet: Point, character: Out<Hero>) {
        let (Inner { physics, actors, .. }, config, place) = (&mut *world.enter()?, config.settings()?, character.place("character")?);
        let origin = origin_for(feet, physics);
        let new = physics.whole(origin, |physics| Character::spawn(physics, config, feet.local(&origin)))?;
        place.put(Hero(actors.add(Actor::new(new, origin))));
        Ok(())
    }

    /// Makes a character of a body of yours. Its shape becomes the capsule, with its origin as the centre.
    fn character_attach(world: Sole<'_>, config: In<Config>, body: Id, character: Out<Hero>) {
        let (Inner { physics, actors, .. }, config, place) = (&mut *world.enter()?, config.settings()?, character.place("character")?);
        if actors.iter_mut().any(|(_, other)| other.character.body() == body.body()) {
            return fail(Status::Refused, format!("{} is a character already", body.body()));
        }
        let roughly = physics.query(Origin::zeros(), |world| world.body_state(body.body()))?.position;
        let origin = origin_for(Point::of(roughly, &Origin::zeros()), physics);
        let new = physics.whole(origin, |physics| Character::attach(physics, config, body.body()))?;
        place.put(Hero(actors.add(Actor::new(new, origin))));
        Ok(())
    }

    /// Ends a character, and removes its body unless you have.
    fn character_destroy(world: Sole<'_>, character: Hero) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let body = actors.get(character.0)?.character.body();
        match physics.whole(Origin::zeros(), |physics| physics.despawn(body)) {
            Ok(()) | Err(Error::UnknownBody(_)) => actors.remove(character.0).map(drop),
            Err(error) => Err(error.into()),
        }
    }

    /// Ends a character, and leaves its body to you: as an ordinary one, if the backend can release it. That still passes through what
    /// the character was told to ignore, so end those first.
    fn character_detach(world: Sole<'_>, character: Hero) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let actor = actors.get(character.0)?;
        match physics.whole(actor.origin, |physics| actor.character.disable(physics)) {
            Ok(()) | Err(Error::UnknownBody(_) | Error::Unsupported(_)) => actors.remove(character.0).map(drop),
            Err(error) => Err(error.into()),
        }
    }

    /// Runs one tick. Step the physics by the same `dt` afterwards, and then call `surefoot_world_sync`.
    fn character_update(world: Sole<'_>, character: Hero, input: In<c::Input>, dt: f32) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let actor = actors.get(character.0)?;
        physics.control(actor.origin, |physics| actor.update(physics, input, 0, dt))?;
        actor.keep_near(physics)
    }

    /// The first half of an update, which only reads the physics. Plan many characters at once on your own threads.
    fn character_plan(world: Shared<'_>, character: Hero, input: In<c::Input>, dt: f32) {
        let inner = world.enter()?;
        let mut actor = inner.actors.write(character.0)?;
        inner.physics.query(actor.origin, |world| actor.plan(world, input, 0, dt))
    }

    /// The second half, which carries the plan out. Any change to the character in between spoils the plan.
    fn character_commit(world: Sole<'_>, character: Hero) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let actor = actors.get(character.0)?;
        physics.control(actor.origin, |physics| actor.commit(physics))?;
        actor.keep_near(physics)
    }

    /// Replaces its settings. A new size keeps the feet in place.
    fn character_set_config(world: Sole<'_>, character: Hero, config: In<Config>) {
        let config = config.settings()?;
        world.command(character, |character, physics, _| character.set_config(physics, config))
    }

    /// Gives it a move of your own, of up to 12. They are numbered from 0, in the order in which they were added.
    fn character_add_move(world: Sole<'_>, character: Hero, table: In<Move>) {
        world.enter()?.actors.get(character.0)?.add_move(table.get("table")?)
    }

    /// Tells one of those moves up to 256 bytes, which it sees in every tick until they are set again.
    fn character_set_move_input(world: Shared<'_>, character: Hero, index: u32, input: In<()>, length: usize) {
        world.enter()?.actors.write(character.0)?.moves.set_input(index, input.cast().slice("input", length)?)
    }

    /// Replaces what one of them remembers.
    fn character_set_move_state(world: Sole<'_>, character: Hero, index: u32, state: In<()>, length: usize) {
        world.enter()?.actors.get(character.0)?.moves.set_state(index, state.cast().slice("state", length)?)
    }
}
