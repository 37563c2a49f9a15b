//! Characters in a Rapier world that the game owns and steps.

mod bodies;
mod forces;
mod ignoring;
mod loads;
mod marks;
mod moved;
mod options;
mod scenery;
mod soft_bodies;
mod spared;
mod sweeps;
mod take_over;
mod triggers;
mod water;

use surefoot_core::{Character, Config, Input, PhysicsBackend, PhysicsQuery};
use surefoot_rapier::rapier3d::prelude::*;
use surefoot_rapier::{RapierAdapter, RapierBackend, body_handle, body_id};

const DT: f32 = 1.0 / 60.0;

#[derive(Default)]
struct Game {
    world: PhysicsWorld,
    adapter: RapierAdapter,
    heroes: Vec<Character>,
}

impl Game {
    /// A world with a bodiless floor whose top is at y = 0.
    fn with_floor() -> Self {
        let mut game = Self::default();
        game.world.insert_collider(floor(), None);
        game
    }

    fn backend(&mut self) -> RapierBackend<'_> {
        self.adapter.backend(&mut self.world)
    }

    fn spawn(&mut self, feet: [f32; 3]) {
        let hero = Character::spawn(&mut self.backend(), Config::new(), feet).unwrap();
        self.heroes.push(hero);
    }

    fn update(&mut self, input: Input) {
        let mut physics = self.adapter.backend(&mut self.world);
        for hero in &mut self.heroes {
            hero.update(&mut physics, &input, DT).unwrap();
        }
    }

    fn run(&mut self, ticks: usize, input: Input) {
        for _ in 0..ticks {
            self.update(input);
            self.world.step();
        }
    }

    fn hero_body(&mut self) -> &mut RigidBody {
        &mut self.world.bodies[body_handle(self.heroes[0].body())]
    }

    fn hero_collider(&mut self) -> &mut Collider {
        let handle = self.hero_body().colliders()[0];
        &mut self.world.colliders[handle]
    }

    fn feet(&mut self) -> Vector {
        self.hero_body().translation() - Vector::Y
    }
}

fn floor() -> ColliderBuilder {
    ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vector::Y * -0.5)
}

fn east() -> Input {
    Input::new().with_movement([1.0, 0.0, 0.0])
}

#[track_caller]
fn assert_near(seen: Vector, expected: [f32; 3], tolerance: f32) {
    assert!(seen.distance(expected.into()) <= tolerance, "{seen} is not {expected:?} ± {tolerance}");
}
