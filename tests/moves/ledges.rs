//! A ledge is found by its shape.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    gets_over_a_wall_of_any_thickness,
    climbs_a_chamfered_or_sloping_top,
    stays_off_a_wall_that_is_too_high,
    climbs_into_a_duct,
    climbs_onto_a_moving_ledge,
    swims_out_at_a_bank,
    swims_out_by_stairs,
    rises_onto_a_one_way_jetty
);

/// Jumps along +X, and returns a height that takes a mantle.
fn jump_at_a_ledge(twin: &mut Twin) -> f32 {
    twin.turn_on(&["mantle"]);
    let stick = twin.stick(35.0);
    twin.add("input", json!({"from": 0.1, "move": stick, "jump": true}));
    twin.add("input", json!({"from": 0.2, "move": stick}));
    JUMP + twin.between(0.1, 0.8) * twin.height
}

fn gets_over_a_wall_of_any_thickness(twin: &mut Twin) {
    let (top, back) = (jump_at_a_ledge(twin), 1.0 + twin.between(0.14, 1.0).powi(2));
    if twin.either() {
        twin.block([1.0, back], [0.0, top], 50.0);
    } else {
        twin.profile(&[[1.0, 0.0], [1.0, top], [back, top], [back, 0.0]]);
    }
    twin.expect("gets over", "last", json!("x"), [back + 1.0, 99.0]);
    twin.expect("is not thrown", "max", json!("y"), [top - 0.05, top + 0.05]);
}

fn climbs_a_chamfered_or_sloping_top(twin: &mut Twin) {
    let (top, depth, slope) = (jump_at_a_ledge(twin), twin.between(0.02, 0.5), twin.between(20.0, 75.0));
    let cut = (depth * slope.to_radians().tan()).min(top / 2.0);
    let back = top + twin.between(-0.4, 0.5);
    twin.profile(&[[1.0, 0.0], [1.0, top - cut], [1.0 + depth, top], [2.0 + depth, back], [50.0, back]]);
    twin.ends_standing_at(back);
}

fn stays_off_a_wall_that_is_too_high(twin: &mut Twin) {
    jump_at_a_ledge(twin);
    let (top, sill) = (JUMP + twin.between(0.95, 1.5) * twin.height, twin.between(0.0, 0.6) * twin.radius);
    // A sill that is too narrow to stand on is no ledge either.
    twin.profile(&[
        [1.0, 0.0],
        [1.0, 2.0],
        [1.0 + sill, 2.0],
        [1.0 + sill, top.max(3.0)],
        [50.0, top.max(3.0)],
    ]);
    twin.expect("does not climb", "max", json!("mantle"), [0.0, 0.0]);
}

fn climbs_into_a_duct(twin: &mut Twin) {
    twin.turn_on(&["mantle", "crouch"]);
    let (floor, opening) =
        (JUMP + twin.between(0.1, 0.7) * twin.height, twin.between(0.64, 0.9) * twin.height);
    let opening = opening.max(2.1 * twin.radius);
    twin.block([1.0, 50.0], [0.0, floor], 50.0);
    twin.block([1.0, 50.0], [floor + opening, 9.0], 50.0);
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true, "crouch": true}));
    twin.add("input", json!({"from": 0.2, "move": [1, 0], "crouch": true}));
    let release = twin.between(0.7, 1.2);
    twin.add("input", json!({"from": release, "move": [1, 0]}));
    twin.ends_standing_at(floor);
}

fn climbs_onto_a_moving_ledge(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin).min(JUMP + 0.6 * twin.height);
    let velocity = [twin.between(-1.0, 0.3), twin.between(-0.4, 0.3), twin.between(-4.0, 4.0)];
    let ledge = twin.block([1.0, 51.0], [top - 20.0, top], 50.0);
    (ledge["kind"], ledge["name"], ledge["motion"]) =
        (json!("kinematic"), json!("ledge"), json!([{"velocity": velocity}]));
    twin.file["seconds"] = json!(3);
    twin.expect("ends on it", "last", json!({"y": 1, "ledge.y": -1}), [9.98, 10.02]);
}

/// Swims along +X in water that is 4 m deep.
fn swim_ashore(twin: &mut Twin, degrees: f32) {
    twin.turn_on(&["swim"]);
    twin.flood(4.0);
    twin.start_at([0.0, 4.0 - 0.7 * twin.height, 0.0]);
    let stick = twin.stick(degrees);
    twin.add("input", json!({"from": 0.2, "move": stick}));
    twin.file["seconds"] = json!(8);
}

fn swims_out_at_a_bank(twin: &mut Twin) {
    swim_ashore(twin, 30.0);
    let (top, slope) = (4.0 + twin.between(-0.3, 0.35) * twin.height, twin.between(30.0, 90.0));
    twin.profile(&[[1.0, 0.0], [1.0 + top / slope.to_radians().tan(), top], [50.0, top]]);
    twin.ends_standing_at(top);
}

fn swims_out_by_stairs(twin: &mut Twin) {
    swim_ashore(twin, 30.0);
    let (rise, tread) = (twin.between(0.4, 0.9) * twin.step, twin.between(0.27, 0.5));
    let count = (2.4 / rise).ceil() as u8;
    for stair in 1..=count {
        twin.block([1.0 + f32::from(stair) * tread, 50.0], [0.0, 2.0 + f32::from(stair) * rise], 50.0);
    }
    let top = 2.0 + f32::from(count) * rise;
    twin.ends_standing_at(top);
    twin.expect("does not stall", "last", json!("x"), [26.0, 99.0]);
    twin.expect("is not thrown", "max", json!("y"), [0.0, top + rise / 2.0]);
}

fn rises_onto_a_one_way_jetty(twin: &mut Twin) {
    twin.turn_on(&["swim", "surfaces"]);
    twin.flood(4.0);
    twin.start_at([0.0, 2.0, 0.0]);
    let top = 4.0 + twin.between(0.0, 0.35) * twin.height;
    twin.block([-50.0, 50.0], [top - 0.1, top], 50.0)["mark"] = json!({"kind": "one_way"});
    twin.add("input", json!({"from": 0, "jump": true}));
    twin.ends_standing_at(top);
}
