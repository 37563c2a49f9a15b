//! The built-in world. It is a module of its own, so that a game on an engine need not load it. `src/builtin` is the other end.

mod colliders;
mod serve;

use surefoot_core::{Result, Vector};
use surefoot_host::{Numbers, Slots, answer};
use surefoot_world::{BuiltinWorld, Collider, Layers};

fn done(result: Result<()>) -> u32 {
    answer(result, |slots, ()| slots)
}

fn get_rotation(slots: &mut Slots) -> [f32; 4] {
    [(); 4].map(|()| slots.get())
}

fn get_layers(slots: &mut Slots) -> Layers {
    Layers { member: slots.number() as u32, mask: slots.number() as u32 }
}

#[unsafe(no_mangle)]
extern "C" fn world_new(original: Option<&BuiltinWorld>) -> Box<BuiltinWorld> {
    Box::new(original.cloned().unwrap_or_default())
}

#[unsafe(no_mangle)]
extern "C" fn world_free(_: Box<BuiltinWorld>) {}

#[unsafe(no_mangle)]
extern "C" fn add(world: &mut BuiltinWorld, collider: Box<Collider>) -> u32 {
    answer(world.add(*collider), Slots::put)
}

/// Defines exports that call a method of the world, and answer nothing.
macro_rules! commands {
    (|$world:ident, $slots:ident| $($name:ident => $call:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($world: &mut BuiltinWorld) -> u32 {
            let $slots = &mut Slots::default();
            done($call)
        }
    )*};
}

commands! { |world, slots|
    set_gravity => world.set_gravity(slots.get::<Vector>());
    set_mark => world.set_mark(slots.get(), slots.get());
    set_layers => world.set_layers(slots.get(), get_layers(slots));
    set_velocity => world.set_velocity(slots.get(), slots.get::<Vector>(), slots.get::<Vector>());
    set_pose => world.set_pose(slots.get(), slots.get::<Vector>(), get_rotation(slots));
    set_frame_pose => world.set_frame_pose(slots.get(), slots.get::<Vector>(), get_rotation(slots));
    note_frame => world.note_frame(slots.get());
    shift_origin => world.shift_origin(slots.get::<Vector>());
}

#[unsafe(no_mangle)]
extern "C" fn pose(world: &BuiltinWorld) -> u32 {
    answer(world.pose(Slots::default().get()), |slots, (position, rotation)| {
        rotation.into_iter().fold(slots.put(position), Slots::put)
    })
}

/// Answers with the event that has this `index`, if there is one.
#[unsafe(no_mangle)]
extern "C" fn trigger_event(world: &BuiltinWorld, index: usize) {
    let (slots, event) = (&mut Slots::default(), world.trigger_events().get(index));
    slots.put(event.is_some());
    event.into_iter().for_each(|it| _ = slots.put(it.trigger).put(it.character).put(it.has_entered));
}

/// Likewise for the triggers around the character that is in the buffer.
#[unsafe(no_mangle)]
extern "C" fn trigger_around(world: &BuiltinWorld, index: usize) {
    let trigger = world.triggers_around(Slots::default().get()).get(index).copied();
    Slots::default().put(trigger);
}
