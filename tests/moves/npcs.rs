//! The ledge guard, and arriving at a place.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    guard_holds_at_any_speed,
    guard_slides_along_the_edge,
    guard_holds_in_a_corner,
    guard_holds_along_a_wall,
    guard_holds_above_a_steep_slope,
    guard_takes_stairs_and_cracks,
    guard_takes_a_slope_with_no_drop_allowed,
    guard_holds_against_a_queue,
    guard_only_when_crouched,
    guard_lets_a_jump_or_a_knock_go,
    arrive,
    arrive_from_a_run,
    arrive_up_stairs,
    arrive_on_a_conveyor
);

/// It starts on a block 3 m high, whose edges are at x = 2 and z = ±`half_width`.
fn on_a_block(twin: &mut Twin, half_width: f32) {
    let (flat_foot, interval) = (twin.either(), if twin.either() { 0.0 } else { 0.35 });
    twin.set_up(
        json!({"ledge_guard": {}, "dash": {}, "flat_foot": flat_foot, "sweep_interval": interval}),
        true,
    );
    twin.block([-5.0, 2.0], [0.0, 3.0], half_width);
    twin.start_at([0.0, 3.0, 0.0]);
}

fn is_held(twin: &mut Twin) {
    twin.expect("stays up", "min", json!("y"), [2.99, 3.01]);
    twin.expect("stays grounded", "min", json!("grounded"), [1.0, 1.0]);
    twin.expect("says that it is held", "last", json!("at_ledge"), [1.0, 1.0]);
}

fn guard_holds_at_any_speed(twin: &mut Twin) {
    on_a_block(twin, 5.0);
    twin.file["character"]["speed"] = json!(twin.between(0.8, 7.0).powi(2));
    let dash = twin.either();
    twin.add("input", json!({"move": [1, 0], "dash": dash}));
    is_held(twin);
    twin.ends_at("x", 2.0, 0.15 * twin.radius);
    twin.expect_in([4.0, 5.0], "is still", "max", "speed", [0.0, 0.01]);
}

fn guard_slides_along_the_edge(twin: &mut Twin) {
    on_a_block(twin, 50.0);
    let (sin, cos) = twin.between(10.0, 75.0).to_radians().sin_cos();
    twin.add("input", json!({"move": [cos, sin]}));
    is_held(twin);
    twin.ends_at("z", 25.0 * sin, 0.05);
    twin.expect_in([2.0, 5.0], "does not weave", "range", "x", [0.0, 5e-3]);
}

fn guard_holds_in_a_corner(twin: &mut Twin) {
    on_a_block(twin, 2.0);
    let (sin, cos) = twin.between(20.0, 70.0).to_radians().sin_cos();
    twin.add("input", json!({"move": [cos, sin]}));
    is_held(twin);
    twin.expect_in([4.0, 5.0], "is still", "max", "speed", [0.0, 0.01]);
}

/// A slanted wall leads it to the edge.
fn guard_holds_along_a_wall(twin: &mut Twin) {
    on_a_block(twin, 20.0);
    twin.add("bodies", json!({"box": [0.1, 9, 9], "at": [0, 3, 1.5], "rotation": [0, 0.383, 0, 0.924]}));
    twin.add("input", json!({"move": [0, 1]}));
    is_held(twin);
}

fn guard_holds_above_a_steep_slope(twin: &mut Twin) {
    on_a_block(twin, 5.0);
    let run = twin.between(0.5, 2.5);
    twin.profile(&[[2.0, 3.0], [2.0 + run, 0.0]]);
    let stick = twin.stick(8.0);
    twin.add("input", json!({"move": stick}));
    is_held(twin);
}

