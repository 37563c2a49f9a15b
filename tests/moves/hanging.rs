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
    no_hang_on_a_plain_wall,
    hang_on_a_leaning_wall,
    braces_against_a_leaning_wall,
    hang_from_a_deck_of_any_thickness,
    hang_from_a_window_sill,
    shimmy_over_cracks,
    shimmy_past_leaning_panels,
    shimmy_keeps_to_its_plane,
    stretches_its_legs_in_a_hang,
    shimmy_along_a_sloping_edge,
    shimmy_round_a_corner_of_any_angle,
    shimmy_to_a_set_back,
    shimmy_over_a_buttress,
    no_hang_beyond_arms_length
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

/// It shimmies along +Z for a second at its full speed, and climbs onto `top`.
fn shimmy_and_climb(twin: &mut Twin, top: f32) {
    twin.add("input", json!({"from": 1.5, "move": [0, 1]}));
    twin.add("input", json!({"from": 2.5}));
    twin.add("input", json!({"from": 2.7, "jump": true}));
    twin.expect_in([1.2, 2.7], "keeps hold", "min", "hang", [1.0, 1.0]);
    twin.expect_in([1.6, 2.5], "shimmies at its speed", "mean", "vz", [1.4, 1.51]);
    twin.expect_in([1.6, 2.5], "does not jerk", "max", "speed", [1.4, 1.6]);
    twin.ends_standing_at(top);
}

fn hang_on_a_leaning_wall(twin: &mut Twin) {
    let (top, lean) = (jump_at_a_ledge(twin), twin.between(-8.0, 18.0).to_radians());
    // The wall is as far off as ever at the height of the jump.
    let at = |y: f32| [1.0 + (y - JUMP) * lean.tan(), y];
    let [edge, _] = at(top);
    if twin.either() {
        twin.profile(&[at(0.0), at(top), [9.0, top]]);
    } else {
        let (sin, cos) = lean.sin_cos();
        let center = [edge + 2.0 * cos - 3.0 * sin, top - 2.0 * sin - 3.0 * cos, 0.0];
        let rotation = [0.0, 0.0, -(lean / 2.0).sin(), (lean / 2.0).cos()];
        twin.add("bodies", json!({"box": [2, 3, 9], "at": center, "rotation": rotation}));
        twin.block([edge + 0.01, 9.0], [top - 0.5, top + (-lean.tan()).max(0.0)], 9.0);
        // A top that rises from the edge is held a little higher.
        twin.file["expect"][0]["max"] = json!(top - 1.05 * twin.height + 0.02);
        if lean < 0.0 {
            twin.file["bodies"].as_array_mut().unwrap().pop();
            twin.add("input", json!({"from": 1.5, "move": [0, 1]}));
            return twin.expect_in([1.6, 3.0], "shimmies at its speed", "min", "vz", [1.4, 1.51]);
        }
    }
    shimmy_and_climb(twin, top);
}

/// With the crouch-jump on, it pulls up its feet to get within an arm's length of the edge. Its head stays where it is.
fn braces_against_a_leaning_wall(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}, "crouch": {"tucks_feet": true}}), true);
    let (top, lean) = (JUMP + twin.height, twin.between(2.0, 19.0).to_radians().tan());
    let edge = 1.0 + (top - JUMP) * lean;
    twin.profile(&[[1.0 - JUMP * lean, 0.0], [edge, top], [9.0, top]]);
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1}));
    twin.expect_in([1.3, 1.5], "is near the edge", "min", "x", [edge - 1.58 * twin.radius, edge]);
    twin.expect_in([1.3, 2.7], "keeps its size", "range", "height", [0.0, 0.0]);
    let head =
        twin.expect("keeps its head at the edge", "mean", json!({"y": 1, "height": 1}), [top - 0.12, top]);
    (head["from"], head["to"]) = (json!(1.3), json!(2.7));
    shimmy_and_climb(twin, top);
    twin.expect("stands up", "last", json!("height"), [twin.height - 1e-3, twin.height + 1e-3]);
}

/// It jumps straight up beside the deck, which may be a single sheet of triangles.
fn hang_from_a_deck_of_any_thickness(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    let (edge, thickness) = (twin.radius * twin.between(1.05, 1.4), twin.between(0.03, 0.4).powi(2));
    if twin.either() {
        twin.block([edge, 9.0], [top - thickness, top], 9.0);
    } else {
        twin.profile(&[[edge, top], [9.0, top]]);
    }
    twin.file["input"] =
        json!([{"from": 0.1, "jump": true}, {"from": 0.64, "move": [1, 0], "jump": true}, {"from": 1}]);
    shimmy_and_climb(twin, top);
}

