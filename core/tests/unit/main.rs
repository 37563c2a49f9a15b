//! The core against mocks: no engine is involved.

mod bad_input;
mod cost;
mod detector;
mod frame;
mod hostile;
mod input;
mod jump;
mod mock;
mod moves;
mod own_moves;
mod policy;
mod stored;
mod take_over;
mod tick;

use surefoot_core::*;
use surefoot_mock::{MockFullPhysics, Setup};

const DT: f32 = 1.0 / 60.0;

/// A character in a mock world.
struct Rig {
    physics: MockFullPhysics,
    hero: Character,
}

impl Rig {
    fn new(setup: Setup, config: Config, feet: [f32; 3]) -> Self {
        let mut physics = MockFullPhysics::new().with_setup(setup);
        let hero = Character::spawn(&mut physics, config, feet).unwrap();
        Self { physics, hero }
    }

    fn on_floor(config: Config) -> Self {
        Self::new(Setup::flat_floor(), config, [0.0; 3])
    }

    fn tick(&mut self, input: Input) -> Events {
        let events = self.hero.update(&mut self.physics, &input, DT).unwrap();
        self.physics.step(DT).unwrap();
        events
    }

    fn run(&mut self, ticks: usize, input: Input) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.tick(input).iter()).collect()
    }

    /// The highest that the feet get in the next `ticks`.
    fn peak(&mut self, ticks: usize, input: Input) -> f32 {
        let up = self.hero.config().up;
        (0..ticks).fold(f32::MIN, |peak, _| {
            self.tick(input);
            peak.max(self.hero.feet().dot(&up))
        })
    }
}

fn walk(movement: [f32; 3]) -> Input {
    Input::new().with_movement(movement)
}

fn jump() -> Input {
    Input::new().with_jump(true)
}

#[track_caller]
fn assert_near(seen: Vector, expected: [f32; 3]) {
    assert!((seen - Vector::from(expected)).norm() < 2e-3, "{seen:?} is not {expected:?}");
}

#[track_caller]
fn assert_about(seen: f32, expected: f32, tolerance: f32) {
    assert!((seen - expected).abs() <= tolerance, "{seen} is not {expected} ± {tolerance}");
}
