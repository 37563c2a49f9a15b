//! Each one-way platform holds the character or lets it pass, whatever the others do.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    lands_on_the_highest_shelf_that_it_clears,
    drops_through_one_shelf,
    a_lift_picks_it_up,
    lands_on_a_rising_lift,
    a_shelf_takes_it_off_a_sinking_lift,
    a_ragdoll_that_is_halfway_through_is_not_wedged,
    a_ragdoll_lies_on_a_shelf
);

/// Twelve shelves, of which the lowest is at `lowest`. Returns their spacing.
fn shelves(twin: &mut Twin, lowest: f32) -> f32 {
    twin.turn_on(&["surfaces"]);
    let spacing = twin.between(0.2, 1.2);
    let thickness = twin.between(0.1, 0.7) * spacing;
    for top in (0..12u8).map(|shelf| lowest + f32::from(shelf) * spacing) {
        twin.block([-50.0, 50.0], [top - thickness, top], 50.0)["mark"] = json!({"kind": "one_way"});
    }
    let speed = if twin.either() { 0.0 } else { twin.between(0.0, 1.0) };
    twin.add("input", json!({"from": 0, "move": [speed, 0]}));
    spacing
}

/// Presses `button` for a moment, and moves on as before.
fn tap(twin: &mut Twin, button: &str) {
    let movement = twin.file["input"][0]["move"].clone();
    twin.add("input", json!({"from": 0.5, "move": movement, button: true}));
    twin.add("input", json!({"from": 0.55, "move": movement}));
}

fn lands_on_the_highest_shelf_that_it_clears(twin: &mut Twin) {
    let reached = JUMP - twin.between(0.02, 0.15);
    shelves(twin, reached);
    tap(twin, "jump");
    twin.ends_standing_at(reached);
}

fn drops_through_one_shelf(twin: &mut Twin) {
    let spacing = shelves(twin, 1.0);
    twin.start_at([0.0, 1.0 + 5.0 * spacing, 0.0]);
    tap(twin, "drop_down");
    twin.ends_standing_at(1.0 + 4.0 * spacing);
}

/// A one-way lift whose top starts at `top`.
fn lift(twin: &mut Twin, top: f32, speed: f32) {
    twin.turn_on(&["surfaces"]);
    let (thickness, pace) =
        (twin.between(0.02, 0.5), if twin.either() { 0.0 } else { twin.between(0.0, 1.0) });
    let lift = twin.block([-50.0, 50.0], [top - thickness, top], 50.0);
    (lift["mark"], lift["kind"], lift["name"]) =
        (json!({"kind": "one_way"}), json!("kinematic"), json!("lift"));
    lift["motion"] = json!([{"velocity": [0, speed, 0]}]);
    twin.add("input", json!({"from": 0, "move": [pace, 0]}));
    if speed > 0.0 {
        let above = [thickness / 2.0 - 0.02, thickness / 2.0 + 0.02];
        twin.expect("rides it", "last", json!({"y": 1, "lift.y": -1}), above);
    }
}

fn a_lift_picks_it_up(twin: &mut Twin) {
    let (speed, time) = (twin.between(0.3, 3.5).powi(2), twin.between(0.2, 2.0));
    lift(twin, -speed * time, speed);
    twin.expect("keeps its footing", "min", json!("grounded"), [1.0, 1.0]);
}

fn lands_on_a_rising_lift(twin: &mut Twin) {
    let (speed, height) = (twin.between(0.5, 12.0), twin.between(3.0, 40.0));
    twin.start_at([0.0, height, 0.0]);
    lift(twin, 1.0, speed);
}

fn a_shelf_takes_it_off_a_sinking_lift(twin: &mut Twin) {
    let speed = twin.between(0.5, 6.0);
    twin.start_at([0.0, 4.0, 0.0]);
    lift(twin, 4.0, -speed);
    twin.block([-50.0, 50.0], [1.9, 2.0], 50.0)["mark"] = json!({"kind": "one_way"});
    twin.ends_standing_at(2.0);
}

/// A one-way box or sheet whose top is at `top`.
fn shelf(twin: &mut Twin, top: f32) {
    twin.turn_on(&["surfaces"]);
    if twin.either() {
        twin.profile(&[[-50.0, top], [50.0, top]]);
    } else {
        let thickness = twin.between(0.02, 0.4);
        twin.block([-50.0, 50.0], [top - thickness, top], 50.0);
    }
    twin.file["bodies"].as_array_mut().unwrap().last_mut().unwrap()["mark"] = json!({"kind": "one_way"});
}

/// Hands the body over at `time`, and expects it to come to rest on what is at the height `ground`.
fn ragdoll_ends_on(twin: &mut Twin, time: f32, ground: f32) {
    twin.add("commands", json!({"at": time, "call": "disable"}));
    // Its feet are reckoned as if it were upright.
    let lying = ground + twin.radius - twin.height / 2.0;
    twin.expect_in([4.5, 5.0], "rests there", "min", "y", [lying - 0.06, ground + 0.02]);
    twin.expect_in([4.5, 5.0], "and no higher", "max", "y", [lying - 0.06, ground + 0.02]);
}

fn a_ragdoll_that_is_halfway_through_is_not_wedged(twin: &mut Twin) {
    let (feet, share) = (twin.between(0.0, 1.0).powi(2) * 5.0, twin.between(0.25, 0.9));
    shelf(twin, feet + share * twin.height);
    twin.start_at([0.0, feet, 0.0]);
    ragdoll_ends_on(twin, 0.04, 0.0);
    if twin.either() {
        twin.file["kicks"] = json!([{"at": 0.2, "velocity": [2, 0, 0]}]);
    }
}

fn a_ragdoll_lies_on_a_shelf(twin: &mut Twin) {
    shelf(twin, 3.0);
    let feet = if twin.either() { 3.0 } else { twin.between(3.8, 4.5) };
    twin.start_at([0.0, feet, 0.0]);
    // It may have to get clear of another on the way.
    if feet > 3.0 {
        shelf(twin, feet + 0.9 * twin.height);
    }
    ragdoll_ends_on(twin, 0.04, 3.0);
}
