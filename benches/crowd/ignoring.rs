//! Whether the cost of ignoring something grows with the crowd.

use cpu_time::ProcessTime;
use surefoot::PhysicsControl;
use surefoot::rapier::{RapierWorld, body_id};
use surefoot::rapier3d::prelude::*;

use crate::measure::median_ms;

/// What it takes for a hundred bodies to ignore one, when most of `count` bodies already do.
fn hundred_among(count: usize) -> f64 {
    let mut physics = RapierWorld::new();
    let bodies: Vec<_> = physics.edit(|world| {
        let body = |index| RigidBodyBuilder::dynamic().translation(Vector::X * 2.0 * index as f32);
        (0..count).map(|index| body_id(world.insert(body(index), ColliderBuilder::ball(0.4)).0)).collect()
    });
    let times = bodies.chunks(100).map(|group| {
        let start = ProcessTime::now();
        group.iter().for_each(|&one| physics.set_ignored(one, bodies[0].into(), true).unwrap());
        start.elapsed()
    });
    let times: Vec<_> = times.collect();
    median_ms(&times[times.len() / 2..]).unwrap_or_default()
}

pub fn print() {
    println!("{:<40}{:.2}", "ignoring among 12,000 / among 800", hundred_among(12_000) / hundred_among(800));
}
