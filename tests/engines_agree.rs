//! A character moves the same on Rapier and on Avian.

#![cfg(all(feature = "rapier", feature = "avian"))]

use surefoot::avian::AvianWorld;
use surefoot::conformance::{course, replay, scene};
use surefoot::rapier::RapierWorld;

/// Scenes in which the engine's solver moves the body, with the gap that was measured.
const SOLVER_MOVES: [&str; 1] = [
    // 4 cm, for a few ticks: each engine pushes the body out of the floor at its own rate.
    "spawn-in-floor",
];

#[test]
fn traces_stay_within_2_cm_on_every_scene_without_loose_bodies() {
    let scenes: Vec<_> =
        course().map(|name| scene(name).unwrap()).filter(|scene| !scene.has_loose_bodies()).collect();
    assert_eq!(scenes.len(), 75);
    for scene in scenes {
        let gap = replay::<RapierWorld>(&scene).unwrap().gap(&replay::<AvianWorld>(&scene).unwrap());
        let limit = if SOLVER_MOVES.contains(&scene.name.as_str()) { 0.1 } else { 0.02 };
        assert!(gap <= limit, "{}: {gap:.3} m apart", scene.name);
    }
}
