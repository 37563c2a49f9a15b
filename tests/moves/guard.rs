//! The ledge guard at edges that are not level, straight or whole.

use std::f32::consts::TAU;

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    guard_follows_the_side_of_a_ramp,
    guard_follows_a_path_on_a_hillside,
    guard_follows_the_side_of_stairs,
    guard_follows_a_bridge_of_planks,
    guard_leads_round_a_hill,
    guard_leads_round_a_pit,
    guard_holds_on_a_conveyor,
    guard_holds_after_a_step_down,
    guard_crosses_a_crack_at_a_slant
);

/// Turns the guard on, with any feel and foot.
fn guard(twin: &mut Twin, rides: bool) {
    let feel = if twin.either() { json!({}) } else { json!({"acceleration": twin.between(30.0, 90.0)}) };
    let flat_foot = twin.either();
    twin.set_up(json!({"ledge_guard": {}, "feel": feel, "flat_foot": flat_foot}), rides);
    twin.file["character"]["speed"] = json!(twin.between(1.5, 8.0));
    twin.file["seconds"] = json!(3);
    twin.expect_in([0.3, 3.0], "stays grounded", "min", "grounded", [1.0, 1.0]);
}

fn speed(twin: &Twin) -> f32 {
    twin.file["character"]["speed"].as_f64().unwrap() as f32
}

fn mesh(twin: &mut Twin, rows: &[Vec<[f32; 3]>]) {
    let width = rows[0].len();
    let cells = (0..width * (rows.len() - 1)).filter(|corner| corner % width != width - 1);
    let triangles: Vec<_> =
        cells.flat_map(|i| [[i, i + width, i + 1], [i + 1, i + width, i + width + 1]]).collect();
    twin.add("bodies", json!({"mesh": {"vertices": rows.concat(), "triangles": triangles}, "at": [0, 0, 0]}));
}

/// It presses on an edge at z = 0.5, and gets along it either way with at least `share` of the speed that that leaves.
fn slides_along_the_side(twin: &mut Twin, share: f32) {
    let ((sin, cos), way) =
        (twin.between(15.0, 70.0).to_radians().sin_cos(), if twin.either() { 1.0 } else { -1.0 });
    twin.add("input", json!({"from": 0.3, "move": [way * cos, sin]}));
    let whole = 2.7 * speed(twin) * cos;
    twin.expect("gets along", "last", json!({"x": way}), [share * whole - 0.3, whole + 0.05]);
    twin.expect("stops at the side", "max", json!("z"), [0.48, 0.52]);
}

/// A ramp along X, through (0, 30), with a bank that falls by `bank` for each metre beside it, or with none.
fn ramp(twin: &mut Twin, bank: Option<f32>) {
    guard(twin, true);
    let slope = twin.between(3.0, 40.0).to_radians().tan();
    let row = |z: f32, drop: f32| [-30.0, 30.0].map(|x| [x, 30.0 + slope * x - drop, z]).to_vec();
    let rows = [Some(row(-3.0, 0.0)), Some(row(0.5, 0.0)), bank.map(|bank| row(2.5, 2.0 * bank))];
    mesh(twin, &rows.into_iter().flatten().collect::<Vec<_>>());
    let above = twin.radius * (slope.hypot(1.0) - 1.0);
    twin.start_at([0.0, 30.0 + above, 0.0]);
    slides_along_the_side(twin, 0.97);
    twin.expect(
        "does not sink over the side",
        "min",
        json!({"y": 1, "x": -slope}),
        [29.98 + above, 30.02 + above],
    );
}

fn guard_follows_the_side_of_a_ramp(twin: &mut Twin) {
    ramp(twin, None);
}

fn guard_follows_a_path_on_a_hillside(twin: &mut Twin) {
    let bank = twin.between(48.0, 80.0).to_radians().tan();
    ramp(twin, Some(bank));
}

fn guard_follows_the_side_of_stairs(twin: &mut Twin) {
    guard(twin, false);
    let (rise, tread) = (twin.between(0.04, 0.6 * twin.step), twin.between(0.28, 0.45));
    for stair in (-80..80i8).map(f32::from) {
        let x = stair * tread - 0.02;
        twin.block([x, x + tread], [0.0, 25.0 + stair * rise], 1.5)["at"][2] = json!(-1);
    }
    twin.start_at([0.0, 25.0, 0.0]);
    slides_along_the_side(twin, 0.9);
}

fn guard_follows_a_bridge_of_planks(twin: &mut Twin) {
    guard(twin, false);
    let (width, crack) = (twin.between(0.2, 0.5), twin.between(0.005, 0.05));
    for x in (-110..110i8).map(|plank| (f32::from(plank) - 0.5) * (width + crack)) {
        twin.block([x, x + width], [2.95, 3.0], 1.5)["at"][2] = json!(-1);
    }
    twin.start_at([0.0, 3.0, 0.0]);
    slides_along_the_side(twin, 0.85);
}

