//! The slide, the crouch-jump and the wall run.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    slide_on_the_flat,
    slide_downhill,
    slide_up_stairs,
    slide_over_a_crest,
    slide_under_a_roof,
    no_slide_from_a_walk,
    crouch_jump_onto_a_ledge,
    crouch_jump_keeps_the_eye,
    crouch_jump_ends_at_a_bank,
    wall_run_over_a_gap,
    wall_run_round_a_curve,
    wall_run_round_a_bevel,
    wall_run_and_jump_off,
    wall_run_over_ribs_and_cracks,
    wall_run_on_a_leaning_wall,
    wall_run_ends_in_a_corner,
    wall_run_ends_with_the_wall,
    wall_slide_after_a_long_fall,
    stretches_its_legs_under_a_roof,
    eye_ducks_with_the_head,
    stands_up_beside_a_leaning_wall,
    jumps_as_it_stands_up_beside_a_leaning_wall,
    stays_down_under_a_roof_beside_a_leaning_wall
);

fn sprint_and_slide(twin: &mut Twin, rides: bool) {
    twin.set_up(json!({"sprint": {}, "crouch": {}, "slide": {}}), rides);
    twin.add("input", json!({"move": [1, 0], "sprint": true}));
    twin.add("input", json!({"from": 0.5, "move": [1, 0], "sprint": true, "crouch": true}));
}

fn slide_on_the_flat(twin: &mut Twin) {
    sprint_and_slide(twin, true);
    let seconds = (9.0 - 2.5) / (0.35 * 9.81);
    let end = 4.0 + (9.0 + 2.5) / 2.0 * seconds + 2.5 * (4.5 - seconds);
    twin.expect(
        "slides until it is slow",
        "mean",
        json!("slide"),
        [seconds / 5.0 - 1e-3, seconds / 5.0 + 0.01],
    );
    twin.expect_in(
        [0.55, 5.0],
        "is low, and stays in a crouch",
        "max",
        "height",
        [0.0, (0.6 * twin.height).max(2.0 * twin.radius) + 1e-3],
    );
    twin.ends_at("x", end, 0.01);
}

fn slide_downhill(twin: &mut Twin) {
    sprint_and_slide(twin, true);
    let angle = twin.between(24.0, 38.0).to_radians();
    twin.profile(&[[-5.0, 40.0], [2.0, 40.0], [2.0 + 40.0 / angle.tan(), 0.0]]);
    twin.start_at([0.0, 40.0, 0.0]);
    twin.file["seconds"] = json!(2.5);
    let speed = 9.0 + 2.0 * 9.81 * angle.cos() * (angle.sin() - 0.35 * angle.cos());
    twin.expect("gains speed as a sledge does", "last", json!("vx"), [speed - 0.1, speed + 0.1]);
    twin.expect("keeps to the slope", "min", json!("grounded"), [1.0, 1.0]);
}

fn slide_up_stairs(twin: &mut Twin) {
    sprint_and_slide(twin, true);
    twin.stairs(5.0, 80);
    twin.expect_in([1.8, 5.0], "soon runs out", "max", "slide", [0.0, 0.0]);
    twin.expect_in(
        [0.0, 1.8],
        "gets no higher than its speed can take it",
        "max",
        "y",
        [0.8, 9.0 * 9.0 / (2.0 * 9.81)],
    );
}

fn slide_over_a_crest(twin: &mut Twin) {
    sprint_and_slide(twin, true);
    twin.file["character"]["config"]["crest_speed"] = json!(6);
    let run = 40.0 / twin.between(24.0, 38.0).to_radians().tan();
    twin.profile(&[[-5.0, 40.0], [5.0, 40.0], [5.0 + run, 0.0]]);
    twin.start_at([0.0, 40.0, 0.0]);
    twin.expect_in([0.7, 1.0], "flies", "min", "grounded", [0.0, 0.0]);
    twin.expect_in([0.6, 3.0], "keeps its speed", "min", "vx", [8.0, 9.0]);
}

