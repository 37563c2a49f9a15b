//! The README's quick start. It needs no engine and no display.

use surefoot::builtin::Collider;
use surefoot::prelude::*;

fn main() -> surefoot::Result<()> {
    // A floor, and a step 3 m ahead.
    let mut world = BuiltinWorld::new();
    world.add(Collider::cuboid([50.0, 0.5, 50.0]).at([0.0, -0.5, 0.0]))?;
    world.add(Collider::cuboid([10.0, 0.5, 10.0]).at([13.0, -0.2, 0.0]))?;

    let mut player = Character::spawn(&mut world, Config::new(), [0.0, 0.0, 0.0])?;
    for tick in 0..180 {
        let input = Input::new().with_movement([1.0, 0.0, 0.0]).with_jump(tick == 60);
        for event in player.update(&mut world, &input, 1.0 / 60.0)? {
            println!("{event:?} at x = {:.2}, y = {:.2}", player.feet().x, player.feet().y);
        }
        world.step(1.0 / 60.0)?;
    }
    Ok(())
}