/// Rings about the Y axis, each a radius and a height, tilted by `slope` along X.
fn rings(twin: &mut Twin, rings: &[[f32; 2]], slope: f32) {
    let sides = twin.between(16.0, 60.0) as u8;
    let ring = |&[radius, height]: &[f32; 2]| {
        let corners = (0..=sides).map(|side| (TAU * f32::from(side) / f32::from(sides)).sin_cos());
        corners.map(|(sin, cos)| [radius * sin, height + slope * radius * sin, radius * cos]).collect()
    };
    mesh(twin, &rings.iter().map(ring).collect::<Vec<_>>());
}

/// It ends at the part of the brink that lies furthest along its input.
fn guard_leads_round_a_hill(twin: &mut Twin) {
    guard(twin, true);
    let (radius, slope) = (twin.between(2.0, 4.0), twin.between(-0.1, 0.1));
    let brow = [
        [0.01, 9.0],
        [radius - 0.6, 9.0],
        [radius - 0.3, 8.93],
        [radius, 8.73],
        [radius + 0.2, 8.4],
        [radius + 1.0, 1.0],
    ];
    rings(twin, &brow, slope);
    twin.start_at([0.0, 9.01, radius - 1.0]);
    (twin.file["character"]["speed"], twin.file["seconds"]) = (json!(twin.between(4.0, 8.0)), json!(6));
    twin.add("input", json!({"from": 0.3, "move": [1, 0]}));
    twin.expect("stays up", "min", json!("y"), [8.3, 9.02]);
    twin.ends_at("x", radius - 0.04, 0.07);
    twin.expect("never turns round", "max", json!("vz"), [-0.01, 0.05]);
}

/// It presses towards the middle of the pit as it goes round, which would take it further out with each step.
fn guard_leads_round_a_pit(twin: &mut Twin) {
    guard(twin, true);
    let radius = twin.between(1.0, 4.0);
    rings(twin, &[[radius, 3.0], [40.0, 3.0]], 0.0);
    twin.start_at([-radius - 1.0, 3.0, 0.25 * radius]);
    (twin.file["character"]["speed"], twin.file["seconds"]) = (json!(twin.between(3.0, 6.0)), json!(5));
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("does not sink over the side", "min", json!("y"), [2.98, 3.01]);
    twin.expect("gets past", "last", json!("x"), [radius, 30.0]);
}

fn guard_holds_on_a_conveyor(twin: &mut Twin) {
    guard(twin, false);
    (twin.file["character"]["config"]["surfaces"], twin.tilts) = (json!({}), false);
    let belt = [twin.between(1.0, 6.0), 0.0, twin.between(-2.0, 2.0)];
    twin.block([-5.0, 2.0], [0.0, 3.0], 30.0)["mark"] = json!({"conveyor": belt});
    twin.start_at([0.0, 3.0, 0.0]);
    let push = twin.between(-1.0, 1.0).max(0.0);
    twin.add("input", json!({"move": [push, 0]}));
    twin.ends_standing_at(3.0);
    twin.ends_at("x", 2.0, 0.02);
    twin.ends_at("z", 3.0 * belt[2], 0.1);
}

/// It may go down onto a shelf, but the fall must not carry it over that.
fn guard_holds_after_a_step_down(twin: &mut Twin) {
    let (drop, shelf) = (twin.between(0.1, 1.5), twin.between(1.3, 2.5) * twin.radius);
    twin.set_up(json!({"ledge_guard": {"max_drop": drop.max(twin.step) + 0.01}}), true);
    twin.block([-5.0, 2.0], [0.0, 5.0], 9.0);
    twin.block([2.0, 2.0 + shelf], [0.0, 5.0 - drop], 9.0);
    twin.start_at([0.0, 5.0, 0.0]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.ends_standing_at(5.0 - drop);
    twin.ends_at("x", 2.0 + shelf, 0.03);
}

fn guard_crosses_a_crack_at_a_slant(twin: &mut Twin) {
    guard(twin, true);
    let crack = twin.radius * twin.between(0.02, 0.9);
    twin.block([-5.0, 0.3], [0.0, 3.0], 40.0);
    twin.block([0.3 + crack, 40.0], [0.0, 3.0], 40.0);
    twin.start_at([0.0, 3.0, 0.0]);
    let [x, z] = twin.stick(80.0);
    twin.add("input", json!({"move": [x, z]}));
    twin.expect("is never held", "max", json!("at_ledge"), [0.0, 0.0]);
    twin.expect("gets across", "last", json!("x"), [2.7 * speed(twin) * x, 3.01 * speed(twin) * x]);
}
