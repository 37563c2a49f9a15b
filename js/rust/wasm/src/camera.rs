//! The camera arm.

use surefoot_core::*;
use surefoot_host::{Slots, answer};

use crate::world::World;

#[unsafe(no_mangle)]
extern "C" fn arm_new() -> Box<CameraArm> {
    let arm = CameraArm::new(0.0);
    Slots::default().put(arm.radius).put(arm.ease_time);
    Box::new(arm)
}

#[unsafe(no_mangle)]
extern "C" fn arm_free(_: Box<CameraArm>) {}

#[unsafe(no_mangle)]
extern "C" fn arm_reset(arm: &mut CameraArm) {
    arm.reset();
}

#[unsafe(no_mangle)]
extern "C" fn arm_update(character: &Character, world: World, arm: &mut CameraArm) -> u32 {
    let slots = &mut Slots::default();
    (arm.length, arm.radius, arm.ease_time) = (slots.get(), slots.get(), slots.get());
    answer(
        arm.update(&world, character, slots.get::<Vector>(), slots.get::<Vector>(), slots.get()),
        Slots::put,
    )
}
