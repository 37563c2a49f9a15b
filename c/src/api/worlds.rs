use super::*;
use crate::backend::Backend;

pub(super) fn create(world: Out<Sole<'static>>, physics: Physics<'static>) -> Outcome {
    world.place("world").map(|place| place.put(Out::to_new(World::new(physics, Pool::default()))))
}

fn cast(world: Shared<'_>, sweep: In<c::Sweep>, hit: Out<c::Hit>, kind: Option<MarkKind>) -> Outcome {
    let (inner, sweep) = (world.enter()?, sweep.get("sweep")?);
    let origin = origin_for(sweep.origin, &inner.physics);
    let sweep = sweep.local(&origin)?;
    let found = inner.physics.query(origin, |world| match kind {
        Some(kind) => world.cast_marked(&sweep.path, kind),
        None if sweep.radius == 0.0 => world.cast_ray(&sweep.path),
        None => world.cast_shape(&sweep),
    });
    give(hit, "hit", found?, &origin)
}

api! { "Worlds";
    /// Makes a world on your physics engine. It keeps a copy of the table.
    fn world_create(backend: In<Backend>, world: Out<Sole<'static>>) {
        let backend = backend.get("backend")?;
        backend.check().and_then(|()| create(world, Physics::Table(Box::new(backend))))
    }

    /// Frees a world and all its handles, and sets your pointer to null. It does not call the backend, so the bodies of its
    /// characters stay in your engine. A pointer that is null already is left so.
    fn world_destroy(world: Out<Sole<'static>>) {
        let (place, world) = (world.place("world")?, world.read_only().get("world")?);
        if !world.read_only().is_null() {
            world.enter()?.physics.whole(Origin::zeros(), |_| Ok(()))?;
            // SAFETY: no call is using it, it is not a replay's, and the game's pointer to it is cleared.
            unsafe { world.free() };
            place.put(Out::default());
        }
        Ok(())
    }

    /// Takes one step of the physics. On an engine, you can as well step that yourself.
    fn world_step(world: Sole<'_>, dt: f32) {
        Ok(world.enter()?.physics.whole(Origin::zeros(), |physics| physics.step(dt))?)
    }

    /// Reads where the step has left every character, for `surefoot_character_pose`, and turns riders with their mounts.
    /// A character that fails does not hold up the others, and the first failure is returned.
    fn world_sync(world: Sole<'_>) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let (mut result, mut riders) = (Ok(()), Vec::new());
        for (handle, actor) in actors.iter_mut() {
            result = result.and(physics.query(actor.origin, |world| actor.character.sync(world)));
            riders.extend(actor.character.riding().map(|mount| (handle, mount)));
        }
        for (handle, body) in riders {
            let known = actors.get(handle)?.mount.filter(|known| known.0 == body).map(|known| known.1);
            let found = known.unwrap_or_else(|| actors.iter_mut().find(|(_, other)| other.character.body() == body).map(|found| found.0));
            let mut rider = actors.write(handle)?;
            rider.mount = Some((body, found));
            if let Some(mount) = found.and_then(|mount| actors.read(mount).ok()) {
                rider.move_origin(physics, mount.origin)?;
                rider.character.follow_mount(&mount.character);
            }
        }
        Ok(result?)
    }

    /// The first solid thing on the way of a ray or a sweep, or SUREFOOT_NOTHING.
    fn world_cast(world: Shared<'_>, sweep: In<c::Sweep>, hit: Out<c::Hit>) {
        cast(world, sweep, hit, None)
    }

    /// The first collider along a ray that has this kind of mark, or SUREFOOT_NOTHING.
    fn world_cast_marked(world: Shared<'_>, ray: In<c::Sweep>, kind: Coded<MarkKind>, hit: Out<c::Hit>) {
        cast(world, ray, hit, Some(kind.get()?))
    }

    /// Where any body or any collider of the built-in world is, and how it moves.
    fn world_body_state(world: Shared<'_>, body: Id, state: Out<c::BodyState>) {
        let inner = world.enter()?;
        let read = |origin| inner.physics.query(origin, |world| world.body_state(body.body()));
        let origin = origin_for(Point::of(read(Origin::zeros())?.position, &Origin::zeros()), &inner.physics);
        give(state, "state", Some(read(origin)?), &origin)
    }
}