/// It lets go of the button under the roof.
fn slide_under_a_roof(twin: &mut Twin) {
    sprint_and_slide(twin, true);
    let roof = (0.6 * twin.height).max(2.0 * twin.radius) + 0.05;
    twin.block([5.5, 10.0], [roof, 4.0], 5.0);
    twin.add("input", json!({"from": 0.8, "move": [1, 0]}));
    twin.expect_in([0.6, 1.2], "goes on under the roof", "min", "vx", [6.0, 9.0]);
    twin.expect("stands up behind it", "last", json!("height"), [twin.height - 1e-3, twin.height + 1e-3]);
    twin.expect("gets through", "last", json!("x"), [25.0, 35.0]);
}

fn no_slide_from_a_walk(twin: &mut Twin) {
    twin.set_up(json!({"sprint": {}, "crouch": {}, "slide": {}}), true);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 1, "move": [1, 0], "crouch": true, "sprint": true}));
    twin.expect("only crouches", "max", json!("slide"), [0.0, 0.0]);
}

fn tuck(twin: &Twin) -> f32 {
    twin.height - (0.6 * twin.height).max(2.0 * twin.radius)
}

fn crouch_jump_onto_a_ledge(twin: &mut Twin) {
    twin.set_up(json!({"crouch": {"tucks_feet": true}}), true);
    let top = JUMP + tuck(twin) - twin.between(0.05, 0.25);
    twin.block([twin.radius + 0.3, 50.0], [0.0, top], 5.0);
    twin.add("input", json!({"from": 0.2, "jump": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 0.4, "crouch": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 2}));
    twin.ends_standing_at(top);
}

/// The eye's path is that of a plain jump, however often it tucks.
fn crouch_jump_keeps_the_eye(twin: &mut Twin) {
    twin.set_up(json!({"crouch": {"tucks_feet": true}}), true);
    twin.add("input", json!({"from": 0.2, "jump": true}));
    for (time, crouch) in [(0.4, true), (0.5, false), (0.6, true), (0.9, false)] {
        twin.add("input", json!({"from": time, "crouch": crouch}));
    }
    let (eye, feet) = (0.8 * twin.height, JUMP + tuck(twin));
    twin.expect(
        "the eye rises by a jump",
        "max",
        json!({"y": 1, "eye": 1}),
        [eye + JUMP - 0.01, eye + JUMP + 0.01],
    );
    twin.expect("the feet rise by more", "max", json!("y"), [feet - 0.01, feet + 0.01]);
    twin.expect("no speed comes of it", "max", json!("pace"), [0.0, 5.6]);
    twin.file["report"] = json!(["eye", "pace"]);
    twin.ends_standing_at(0.0);
}

/// It lets go of the button with a steep face under its feet.
fn crouch_jump_ends_at_a_bank(twin: &mut Twin) {
    twin.set_up(json!({"crouch": {"tucks_feet": true}}), true);
    let run = 9.0 / twin.between(55.0, 80.0).to_radians().tan();
    twin.profile(&[[1.0, 0.0], [1.0 + run, 9.0]]);
    twin.add("input", json!({"from": 0.2, "jump": true}));
    twin.add("input", json!({"from": 0.3, "crouch": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 0.9, "move": [1, 0]}));
    twin.expect("is not flung aside", "min", json!("vx"), [-5.0, 0.1]);
    twin.expect("stands up in the end", "last", json!("height"), [twin.height - 1e-3, twin.height + 1e-3]);
}

/// It jumps at a wall that lies along its run, on one side or the other. Returns which.
fn run_beside_a_wall(twin: &mut Twin) -> f32 {
    twin.set_up(json!({"wall_run": {}, "wall": {}}), true);
    let side = if twin.either() { 1.0 } else { -1.0 };
    twin.add("bodies", json!({"box": [30, 5, 0.5], "at": [0, 5, side * (twin.radius + 0.6)]}));
    let lean = side * twin.between(0.15, 0.5);
    twin.add("input", json!({"from": 0.2, "move": [1, lean], "jump": true}));
    twin.add("input", json!({"from": 0.4, "move": [1, 0]}));
    side
}

