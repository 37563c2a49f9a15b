//! Places where walls, skirting and the floor hold a character together.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    steps_up_from_between_a_wall_and_a_step,
    a_wall_leads_it_up_a_tall_step,
    leaves_a_corner_with_skirting,
    lands_in_the_corner_of_a_slope,
    a_wall_slide_on_skirting_does_not_flicker
);

/// The gap is too narrow for the foot to reach the floor. Where it starts, the step is only the base of a pillar.
fn steps_up_from_between_a_wall_and_a_step(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    let (radius, hover) = (twin.radius, twin.between(0.02, 0.2) * twin.radius);
    let top = (twin.between(0.55, 0.8) * radius).min(0.9 * twin.step);
    let edge = (radius * radius - (radius + hover - top).powi(2)).sqrt();
    twin.block([-2.0, -1.005 * radius], [0.0, 5.0], 20.0);
    twin.block([edge, 50.0], [0.0, top], 20.0);
    twin.start_at([0.0, hover + 0.02, 0.0]);
    twin.block([1.03 * radius, 2.0], [0.0, 5.0], 1.0);
    twin.add("input", json!({"from": 0.5, "move": [0, 0.5]}));
    twin.add("input", json!({"from": 2, "move": [1, 0]}));
    twin.expect("gets away", "last", json!("x"), [14.0, 15.1]);
    twin.ends_standing_at(top);
}

/// The step is higher than the radius, and the input runs along it.
fn a_wall_leads_it_up_a_tall_step(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    let (top, degrees) = (twin.between(1.05, 1.4) * twin.radius, twin.between(125.0, 140.0));
    twin.file["character"]["step_height"] = json!(1.1 * top);
    twin.block([1.002 * twin.radius, 50.0], [0.0, top], 50.0);
    twin.turned_profile(&[[2.0, 0.0], [2.0, 5.0]], degrees);
    twin.add("input", json!({"move": [0, 1]}));
    twin.expect("slides on along the wall", "last", json!("x"), [7.0, 12.5]);
    twin.ends_standing_at(top);
}

/// The outline of a wall at x = 2, with skirting that is too steep to stand on.
fn skirted_wall(twin: &mut Twin) -> [[f32; 2]; 4] {
    let (depth, gradient) = (twin.between(0.48, 0.56) * twin.radius, twin.between(1.1, 1.3));
    let base = twin.between(0.3, 0.4) * twin.radius;
    [[2.0 - depth, 0.0], [2.0 - depth, base], [2.0, base + depth * gradient], [2.0, 9.0]]
}

fn leaves_a_corner_with_skirting(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    for degrees in [0.0, 90.0] {
        let wall = skirted_wall(twin);
        twin.turned_profile(&wall, degrees);
    }
    twin.add("input", json!({"move": [0.66, 0.75]}));
    twin.add("input", json!({"from": 1, "move": [0.14, 0.15], "jump": true}));
    twin.add("input", json!({"from": 1.1, "move": [0.14, 0.15]}));
    twin.add("input", json!({"from": 2.4, "move": [0.5, 0]}));
    twin.add("input", json!({"from": 3, "move": [0.35, -0.35]}));
    twin.expect_in([3.0, 5.0], "slides along the wall", "change", "z", [-3.6, -2.8]);
}

/// Quake's movement presses it on into the corner, and so up the slope.
fn lands_in_the_corner_of_a_slope(twin: &mut Twin) {
    twin.set_up(json!({"quake": {}}), false);
    let (gradient, angle) = (twin.between(0.6, 0.95), twin.between(30.0, 60.0));
    twin.profile(&[[-2.0, 0.0], [4.0, 6.0 * gradient]]);
    let apart = 1.005 * twin.radius;
    for degrees in [-angle, angle] {
        twin.turned_profile(&[[apart, 0.0], [apart, 9.0]], degrees);
    }
    let feet = 2.0 * gradient + twin.between(0.5, 1.5);
    twin.start_at([0.0, feet, 0.0]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("falls at first", "min", json!("grounded"), [0.0, 0.0]);
    twin.expect_in([0.8, 5.0], "lands", "min", "grounded", [1.0, 1.0]);
}

fn a_wall_slide_on_skirting_does_not_flicker(twin: &mut Twin) {
    twin.set_up(json!({"quake": {}, "wall": {}}), false);
    let wall = skirted_wall(twin);
    twin.profile(&wall);
    twin.start_at([2.0 - 1.01 * twin.radius, 1.5, 0.0]);
    let stick = twin.stick(1.0);
    twin.add("input", json!({"move": stick}));
    twin.expect("slides", "max", json!("wall_slide"), [1.0, 1.0]);
    twin.expect("comes down", "last", json!("y"), [-0.01, 0.5 * twin.radius]);
    twin.expect_in([3.0, 5.0], "keeps to one mode", "range", "wall_slide", [0.0, 0.0]);
}
