//! Sliding down steep and slippery slopes, and where a model stands on slopes and stairs.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    slide_down_and_run_out,
    steer_across_the_slope,
    slide_down_a_gentle_chute,
    a_ledge_is_no_slide,
    ice_on_a_slope_slides,
    ice_that_is_nearly_level_holds,
    the_model_stands_on_the_slope,
    the_model_stands_on_its_tread
);

/// Puts it on a slope that comes down towards +X and ends at the origin, `top` above that.
fn on_slope(twin: &mut Twin, degrees: f32, top: f32) {
    let (run, hover) =
        (top / degrees.to_radians().tan(), twin.radius / degrees.to_radians().cos() - twin.radius);
    twin.profile(&[[-2.0 * run, 2.0 * top], [0.0, 0.0]]);
    twin.start_at([-run, top + hover + 0.002, 0.0]);
}

fn slide_down_and_run_out(twin: &mut Twin) {
    twin.set_up(json!({"slope_slide": {}}), false);
    let (degrees, top) = (twin.between(48.0, 70.0), twin.between(6.0, 12.0));
    on_slope(twin, degrees, top);
    let speed = (2.0 * 9.81 * top * (1.0 - 0.3 / degrees.to_radians().tan())).sqrt();
    twin.expect_in([0.15, 1.5], "slides", "min", "slope_slide", [1.0, 1.0]);
    twin.expect("gathers speed against friction", "max", json!("speed"), [0.95 * speed, 1.04 * speed]);
    twin.ends_at("x", speed * speed / 30.0, 0.1 * speed * speed / 30.0 + twin.radius);
    twin.expect("walks again", "last", json!("slope_slide"), [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn steer_across_the_slope(twin: &mut Twin) {
    twin.set_up(json!({"slope_slide": {}}), false);
    let degrees = twin.between(48.0, 70.0);
    on_slope(twin, degrees, 15.0);
    twin.add("input", json!({"from": 0.2, "move": [-0.7, 0.7]}));
    twin.expect_in([0.2, 1.2], "goes across", "change", "z", [2.2, 3.0]);
    // Friction is against its whole motion, and so holds the fall back less once it steers.
    let (sin, cos) = degrees.to_radians().sin_cos();
    let falls = [0.0, 0.33].map(|friction| -0.7 * 9.81 * sin * (sin - friction * cos));
    twin.expect_in([0.2, 1.2], "is not braked by steering uphill", "change", "y", falls);
}

fn slide_down_a_gentle_chute(twin: &mut Twin) {
    twin.set_up(json!({"slope_slide": {}}), false);
    let degrees = twin.between(8.0, 30.0);
    on_slope(twin, degrees, 8.0);
    twin.file["bodies"][1]["mark"] = json!({"kind": "unwalkable"});
    twin.expect_in([0.15, 3.0], "slides", "min", "slope_slide", [1.0, 1.0]);
    twin.expect("is not held by friction", "change", json!("x"), [3.0, 40.0]);
}

fn a_ledge_is_no_slide(twin: &mut Twin) {
    twin.set_up(json!({"slope_slide": {}}), true);
    let (top, pace) = (twin.between(0.5, 3.0), twin.between(0.1, 1.0));
    twin.block([-9.0, 0.5], [0.0, top], 9.0);
    twin.start_at([0.0, top, 0.0]);
    twin.add("input", json!({"move": [pace, 0]}));
    twin.expect("only falls", "max", json!("slope_slide"), [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn on_ice(twin: &mut Twin, degrees: f32) {
    twin.set_up(json!({"surfaces": {}}), true);
    on_slope(twin, degrees, 25.0 * degrees.to_radians().tan());
    twin.file["bodies"][1]["mark"] = json!({"grip": 0.1});
}

fn ice_on_a_slope_slides(twin: &mut Twin) {
    let degrees = twin.between(10.0, 42.0);
    on_ice(twin, degrees);
    let (sin, cos) = degrees.to_radians().sin_cos();
    let pull = 9.81 * (sin - 0.1 * cos);
    twin.expect_in([1.0, 2.0], "speeds up as a block would", "change", "pace", [0.97 * pull, 1.02 * pull]);
    twin.expect_in([1.0, 2.0], "goes downhill", "change", "x", [0.5 * pull, 2.0 * pull]);
    twin.expect_in([0.6, 2.0], "stays on its feet", "min", "grounded", [1.0, 1.0]);
}

fn ice_that_is_nearly_level_holds(twin: &mut Twin) {
    let degrees = twin.between(1.0, 5.0);
    on_ice(twin, degrees);
    twin.add("input", json!({"from": 2, "move": [-1, 0]}));
    twin.expect_in([0.1, 2.0], "stands", "range", "x", [0.0, 2e-3]);
    twin.expect_in([2.0, 5.0], "walks up", "change", "x", [-15.0, -10.0]);
}

fn the_model_stands_on_the_slope(twin: &mut Twin) {
    twin.set_up(json!({}), true);
    let degrees = twin.between(10.0, 44.0);
    twin.profile(&[[2.0, 0.0], [42.0, 40.0 * degrees.to_radians().tan()]]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 3}));
    let above = json!({"y": 1, "foot_drop": -1, "x": -degrees.to_radians().tan()});
    let level = -2.0 * degrees.to_radians().tan();
    for stat in ["min", "max"] {
        twin.expect("is drawn on the slope", stat, above.clone(), [level - 0.01, level + 0.01])["from"] =
            json!(1);
    }
}

fn the_model_stands_on_its_tread(twin: &mut Twin) {
    twin.set_up(json!({}), true);
    let (rise, short) = (twin.between(0.4, 0.9) * twin.step, twin.between(0.1, 0.6) * twin.radius);
    twin.block([2.0, 9.0], [0.0, rise], 9.0);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 0.6, "destination": [2.0 - short, 0, 0]}));
    twin.rides = false;
    twin.expect("rests on the edge", "last", json!("y"), [0.03, rise]);
    twin.expect("is drawn on the floor", "last", json!({"y": 1, "foot_drop": -1}), [-0.005, 0.005]);
}
