//! A move's speed, buttons and frame do not leak into the next.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    a_jump_out_of_a_dash_is_an_ordinary_jump,
    a_jump_from_a_sprint_uphill_is_no_flight,
    a_wall_slide_in_a_corner_lasts_until_it_lands,
    a_dash_beyond_an_engines_top_speed_does_not_recoil,
    a_dash_into_a_crate_stays_low,
    a_light_crate_does_not_fling_it,
    a_launch_out_of_water_travels,
    slides_down_the_wall_of_a_lift,
    stands_up_under_a_prop,
    a_dash_goes_its_distance_whatever_came_before,
    a_dash_keeps_to_the_deck_that_it_jumped_from,
    water_breaks_a_fall,
    a_chute_is_no_fall,
    a_fall_off_a_steep_rock_does_not_bounce_off_its_side,
    a_hard_knock_in_slow_motion_does_not_grow
);

fn a_jump_out_of_a_dash_is_an_ordinary_jump(twin: &mut Twin) {
    let (speed, delay, slope) = (twin.between(12.0, 40.0), twin.between(0.0, 0.1), twin.between(0.0, 0.8));
    twin.file["character"]["config"]["dash"] = json!({"speed": speed});
    twin.file["character"]["config"]["feel"] = json!({"acceleration": 60, "braking": 50, "air_control": 10});
    twin.profile(&[[0.5, 0.0], [50.5, 50.0 * slope]]);
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "dash": true}));
    twin.add("input", json!({"from": 0.1 + delay, "move": [1, 0], "dash": true, "jump": true}));
    twin.add("input", json!({"from": 0.25 + delay}));
    twin.expect("has only its pace", "max", json!("run"), [0.0, 5.05])["from"] = json!(0.17 + delay);
    twin.expect("rises as ever", "max", json!("vy"), [4.5, 5.51])["from"] = json!(0.17 + delay);
    twin.expect("is not thrown", "max", json!({"y": 1, "x": -slope}), [0.0, JUMP + 0.6]);
}

fn a_dash_beyond_an_engines_top_speed_does_not_recoil(twin: &mut Twin) {
    let speed = twin.between(300.0, 900.0);
    twin.file["character"]["config"]["dash"] = json!({"speed": speed, "distance": 10});
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "dash": true}));
    twin.add("input", json!({"from": 0.14}));
    twin.expect(
        "goes its distance, or as far as the engine lets it",
        "last",
        json!("x"),
        [4000.0 / speed.max(400.0) - 0.1, 10.3],
    );
}

fn a_dash_into_a_crate_stays_low(twin: &mut Twin) {
    twin.turn_on(&["dash"]);
    let (half, x, mass) = (twin.between(0.2, 0.45), twin.between(1.2, 3.0), twin.between(1.5, 8.0).powi(2));
    twin.add(
        "bodies",
        json!({"box": [half, half, half], "at": [x, half, 0], "kind": "dynamic", "mass": mass}),
    );
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "dash": true}));
    twin.add("input", json!({"from": 0.15}));
    twin.expect("is never far above the crate", "max", json!("y"), [-0.1, 2.0 * half + 0.15]);
}

fn a_light_crate_does_not_fling_it(twin: &mut Twin) {
    twin.turn_on(&["mantle"]);
    let (half, tall, mass) = (twin.between(0.2, 0.5), twin.between(0.7, 1.4), twin.between(2.0, 5.8).powi(2));
    let x = twin.between(1.2, 2.2);
    twin.add(
        "bodies",
        json!({"box": [half, tall, half], "at": [x, tall, 0], "kind": "dynamic", "mass": mass}),
    );
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 0.2, "move": [1, 0]}));
    twin.file["seconds"] = json!(2);
    twin.expect("is never much faster than it runs", "max", json!("run"), [0.0, 8.0]);
}

fn a_launch_out_of_water_travels(twin: &mut Twin) {
    twin.turn_on(&["swim"]);
    twin.flood(4.0);
    twin.start_at([0.0, 4.0 - 0.7 * twin.height, 0.0]);
    let (along, up) = (twin.between(2.0, 12.0), twin.between(8.0, 14.0));
    twin.add("commands", json!({"at": 0.5, "call": {"launch": [along, up, 0]}}));
    let range = along * 2.0 * up / 9.81;
    twin.expect("travels", "last", json!("x"), [0.6 * range, 1.3 * range]);
}

