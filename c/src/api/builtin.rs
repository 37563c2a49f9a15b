use surefoot_world::{BuiltinWorld, Layers};

use super::*;
use crate::collider::Collider;

crate::declare::records! {
    /// A character has entered or left a trigger of the built-in world.
    growing TriggerEvent {
        /// It can have been removed, which is one way to leave it.
        trigger: Id = Id::NONE,
        /// The character's body.
        character: Id = Id::NONE,
        has_entered: Flag = Flag::default(),
    }
}

const ORIGIN: &Origin = &Origin::new(0.0, 0.0, 0.0);

fn edit<T>(world: Sole<'_>, work: impl FnOnce(&mut BuiltinWorld) -> Result<T>) -> Outcome<T> {
    Ok(work(world.enter()?.physics.builtin()?)?)
}

api! { "The built-in world, which needs no engine";
    /// Makes one. It has colliders, platforms and characters, but no loose props, and it keeps places as floats.
    fn builtin_create(world: Out<Sole<'static>>) {
        worlds::create(world, Physics::Builtin(Box::default()))
    }

    /// Adds a collider. `body` may be null.
    fn builtin_add(world: Sole<'_>, collider: In<Collider>, body: Out<Id>) {
        let collider = collider.get("collider")?.built()?;
        let id = edit(world, |world| world.add(collider))?;
        body.place("body").iter().for_each(|place| place.put(Id(id.0)));
        Ok(())
    }

    /// Removes one.
    fn builtin_despawn(world: Sole<'_>, body: Id) {
        edit(world, |world| world.despawn(body.body()))
    }

    /// It starts as 9.81 m/s^2 along -Y.
    fn builtin_set_gravity(world: Sole<'_>, gravity: Vec3) {
        edit(world, |world| world.set_gravity(gravity.0))
    }

    /// Replaces a collider's mark. A null one takes it off.
    fn builtin_set_mark(world: Sole<'_>, body: Id, mark: In<c::Mark>) {
        let mark = if mark.is_null() { None } else { Some(mark.get("mark")?.local(ORIGIN)?) };
        edit(world, |world| world.set_mark(body.body(), mark))
    }

    /// Sets the layers that a collider or a character's body is on, and those that it meets.
    fn builtin_set_layers(world: Sole<'_>, body: Id, member: u32, mask: u32) {
        edit(world, |world| world.set_layers(body.body(), Layers { member, mask }))
    }

    /// Makes a collider a platform with this velocity and spin.
    fn builtin_set_velocity(world: Sole<'_>, body: Id, velocity: Vec3, spin: Vec3) {
        edit(world, |world| world.set_velocity(body.body(), velocity.0, spin.0))
    }

    /// Sends a collider to a pose in the coming step, with its riders. One that is over 2 m away is there at once, and leaves them.
    fn builtin_set_pose(world: Sole<'_>, body: Id, position: Point, rotation: Quat) {
        edit(world, |world| world.set_pose(body.body(), position.local(ORIGIN), rotation.0))
    }

    /// The same for a collider that you move once a frame, and not in each tick. Call `surefoot_builtin_note_frame` first.
    fn builtin_set_frame_pose(world: Sole<'_>, body: Id, position: Point, rotation: Quat) {
        edit(world, |world| world.set_frame_pose(body.body(), position.local(ORIGIN), rotation.0))
    }

    /// Tells that a frame of `elapsed` seconds has passed, so that a jump keeps the speed of such a collider.
    fn builtin_note_frame(world: Sole<'_>, elapsed: f32) {
        edit(world, |world| world.note_frame(elapsed))
    }

    /// Moves everything by `offset`. Call `surefoot_character_shift_origin` for each character next.
    fn builtin_shift_origin(world: Sole<'_>, offset: Vec3) {
        edit(world, |world| world.shift_origin(offset.0))
    }

    /// The trigger events of the latest step, from `index` 0 until it gives SUREFOOT_NOTHING.
    fn builtin_trigger_event(world: Sole<'_>, index: usize, event: Out<TriggerEvent>) {
        let (place, found) = (event.place("event")?, edit(world, |world| Ok(world.trigger_events().get(index).copied()))?.ok_or(NOTHING)?);
        let (trigger, character, has_entered) = (Id(found.trigger.0), Id(found.character.0), Flag::of(found.has_entered));
        place.put(TriggerEvent { trigger, character, has_entered, ..TriggerEvent::default() });
        Ok(())
    }
}
