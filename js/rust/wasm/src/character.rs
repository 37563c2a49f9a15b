//! A character's life, its ticks, and what a game does to it.

use surefoot_core::*;
use surefoot_host::{Numbers, Slots, answer};

use crate::done;
use crate::world::World;

#[unsafe(no_mangle)]
extern "C" fn character_new(mut world: World) -> u32 {
    let slots = &mut Slots::default();
    let (config, body) = (slots.get::<Config>(), slots.get::<Option<BodyId>>());
    let made = match body {
        Some(body) => Character::attach(&mut world, config, body),
        None => Character::spawn(&mut world, config, slots.get::<Vector>()),
    };
    answer(made, |slots, character| slots.put(character.body()).put_box(character))
}

#[unsafe(no_mangle)]
extern "C" fn character_free(_: Box<Character>) {}

#[unsafe(no_mangle)]
extern "C" fn despawn(character: &Character, mut world: World) -> u32 {
    done(world.despawn(character.body()))
}

#[unsafe(no_mangle)]
extern "C" fn update(character: &mut Character, mut world: World) -> u32 {
    let slots = &mut Slots::default();
    let (input, dt) = (slots.get(), slots.get());
    answer(character.update(&mut world, &input, dt), |slots, events| slots.put_events(&events))
}

/// Defines exports that call a method of the character, and answer nothing.
macro_rules! commands {
    (|$character:ident, $world:ident, $slots:ident| $($name:ident => $call:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_variables, reason = "not every command needs a world and arguments")]
        extern "C" fn $name($character: &mut Character, mut $world: World) -> u32 {
            let ($world, $slots) = (&mut $world, &mut Slots::default());
            done($call)
        }
    )*};
}

commands! { |character, world, slots|
    sync => character.sync(world);
    set_config => character.set_config(world, slots.get::<Config>());
    teleport => character.teleport(world, slots.get::<Vector>());
    knockback => character.knockback(slots.get::<Vector>());
    launch => character.launch(slots.get::<Vector>());
    move_to => character.move_to(slots.get());
    set_facing => character.set_facing(slots.get::<Vector>());
    set_time_scale => character.set_time_scale(slots.get());
    disable => character.disable(world);
    resume => character.resume(world);
    shift_origin => character.shift_origin(world, slots.get::<Vector>());
    dismount => character.dismount(world);
    hold => character.hold(world, slots.get(), slots.get());
    throw_held => character.throw(world, slots.get::<Vector>());
    release => {
        character.release();
        Ok(())
    };
    lock_to_plane => match slots.get::<Option<Vector>>() {
        Some(normal) => character.lock_to_plane(normal),
        None => {
            character.unlock_from_plane();
            Ok(())
        }
    };
    set_ignored => {
        let other = if slots.get() { BodyOrCollider::Body(slots.get()) } else { BodyOrCollider::Collider(slots.get()) };
        character.set_ignored(world, other, slots.get())
    };
}

/// It rides `other`, or else the body that follows the seat in the buffer.
#[unsafe(no_mangle)]
extern "C" fn mount(character: &mut Character, mut world: World, other: Option<&Character>) -> u32 {
    let slots = &mut Slots::default();
    let seat = slots.get();
    done(character.mount(&mut world, other.map_or_else(|| Mount::Body(slots.get()), Mount::Character), seat))
}

#[unsafe(no_mangle)]
extern "C" fn follow_mount(character: &mut Character, mount: &Character) {
    character.follow_mount(mount);
}
