//! What an engine's solver would make of a clear plan, or of a character with no room.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    sprint_along_a_tiled_wall,
    a_crate_lands_on_its_head,
    a_lighter_crate_from_high_up_does_not_drive_it_down,
    tonnes_do_not_bounce_off_it,
    a_press_pushes_a_crate_onto_it,
    a_car_pins_it_to_a_mesh
);

fn sprint_along_a_tiled_wall(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    twin.file["character"]["speed"] = json!(twin.between(7.0, 11.0).max(0.15 * twin.hz()).min(22.0));
    twin.file["seconds"] = json!(2);
    let (tile, face) = (twin.between(0.6, 1.5), twin.radius + 0.05);
    for x in (0..80u8).map(|index| f32::from(index) * tile - 2.0) {
        twin.add("bodies", json!({"box": [tile / 2.0, 2, 0.5], "at": [x, 2, face + 0.5]}));
    }
    let lean = twin.between(0.1, 0.4);
    twin.add("input", json!({"from": 0, "move": [1, lean]}));
    twin.expect_in([0.4, 2.0], "is not bumped", "range", "z", [0.0, 0.003]);
    twin.expect("gets along", "last", json!("x"), [12.0, 45.0]);
}

/// Neither a prop's place in the trace nor its first velocity is turned to another up.
fn among_props(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    twin.tilts = false;
}

fn drop_a_crate(twin: &mut Twin, mass: f32, fall: f32) {
    among_props(twin);
    let at = [twin.between(0.0, 0.3), twin.height + 0.5 + fall, 0.0];
    twin.add(
        "bodies",
        json!({"box": [1, 0.5, 1], "at": at, "kind": "dynamic", "mass": mass, "name": "crate"}),
    );
    // Avian's contacts are soft, so the floor's gives by up to 7 cm under such a blow. The bound is that of `load-on-head`.
    twin.expect("stays on the floor", "min", json!("y"), [-0.08, 0.0]);
}

fn a_crate_lands_on_its_head(twin: &mut Twin) {
    twin.file["hz"] = json!(twin.hz().max(60.0));
    let (mass, fall) = (twin.between(100.0, 550.0), twin.between(1.0, 3.0));
    drop_a_crate(twin, mass, fall);
    // Later it slides off.
    let until = (2.0 * fall / 9.81).sqrt() + 0.25;
    twin.expect_in([0.0, until], "stops the crate", "min", "crate.y", [twin.height, twin.height + 0.6]);
}

fn a_lighter_crate_from_high_up_does_not_drive_it_down(twin: &mut Twin) {
    twin.file["hz"] = json!(twin.hz().max(60.0));
    let (mass, fall) = (twin.between(25.0, 65.0), twin.between(4.0, 9.0));
    drop_a_crate(twin, mass, fall);
}

fn tonnes_do_not_bounce_off_it(twin: &mut Twin) {
    let (mass, fall) = (twin.between(800.0, 4000.0), twin.between(4.0, 8.0));
    drop_a_crate(twin, mass, fall);
    twin.expect_in([1.4, 5.0], "does not bounce", "max", "crate.y", [0.0, twin.height + 0.8]);
}

fn a_press_pushes_a_crate_onto_it(twin: &mut Twin) {
    among_props(twin);
    let (mass, speed, head) = (twin.between(10.0, 900.0), twin.between(0.7, 4.0), twin.height);
    let motion = json!([{"from": 0.3, "velocity": [0, -speed, 0]}, {"from": 0.3 + head / 2.0 / speed}]);
    twin.add(
        "bodies",
        json!({"box": [3, 0.4, 3], "at": [0, head + 0.95, 0], "kind": "kinematic", "motion": motion}),
    );
    twin.add("bodies", json!({"box": [1, 0.2, 1], "at": [0, head + 0.2, 0], "kind": "dynamic", "mass": mass, "name": "crate"}));
    twin.expect("is not shot out", "max", json!("run"), [0.0, 12.0]);
    twin.expect("gives way", "min", json!("crate.y"), [0.0, 0.5 * head + 0.45]);
}

fn a_car_pins_it_to_a_mesh(twin: &mut Twin) {
    among_props(twin);
    twin.file["seconds"] = json!(1.5);
    let (wall, mass) = (twin.between(0.8, 2.5), twin.between(300.0, 3000.0));
    let speed = twin.between(6.0, 16.0).min(0.6 * twin.radius * twin.hz());
    twin.profile(&[[wall, -1.0], [wall, 6.0]]);
    let car = twin.add(
        "bodies",
        json!({"box": [1, 0.75, 1], "at": [-1.6, 0.75, 0], "kind": "dynamic", "friction": 0.1}),
    );
    (car["mass"], car["velocity"]) = (json!(mass), json!([speed, 0, 0]));
    twin.expect(
        "is pushed to the wall, and no further",
        "max",
        json!("x"),
        [wall - twin.radius - 0.05, wall],
    );
}
