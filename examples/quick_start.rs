//! The README's quick start. It needs no display.

use surefoot::{Character, Config, Input, PhysicsBackend};
use surefoot::{rapier::RapierAdapter, rapier3d::prelude::*};

fn main() -> surefoot::Result<()> {
    // Your own world: a floor, and a step 3 m ahead.
    let (mut world, mut adapter) = (PhysicsWorld::new(), RapierAdapter::new());
    world
        .insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation([0.0, -0.5, 0.0].into()), None);
    world
        .insert_collider(ColliderBuilder::cuboid(10.0, 0.3, 10.0).translation([13.0, 0.0, 0.0].into()), None);

    let mut physics = adapter.backend(&mut world);
    let mut player = Character::spawn(&mut physics, Config::new(), [0.0, 0.0, 0.0])?;
    for tick in 0..180 {
        let input = Input::new().with_movement([1.0, 0.0, 0.0]).with_jump(tick == 60);
        for event in player.update(&mut physics, &input, 1.0 / 60.0)?.iter() {
            println!("{event:?} at x = {:.2}, y = {:.2}", player.feet().x, player.feet().y);
        }
        physics.step(1.0 / 60.0)?;
    }
    Ok(())
}