/// The wall above the opening is as near as the sill.
fn hang_from_a_window_sill(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    let lintel = top + twin.radius * twin.between(0.7, 2.0);
    twin.block([1.0, 1.3], [0.0, top], 9.0);
    twin.block([1.0, 1.3], [lintel, 9.0], 9.0);
    shimmy(twin);
    twin.expect_in([1.6, 5.0], "shimmies at its speed", "min", "vz", [1.45, 1.51]);
}

fn shimmy_over_cracks(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    let (crack, length) = (twin.between(0.002, 0.3) * twin.radius, twin.between(0.3, 1.2));
    for block in -8..20i8 {
        let (half, z) = ([2.0, top / 2.0, (length - crack) / 2.0], f32::from(block) * length);
        twin.add("bodies", json!({"box": half, "at": [3, top / 2.0, z]}));
    }
    shimmy_and_climb(twin, top);
}

/// The panels are meshes, with cracks between them, and not quite in line.
fn shimmy_past_leaning_panels(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    let (top, lean) = (JUMP + twin.height, twin.between(5.0, 18.0).to_radians().tan());
    let (crack, length) = (twin.between(0.0, 0.12) * twin.radius, twin.between(0.8, 1.6));
    for panel in (-2..12i8).map(|panel| (f32::from(panel) - 0.5) * length) {
        let foot = 1.0 - JUMP * lean + twin.between(-0.03, 0.03) * twin.radius;
        let outline = [[foot, 0.0], [foot + top * lean, top], [9.0, top]];
        let vertices = outline.map(|[x, y]| [[x, y, panel], [x, y, panel + length - crack]]).concat();
        let triangles = [[0, 1, 3], [0, 3, 2], [2, 3, 5], [2, 5, 4]];
        twin.add("bodies", json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    }
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1}));
    twin.add("input", json!({"from": 1.5, "move": [0, 1]}));
    twin.expect_in([1.3, 5.0], "keeps hold", "min", "hang", [1.0, 1.0]);
    twin.expect("gets along", "last", json!("z"), [4.5, 5.3]);
}

/// The plane meets the wall at a slant, so the input points along the edge as well.
fn shimmy_keeps_to_its_plane(twin: &mut Twin) {
    twin.file["character"]["config"] = json!({"hang": {}});
    let (top, (sin, cos)) = (JUMP + twin.height, twin.between(32.0, 55.0).to_radians().sin_cos());
    twin.block([0.8, 9.0], [0.0, top], 9.0);
    twin.add("commands", json!({"at": 0, "call": {"lock_to_plane": [-sin, 0, cos]}}));
    twin.add("input", json!({"from": 0.1, "move": [cos, sin], "jump": true}));
    twin.add("input", json!({"from": 1.5, "move": [-cos, -sin]}));
    twin.expect_in([1.2, 5.0], "keeps hold", "min", "hang", [1.0, 1.0]);
    twin.expect_in([1.2, 5.0], "stays at the edge", "min", "x", [0.79 - 1.02 * twin.radius, 0.8]);
}

/// It jumps from a crouch, and has no room to stand up before it catches the edge.
fn stretches_its_legs_in_a_hang(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}, "crouch": {}}), false);
    let low = (0.6 * twin.height).max(2.0 * twin.radius);
    let top = JUMP + low;
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    twin.block([-3.0, 1.0 - 0.7 * twin.radius], [top + 0.7 * twin.radius, top + twin.radius], 1.0);
    twin.start_at([0.95 - twin.radius, 0.0, 0.0]);
    twin.add("input", json!({"crouch": true}));
    twin.add("input", json!({"from": 0.1, "crouch": true, "jump": true}));
    twin.add("input", json!({"from": 0.6, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1.5, "move": [0, 1]}));
    twin.expect_in([1.0, 5.0], "keeps hold", "min", "hang", [1.0, 1.0]);
    let head =
        twin.expect("keeps its head below its hands", "max", json!({"y": 1, "height": 1}), [top - 0.12, top]);
    head["from"] = json!(1);
    twin.expect("stretches", "last", json!("height"), [twin.height - 1e-3, twin.height + 1e-3]);
}

