//! Ladders as levels have them: leaning, off their wall, or standing out above the roof.

use serde_json::{Value, json};

use crate::twin::Twin;

crate::families!(
    climbs_onto_the_roof,
    climbs_over_a_parapet,
    climbs_off_with_a_squat_capsule,
    climbs_a_leaning_ladder,
    climbs_down_from_the_roof,
    climbs_through_one_way_floors,
    keeps_one_mode_in_a_corner,
    takes_no_hold_through_a_wall
);

fn mark(ladder: &mut Value, is_sensor: bool) {
    (ladder["mark"], ladder["kind"]) =
        (json!({"kind": "ladder"}), json!(if is_sensor { "sensor" } else { "static" }));
}

/// A house with its wall at x = 2 and a ladder. Returns the heights of the roof and of the ladder's face along x.
fn house(twin: &mut Twin) -> [f32; 2] {
    twin.turn_on(&["ladder"]);
    let (roof, is_sensor, thickness) = (twin.between(2.5, 6.0), twin.either(), twin.between(0.02, 0.12));
    let gap = if twin.either() { 0.0 } else { twin.between(0.0, 0.6) * twin.radius };
    let top =
        roof + if is_sensor && twin.either() { twin.between(0.0, 1.0) } else { twin.between(-0.1, 0.05) };
    let (face, half_width) = (2.0 - gap - thickness, twin.between(0.2, 0.6));
    twin.block([2.0, 60.0], [0.0, roof], 50.0);
    mark(twin.block([face, face + thickness], [0.0, top], half_width), is_sensor);
    [roof, face]
}

/// Walks to a ladder at `face` with the stick off its line, and expects it to end on the `roof`.
fn climb(twin: &mut Twin, roof: f32, face: f32) {
    let stick = twin.stick(25.0);
    let aside = twin.between(-0.15, 0.15) - 0.5 * stick[1] / stick[0];
    twin.start_at([face - twin.radius - 0.5, 0.0, aside]);
    twin.add("input", json!({"from": 0.1, "move": stick}));
    twin.ends_standing_at(roof);
    let due = 1.0 + (roof + 2.0 - face) / 2.7;
    twin.expect("gets there in one go", "min", json!("y"), [roof - 0.03, 99.0])["from"] = json!(due.min(4.9));
}

fn climbs_onto_the_roof(twin: &mut Twin) {
    let [roof, face] = house(twin);
    climb(twin, roof, face);
}

fn climbs_over_a_parapet(twin: &mut Twin) {
    twin.turn_on(&["ladder"]);
    let (roof, thickness, lip) = (twin.between(2.0, 4.0), twin.between(0.1, 0.6), twin.between(0.2, 1.2));
    twin.block([2.0, 60.0], [0.0, roof], 50.0);
    twin.block([2.0, 2.0 + thickness], [0.0, roof + lip], 50.0);
    mark(twin.block([1.95, 2.0], [0.0, roof + lip], 0.4), true);
    climb(twin, roof, 1.95);
    twin.expect("walks on", "last", json!("x"), [5.0, 99.0]);
}

fn climbs_off_with_a_squat_capsule(twin: &mut Twin) {
    twin.file["character"]["height"] = json!(twin.between(2.0, 2.6) * twin.radius);
    twin.file["character"]["step_height"] = json!(0.15);
    climbs_onto_the_roof(twin);
}

fn climbs_a_leaning_ladder(twin: &mut Twin) {
    twin.turn_on(&["ladder"]);
    let (roof, lean, half_width) =
        (twin.between(2.5, 6.0), twin.between(55.0, 88.0).to_radians(), twin.between(0.3, 0.6));
    let (run, (sin, cos)) = (roof / lean.tan(), (lean / 2.0).sin_cos());
    twin.block([2.0, 60.0], [0.0, roof], 50.0);
    let at = [2.0 - run / 2.0 - 0.03 * lean.sin(), roof / 2.0 + 0.03 * lean.cos(), 0.0];
    let ladder =
        json!({"box": [run.hypot(roof) / 2.0, 0.03, half_width], "at": at, "rotation": [0, 0, sin, cos]});
    mark(twin.add("bodies", ladder), false);
    climb(twin, roof, 2.0 - run + twin.radius * (1.0 - (lean / 2.0).tan()));
}

fn climbs_down_from_the_roof(twin: &mut Twin) {
    let ([roof, face], [x, z], push) = (house(twin), twin.stick(15.0), twin.between(0.4, 1.0));
    let start = twin.between(2.6, 3.0);
    twin.start_at([start, roof, -(start - face) * z / x]);
    twin.add("input", json!({"from": 0.1, "move": [-x * push, z * push]}));
    twin.file["seconds"] = json!(8);
    twin.expect("climbs all the way", "mean", json!("ladder"), [(roof - 0.3) / (3.0 * push) / 8.0, 1.0]);
    twin.expect("walks away", "last", json!("x"), [-99.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn climbs_through_one_way_floors(twin: &mut Twin) {
    twin.turn_on(&["ladder", "surfaces"]);
    let (storey, thickness, extra) =
        (twin.between(2.5, 3.5), twin.between(0.02, 0.3), twin.between(-0.1, 1.0));
    for top in [storey, 2.0 * storey] {
        twin.block([-9.0, 60.0], [top - thickness, top], 50.0)["mark"] = json!({"kind": "one_way"});
    }
    mark(twin.block([2.0, 2.05], [0.0, 2.0 * storey + extra], 0.4), true);
    climb(twin, 2.0 * storey, 2.0);
}

fn keeps_one_mode_in_a_corner(twin: &mut Twin) {
    twin.turn_on(&["ladder"]);
    let (half_width, aside, is_sensor) = (twin.between(0.1, 0.4), twin.between(-0.3, 0.9), twin.either());
    twin.block([1.0, 2.0], [0.0, 30.0], 50.0);
    twin.add("bodies", json!({"box": [9, 15, 0.5], "at": [0, 15, 1.1]}));
    let ladder = twin.block([0.95, 1.0], [0.0, 30.0], half_width);
    ladder["at"][2] = json!(aside);
    mark(ladder, is_sensor);
    let (sin, cos) = twin.between(20.0, 80.0).to_radians().sin_cos();
    twin.add("input", json!({"from": 0, "move": [cos, sin]}));
    twin.expect("keeps one mode", "range", json!("ladder"), [0.0, 0.0])["from"] = json!(2);
}

fn takes_no_hold_through_a_wall(twin: &mut Twin) {
    twin.turn_on(&["ladder"]);
    let (back, stick) = (1.0 + twin.between(0.05, 0.2), twin.stick(10.0));
    twin.block([1.0, back], [0.0, 9.0], 50.0);
    mark(twin.block([back, back + 0.05], [0.0, 9.0], 9.0), true);
    twin.add("input", json!({"from": 0, "move": stick}));
    twin.expect("takes no hold", "max", json!("ladder"), [0.0, 0.0]);
}
