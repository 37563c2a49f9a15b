use super::*;

/// Gives a command that puts a character near `place`. It has its old origin back if that fails.
fn send(
    physics: &mut Physics<'_>,
    actor: &mut Actor,
    origin: Origin,
    command: impl FnOnce(&mut Character, &mut dyn Physical) -> Result<()>,
) -> Outcome {
    let mut moved = actor.clone();
    moved.move_origin(physics, origin)?;
    physics.control(origin, |physics| command(&mut moved.character, physics))?;
    *actor = moved;
    Ok(())
}

api! { "Commands";
    /// Puts it at rest with its feet here.
    fn character_teleport(world: Sole<'_>, character: Hero, feet: Point) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let actor = actors.get(character.0)?;
        let origin = if physics.has_doubles() { origin_for(feet, physics) } else { actor.origin };
        send(physics, actor, origin, |character, physics| character.teleport(physics, feet.local(&origin)))
    }

    /// Adds a velocity that wears off.
    fn character_knockback(world: Sole<'_>, character: Hero, velocity: Vec3) {
        world.command(character, |character, _, _| character.knockback(velocity.0))
    }

    /// Replaces its velocity, as a jump pad does.
    fn character_launch(world: Sole<'_>, character: Hero, velocity: Vec3) {
        world.command(character, |character, _, _| character.launch(velocity.0))
    }

    /// Takes its feet to a place in a set time.
    fn character_move_to(world: Sole<'_>, character: Hero, order: In<c::MoveTo>) {
        let order = order.get("order")?;
        world.command(character, |character, _, origin| character.move_to(order.local(origin)?))
    }

    /// Turns it at once.
    fn character_set_facing(world: Sole<'_>, character: Hero, direction: Vec3) {
        world.command(character, |character, _, _| character.set_facing(direction.0))
    }

    /// Runs its time at `scale` of the world's: from 0.01 to 4, or 0 for a hit-stop.
    fn character_set_time_scale(world: Sole<'_>, character: Hero, scale: f32) {
        world.command(character, |character, _, _| character.set_time_scale(scale))
    }

    /// Keeps it in the upright plane through its feet that has this normal, for a 2.5D game.
    fn character_lock_to_plane(world: Sole<'_>, character: Hero, normal: Vec3) {
        world.command(character, |character, _, _| character.lock_to_plane(normal.0))
    }

    /// Lets it out of that plane.
    fn character_unlock_from_plane(world: Sole<'_>, character: Hero) {
        world.enter()?.actors.get(character.0).map(|actor| actor.character.unlock_from_plane())
    }

    /// Sets whether it passes through a body. Others still collide with that.
    fn character_set_ignored(world: Sole<'_>, character: Hero, body: Id, is_ignored: Flag) {
        world.command(character, |character, physics, _| character.set_ignored(physics, body.body(), is_ignored.is_set()))
    }

    /// The same for one collider.
    fn character_set_collider_ignored(world: Sole<'_>, character: Hero, collider: Id, is_ignored: Flag) {
        world.command(character, |character, physics, _| character.set_ignored(physics, ColliderId(collider.0), is_ignored.is_set()))
    }

    /// Hands the body to you, for a ragdoll or a cutscene. It falls and tumbles, and updates only follow it.
    fn character_disable(world: Sole<'_>, character: Hero) {
        world.command(character, |character, physics, _| character.disable(physics))
    }

    /// Takes the body back, and stands it up at the nearest place with room.
    fn character_resume(world: Sole<'_>, character: Hero) {
        world.command(character, |character, physics, _| character.resume(physics))
    }

    /// Moves it by `offset` together with its whole world, in mid-jump or mid-move. It moves the body too, unless you have.
    fn character_shift_origin(world: Sole<'_>, character: Hero, offset: Vec3) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let actor = actors.get(character.0)?;
        physics.control(actor.origin, |physics| actor.character.shift_origin(physics, offset.0))?;
        actor.moves.shift_origin(offset);
        actor.keep_near(physics)
    }

    /// Seats it on another character. It then goes with that, and passes through everything. Keep updating it.
    fn character_mount(world: Sole<'_>, character: Hero, mount: Hero, seat: In<c::Seat>) {
        let (Inner { physics, actors, .. }, seat) = (&mut *world.enter()?, seat.get("seat")?.local(&Origin::zeros())?);
        let Actor { character: mount, origin, .. } = actors.get(mount.0)?.clone();
        send(physics, actors.get(character.0)?, origin, |character, physics| character.mount(physics, &mount, seat))
    }

    /// Seats it on any other body.
    fn character_mount_body(world: Sole<'_>, character: Hero, body: Id, seat: In<c::Seat>) {
        let seat = seat.get("seat")?;
        world.command(character, |character, physics, origin| character.mount(physics, body.body(), seat.local(origin)?))
    }

    /// Gets it off beside its mount, if there is room.
    fn character_dismount(world: Sole<'_>, character: Hero) {
        world.command(character, |character, physics, _| character.dismount(physics))
    }

    /// Holds a dynamic body, which follows its place until something stops it.
    fn character_hold(world: Sole<'_>, character: Hero, prop: Id, hold: In<c::Hold>) {
        let hold = hold.get("hold")?;
        world.command(character, |character, physics, origin| character.hold(physics, prop.body(), hold.local(origin)?))
    }

    /// Lets go of that.
    fn character_release(world: Sole<'_>, character: Hero) {
        world.enter()?.actors.get(character.0).map(|actor| actor.character.release())
    }

    /// Lets go of it, and gives it `velocity` on top of the character's own.
    fn character_throw(world: Sole<'_>, character: Hero, velocity: Vec3) {
        world.command(character, |character, physics, _| character.throw(physics, velocity.0))
    }
}