fn guard_takes_stairs_and_cracks(twin: &mut Twin) {
    twin.set_up(json!({"ledge_guard": {}}), true);
    let top = twin.stairs(-6.0, 8);
    let crack = twin.radius * twin.between(0.1, 0.8);
    twin.block([50.0 + crack, 59.0], [0.0, top], 20.0);
    twin.start_at([52.0, top, 0.0]);
    twin.file["seconds"] = json!(13);
    twin.add("input", json!({"move": [-1, 0]}));
    twin.expect("is never held", "max", json!("at_ledge"), [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn guard_takes_a_slope_with_no_drop_allowed(twin: &mut Twin) {
    twin.set_up(json!({"ledge_guard": {"max_drop": 0}}), true);
    let run = 3.0 / twin.between(10.0, 40.0).to_radians().tan();
    twin.profile(&[[-2.0, 3.0], [2.0, 3.0], [2.0 + run, 0.0]]);
    twin.start_at([0.0, 3.0, 0.0]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.ends_at("x", 25.0, 0.05);
}

fn guard_holds_against_a_queue(twin: &mut Twin) {
    twin.turn_on(&["ledge_guard"]);
    twin.block([-9.0, 2.0], [0.0, 3.0], 9.0);
    twin.start_at([1.9, 3.0, 0.0]);
    let push = twin.between(0.1, 0.45);
    let other = |place: u8| {
        let feet = [0.8 - 1.1 * f32::from(place), 3.0, 0.0];
        json!({"name": format!("npc{place}"), "feet": feet, "config": {"ledge_guard": {}}, "input": [{"move": [push, 0]}]})
    };
    twin.file["others"] = (0..twin.between(1.0, 5.0) as u8).map(other).collect();
    twin.expect("stays up", "min", json!("y"), [2.95, 3.01]);
}

fn guard_only_when_crouched(twin: &mut Twin) {
    on_a_block(twin, 5.0);
    twin.set_up(json!({"ledge_guard": {"only_crouched": true}, "crouch": {}}), true);
    twin.add("input", json!({"move": [1, 0], "crouch": true}));
    twin.add("input", json!({"from": 2, "move": [1, 0]}));
    twin.expect_in([1.2, 2.0], "is held in a crouch", "min", "at_ledge", [1.0, 1.0]);
    twin.ends_standing_at(0.0);
}

fn guard_lets_a_jump_or_a_knock_go(twin: &mut Twin) {
    on_a_block(twin, 5.0);
    twin.add("input", json!({"move": [1, 0]}));
    if twin.either() {
        twin.add("input", json!({"from": 1, "move": [1, 0], "jump": true}));
        twin.add("input", json!({"from": 1.2, "move": [1, 0]}));
    } else {
        twin.add("commands", json!({"at": 1, "call": {"knockback": [7, 0, 0]}}));
    }
    twin.ends_standing_at(0.0);
}

/// Any rate from a crawl to a kick, or at once.
fn head_for(twin: &mut Twin, from: f32, place: [f32; 3]) {
    let mut rate =
        || if twin.either() || twin.either() { json!(twin.between(1.0, 12.0).powi(2)) } else { json!(null) };
    let feel = json!({"acceleration": rate(), "braking": rate()});
    twin.set_up(json!({"feel": feel}), false);
    twin.file["seconds"] = json!(12);
    twin.add("input", json!({"from": from, "destination": place}));
    twin.ends_at("x", place[0], 7e-4);
    twin.ends_at("z", place[2], 7e-4);
    twin.expect("says so", "last", json!("arrived"), [1.0, 1.0]);
    twin.expect("does not overshoot", "max", json!("x"), [0.0, place[0] + 1e-3]);
    twin.expect("does not turn round", "min", json!("vx"), [-0.02, 9.0]);
    twin.expect("keeps to its speed", "max", json!("run"), [0.0, 5.6]);
}

fn arrive(twin: &mut Twin) {
    let place = [twin.between(0.05, 3.0).powi(2), 0.0, 0.0];
    head_for(twin, 0.0, place);
}

/// It is running across the way when it is told.
fn arrive_from_a_run(twin: &mut Twin) {
    twin.add("input", json!({"move": [0, 1]}));
    let place = [twin.between(1.0, 6.0), 0.0, twin.between(-1.0, 3.0)];
    head_for(twin, 0.5, place);
}

fn arrive_up_stairs(twin: &mut Twin) {
    twin.stairs(1.0, 12);
    let place = [twin.between(1.0, 4.0), 9.0, 0.0];
    head_for(twin, 0.0, place);
}

fn arrive_on_a_conveyor(twin: &mut Twin) {
    let (acceleration, braking) = (twin.between(3.0, 60.0), twin.between(2.0, 60.0));
    let feel =
        if twin.either() { json!({}) } else { json!({"acceleration": acceleration, "braking": braking}) };
    twin.set_up(json!({"surfaces": {}, "feel": feel}), false);
    twin.file["bodies"][0]["mark"] =
        json!({"conveyor": [twin.between(-1.5, 1.5), 0, twin.between(-1.5, 1.5)]});
    let x = twin.between(1.0, 5.0);
    twin.add("input", json!({"destination": [x, 0, 0]}));
    twin.expect("does not overshoot", "max", json!("x"), [x - 1e-3, x + 1e-3]);
    twin.expect_in([4.0, 5.0], "stays there", "min", "arrived", [1.0, 1.0]);
}
