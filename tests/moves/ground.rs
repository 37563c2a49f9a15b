//! Keeping to the ground and leaving it: crests, snapping, the flat foot and unwalkable surfaces.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    flies_off_a_crest,
    keeps_to_a_crest_when_slow,
    crest_speed_leaves_stairs_alone,
    a_dash_over_a_ridge_keeps_its_speed,
    long_snap,
    short_snap,
    flat_foot_stands_level,
    flat_foot_walks_off_level,
    flat_foot_on_stairs,
    unwalkable_ramp,
    unwalkable_roof,
    unwalkable_step
);

/// It runs up a ramp to a plateau 2 m high. Returns the ramp's gradient.
fn run_up_a_ramp(twin: &mut Twin, speed: f32) -> f32 {
    twin.set_up(json!({"crest_speed": 7}), true);
    let gradient = twin.between(0.2, 0.6);
    twin.profile(&[[1.0, 0.0], [1.0 + 2.0 / gradient, 2.0], [90.0, 2.0]]);
    twin.file["character"]["speed"] = json!(speed);
    twin.add("input", json!({"move": [1, 0]}));
    twin.ends_standing_at(2.0);
    gradient
}

fn flies_off_a_crest(twin: &mut Twin) {
    let speed = twin.between(8.0, 14.0);
    let peak = 2.0 + (speed * run_up_a_ramp(twin, speed)).powi(2) / (2.0 * 9.81);
    twin.expect("flies as a thrown body does", "max", json!("y"), [peak - 0.3, peak + 0.02]);
    twin.expect("leaves the ground", "min", json!("grounded"), [0.0, 0.0]);
}

fn keeps_to_a_crest_when_slow(twin: &mut Twin) {
    let speed = twin.between(4.0, 6.9);
    run_up_a_ramp(twin, speed);
    twin.expect("keeps to the ground", "min", json!("grounded"), [1.0, 1.0]);
}

fn crest_speed_leaves_stairs_alone(twin: &mut Twin) {
    twin.set_up(json!({"crest_speed": 3}), true);
    let top = twin.stairs(1.0, 6);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("is not thrown", "max", json!("y"), [top - 0.01, top + 0.05]);
    twin.expect("keeps to the ground", "min", json!("grounded"), [1.0, 1.0]);
}

fn walk_down(twin: &mut Twin, snap: f32, drop: f32) {
    twin.set_up(json!({"snap_distance": snap}), true);
    twin.block([-2.0, 1.0], [0.0, drop], 5.0);
    twin.start_at([0.0, drop, 0.0]);
    twin.add("input", json!({"move": [1, 0]}));
}

/// It dashes down a slope that gets steeper. A straight move to the far side would start in the near one.
fn a_dash_over_a_ridge_keeps_its_speed(twin: &mut Twin) {
    twin.set_up(json!({"dash": {}}), false);
    let (ridge, gentle, steep) = (twin.between(1.0, 2.0), twin.between(0.3, 0.6), twin.between(0.85, 0.98));
    let top = 9.0 - gentle * ridge;
    twin.profile(&[[-2.0, 9.0 + 2.0 * gentle], [ridge, top], [ridge + top / steep, 0.0]]);
    twin.start_at([0.0, 9.0 + twin.radius * (gentle.hypot(1.0) - 1.0), 0.0]);
    twin.add("input", json!({"from": 1, "look": [1, 0]}));
    twin.add("input", json!({"from": 2, "dash": true}));
    // Just past the ridge, the solver can still hold the collider to that edge, and add 2% for a tick.
    twin.expect("is no faster than a dash", "max", json!("run"), [19.9, 20.6]);
}

fn long_snap(twin: &mut Twin) {
    let drop = twin.between(0.45, 0.75);
    walk_down(twin, 0.8, drop);
    twin.block([9.0, 20.0], [0.0, drop], 5.0);
    twin.expect("keeps to the ground", "min", json!("grounded"), [1.0, 1.0]);
    twin.expect("steps up no higher than before", "last", json!("x"), [8.4, 8.8]);
    twin.ends_standing_at(0.0);
}

fn short_snap(twin: &mut Twin) {
    let drop = twin.step * twin.between(0.85, 0.98);
    walk_down(twin, 0.05, drop);
    twin.block([9.0, 50.0], [0.0, drop], 5.0);
    twin.expect_in([0.0, 1.0], "falls off the step", "min", "grounded", [0.0, 0.0]);
    twin.expect_in([1.0, 5.0], "steps up as before", "min", "grounded", [1.0, 1.0]);
    twin.ends_standing_at(drop);
}

