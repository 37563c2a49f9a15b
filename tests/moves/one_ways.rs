//! Each one-way platform holds the character or lets it pass, whatever the others do.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    lands_on_the_highest_shelf_that_it_clears,
    drops_through_one_shelf,
    a_lift_picks_it_up,
    lands_on_a_rising_lift,
    a_shelf_takes_it_off_a_sinking_lift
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
