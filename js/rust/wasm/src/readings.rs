//! What a game reads of a character.

use surefoot_boundary::{State, Touch};
use surefoot_core::*;
use surefoot_host::{Numbers, Slots, answer};

use crate::world::World;

#[unsafe(no_mangle)]
extern "C" fn config(character: &Character) {
    Slots::default().put(*character.config());
}

#[unsafe(no_mangle)]
extern "C" fn pose(character: &Character) {
    let pose = character.pose(Slots::default().get());
    Slots::default().put(pose);
}

#[unsafe(no_mangle)]
extern "C" fn feet(character: &Character) {
    Slots::default().put(character.feet());
}

#[unsafe(no_mangle)]
extern "C" fn state(character: &Character) {
    Slots::default().put(State::from(character));
}

#[unsafe(no_mangle)]
extern "C" fn contacts(character: &Character) {
    Slots::default().put_list(character.contacts()).put(character.blocked_by());
}

#[unsafe(no_mangle)]
extern "C" fn touches(character: &Character) {
    let slots = &mut Slots::default();
    character
        .touch_events()
        .map(Touch::from)
        .fold(slots.put_number(character.touch_events().count() as f64), Slots::put);
}

#[unsafe(no_mangle)]
extern "C" fn fits(character: &Character, world: World) -> u32 {
    let slots = &mut Slots::default();
    answer(character.fits(&world, slots.get::<Vector>(), slots.get()), Slots::put)
}

#[unsafe(no_mangle)]
extern "C" fn find_room(character: &Character, world: World) -> u32 {
    let slots = &mut Slots::default();
    answer(character.find_room(&world, slots.get::<Vector>(), slots.get()), Slots::put)
}
