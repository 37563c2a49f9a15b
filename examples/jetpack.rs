//! A move of one's own, from the public API alone: a jetpack whose tank fills on the ground.
//! The fuel lives in the intent's memory, so it is saved and rolled back with the character.

use surefoot::rapier::RapierWorld;
use surefoot::rapier3d::prelude::ColliderBuilder;
use surefoot::*;

const DT: f32 = 1.0 / 60.0;

struct Jetpack {
    /// In m/s².
    thrust: f32,
    /// The fastest climb, in m/s.
    top_speed: f32,
    /// How long a full tank lasts, in seconds.
    tank: f32,
}

impl VelocityPolicy for Jetpack {
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> Result<()> {
        DirectPolicy.steer(now, intent)?;
        let burnt = &mut intent.memory[0];
        if now.input.action && *burnt < self.tank {
            *burnt += now.dt;
            let missing = self.top_speed - intent.velocity.dot(&now.up);
            intent.accelerate(now.up * missing.max(0.0), self.thrust, now.dt);
            (intent.gravity_scale, intent.is_custom) = (0.0, true);
        } else if now.state == JumpState::Grounded {
            *burnt = 0.0;
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut physics = RapierWorld::new();
    physics.edit(|world| world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0), None));
    let mut hero = Character::spawn(&mut physics, Config::new(), [0.0, 0.5, 0.0])?;
    let (jetpack, mut peak) = (Jetpack { thrust: 16.0, top_speed: 4.0, tank: 1.5 }, 0.0f32);

    for tick in 0..240 {
        let input = Input::new().with_movement([1.0, 0.0, 0.0]).with_action(tick < 120);
        for event in hero.update_with(&mut physics, &jetpack, &input, DT)? {
            println!("{:.2} s, {:.2} m up: {event:?}", tick as f32 * DT, hero.feet().y - 0.5);
        }
        physics.step(DT)?;
        peak = peak.max(hero.feet().y - 0.5);
    }
    assert!(
        (peak - 6.35).abs() < 0.1 && hero.is_grounded() && hero.memory()[0] == 0.0,
        "it peaked at {peak}"
    );
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
