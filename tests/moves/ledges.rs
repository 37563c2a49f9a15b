//! A ledge is found by its shape.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    gets_over_a_wall_of_any_thickness,
    climbs_a_chamfered_or_sloping_top,
    stays_off_a_wall_that_is_too_high,
    climbs_into_a_duct,
    lets_go_when_the_way_closes,
    stands_in_a_crease_with_its_plane,
    keeps_to_its_plane_over_a_skew_step,
    keeps_to_its_plane_at_a_grazing_wall,
    climbs_an_overhanging_wall,
    stays_off_a_ledge_above_a_roof,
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

/// A hatch slides over its head as it climbs.
fn lets_go_when_the_way_closes(twin: &mut Twin) {
    twin.file["character"]["config"] = json!({"mantle": {"speed": 1}});
    let top = JUMP + twin.between(0.6, 0.8) * twin.height;
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    let roof = top + twin.height - 1.2 * twin.radius;
    let hatch = twin.block([-7.0, -2.0], [roof, roof + 0.1], 9.0);
    (hatch["kind"], hatch["motion"]) =
        (json!("kinematic"), json!([{"from": 0.5, "velocity": [10, 0, 0]}, {"from": 0.9}]));
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 0.2, "move": [1, 0]}));
    twin.expect_in([0.7, 1.0], "climbs", "min", "mantle", [1.0, 1.0]);
    twin.expect_in([2.2, 5.0], "does not stay there", "max", "mantle", [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

/// It falls onto a bank that only leads out of its plane, and so cannot slide off.
fn stands_in_a_crease_with_its_plane(twin: &mut Twin) {
    let (slope, skew) = (twin.between(50.0, 75.0).to_radians(), twin.between(-0.15, 0.15));
    twin.profile(&[[-4.0 / slope.tan(), 0.0], [4.0 / slope.tan(), 8.0]]);
    twin.start_at([0.0, 6.0, 0.0]);
    twin.add("commands", json!({"at": 0, "call": {"lock_to_plane": [1, 0, skew]}}));
    twin.add("input", json!({"from": 2, "move": [0, 1]}));
    twin.add("input", json!({"from": 2.5}));
    twin.expect_in([1.5, 5.0], "stands", "min", "grounded", [1.0, 1.0]);
    twin.expect_in([2.0, 3.0], "walks along it", "change", "z", [2.3, 2.6]);
    twin.expect("keeps to its plane", "range", json!({"x": 1, "z": skew}), [0.0, 0.02]);
}

/// It runs fast onto a step that is nearly as high as its radius, and off it again.
fn keeps_to_its_plane_over_a_skew_step(twin: &mut Twin) {
    let (top, (sin, cos)) =
        (twin.between(0.5, 1.0) * twin.radius, twin.between(15.0, 65.0).to_radians().sin_cos());
    let (start, speed) = (twin.between(1.0, 2.0), twin.between(0.08, 0.19) * twin.hz());
    (twin.file["character"]["step_height"], twin.file["character"]["speed"]) =
        (json!(1.05 * twin.radius), json!(speed));
    twin.file["seconds"] = json!((90.0 / twin.hz()).ceil());
    twin.block([start, start + 1.0], [0.0, top], 50.0);
    twin.add("commands", json!({"at": 0, "call": {"lock_to_plane": [-sin, 0, cos]}}));
    twin.add("input", json!({"move": [cos, sin]}));
    twin.expect("gets over", "last", json!("x"), [start + 1.0, 99.0]);
    twin.expect("keeps to its plane", "range", json!({"x": -sin, "z": cos}), [0.0, 0.04]);
}

fn keeps_to_its_plane_at_a_grazing_wall(twin: &mut Twin) {
    let (sin, cos) = twin.between(0.5, 4.0).to_radians().sin_cos();
    twin.block([twin.radius + 0.05, 9.0], [0.0, 4.0], 50.0);
    twin.add("commands", json!({"at": 0, "call": {"lock_to_plane": [cos, 0, -sin]}}));
    twin.add("input", json!({"move": [sin, cos]}));
    twin.expect("gets to the wall", "max", json!("x"), [0.04, 0.06]);
    twin.expect("keeps to its plane", "range", json!({"x": cos, "z": -sin}), [0.0, 0.045]);
    twin.expect_in([4.0, 5.0], "does not shake", "max", "speed", [0.0, 0.1]);
}

fn climbs_an_overhanging_wall(twin: &mut Twin) {
    let (top, lean) = (jump_at_a_ledge(twin), twin.between(0.5, 10.0).to_radians().tan());
    twin.profile(&[[1.0 + top * lean, 0.0], [1.0, top], [50.0, top]]);
    twin.ends_standing_at(top);
}

/// On its way up the head would brush the wall first, and then meet a sheet that the ledge goes on as.
fn stays_off_a_ledge_above_a_roof(twin: &mut Twin) {
    jump_at_a_ledge(twin);
    let (roof, lean) = (twin.height + twin.between(0.2, 1.2), twin.between(0.5, 10.0).to_radians().tan());
    twin.file["character"]["config"]["mantle"] = json!({"reach": 1.5});
    twin.profile(&[[0.6 + roof * lean, 0.0], [0.6, roof]]);
    twin.profile(&[[-9.0, roof], [50.0, roof]]);
    twin.expect("gets to the wall", "max", json!("x"), [0.6 - twin.radius, 1.2]);
    twin.expect("does not climb", "max", json!("mantle"), [0.0, 0.0]);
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