fn wall_run_over_a_gap(twin: &mut Twin) {
    run_beside_a_wall(twin);
    twin.expect("runs once, for its whole time", "mean", json!("wall_run"), [0.295, 0.305]);
    twin.expect("gains no height from it", "max", json!("y"), [JUMP - 0.02, JUMP + 0.02]);
    twin.expect_in([1.65, 1.7], "has hardly sunk", "min", "y", [0.8, 1.1]);
    twin.expect_in([0.5, 1.7], "keeps its speed", "min", "vx", [4.95, 5.05]);
    twin.ends_standing_at(0.0);
}

fn wall_run_and_jump_off(twin: &mut Twin) {
    let side = run_beside_a_wall(twin);
    twin.add("input", json!({"from": 1.2, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1.3, "move": [1, 0]}));
    twin.expect_in([1.25, 1.4], "is pushed off", "mean", "vz", [-5.0 * side - 0.05, -5.0 * side + 0.05]);
    twin.expect_in([1.25, 1.4], "keeps its run", "mean", "vx", [4.95, 5.05]);
    twin.expect("jumps from there", "max", json!("y"), [2.8, 3.0]);
}

/// Inside or outside a round wall of flat pieces, with the input turning along.
fn wall_run_round_a_curve(twin: &mut Twin) {
    twin.set_up(json!({"wall_run": {}}), true);
    let (radius, is_inside, piece) =
        (twin.between(4.0, 9.0), twin.either(), twin.between(5.0, 15.0).to_radians());
    let bend = if is_inside { -1.0 } else { 1.0 };
    let center = twin.radius + 0.05 + bend * radius;
    let corners = (-6..40u8 as i8).map(|index| f32::from(index) * piece).take_while(|&angle| angle < 3.0);
    let corners = corners.flat_map(|angle| {
        [0.0, 8.0].map(|y| [radius * angle.sin(), y, center - bend * radius * angle.cos()])
    });
    let vertices: Vec<_> = corners.collect();
    let triangles: Vec<_> =
        (0..vertices.len() - 2).map(|index| [index + index % 2, index + 1 - index % 2, index + 2]).collect();
    twin.add("bodies", json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    let path = radius + bend * twin.radius;
    for time in (0..20u8).map(|index| 0.1 * f32::from(index)) {
        let heading = bend * 5.0 * time / path + if time < 0.25 { 0.45 } else { 0.0 };
        twin.add("input", json!({"from": time, "move": [heading.cos(), heading.sin()], "jump": time < 0.05}));
    }
    twin.expect("runs once, for its whole time", "mean", json!("wall_run"), [0.295, 0.305]);
    twin.expect_in([0.4, 1.4], "keeps its speed", "min", "run", [4.6, 5.1]);
    let turn = 7.0 / path;
    let z = center - bend * path * turn.cos();
    twin.expect_in([1.39, 1.41], "follows the wall", "last", "z", [z - 0.35, z + 0.35]);
}

/// The wall bends away at once, so the run has to close in on it again.
fn wall_run_round_a_bevel(twin: &mut Twin) {
    let (face, end, bend) = (run_at_a_wall(twin), twin.between(3.0, 4.0), twin.between(0.4, 0.7));
    let corners = [[-5.0, face], [end, face], [end + 9.0, face + 9.0 * bend]];
    let vertices: Vec<_> = corners.iter().flat_map(|&[x, z]| [[x, 0.0, z], [x, 8.0, z]]).collect();
    let triangles = [[0, 2, 1], [1, 2, 3], [2, 4, 3], [3, 4, 5]];
    twin.add("bodies", json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    twin.expect_in([0.4, 1.2], "runs on", "min", "wall_run", [1.0, 1.0]);
    twin.expect_in([0.4, 1.2], "gains no speed", "max", "run", [6.9, 7.1]);
}

/// It jumps at a wall on the side of +Z, and keeps pressing on it. Returns where that wall's face has to be.
fn run_at_a_wall(twin: &mut Twin) -> f32 {
    twin.set_up(json!({"wall_run": {}}), true);
    twin.file["character"]["speed"] = json!(7);
    let lean = twin.between(0.1, 0.3);
    twin.add("input", json!({"from": 0.2, "move": [1, 0.3], "jump": true}));
    twin.add("input", json!({"from": 0.4, "move": [1, lean]}));
    twin.radius + 0.12
}

fn wall_run_over_ribs_and_cracks(twin: &mut Twin) {
    let (face, length) = (run_at_a_wall(twin), twin.between(0.4, 2.0));
    let (rib, crack) = (twin.between(0.0, 0.2) * twin.radius, twin.between(-0.3, 0.4).max(0.0) * twin.radius);
    for panel in -2..60i8 {
        let half = [(length - crack) / 2.0, 4.0, 0.5 + rib * f32::from(panel & 1)];
        twin.add("bodies", json!({"box": half, "at": [f32::from(panel) * length, 4, face + 0.5]}));
    }
    twin.expect("runs once, for its whole time", "mean", json!("wall_run"), [0.295, 0.305]);
    twin.expect_in([0.5, 1.7], "keeps its speed", "mean", "vx", [6.3, 7.05]);
    // The edge of a rib turns the whole of one tick's move aside.
    let swerve = rib + 0.5 * 7.0 / twin.hz();
    twin.expect_in([0.5, 1.7], "keeps to the wall", "range", "z", [0.0, swerve]);
}

fn wall_run_on_a_leaning_wall(twin: &mut Twin) {
    let (face, lean) = (run_at_a_wall(twin), twin.between(-12.0, 15.0).to_radians());
    let foot = face + (-lean.tan() * twin.height).max(0.0);
    let rotation = [(lean / 2.0).sin(), 0.0, 0.0, (lean / 2.0).cos()];
    twin.add(
        "bodies",
        json!({"box": [30, 9, 0.5], "at": [0, 0, foot + 0.5 / lean.cos()], "rotation": rotation}),
    );
    twin.expect_in([0.65, 1.4], "runs", "min", "wall_run", [1.0, 1.0]);
    twin.expect_in([0.65, 1.4], "keeps its speed", "min", "vx", [6.95, 7.05]);
}

fn wall_run_ends_in_a_corner(twin: &mut Twin) {
    let (face, turn) = (run_at_a_wall(twin), twin.between(60.0, 140.0).to_radians());
    twin.add("bodies", json!({"box": [30, 4, 0.5], "at": [0, 4, face + 0.5]}));
    let (at, (sin, cos)) = ([6.0 + 3.0 * turn.cos(), 4.0, face - 3.0 * turn.sin()], (turn / 2.0).sin_cos());
    twin.add("bodies", json!({"box": [4, 4, 0.05], "at": at, "rotation": [0, sin, 0, cos]}));
    twin.expect_in([0.4, 0.8], "runs", "min", "wall_run", [1.0, 1.0]);
    twin.expect_in([1.3, 5.0], "does not float there", "max", "wall_run", [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn wall_run_ends_with_the_wall(twin: &mut Twin) {
    let (face, end) = (run_at_a_wall(twin), twin.between(5.0, 7.0));
    twin.add("bodies", json!({"box": [end, 4, 0.5], "at": [0, 4, face + 0.5]}));
    twin.add("input", json!({"from": 0.6, "move": [1, 0]}));
    twin.expect_in([0.4, 0.85], "runs", "min", "wall_run", [1.0, 1.0]);
    twin.expect_in([0.35 + end / 7.0, 5.0], "does not run on air", "max", "wall_run", [0.0, 0.0]);
    twin.expect_in([0.6, 5.0], "flies straight on", "range", "z", [0.0, 0.01]);
}

/// The wall leans back, and so turns some of the fall outward.
fn wall_slide_after_a_long_fall(twin: &mut Twin) {
    twin.set_up(json!({"wall": {}, "feel": {"air_control": 8}}), true);
    let lean = twin.between(2.0, 19.0).to_radians().tan();
    twin.profile(&[[2.0 - 25.0 * lean, 0.0], [2.0 + 15.0 * lean, 40.0]]);
    twin.start_at([0.0, 30.0, 0.0]);
    twin.add("input", json!({"from": 0.5, "move": [1, 0]}));
    twin.expect_in([1.4, 5.0], "does not bounce off", "min", "wall_slide", [1.0, 1.0]);
    twin.expect_in([1.6, 5.0], "slides at its speed", "mean", "vy", [-2.05, -1.7]);
}

/// It jumps into a hall that is little higher than itself, and lets go of the button with its head near the roof.
fn stretches_its_legs_under_a_roof(twin: &mut Twin) {
    twin.set_up(json!({"crouch": {"tucks_feet": true}}), true);
    let roof = twin.height + twin.between(0.6, 1.0);
    twin.block([-9.0, 9.0], [roof, roof + 0.1], 9.0);
    twin.add("input", json!({"from": 0.2, "jump": true}));
    twin.add("input", json!({"from": 0.25, "crouch": true}));
    twin.add("input", json!({"from": 0.4}));
    twin.expect_in(
        [0.45, 5.0],
        "stretches at once",
        "min",
        "height",
        [twin.height - 1e-3, twin.height + 1e-3],
    );
    twin.expect("stays under the roof", "max", json!({"y": 1, "height": 1}), [roof - 0.05, roof + 0.005]);
    twin.ends_standing_at(0.0);
}

/// It ducks at the last moment before a roof, sooner than the eye would follow.
fn eye_ducks_with_the_head(twin: &mut Twin) {
    sprint_and_slide(twin, true);
    let (roof, start) = (twin.height - tuck(twin) + twin.between(0.01, 0.1), 4.02 + twin.radius);
    twin.block([start, 20.0], [roof, roof + 0.05], 5.0);
    twin.file["character"]["config"]["eye_smoothing"] = json!(twin.between(0.08, 0.4));
    twin.expect_in([0.5, 0.54], "the eye glides", "max", "eye", [roof, twin.height]);
    twin.expect_in([0.52 + twin.radius / 8.5, 1.5], "it is under the roof", "max", "eye", [0.0, roof - 0.05]);
    twin.expect("it slides on", "last", json!("x"), [15.0, 35.0]);
}

/// It creeps up to a wall that leans in, and lets go of the button there.
fn creep_to_a_leaning_wall(twin: &mut Twin) {
    twin.set_up(json!({"crouch": {}}), true);
    let lean = twin.between(0.2, 5.5).to_radians().tan();
    twin.profile(&[[1.5, 0.0], [1.5 - 4.0 * lean, 4.0]]);
    twin.add("input", json!({"move": [1, 0], "crouch": true}));
    twin.add("input", json!({"from": 2, "move": [1, 0]}));
    twin.expect("gets to the wall", "max", json!("x"), [1.35 - twin.radius, 1.5]);
}

fn stands_up_beside_a_leaning_wall(twin: &mut Twin) {
    creep_to_a_leaning_wall(twin);
    twin.expect_in([2.5, 5.0], "stands up", "min", "height", [twin.height - 1e-3, twin.height + 1e-3]);
    twin.expect("is not thrown back", "min", json!("vx"), [-1.5, 0.0]);
}

fn jumps_as_it_stands_up_beside_a_leaning_wall(twin: &mut Twin) {
    creep_to_a_leaning_wall(twin);
    let roof = twin.height + twin.between(0.03, 0.12);
    twin.profile(&[[3.0, roof], [-3.0, roof]]);
    twin.add("input", json!({"from": 2.0 + 1.0 / twin.hz() - 1e-3, "move": [1, 0], "jump": true}));
    twin.expect("stays under the roof", "max", json!({"y": 1, "height": 1}), [twin.height, roof + 0.01]);
}

fn stays_down_under_a_roof_beside_a_leaning_wall(twin: &mut Twin) {
    creep_to_a_leaning_wall(twin);
    let (low, roof) = (twin.height - tuck(twin), twin.height - twin.between(0.1, 0.9) * tuck(twin));
    if twin.either() {
        twin.block([0.6, 3.0], [roof, roof + 0.3], 5.0);
    } else {
        twin.profile(&[[3.0, roof], [0.6, roof]]);
    }
    twin.expect_in([0.1, 5.0], "stays down", "max", "height", [low - 1e-3, low + 1e-3]);
}
