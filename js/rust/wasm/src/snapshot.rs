//! Rollback.

use surefoot_core::Character;
use surefoot_host::{Image, Slots, answer};

use crate::done;
use crate::world::World;

#[unsafe(no_mangle)]
extern "C" fn snapshot(character: &Character, world: World) -> u32 {
    answer(character.snapshot(&world).map(Image::of), Slots::put_box)
}

#[unsafe(no_mangle)]
extern "C" fn restore(character: &mut Character, mut world: World, image: Box<Image>) -> u32 {
    done(character.restore(&mut world, &image.snapshot()))
}
