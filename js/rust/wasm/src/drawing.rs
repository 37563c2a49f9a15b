//! The camera arm, leaning, and the places of feet.

use surefoot_core::*;
use surefoot_host::{Numbers, Slots, answer};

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

#[unsafe(no_mangle)]
extern "C" fn lean_new() -> Box<Lean> {
    let lean = Lean::new();
    Slots::default().put(lean.smoothing);
    Box::new(lean)
}

#[unsafe(no_mangle)]
extern "C" fn lean_free(_: Box<Lean>) {}

#[unsafe(no_mangle)]
extern "C" fn lean_reset(lean: &mut Lean) {
    lean.reset();
}

#[unsafe(no_mangle)]
extern "C" fn lean_update(character: &Character, _: World, lean: &mut Lean) -> u32 {
    let slots = &mut Slots::default();
    lean.smoothing = slots.get();
    answer(lean.update(character, &slots.get(), slots.get()), |slots, ()| {
        slots.put(lean.acceleration).put(lean.turn_rate).put(lean.ground_normal)
    })
}

#[unsafe(no_mangle)]
extern "C" fn foot_ik_new() -> Box<FootIk> {
    let feet = FootIk::new();
    Slots::default().put(feet.smoothing);
    Box::new(feet)
}

#[unsafe(no_mangle)]
extern "C" fn foot_ik_free(_: Box<FootIk>) {}

#[unsafe(no_mangle)]
extern "C" fn foot_ik_reset(feet: &mut FootIk) {
    feet.reset();
}

#[unsafe(no_mangle)]
extern "C" fn foot_ik_update(character: &Character, world: World, feet: &mut FootIk) -> u32 {
    let slots = &mut Slots::default();
    (feet.reach, feet.smoothing) = (slots.get(), slots.get());
    let (pose, elapsed) = (slots.get(), slots.get());
    // The world's answers go through the same buffer.
    let animated: Vec<Vector> = (0..slots.get::<u8>()).map(|_| slots.get()).collect();
    let placed = feet.update(&world, character, &pose, animated, elapsed).map(drop);
    answer(placed, |slots, ()| slots.put(feet.hips).put_list(feet.feet()))
}
