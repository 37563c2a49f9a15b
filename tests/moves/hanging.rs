//! Hanging from ledges.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    hang_and_climb,
    hang_and_drop,
    hang_and_jump_away,
    hang_from_a_thin_balcony,
    shimmy_round_an_outer_corner,
    shimmy_round_an_inner_corner,
    shimmy_stops_at_a_pillar,
    no_hang_on_a_plain_wall
);

/// It jumps at a ledge whose face is at x = 1, too high for a mantle. Returns the ledge's height.
fn jump_at_a_ledge(twin: &mut Twin) -> f32 {
    let mantle = if twin.either() { json!({}) } else { json!(null) };
    twin.set_up(json!({"hang": {}, "mantle": mantle, "wall": {}, "crouch": {}}), true);
    let (top, stick) = (JUMP + twin.height * twin.between(0.97, 1.1), twin.stick(25.0));
    twin.add("input", json!({"from": 0.1, "move": stick, "jump": true}));
    twin.add("input", json!({"from": 1}));
    let feet = top - 1.05 * twin.height;
    twin.expect_in([1.2, 1.5], "hangs by its hands", "mean", "y", [feet - 5e-3, feet + 5e-3]);
    twin.expect_in([1.2, 1.5], "hangs still", "max", "speed", [0.0, 0.02]);
    top
}

fn hang_and_climb(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    twin.add("input", json!({"from": 1.5, "jump": true}));
    twin.add("input", json!({"from": 1.6}));
    twin.expect("does not jump", "max", json!("y"), [top - 0.01, top + 0.03]);
    twin.ends_standing_at(top);
}

fn hang_and_drop(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    twin.add("input", json!({"from": 1.5, "crouch": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 1.6, "move": [1, 0]}));
    twin.expect_in([1.55, 5.0], "does not catch it again", "max", "hang", [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn hang_and_jump_away(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    twin.add("input", json!({"from": 1.5, "jump": true, "move": [-1, 0]}));
    twin.add("input", json!({"from": 1.6}));
    twin.expect_in([1.55, 1.7], "is pushed off", "mean", "vx", [-4.05, -3.95]);
    twin.ends_standing_at(0.0);
}

/// Nothing is under the slab, and a rail leaves no room on it.
fn hang_from_a_thin_balcony(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    let top = 3.0 + 1.05 * twin.height;
    twin.block([1.0, 3.0], [top - 0.1, top], 9.0);
    twin.block([1.2, 1.25], [top, top + 3.0], 9.0);
    twin.block([-3.0, -0.3], [0.0, 4.5], 2.0);
    twin.start_at([-0.4, 4.5, 0.0]);
    twin.add("input", json!({"from": 0.2, "move": [1, 0]}));
    twin.add("input", json!({"from": 2, "jump": true}));
    twin.ends_at("y", 3.0, 5e-3);
    twin.expect_in([1.5, 5.0], "stays, with no room to climb", "min", "hang", [1.0, 1.0]);
}

fn shimmy(twin: &mut Twin) {
    twin.add("input", json!({"from": 1.5, "move": [0, 1]}));
    twin.expect_in([1.2, 5.0], "keeps hold", "min", "hang", [1.0, 1.0]);
    twin.expect_in([1.2, 5.0], "stays level", "range", "y", [0.0, 0.01]);
    twin.expect_in([1.2, 5.0], "does not jerk", "max", "speed", [1.45, 3.1]);
}

fn shimmy_round_an_outer_corner(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 2.2);
    shimmy(twin);
    twin.ends_at("z", 2.2 + 1.02 * twin.radius, 0.01);
    twin.expect("goes on along the side", "last", json!("x"), [1.5, 6.0]);
}

fn shimmy_round_an_inner_corner(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    twin.add("bodies", json!({"box": [9, top / 2.0, 1], "at": [0, top / 2.0, 3.8]}));
    shimmy(twin);
    twin.ends_at("z", 2.8 - 1.02 * twin.radius, 0.01);
    twin.expect("goes on along the side", "last", json!("x"), [-6.0, -0.5]);
}

fn shimmy_stops_at_a_pillar(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    let flush = if twin.either() { 1.0 } else { 0.0 };
    twin.add("bodies", json!({"box": [1, 9, 1], "at": [1.0 + flush, 9, 3.8]}));
    shimmy(twin);
    twin.expect("stops there", "last", json!("z"), [2.75 - twin.radius, 2.801]);
    twin.expect_in([4.8, 5.0], "is still", "max", "speed", [0.0, 0.02]);
}

/// A mesh with a shelf behind its wall.
fn no_hang_on_a_plain_wall(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    let shelf = JUMP + twin.height;
    twin.profile(&[[1.0, 0.0], [1.0, 9.0]]);
    twin.profile(&[[1.0, shelf], [3.0, shelf]]);
    twin.add("input", json!({"move": [1, 0], "jump": true}));
    twin.expect("finds nothing to hold", "max", json!("hang"), [0.0, 0.0]);
}
