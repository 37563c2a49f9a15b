//! What a game reads of a character.

use surefoot_core::*;
use surefoot_host::{Slots, answer};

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
extern "C" fn state(hero: &Character) {
    let slots = &mut Slots::default();
    slots.put(hero.velocity()).put(hero.relative_velocity()).put(hero.facing()).put(hero.root_motion_made());
    slots.put(hero.jump_state()).put(hero.mode()).put(hero.air_time()).put(hero.time_scale());
    slots.put(hero.is_crouching()).put(hero.is_sprinting()).put(hero.is_at_ledge()).put(hero.has_arrived());
    slots.put(hero.is_disabled()).put(hero.active_move().map(|index| index as u8));
    slots.put(hero.riding()).put(hero.held()).put_ground(hero.ground());
}

#[unsafe(no_mangle)]
extern "C" fn contacts(character: &Character) {
    Slots::default().put_list(character.contacts()).put(character.blocked_by());
}

/// Each is a flag for whether there is one more, one for whether it began, and then the contact or what was touched.
#[unsafe(no_mangle)]
extern "C" fn touches(character: &Character) {
    let slots = &mut Slots::default();
    for touch in character.touch_events() {
        match touch {
            TouchEvent::Began(contact) => slots.put(true).put(true).put(contact),
            TouchEvent::Ended(old) => {
                slots.put(true).put(false).put(old.body).put(old.collider).put(old.kind)
            }
        };
    }
    slots.put(false);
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
