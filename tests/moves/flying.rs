//! Flying, and noclip.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    fly_and_hover,
    fly_into_a_ceiling,
    noclip_through_a_wall,
    noclip_ends_deep_in_rock,
    noclip_ends_in_the_floor,
    noclip_ends_in_a_rising_lift,
    noclip_ends_in_a_cliff,
    noclip_ends_under_the_level,
    noclip_ends_beside_the_level,
    noclip_ends_with_its_head_above_a_mesh,
    noclip_ends_in_a_world_without_ground
);

fn fly_and_hover(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}, "crouch": {}, "mantle": {}}), false);
    twin.add("input", json!({"fly": true, "jump": true}));
    twin.add("input", json!({"from": 1, "fly": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 2, "fly": true}));
    twin.add("input", json!({"from": 3}));
    twin.expect_in([2.3, 3.0], "hovers", "range", "y", [0.0, 1e-3]);
    twin.expect("rises for a second at its speed", "max", json!("y"), [7.9, 8.4]);
    twin.expect("does not jump", "max", json!("jumped"), [0.0, 0.0]);
    twin.ends_at("x", 7.8, 0.1);
    twin.ends_standing_at(0.0);
}

fn fly_into_a_ceiling(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}, "crouch": {}}), false);
    twin.block([-50.0, 50.0], [4.0, 4.1], 50.0);
    twin.add("input", json!({"fly": true, "vertical": 1, "sprint": true, "move": [0.2, 0]}));
    twin.add("input", json!({"from": 2, "fly": true, "crouch": true}));
    let top = 4.0 - twin.height;
    twin.expect("stops at the ceiling", "max", json!("y"), [top - 0.01, top + 0.01]);
    twin.expect("does not crouch", "range", json!("height"), [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn noclip_through_a_wall(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.block([2.0, 5.0], [0.0, 9.0], 9.0);
    twin.add("input", json!({"noclip": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 1, "noclip": true}));
    twin.add("input", json!({"from": 2, "move": [-1, 0]}));
    twin.expect("is not slowed", "max", json!("x"), [7.99, 8.01]);
    twin.expect("is not lifted", "range", json!("y"), [0.0, 2e-3]);
    twin.ends_at("x", 5.0 + twin.radius, 0.01);
}

fn noclip_ends_deep_in_rock(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.block([2.0, 40.0], [-20.0, 20.0], 20.0);
    let (time, vertical) = (twin.between(0.25, 2.0), twin.between(0.0, 0.6) * f32::from(twin.either()));
    twin.add("input", json!({"noclip": true, "move": [1, 0], "vertical": vertical}));
    twin.add("input", json!({"from": time}));
    twin.expect("is back in the open", "last", json!("x"), [1.0, 2.01 - twin.radius]);
    twin.expect("is solid again", "last", json!("noclip"), [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn noclip_ends_in_a_rising_lift(twin: &mut Twin) {
    twin.turn_on(&["fly"]);
    let speed = twin.between(0.3, 2.5);
    let motion = json!([{"velocity": [0, speed, 0]}]);
    twin.add("bodies", json!({"box": [3, 9, 3], "at": [0, -9, 0], "kind": "kinematic", "motion": motion}));
    twin.add("input", json!({"noclip": true}));
    twin.add("input", json!({"from": 0.2}));
    twin.expect_in([0.5, 5.0], "is soon solid again", "max", "noclip", [0.0, 0.0]);
    twin.ends_standing_at(5.0 * speed);
}

/// It comes up where it is, and not where it went in.
fn noclip_ends_in_the_floor(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.add("input", json!({"noclip": true, "move": [1, 0], "vertical": -0.03}));
    twin.add("input", json!({"from": 2}));
    twin.expect("sinks in", "min", json!("y"), [-0.6, -0.4]);
    twin.ends_at("x", 15.5, 0.2);
    twin.ends_standing_at(0.0);
}

fn noclip_ends_in_a_cliff(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    let run = 20.0 / twin.between(70.0, 100.0).to_radians().tan();
    twin.profile(&[[3.0, 0.0], [3.0 + run, 20.0]]);
    let x = 3.0 + run / 40.0 * twin.height - twin.between(0.05, 0.9) * twin.radius;
    twin.add("commands", json!({"at": 0.1, "call": {"teleport": [x, 0.01, 0]}}));
    twin.add("input", json!({"noclip": true}));
    twin.add("input", json!({"from": 0.3}));
    twin.expect("does not go up it", "max", json!("y"), [0.0, 0.4]);
    twin.ends_at("x", 2.6, 0.4);
    twin.ends_standing_at(0.0);
}

fn noclip_ends_under_the_level(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    let time = twin.between(0.6, 2.0);
    twin.add("input", json!({"noclip": true, "move": [1, 0], "vertical": -1}));
    twin.add("input", json!({"from": time}));
    twin.expect("gets under it", "min", json!("y"), [-13.0, -2.5]);
    twin.ends_standing_at(0.0);
}

fn noclip_ends_beside_the_level(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.start_at([57.0, 0.0, 0.0]);
    let (time, vertical) = (twin.between(0.8, 2.0), twin.between(0.0, 0.5));
    twin.add("input", json!({"noclip": true, "move": [1, 0], "vertical": vertical}));
    twin.add("input", json!({"from": time}));
    twin.expect("gets past its edge", "max", json!("x"), [62.0, 75.0]);
    twin.expect("ends grounded", "last", json!("grounded"), [1.0, 1.0]);
    twin.ends_at("y", 0.0, 0.3 * twin.radius);
}

fn noclip_ends_with_its_head_above_a_mesh(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.profile(&[[-50.0, 9.0], [50.0, 9.0]]);
    let sunk = twin.between(0.1, 0.95) * twin.height;
    twin.add("commands", json!({"at": 0.1, "call": {"teleport": [7, 9.0 - sunk, 0]}}));
    twin.add("input", json!({"noclip": true}));
    twin.add("input", json!({"from": 0.3}));
    twin.ends_at("x", 7.0, 0.01);
    twin.ends_standing_at(9.0);
}

fn noclip_ends_in_a_world_without_ground(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.start_at([100.0, 0.0, 0.0]);
    twin.add("input", json!({"noclip": true, "move": [1, 0]}));
    twin.add("input", json!({"from": 1}));
    twin.expect_in([1.1, 5.0], "is solid at once", "max", "noclip", [0.0, 0.0]);
    twin.ends_at("x", 107.5, 0.2);
}