/// A gable. It stays where it is until it is asked to move.
fn shimmy_along_a_sloping_edge(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    let (top, slope) = (JUMP + 0.95 * twin.height, twin.between(-30.0, 30.0).to_radians());
    let (center, (sin, cos)) = ([3.0, top - 5.0 / slope.cos(), 0.0], (slope / 2.0).sin_cos());
    twin.add("bodies", json!({"box": [2, 5, 20], "at": center, "rotation": [-sin, 0, 0, cos]}));
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1}));
    twin.add("input", json!({"from": 1.5, "move": [0, 1]}));
    twin.add("input", json!({"from": 2.4}));
    twin.expect_in([1.2, 5.0], "keeps hold", "min", "hang", [1.0, 1.0]);
    twin.expect_in([2.6, 5.0], "does not creep", "range", "z", [0.0, 0.005]);
    twin.ends_at("z", 1.35, 0.06);
    twin.ends_at("y", top + 1.35 * slope.tan() - 1.05 * twin.height, 0.06);
}

/// Walls up to `top` along these corners in x and z, with a flat roof that fans out from `hub`.
fn building(twin: &mut Twin, corners: &[[f32; 2]], hub: [f32; 2], top: f32) {
    let mut vertices: Vec<_> = corners.iter().flat_map(|&[x, z]| [[x, 0.0, z], [x, top, z]]).collect();
    let roof = vertices.len();
    vertices.push([hub[0], top, hub[1]]);
    let walls = (0..roof - 2).step_by(2);
    let triangles: Vec<_> =
        walls.flat_map(|i| [[i, i + 2, i + 3], [i, i + 3, i + 1], [i + 1, i + 3, roof]]).collect();
    twin.add("bodies", json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
}

fn shimmy_round_a_corner_of_any_angle(twin: &mut Twin) {
    let (top, turn) = (jump_at_a_ledge(twin), twin.between(-110.0, 130.0).to_radians());
    let ((sin, cos), (half_sin, half_cos)) = (turn.sin_cos(), (turn / 2.0).sin_cos());
    let corners = [[1.0, -9.0], [1.0, 2.2], [1.0 + 9.0 * sin, 2.2 + 9.0 * cos]];
    building(twin, &corners, [1.0 + 4.0 * half_cos, 2.2 - 4.0 * half_sin], top);
    shimmy(twin);
    let (along, out) = (sin + 2.2 * cos, 2.2 * sin - cos + 1.02 * twin.radius);
    twin.expect(
        "goes on along the next wall",
        "last",
        json!({"x": sin, "z": cos}),
        [along + 1.0, along + 6.0],
    );
    twin.expect("keeps close to it", "last", json!({"x": -cos, "z": sin}), [out - 0.01, out + 0.01]);
}

/// The top storey turns away, and the one below it holds the body off.
fn shimmy_to_a_set_back(twin: &mut Twin) {
    let (top, turn) = (jump_at_a_ledge(twin), twin.between(10.0, 90.0).to_radians());
    building(
        twin,
        &[[1.0, -9.0], [1.0, 1.5], [1.0 + 9.0 * turn.sin(), 1.5 + 9.0 * turn.cos()]],
        [9.0, -5.0],
        top,
    );
    let lower = top - twin.between(0.3, 1.2);
    twin.block([1.0, 9.0], [0.0, lower], 9.0);
    shimmy(twin);
    twin.expect_in([4.5, 5.0], "stops, and does not shake", "max", "speed", [0.0, 0.02]);
    twin.expect("gets to the corner", "last", json!("z"), [1.5, 1.5 + 4.0 * twin.radius]);
}

/// A pilaster that ends below the edge.
fn shimmy_over_a_buttress(twin: &mut Twin) {
    let top = jump_at_a_ledge(twin);
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    let (depth, height) = (twin.between(0.05, 0.45) * twin.radius, top - twin.between(0.3, 1.0));
    twin.add("bodies", json!({"box": [depth, height / 2.0, 0.3], "at": [1, height / 2.0, 3]}));
    shimmy(twin);
    twin.expect("gets past", "last", json!("z"), [3.8, 7.2]);
    twin.ends_at("x", 1.0 - 1.02 * twin.radius, 0.01);
}

/// The wall's top is set back from a storey that is too steep to stand on.
fn no_hang_beyond_arms_length(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    let (top, back) = (JUMP + twin.height, twin.between(0.7, 1.2) * twin.radius);
    twin.profile(&[[1.0, 0.0], [1.0, top - 0.9], [1.0 + back, top - 0.1], [1.0 + back, top], [9.0, top]]);
    twin.add("input", json!({"move": [1, 0], "jump": true}));
    twin.expect("gets to the wall", "max", json!("x"), [0.99 - twin.radius, 1.0]);
    twin.expect("finds nothing to hold", "max", json!("hang"), [0.0, 0.0]);
}