fn on_a_ledge(twin: &mut Twin) {
    twin.set_up(json!({"flat_foot": true}), true);
    twin.block([-5.0, 1.0], [0.0, 3.0], 5.0);
    twin.start_at([0.0, 3.0, 0.0]);
}

fn flat_foot_stands_level(twin: &mut Twin) {
    on_a_ledge(twin);
    let out = 1.0 + twin.radius * twin.between(0.3, 0.95);
    twin.add("input", json!({"move": [out / 5.0, 0]}));
    twin.add("input", json!({"from": 1}));
    twin.add("input", json!({"from": 3, "move": [0, 0.2]}));
    twin.add("input", json!({"from": 4, "move": [-0.4, 0]}));
    twin.expect("stays level", "range", json!("y"), [0.0, 2e-3]);
    twin.expect("stays grounded", "min", json!("grounded"), [1.0, 1.0]);
    twin.ends_at("x", out - 2.0, 5e-3);
}

fn flat_foot_walks_off_level(twin: &mut Twin) {
    on_a_ledge(twin);
    twin.add("input", json!({"move": [0.2, 0]}));
    twin.expect_in([0.0, 1.0 + 0.9 * twin.radius], "stays level to the end", "range", "y", [0.0, 2e-3]);
    twin.ends_standing_at(0.0);
}

fn flat_foot_on_stairs(twin: &mut Twin) {
    twin.set_up(json!({"flat_foot": true}), true);
    twin.stairs(1.0, 8);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 2, "move": [-1, 0]}));
    twin.expect("keeps to the stairs", "min", json!("grounded"), [1.0, 1.0]);
    twin.expect("goes up and comes down", "max", json!("x"), [9.7, 10.01]);
    twin.ends_standing_at(0.0);
}

fn mark_last(twin: &mut Twin) {
    let surfaces = twin.either().then(|| json!({}));
    twin.set_up(json!({"surfaces": surfaces, "mantle": {}}), false);
    twin.file["bodies"].as_array_mut().unwrap().last_mut().unwrap()["mark"] = json!({"kind": "unwalkable"});
}

fn unwalkable_ramp(twin: &mut Twin) {
    let gradient = twin.between(0.1, 0.9);
    twin.profile(&[[2.0, 0.0], [22.0, 20.0 * gradient]]);
    mark_last(twin);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("stops at its foot", "max", json!("x"), [1.7, 2.0]);
    twin.expect("stays on the floor", "min", json!("grounded"), [1.0, 1.0]);
}

fn unwalkable_roof(twin: &mut Twin) {
    let gradient = twin.between(0.15, 0.9);
    twin.profile(&[[-2.0, 1.0], [3.0, 1.0 + 5.0 * gradient]]);
    mark_last(twin);
    twin.start_at([0.0, 1.2 + 2.0 * gradient, 0.0]);
    twin.add("input", json!({"jump": true}));
    twin.add("input", json!({"from": 0.7}));
    twin.expect_in([0.0, 0.7], "can neither stand nor jump", "max", "jumped", [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn unwalkable_step(twin: &mut Twin) {
    let top = twin.step * twin.between(0.2, 0.9);
    twin.block([2.0, 9.0], [0.0, top], 9.0);
    mark_last(twin);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("is no step", "max", json!("x"), [1.4, 2.0]);
    twin.ends_standing_at(0.0);
}

#[test]
fn a_flat_foot_stands_level_over_a_rounded_edge() {
    use surefoot::conformance::{Prop, Scenery, Shape};
    use surefoot::prelude::*;
    for (radius, rounding) in [(0.2, 0.01), (0.3, 0.04), (0.4, 0.02), (0.4, 0.05), (1.0, 0.1)] {
        let mut physics = RapierWorld::new();
        physics.add(&Prop::new(Shape::RoundBox([2.0, 2.0, 2.0], rounding), [-1.0, -2.0, 0.0])).unwrap();
        let config = Config::new().with_capsule(CapsuleSize::from_total_height(radius, 5.0 * radius));
        let mut hero = Character::spawn(&mut physics, config.with_flat_foot(true), [0.0; 3]).unwrap();
        while hero.feet().x < 1.0 - rounding + 0.85 * radius {
            hero.update(&mut physics, &Input::new().with_movement([0.1, 0.0, 0.0]), 1.0 / 60.0).unwrap();
            physics.step(1.0 / 60.0).unwrap();
            assert!(
                hero.feet().y.abs() < 5e-3 * radius.max(0.4) / 0.4,
                "{radius} m on {rounding} m: {}",
                hero.feet()
            );
        }
    }
}
