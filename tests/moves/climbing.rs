//! Free climbing.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    climb_a_wall_and_mantle,
    climb_down_and_let_go,
    climb_round_a_pillar,
    climb_through_an_inner_corner,
    climb_an_overhang,
    a_roof_stops_the_climb,
    climb_a_slope_that_eases_off,
    climb_only_the_mark,
    climb_a_turning_tower,
    jump_off_the_wall,
    stairs_are_not_climbed
);

fn climber(twin: &mut Twin) {
    twin.set_up(json!({"climb": {}}), true);
}

fn climb_a_wall_and_mantle(twin: &mut Twin) {
    climber(twin);
    let (top, lean, way) = (twin.between(2.0, 4.5), twin.between(-0.15, 0.5), twin.stick(15.0));
    twin.profile(&[[1.5, 0.0], [1.5 + lean * top, top], [60.0, top]]);
    twin.add("input", json!({"move": way, "climb": true}));
    twin.expect("climbs", "mean", json!("climb"), [0.05, 0.6]);
    twin.expect("mantles", "max", json!("mantle"), [1.0, 1.0]);
    twin.expect("is not thrown", "max", json!("y"), [top - 0.001, top + 0.03]);
    twin.ends_standing_at(top);
}

fn climb_down_and_let_go(twin: &mut Twin) {
    climber(twin);
    twin.block([1.0, 5.0], [0.0, 20.0], 20.0);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.add("input", json!({"from": 1.5, "climb": true}));
    twin.add("input", json!({"from": 2.5, "climb": true, "move": [-1, 0]}));
    twin.add("input", json!({"from": 3}));
    twin.expect_in([1.6, 2.5], "hangs still", "range", "y", [0.0, 2e-3]);
    twin.expect_in([2.5, 3.0], "descends at its speed", "change", "y", [-1.01, -0.9]);
    twin.expect_in([3.1, 5.0], "has let go", "max", "climb", [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn climb_round_a_pillar(twin: &mut Twin) {
    climber(twin);
    let half = twin.between(0.3, 0.6);
    twin.block([1.0, 1.0 + 2.0 * half], [0.0, 20.0], half);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.add("input", json!({"from": 1, "move": [0, 1], "climb": true}));
    let far = half + twin.radius;
    twin.expect_in([1.0, 5.0], "holds on", "min", "climb", [1.0, 1.0]);
    twin.expect_in([1.1, 5.0], "keeps its height", "range", "y", [0.0, 0.02]);
    twin.expect("gets to the back", "max", json!("x"), [1.0 + half + far, 1.03 + half + far]);
    twin.expect("gets to the far side", "min", json!("z"), [-far - 0.03, -far]);
}

fn climb_through_an_inner_corner(twin: &mut Twin) {
    climber(twin);
    twin.block([1.0, 5.0], [0.0, 20.0], 20.0);
    twin.add("bodies", json!({"box": [20, 10, 1], "at": [0, 10, 3]}));
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.add("input", json!({"from": 1, "move": [0, 1], "climb": true}));
    twin.expect_in([1.0, 5.0], "holds on", "min", "climb", [1.0, 1.0]);
    twin.expect("goes on along the second wall", "last", json!("x"), [-6.2, -5.0]);
    twin.ends_at("z", 2.0 - twin.radius, 0.02);
}

fn climb_an_overhang(twin: &mut Twin) {
    twin.set_up(json!({"climb": {"speed": 3}}), true);
    let out = 1.5 * twin.between(20.0, 46.0).to_radians().tan();
    twin.profile(&[[1.0, 0.0], [1.0, 3.0], [1.0 - out, 4.5], [1.0 - out, 6.0], [60.0, 6.0]]);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.expect("goes out round it", "min", json!("x"), [-9.0, (1.01 - out - twin.radius).min(0.2)]);
    twin.ends_standing_at(6.0);
}

fn a_roof_stops_the_climb(twin: &mut Twin) {
    climber(twin);
    twin.block([1.0, 5.0], [0.0, 20.0], 20.0);
    twin.block([-5.0, 1.0], [5.0, 6.0], 20.0);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.expect_in([3.0, 5.0], "holds on", "min", "climb", [1.0, 1.0]);
    twin.expect_in([3.0, 5.0], "is still", "range", "y", [0.0, 2e-3]);
    twin.ends_at("y", 5.0 - twin.height, 0.02);
}

fn climb_a_slope_that_eases_off(twin: &mut Twin) {
    climber(twin);
    let radius = twin.between(2.0, 4.0);
    let arc = (0..=12u8).map(|corner| (f32::from(corner) * 7.5).to_radians().sin_cos());
    let outline: Vec<_> =
        arc.map(|(sin, cos)| [1.0 + radius * (1.0 - cos), radius * sin]).chain([[60.0, radius]]).collect();
    twin.profile(&outline);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.ends_standing_at(radius);
}

fn climb_only_the_mark(twin: &mut Twin) {
    twin.set_up(json!({"climb": {"only_marked": true}}), true);
    let proud = if twin.either() { 0.0 } else { 0.05 };
    twin.block([1.0 - proud, 5.0], [0.0, 4.0], 1.0)["mark"] = json!({"kind": "climbable"});
    twin.block([1.0, 5.0], [0.0, 20.0], 20.0);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.add("input", json!({"from": 3, "move": [0, 1], "climb": true}));
    twin.expect_in([1.0, 5.0], "holds on", "min", "climb", [1.0, 1.0]);
    twin.expect("stops at its top", "max", json!("y"), [3.0, 4.1]);
    twin.expect("stops at its side", "max", json!("z"), [0.9, 1.5]);
}

fn climb_a_turning_tower(twin: &mut Twin) {
    twin.set_up(json!({"climb": {}}), false);
    let (spin, rise) = (twin.between(0.3, 1.5), twin.between(0.0, 1.0));
    let motion = json!([{"from": 1, "spin": [0, spin, 0], "velocity": [0, rise, 0]}]);
    twin.add("bodies", json!({"box": [2, 20, 2], "at": [3, 0, 0], "kind": "kinematic", "motion": motion}));
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.add("input", json!({"from": 1, "climb": true}));
    let (arm, (sin, cos)) = (2.0 + twin.radius, (4.0 * spin).sin_cos());
    twin.ends_at("x", 3.0 - arm * cos, 0.08);
    twin.ends_at("z", arm * sin, 0.08);
    twin.expect_in([1.0, 5.0], "rises with it", "change", "y", [4.0 * rise - 0.02, 4.0 * rise + 0.02]);
}

fn jump_off_the_wall(twin: &mut Twin) {
    climber(twin);
    twin.block([1.0, 5.0], [0.0, 20.0], 20.0);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.add("input", json!({"from": 2, "climb": true, "jump": true}));
    twin.add("input", json!({"from": 2.1}));
    twin.expect_count("jumped", 1.0);
    twin.expect("leaves the wall", "last", json!("x"), [-9.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn stairs_are_not_climbed(twin: &mut Twin) {
    climber(twin);
    let top = twin.stairs(2.0, 10);
    twin.add("input", json!({"move": [1, 0], "climb": true}));
    twin.expect("walks", "max", json!("climb"), [0.0, 0.0]);
    twin.ends_standing_at(top);
}