fn slides_down_the_wall_of_a_lift(twin: &mut Twin) {
    twin.turn_on(&["wall"]);
    twin.start_at([0.0, 50.0, 0.0]);
    let velocity = [twin.between(-3.0, 3.0), twin.between(-7.0, 7.0), twin.between(-3.0, 3.0)];
    for (x, y, name) in [([-9.0, 2.0], [49.0, 50.0], "deck"), ([1.0, 2.0], [50.0, 70.0], "wall")] {
        let part = twin.block(x, y, 9.0);
        (part["kind"], part["name"], part["motion"]) =
            (json!("kinematic"), json!(name), json!([{"velocity": velocity}]));
    }
    twin.add("input", json!({"from": 0.3, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 0.4, "move": [1, 0]}));
    twin.expect("gets as high as a jump", "max", json!({"y": 1, "deck.y": -1}), [JUMP + 0.45, JUMP + 0.55]);
    let slowest = velocity[1] - 2.0;
    twin.expect("slides at its speed", "min", json!("vy"), [slowest - 0.05, slowest + 0.05])["to"] =
        json!(1.5);
    twin.expect("ends on the deck", "last", json!({"y": 1, "deck.y": -1}), [0.48, 0.52]);
}

fn stands_up_under_a_prop(twin: &mut Twin) {
    twin.turn_on(&["crouch"]);
    let (half, mass, height) = (twin.between(0.1, 0.5), twin.between(0.3, 5.0).powi(2), twin.height);
    twin.add(
        "bodies",
        json!({"box": [half, 0.1, half], "at": [0, height + 0.1, 0], "kind": "dynamic", "mass": mass}),
    );
    twin.add("input", json!({"from": 0.3, "crouch": true}));
    twin.add("input", json!({"from": 1.3}));
    twin.expect("stands", "last", json!("height"), [height - 0.001, height + 0.001]);
    twin.expect("stays on the floor", "range", json!("y"), [0.0, 0.05]);
}

/// A dash of 6 m that starts at `at`, along `way` in x.
fn a_jump_from_a_sprint_uphill_is_no_flight(twin: &mut Twin) {
    twin.set_up(json!({"feel": {"air_control": 35}}), false);
    twin.file["character"]["speed"] = json!(11);
    let slope = twin.between(40.0, 44.0).to_radians().tan();
    twin.profile(&[[1.0, 0.0], [41.0, 40.0 * slope]]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1.005, "jump": true}));
    twin.expect_in([1.045, 1.1], "rises as a run at its speed would", "max", "vy", [5.0, 8.5]);
}

