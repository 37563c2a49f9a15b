//! A velocity policy of one's own: a heavy character that gathers speed and cannot steer in the
//! air. Slopes, steps, walls and platforms work as they do for the default policy.

use surefoot::rapier::{RapierWorld, rapier3d::prelude::ColliderBuilder};
use surefoot::{Character, Config, Input, Intent, JumpState, PhysicsBackend, Situation, VelocityPolicy};

const DT: f32 = 1.0 / 60.0;

struct Heavy {
    /// In m/s².
    acceleration: f32,
}

impl VelocityPolicy for Heavy {
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> surefoot::Result<()> {
        if now.state == JumpState::Grounded {
            let missing = now.input.movement * now.speed - now.horizontal(intent.velocity);
            intent.accelerate(missing, self.acceleration, now.dt);
        }
        Ok(())
    }
}

fn main() -> surefoot::Result<()> {
    let mut physics = RapierWorld::new();
    physics.edit(|world| world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0), None));
    let mut hero = Character::spawn(&mut physics, Config::new(), [0.0, 0.5, 0.0])?;

    for tick in 1..=90 {
        let input = Input::new().with_movement([1.0, 0.0, 0.0]);
        hero.update_with(&mut physics, &Heavy { acceleration: 4.0 }, &input, DT)?;
        physics.step(DT)?;
        if tick % 15 == 0 {
            println!("after {:.2} s: {:.2} m/s", tick as f32 * DT, hero.velocity().x);
        }
    }
    assert!((hero.feet().x - 4.4).abs() < 0.1, "it takes 1.25 s to reach full speed");
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
