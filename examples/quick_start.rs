//! The README's quick start. It needs no display.

use surefoot::prelude::*;
use surefoot::rapier3d::prelude::*;

fn main() -> surefoot::Result<()> {
    // A floor, and a step 3 m ahead.
    let mut physics = RapierWorld::new();
    for (size, at) in [(50.0, Vector::new(0.0, -0.5, 0.0)), (10.0, Vector::new(13.0, -0.2, 0.0))] {
        let block = ColliderBuilder::cuboid(size, 0.5, size).translation(at);
        physics.edit(|world| world.insert_collider(block, None));
    }

    let mut player = Character::spawn(&mut physics, Config::new(), [0.0, 0.0, 0.0])?;
    for tick in 0..180 {
        let input = Input::new().with_movement([1.0, 0.0, 0.0]).with_jump(tick == 60);
        for event in player.update(&mut physics, &input, 1.0 / 60.0)? {
            println!("{event:?} at x = {:.2}, y = {:.2}", player.feet().x, player.feet().y);
        }
        physics.step(1.0 / 60.0)?;
    }
    Ok(())
}
