//! The contender with no engine.

use std::sync::Arc;
use std::time::Duration;

use cpu_time::ProcessTime;
use surefoot::builtin::{BuiltinWorld, Collider};
use surefoot::conformance::Scenery;
use surefoot::{Character, Config, PhysicsBackend};

use crate::level::{DT, Level};
use crate::measure::{Contender, Walker};

pub struct Builtin {
    level: Level,
    world: BuiltinWorld,
    crowd: Vec<Character>,
}

impl Builtin {
    pub fn new(level: Level) -> Self {
        let (mut world, config) = (BuiltinWorld::new(), Arc::new(Config::new()));
        for prop in level.props() {
            Scenery::add(&mut world, &prop).unwrap();
        }
        let spawn = |feet| Character::spawn(&mut world, config.clone(), feet).unwrap();
        Self { level, crowd: level.starts().map(spawn).collect(), world }
    }
}

impl Contender for Builtin {
    fn tick(&mut self, tick: usize) -> Option<Duration> {
        let start = ProcessTime::now();
        for (index, character) in self.crowd.iter_mut().enumerate() {
            character.update(&mut self.world, &self.level.input(index, tick), DT).unwrap();
        }
        let controllers = start.elapsed();
        self.world.step(DT).unwrap();
        Some(controllers)
    }

    fn walkers(&mut self) -> Vec<Walker> {
        self.crowd.iter().map(|character| (character.feet().into(), character.is_grounded())).collect()
    }
}

/// What a mesh of a million triangles costs to add, and then to move a platform over.
pub fn print_loading() {
    const ROW: u32 = 709;
    const TICKS: u32 = 1000;
    let vertex = |[x, z]: [f32; 2]| [x, (0.4 * x).sin() * (0.3 * z).cos(), z];
    let vertices: Vec<_> = (0..ROW * ROW).map(|i| vertex([(i % ROW) as f32, (i / ROW) as f32])).collect();
    let cells = (0..ROW * (ROW - 1)).filter(|i| i % ROW != ROW - 1);
    let triangles: Vec<_> =
        cells.flat_map(|i| [[i, i + ROW, i + 1], [i + 1, i + ROW, i + ROW + 1]]).collect();
    let (mut world, start) = (BuiltinWorld::new(), ProcessTime::now());
    world.add(Collider::mesh(&vertices, &triangles)).unwrap();
    println!("{:<40}{:.2}", "a million triangles to load, s", start.elapsed().as_secs_f64());
    let (platform, start) = (world.add(Collider::cuboid([2.0, 0.2, 2.0])).unwrap(), ProcessTime::now());
    for tick in 0..TICKS {
        world.set_pose(platform, [0.3 * tick as f32, 2.0, 9.0], [0.0, 0.0, 0.0, 1.0]).unwrap();
        world.step(DT).unwrap();
    }
    println!(
        "{:<40}{:.2}",
        "a platform to move over them, µs",
        (start.elapsed() / TICKS).as_secs_f64() * 1e6
    );
}