/// The input presses on one wall, and only brushes the other.
fn a_wall_slide_in_a_corner_lasts_until_it_lands(twin: &mut Twin) {
    twin.set_up(json!({"wall": {}, "feel": {"air_control": 10}}), false);
    let side = twin.radius + 0.01;
    twin.block([side, 9.0], [0.0, 9.0], 9.0);
    twin.add("bodies", json!({"box": [9, 4.5, 1], "at": [0, 4.5, side + 1.0]}));
    twin.start_at([0.0, 6.0, 0.0]);
    let brush = twin.between(0.05, 0.3);
    twin.add("input", json!({"move": [1, brush]}));
    twin.expect_in([0.4, 2.5], "slides", "min", "wall_slide", [1.0, 1.0]);
    twin.expect_in([4.0, 5.0], "stands", "max", "wall_slide", [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn dash_at(twin: &mut Twin, at: f32, way: f32, of: serde_json::Value) {
    twin.file["character"]["config"]["dash"] = json!({"distance": 6, "speed": 20});
    twin.add("input", json!({"from": at, "move": [way, 0], "dash": true}));
    twin.add("input", json!({"from": at + 0.1}));
    let whole = twin.expect("goes its distance", "change", of, [6.0 * way - 0.01, 6.0 * way + 0.01]);
    (whole["from"], whole["to"]) = (json!(at), json!(at + 1.0));
}

fn a_dash_goes_its_distance_whatever_came_before(twin: &mut Twin) {
    twin.turn_on(&["sprint", "slide"]);
    let (way, speed) = (if twin.either() { 1.0 } else { -1.0 }, twin.between(8.0, 15.0));
    if twin.either() {
        twin.add("input", json!({"move": [1, 0], "sprint": true}));
        twin.add("input", json!({"from": 0.4, "move": [1, 0], "sprint": true, "crouch": true}));
        twin.add("input", json!({"from": 0.6, "move": [1, 0], "crouch": true, "jump": true}));
    } else {
        let (call, rise) = (if twin.either() { "launch" } else { "knockback" }, 6 * u8::from(twin.either()));
        twin.add("commands", json!({"at": 0.8, "call": {call: [speed, rise, 0]}}));
    }
    dash_at(twin, 1.0, way, json!("x"));
}

fn a_dash_keeps_to_the_deck_that_it_jumped_from(twin: &mut Twin) {
    twin.turn_on(&["sprint", "slide"]);
    let velocity = [twin.between(-8.0, 8.0), 0.0, twin.between(-4.0, 4.0)];
    twin.start_at([0.0, 1.0, 0.0]);
    let deck = twin.block([-40.0, 40.0], [0.5, 1.0], 30.0);
    (deck["kind"], deck["name"], deck["motion"]) =
        (json!("kinematic"), json!("deck"), json!([{"velocity": velocity}]));
    let (way, crouch) = (if twin.either() { 1 } else { -1 }, twin.either());
    twin.add("input", json!({"move": [way, 0], "sprint": true}));
    twin.add("input", json!({"from": 0.4, "move": [way, 0], "sprint": true, "crouch": crouch}));
    twin.add("input", json!({"from": 0.6, "move": [way, 0], "crouch": crouch, "jump": true}));
    dash_at(twin, 1.0, 1.0, json!({"x": 1, "deck.x": -1}));
    twin.expect("goes with it", "range", json!({"z": 1, "deck.z": -1}), [0.0, 0.01]);
}

fn water_breaks_a_fall(twin: &mut Twin) {
    twin.turn_on(&["swim"]);
    twin.flood(30.0);
    let drop = twin.between(3.0, 30.0);
    twin.start_at([0.0, 30.0 + drop, 0.0]);
    twin.expect("goes under, but not far", "min", json!("y"), [30.0 - 3.2 * twin.height, 30.0 - twin.height]);
}

fn a_chute_is_no_fall(twin: &mut Twin) {
    let (slope, bump) = (twin.between(0.15, 0.3), if twin.either() { 0.0 } else { 0.02 });
    let point = |step: u8| [f32::from(step), slope * f32::from(step) + bump * f32::from(step % 2)];
    twin.profile(&(0..30).map(point).collect::<Vec<_>>());
    twin.file["bodies"][1]["mark"] = json!({"kind": "unwalkable"});
    twin.start_at([25.0, 25.0 * slope + 0.1, 0.0]);
    twin.file["seconds"] = json!(15);
    twin.expect("lands softly", "max", json!("impact"), [0.0, 4.0]);
    twin.ends_standing_at(0.0);
}

/// The rock turns its fall away from the wall below, which it steers back to.
fn a_fall_off_a_steep_rock_does_not_bounce_off_its_side(twin: &mut Twin) {
    twin.file["character"]["config"] = json!({"feel": {"air_control": twin.between(25.0, 50.0)}});
    let run = twin.between(0.8, 1.4);
    twin.profile(&[[0.0, 0.0], [0.0, 40.0], [2.0 * run, 46.0]]);
    twin.start_at([0.8 * run - twin.radius - 0.15, 42.0, 0.0]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.file["seconds"] = json!(2);
    let (near, wall) = (0.02, -twin.radius);
    twin.expect_in([1.3, 1.9], "stays at the wall", "min", "x", [wall - near, wall + near]);
}

fn a_hard_knock_in_slow_motion_does_not_grow(twin: &mut Twin) {
    let (scale, speed) = (twin.between(0.05, 0.3), twin.between(500.0, 1200.0));
    twin.add("commands", json!({"at": 0, "call": {"time_scale": scale}}));
    twin.add("commands", json!({"at": 0.1, "call": {"knockback": [0, speed, 0]}}));
    twin.expect("rises at that speed", "max", json!("vy"), [0.99 * speed * scale, 1.001 * speed * scale]);
}
