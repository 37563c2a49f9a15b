//! The contenders on Rapier.

use std::sync::Arc;
use std::time::Duration;

use cpu_time::ProcessTime;
use surefoot::conformance::{Scenery, Shape as Solid};
use surefoot::rapier::{RapierAdapter, RapierWorld};
use surefoot::rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use surefoot::rapier3d::prelude::*;
use surefoot::{Character, Config, PhysicsBackend};

use crate::level::{DT, Kind, Level};
use crate::measure::{Contender, Walker};

fn world(level: &Level) -> PhysicsWorld {
    if let Kind::Among(_) = level.kind {
        return bare_colliders(level);
    }
    let mut builder = RapierWorld::new();
    for prop in level.props() {
        builder.add(&prop).unwrap();
    }
    builder.edit(std::mem::take)
}

/// The level's boxes with no bodies. Rapier's own step clears ten bytes for each body.
fn bare_colliders(level: &Level) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for prop in level.props() {
        let Solid::Box([x, y, z]) = prop.shape else { unreachable!("the level has no other shape") };
        world.insert_collider(ColliderBuilder::cuboid(x, y, z).translation(prop.at.into()), None);
    }
    world
}

/// Surefoot as a game uses it: on a world of the game's own.
pub struct Surefoot {
    pub level: Level,
    pub world: PhysicsWorld,
    pub adapter: RapierAdapter,
    pub crowd: Vec<Character>,
}

impl Surefoot {
    pub fn new(level: Level, config: Config) -> Self {
        let (mut world, mut adapter, config) = (world(&level), RapierAdapter::new(), Arc::new(config));
        let mut physics = adapter.backend(&mut world);
        let crowd = level
            .starts()
            .map(|feet| Character::spawn(&mut physics, config.clone(), feet).unwrap())
            .collect();
        Self { level, world, adapter, crowd }
    }
}

impl Contender for Surefoot {
    fn tick(&mut self, tick: usize) -> Option<Duration> {
        let mut physics = self.adapter.backend(&mut self.world);
        let start = ProcessTime::now();
        for (index, character) in self.crowd.iter_mut().enumerate() {
            character.update(&mut physics, &self.level.input(index, tick), DT).unwrap();
        }
        let controllers = start.elapsed();
        physics.step(DT).unwrap();
        Some(controllers)
    }

    fn walkers(&mut self) -> Vec<Walker> {
        self.crowd.iter().map(|character| (character.feet().into(), character.is_grounded())).collect()
    }
}

/// Rapier's `KinematicCharacterController`.
pub struct Kinematic {
    level: Level,
    world: PhysicsWorld,
    /// Each body with its vertical speed, and whether it is grounded.
    crowd: Vec<(RigidBodyHandle, f32, bool)>,
}

impl Kinematic {
    pub fn new(level: Level) -> Self {
        let mut world = world(&level);
        let spawn = |feet: surefoot::Vector| {
            let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::new(
                feet.x,
                feet.y + 1.0,
                feet.z,
            ));
            (world.insert(body, ColliderBuilder::capsule_y(0.6, 0.4)).0, 0.0, false)
        };
        let crowd = level.starts().map(spawn).collect();
        world.step();
        Self { level, world, crowd }
    }
}

impl Contender for Kinematic {
    fn tick(&mut self, tick: usize) -> Option<Duration> {
        let step = CharacterLength::Absolute(0.35);
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.01),
            autostep: Some(CharacterAutostep { max_height: step, ..CharacterAutostep::default() }),
            snap_to_ground: Some(step),
            ..KinematicCharacterController::default()
        };
        let (shape, start) = (Capsule::new_y(0.6, 0.4), ProcessTime::now());
        for (index, (body, rise, grounded)) in self.crowd.iter_mut().enumerate() {
            let (input, pose) = (self.level.input(index, tick), *self.world.bodies[*body].position());
            if *grounded && *rise <= 0.0 {
                *rise = if input.jump { 5.5 } else { 0.0 };
            }
            *rise -= 9.81 * DT;
            let wanted = Vector::new(5.0 * input.movement.x, *rise, 5.0 * input.movement.z) * DT;
            let queries = self.world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(*body));
            let moved = controller.move_shape(DT, &queries, &shape, &pose, wanted, |_| ());
            *grounded = moved.grounded;
            self.world.bodies[*body].set_next_kinematic_translation(pose.translation + moved.translation);
        }
        let controllers = start.elapsed();
        self.world.step();
        Some(controllers)
    }

    fn walkers(&mut self) -> Vec<Walker> {
        self.crowd
            .iter()
            .map(|&(body, _, grounded)| (self.world.bodies[body].translation().into(), grounded))
            .collect()
    }
}
