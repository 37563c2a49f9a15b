//! The contenders on Avian, each in a plain Bevy app.

use std::time::Duration;

use surefoot::Config;
use surefoot::avian::avian3d::prelude::*;
use surefoot::avian::bevy::prelude::*;
use surefoot::avian::bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use surefoot::avian::bevy::time::TimeUpdateStrategy;
use surefoot::avian::{CharacterController, CharacterInput, CharacterPlugin, CharacterState};
use surefoot::conformance::Shape;

use crate::level::{DT, Level};
use crate::measure::{Contender, Walker};

pub struct Avian {
    level: Level,
    pub app: App,
    pub crowd: Vec<Entity>,
}

impl Avian {
    /// Surefoot's plugin with `config`, or else plain capsules that sense nothing.
    pub fn new(level: Level, config: Option<Config>) -> Self {
        // The pool is the process's, and the first to ask for it sets its size.
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
            .insert_resource(Time::<Fixed>::from_seconds(DT.into()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        if config.is_some() {
            app.add_plugins(CharacterPlugin::default());
        }
        app.finish();
        app.update();
        let world = app.world_mut();
        for prop in level.props() {
            let collider = match prop.shape {
                Shape::Box([x, y, z]) => Collider::cuboid(2.0 * x, 2.0 * y, 2.0 * z),
                Shape::Mesh(mesh) => {
                    Collider::trimesh(mesh.vertices.into_iter().map(Vec3::from).collect(), mesh.triangles)
                }
                _ => unreachable!("the level has no other shape"),
            };
            world.spawn((RigidBody::Static, collider, Transform::from_translation(prop.at.into())));
        }
        let slippery = Friction::ZERO.with_combine_rule(CoefficientCombine::Multiply);
        let spawn = |feet: surefoot::Vector| {
            let at = Transform::from_xyz(feet.x, feet.y + 1.0, feet.z);
            match config {
                Some(config) => world.spawn((at, CharacterController::from(config))).id(),
                None => world
                    .spawn((
                        at,
                        RigidBody::Dynamic,
                        Collider::capsule(0.4, 1.2),
                        LockedAxes::ROTATION_LOCKED,
                        slippery,
                    ))
                    .id(),
            }
        };
        let crowd = level.starts().map(spawn).collect();
        Self { level, app, crowd }
    }
}

impl Contender for Avian {
    fn tick(&mut self, tick: usize) -> Option<Duration> {
        for (index, &entity) in self.crowd.iter().enumerate() {
            let (input, mut body) = (self.level.input(index, tick), self.app.world_mut().entity_mut(entity));
            if let Some(mut held) = body.get_mut::<CharacterInput>() {
                *held = input.into();
            } else if let Some(mut velocity) = body.get_mut::<LinearVelocity>() {
                (velocity.x, velocity.z) = (5.0 * input.movement.x, 5.0 * input.movement.z);
            }
        }
        self.app.update();
        None
    }

    fn walkers(&mut self) -> Vec<Walker> {
        let characters = self
            .crowd
            .iter()
            .filter_map(|&entity| self.app.world().get::<CharacterState>(entity)?.character());
        characters.map(|character| (character.feet().into(), character.is_grounded())).collect()
    }
}
