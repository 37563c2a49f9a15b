//! The only test in its program, so that no other thread allocates.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use surefoot_core::mock::Setup;
use surefoot_core::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_tick_allocates_nothing() {
    let mut world = Setup::slope(10.0).with_plane([3.0, 0.0, 0.0], [-1.0, 0.0, 0.0], Surface::default());
    let mut hero =
        Character::spawn(&mut world, Config::platformer().with_every_move(), [0.0, 1.0, 0.0]).unwrap();
    let region = Region::new(ALLOCATOR);
    let mut events = 0;
    for tick in 0..600 {
        let input =
            Input::new().with_movement([1.0, 0.0, 0.3]).with_jump(tick % 40 < 9).with_dash(tick % 70 == 0);
        events +=
            hero.update(&mut world, &input.with_crouch(tick % 100 > 80), 1.0 / 60.0).unwrap().iter().count();
        world.step(1.0 / 60.0).unwrap();
    }
    assert_eq!(region.change().allocations, 0);
    assert!(events > 30);
}
