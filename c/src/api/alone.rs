use super::*;
use crate::declare::records;

/// The most ticks of a replay or a look ahead.
const MOST_TICKS: usize = 1_000_000;

records! {
    /// Plays the ticks of a replay.
    growing Replay {
        /// The first argument of `tick`.
        user: User = User::default(),
        /// How many ticks ago the snapshot was taken.
        ticks: u32 = 0,
        /// Their length.
        dt: f32 = 1.0 / 60.0,
    } + {
        /// Is called with the number of each tick, from 0. It has to update the character by `dt` in the world `alone`, where it
        /// has the same handle, and can also command and read it there. That world lasts until this returns.
        fn tick(alone: Sole<'_>, character: Hero, number: u32) -> Code;
    }
    /// Says which ids of this world those in a snapshot stand for. A function that is null leaves its ids as they are.
    growing IdMap {
        /// The first argument of each function.
        user: User = User::default(),
    } + {
        fn body(body: Id) -> Id;
        fn collider(collider: Id) -> Id;
    }
    /// A character at the end of one tick of a look ahead.
    growing Ahead {
        /// The seconds from now.
        time: f32 = 0.0,
        feet: Point = Point::default(),
        velocity: Vec3 = Vec3::default(),
        facing: Vec3 = Vec3::default(),
        mode: Coded<Mode> = Mode::Ground.into(),
        /// Whether it lands in that tick.
        has_landed: Flag = Flag::default(),
    }
}

fn check_ticks(name: &str, count: usize, least: usize) -> Outcome {
    if (least..=MOST_TICKS).contains(&count) {
        return Ok(());
    }
    fail(Status::InvalidValue, format!("`{name}` is {count}, but must be from {least} to {MOST_TICKS}"))
}

/// Has `work` play a tick on `actor` as if that were `twin`. The core is told of a failure, and `failure` keeps its words.
fn as_twin(
    actor: &mut Actor,
    twin: &mut Character,
    failure: &mut Outcome,
    work: impl FnOnce(&mut Actor) -> Outcome,
) -> Result<()> {
    std::mem::swap(&mut actor.character, twin);
    *failure = work(actor);
    std::mem::swap(&mut actor.character, twin);
    failure.as_ref().copied().or(Err(Error::Backend("a tick")))
}

api! { "Snapshots, replay and looking ahead";
    /// Writes the character as bytes, between a step and the next update. With a null `buffer`, it only tells their length.
    /// They open in later releases too, and in Rust.
    fn character_snapshot(world: Shared<'_>, character: Hero, buffer: Out<()>, capacity: usize, length: Out<usize>) {
        world.read(character, |actor, world| put_bytes(&actor.save(world)?, buffer, capacity, length))
    }

    /// Makes a character what a snapshot was taken of, which may have been another. Restore your physics first.
    fn character_restore(world: Sole<'_>, character: Hero, snapshot: In<()>, length: usize) {
        let Inner { physics, actors, .. } = &mut *world.enter()?;
        let actor = actors.get(character.0)?;
        let (mut twin, snapshot) = actor.open(snapshot.cast().slice("snapshot", length)?, physics)?;
        physics.control(twin.origin, |physics| twin.character.restore(physics, &snapshot))?;
        *actor = twin;
        Ok(())
    }

    /// Makes a character what a snapshot was taken of, and plays the ticks since then again, against the world as it stands. It
    /// touches no other body, and does not step the physics.
    fn character_replay(world: Sole<'_>, character: Hero, snapshot: In<()>, length: usize, replay: In<Replay>) {
        let (Inner { physics, actors, .. }, Replay { user, ticks, dt, tick, .. }) = (&mut *world.enter()?, replay.get("replay")?);
        let (actor, tick) = (actors.get(character.0)?, tick.map_or_else(|| fail(Status::Null, "the replay's `tick` is null"), Ok)?);
        check_ticks("ticks", ticks as usize, 0)?;
        let (mut alone, snapshot) = actor.open(snapshot.cast().slice("snapshot", length)?, physics)?;
        let (mut played, mut failure) = (alone.character.clone(), Ok(()));
        let result = physics.control(alone.origin, |physics| {
            played.replay(physics, &snapshot, ticks as usize, dt, |twin, solo, number| {
                as_twin(&mut alone, twin, &mut failure, |actor| {
                    let mut world = World::new(Physics::Solo(solo), Pool::of(character.0, actor.clone()));
                    let status = tick(user, Out::to(&mut world), character, number as u32).get()?;
                    *actor = world.inner().actors.remove(character.0)?;
                    if status == Status::Ok { Ok(()) } else { fail(status, format!("tick {number} of the replay has failed")) }
                })
            })
        });
        failure.and(result.map_err(Into::into))?;
        (alone.character, alone.events, alone.emitted) = (played, actor.events, std::mem::take(&mut actor.emitted));
        *actor = alone;
        Ok(())
    }

    /// Where it will be after each of the next `count` ticks. Each tick takes the next of the `inputs`, and the last is held.
    /// It changes nothing. Of an array of structs, only the first needs its `size`.
    fn character_look_ahead(
        world: Shared<'_>, character: Hero, inputs: In<c::Input>, input_count: usize, dt: f32, samples: Out<Ahead>, count: usize,
    ) {
        check_ticks("input_count", input_count, 1).and(check_ticks("count", count, 0))?;
        let (inner, place) = (world.enter()?, samples.place("samples")?);
        // It is locked as for a plan, since the backend is asked on its behalf.
        let actor = inner.actors.write(character.0)?;
        inner.physics.query(actor.origin, |world| {
            let (mut ahead, mut alone, mut failure) = (actor.character.look_ahead(world, dt)?, actor.clone(), Ok(()));
            for index in 0..count {
                let sample = ahead.tick_with(|twin, solo, dt| {
                    let update = |actor: &mut Actor| actor.update(solo, inputs, index.min(input_count - 1), dt);
                    as_twin(&mut alone, twin, &mut failure, update).map(|()| alone.events)
                });
                let Sample { time, feet, velocity, facing, mode, events, .. } = std::mem::replace(&mut failure, Ok(())).and(sample.map_err(Into::into))?;
                let (feet, has_landed) = (Point::of(feet, &actor.origin), Flag::of(events.landed.is_some()));
                let [velocity, facing] = [velocity, facing].map(|vector| Vec3(vector.into()));
                place.put_at(index, Ahead { time, feet, velocity, facing, mode: mode.into(), has_landed, ..Ahead::default() });
            }
            Ok(())
        })
    }

    /// Whether two snapshots are alike, to within `tolerance` in metres and m/s: if so, a prediction needs no correction.
    fn snapshots_match(first: In<()>, first_length: usize, second: In<()>, second_length: usize, tolerance: f32, matches: Out<Flag>) {
        let (first, second) = (Stored::open(first.cast().slice("first", first_length)?)?, Stored::open(second.cast().slice("second", second_length)?)?);
        let is_alike = (first.origin, &first.states) == (second.origin, &second.states) && first.snapshot.matches(&second.snapshot, tolerance);
        matches.place("matches").map(|place| place.put(Flag::of(is_alike)))
    }

    /// Writes a snapshot in fewer bytes, to send to a peer that has the same release. They leave out the contacts and the ground,
    /// which the next tick senses anew.
    fn snapshot_compact(snapshot: In<()>, snapshot_length: usize, buffer: Out<()>, capacity: usize, length: Out<usize>) {
        put_bytes(&Stored::open(snapshot.cast().slice("snapshot", snapshot_length)?)?.compact_bytes()?, buffer, capacity, length)
    }

    /// Makes a snapshot of those fewer bytes again.
    fn snapshot_expand(compact: In<()>, compact_length: usize, buffer: Out<()>, capacity: usize, length: Out<usize>) {
        put_bytes(&Stored::expand(compact.cast().slice("compact", compact_length)?)?.bytes()?, buffer, capacity, length)
    }

    /// Writes a snapshot again with other ids, for one that comes from a world whose bodies were made in another order.
    fn snapshot_map_ids(snapshot: In<()>, snapshot_length: usize, map: In<IdMap>, buffer: Out<()>, capacity: usize, length: Out<usize>) {
        let (stored, IdMap { user, body, collider, .. }) = (Stored::open(snapshot.cast().slice("snapshot", snapshot_length)?)?, map.get("map")?);
        let map = |map: Option<extern "C" fn(User, Id) -> Id>, id| map.map_or(id, |map| map(user, Id(id)).0);
        let snapshot = stored.snapshot.map_ids(|id| BodyId(map(body, id.0)), |id| ColliderId(map(collider, id.0)));
        put_bytes(&Stored { snapshot, ..stored }.bytes()?, buffer, capacity, length)
    }
}
