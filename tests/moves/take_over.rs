//! The game takes a character into its own hands.

use serde_json::json;

use crate::twin::{JUMP, Twin};

crate::families!(
    passes_through_what_it_ignores,
    falls_through_a_floor_that_it_ignores,
    stands_up_again_after_a_tumble,
    a_hit_stop_only_delays_a_jump,
    slow_motion_keeps_the_path_on_a_platform,
    keeps_to_its_plane,
    a_wall_alongside_its_plane_does_not_fling_it,
    speeds_of_impacts_do_not_depend_on_its_time,
    faces_where_it_looks,
    dives_by_vertical_input,
    gets_up_at_the_foot_of_a_cliff,
    gets_up_from_prone,
    gets_up_in_a_narrow_shaft,
    gets_up_on_its_own_side_of_a_thin_wall,
    gets_up_on_a_one_way_platform,
    goes_on_at_its_pace_after_a_tumble,
    a_tap_in_a_hit_stop_counts_after_it,
    a_second_press_in_a_hit_stop_counts,
    arrives_as_near_as_its_plane_allows
);

fn command(twin: &mut Twin, at: f32, call: serde_json::Value) {
    twin.add("commands", json!({"at": at, "call": call}));
}

fn passes_through_what_it_ignores(twin: &mut Twin) {
    twin.turn_on(&["dash"]);
    let (kind, dash) = (if twin.either() { "static" } else { "dynamic" }, twin.either());
    let wall = twin.block([1.0, 2.0], [0.0, 3.0], 2.0);
    (wall["kind"], wall["name"], wall["mass"]) = (json!(kind), json!("wall"), json!(5000));
    twin.block([9.0, 10.0], [0.0, 3.0], 9.0);
    command(twin, 1.0, json!({"ignore": 1}));
    twin.add("input", json!({"from": 0, "move": [1, 0]}));
    twin.add("input", json!({"from": 1.1, "move": [1, 0], "dash": dash}));
    let radius = twin.radius;
    twin.expect("is stopped until then", "max", json!("x"), [0.0, 1.06 - radius])["to"] = json!(1);
    twin.expect("gets to the next wall in time", "min", json!("x"), [8.99 - radius, 9.0 - radius])["from"] =
        json!(if dash { 2.2 } else { 2.8 });
    twin.expect("leaves it where it is", "range", json!("wall.x"), [0.0, 0.02]);
}

fn falls_through_a_floor_that_it_ignores(twin: &mut Twin) {
    twin.start_at([0.0, 3.0, 0.0]);
    twin.block([-5.0, 5.0], [2.5, 3.0], 5.0);
    command(twin, 1.0, json!({"ignore": 1}));
    twin.expect("falls freely", "max", json!("y"), [-0.01, 0.01])["from"] = json!(1.85);
}

fn stands_up_again_after_a_tumble(twin: &mut Twin) {
    let (speed, wall) = (twin.between(3.0, 8.0), twin.between(2.5, 6.0));
    twin.block([wall, 9.0], [0.0, 9.0], 9.0);
    command(twin, 0.2, json!("disable"));
    twin.file["kicks"] = json!([{"at": 0.3, "velocity": [speed, 1, 0]}]);
    command(twin, 4.0, json!("resume"));
    let (lying, radius) = (twin.radius - twin.height / 2.0, twin.radius);
    twin.expect("lies down, or leans on the wall", "min", json!("y"), [lying - 0.15, -0.002]);
    twin.expect("stands outside the wall", "max", json!("x"), [0.0, wall - radius + 0.01])["from"] =
        json!(4.1);
    twin.expect("is not thrown", "range", json!("y"), [0.0, 0.02])["from"] = json!(4.1);
    twin.ends_standing_at(0.0);
}

/// A platform that the character is on.
fn deck(twin: &mut Twin) {
    let velocity = [twin.between(-4.0, 4.0), twin.between(0.0, 1.0), twin.between(-4.0, 4.0)];
    twin.start_at([0.0, 1.0, 0.0]);
    let deck = twin.block([-30.0, 30.0], [0.5, 1.0], 30.0);
    (deck["kind"], deck["name"], deck["motion"]) =
        (json!("kinematic"), json!("deck"), json!([{"velocity": velocity}]));
    twin.expect("ends on it", "last", json!({"y": 1, "deck.y": -1}), [0.24, 0.26]);
    twin.expect("goes with it", "range", json!({"z": 1, "deck.z": -1}), [0.0, 0.01]);
}

fn a_hit_stop_only_delays_a_jump(twin: &mut Twin) {
    deck(twin);
    let stop = [0.2, 0.7, 1.3][twin.between(0.0, 2.99) as usize];
    twin.add("input", json!({"from": 0, "move": [1, 0]}));
    twin.add("input", json!({"from": 0.5, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": if stop < 0.5 { 1.4 } else { 0.6 }, "move": [1, 0]}));
    command(twin, stop, json!({"time_scale": 0}));
    command(twin, stop + 1.0, json!({"time_scale": 1}));
    let still = twin.expect(
        "holds still",
        "range",
        json!({"x": 1, "deck.x": -1, "y": 1, "deck.y": -1}),
        [0.0, 0.002],
    );
    (still["from"], still["to"]) = (json!(stop + 0.01), json!(stop + 0.99));
    twin.expect("jumps as high", "max", json!({"y": 1, "deck.y": -1}), [JUMP + 0.24, JUMP + 0.26]);
    twin.expect("loses a second", "last", json!({"x": 1, "deck.x": -1}), [19.99, 20.01]);
}

fn slow_motion_keeps_the_path_on_a_platform(twin: &mut Twin) {
    deck(twin);
    let (scale, from) = (twin.between(0.05, 2.0), if twin.either() { 0.0 } else { 1.0 });
    twin.add("input", json!({"from": 0, "move": [1, 0]}));
    twin.add("input", json!({"from": 0.5, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 0.6, "move": [1, 0]}));
    command(twin, from + 0.1, json!({"time_scale": scale}));
    command(twin, from + 1.1, json!({"time_scale": 1}));
    twin.expect("jumps as high", "max", json!({"y": 1, "deck.y": -1}), [JUMP + 0.24, JUMP + 0.26]);
    let distance = 5.0 * (4.0 + scale);
    twin.expect(
        "goes by its own time",
        "last",
        json!({"x": 1, "deck.x": -1}),
        [distance - 0.2, distance + 0.2],
    );
}

fn keeps_to_its_plane(twin: &mut Twin) {
    command(twin, 0.0, json!({"lock_to_plane": [0, 0, 1]}));
    for place in 1..7u8 {
        let [a, b, c, d] = [0; 4].map(|_| twin.between(-0.3, 0.3));
        let (size, length) = (twin.between(0.2, 0.6), (1.0 + a * a + b * b + c * c).sqrt());
        let rotation = [a, b, c, 1.0].map(|part| part / length);
        twin.add(
            "bodies",
            json!({"box": [0.7, size, 0.8], "at": [3 * place, 0, 2.0 * d], "rotation": rotation}),
        );
    }
    twin.file["kicks"] = json!([{"at": 1.3, "velocity": [1, 0, 6]}]);
    command(twin, 2.1, json!({"knockback": [0, 2, -5]}));
    for beat in 0..10u8 {
        let (stick, dash) = (twin.stick(40.0), twin.either());
        twin.add(
            "input",
            json!({"from": f32::from(beat) / 2.0, "move": stick, "jump": beat % 2 == 1, "dash": dash}),
        );
    }
    twin.expect("is brushed out of it by millimetres at most", "range", json!("z"), [0.0, 0.01]);
    twin.expect("comes back at once", "mean", json!("z"), [-1e-4, 1e-4]);
    twin.expect("gets on", "last", json!("x"), [8.0, 99.0]);
}

fn a_wall_alongside_its_plane_does_not_fling_it(twin: &mut Twin) {
    command(twin, 0.0, json!({"lock_to_plane": [0, 0, 1]}));
    let (overlap, pace) = (twin.between(-0.02, 0.05).max(0.0), f32::from(twin.either()));
    let at = [0.0, 2.0, overlap - twin.radius - 1.0];
    let wall = if twin.either() {
        json!({"motion": [{"velocity": [0, 0, 0.03]}], "kind": "kinematic"})
    } else {
        json!({})
    };
    let wall = twin.add("bodies", wall);
    (wall["box"], wall["at"]) = (json!([50, 4, 1]), json!(at));
    twin.add("input", json!({"from": 0, "move": [pace, 0]}));
    twin.expect("walks as ever", "last", json!("x"), [25.0 * pace - 0.3, 25.0 * pace + 0.3]);
    twin.expect("stays on the floor", "range", json!("y"), [0.0, 0.03]);
}

fn speeds_of_impacts_do_not_depend_on_its_time(twin: &mut Twin) {
    let (speed, scale) = (twin.between(1.0, 5.0), twin.between(-0.1, 0.5).max(0.0));
    let wall = twin.block([2.0, 3.0], [0.0, 3.0], 9.0);
    (wall["kind"], wall["motion"]) = (json!("kinematic"), json!([{"velocity": [-speed, 0, 0]}]));
    command(twin, 0.1, json!({"time_scale": if scale < 0.01 { 0.0 } else { scale }}));
    twin.expect(
        "is told of the wall at its speed",
        "max",
        json!("closing_speed"),
        [0.9 * speed, 1.5 * speed],
    );
}

fn faces_where_it_looks(twin: &mut Twin) {
    let stick = twin.stick(180.0);
    twin.add("input", json!({"from": 0, "move": stick, "look": [-2, 0]}));
    twin.expect("walks as ever", "last", json!("x"), [25.0 * stick[0] - 0.01, 25.0 * stick[0] + 0.01]);
    twin.expect("keeps facing one way", "range", json!("facing_x"), [0.0, 1e-4])["from"] = json!(0.3);
}

fn dives_by_vertical_input(twin: &mut Twin) {
    twin.turn_on(&["swim"]);
    twin.flood(30.0);
    twin.start_at([0.0, 25.0, 0.0]);
    let push = twin.between(0.2, 1.0);
    twin.add("input", json!({"from": 0, "vertical": -push}));
    twin.expect(
        "sinks at that share of its speed",
        "last",
        json!("vy"),
        [-3.0 * push - 0.01, -3.0 * push + 0.01],
    );
}

/// Throws the body along +X at up to `speed`, and takes it back at 2 s.
fn tumble(twin: &mut Twin, speed: f32) {
    let throw = [twin.between(0.5, 1.0) * speed, twin.between(0.0, 1.0), twin.between(-0.3, 0.3)];
    command(twin, 0.3, json!({"knockback": throw}));
    command(twin, 0.3, json!("disable"));
    command(twin, 2.0, json!("resume"));
}

fn gets_up_at_the_foot_of_a_cliff(twin: &mut Twin) {
    twin.turn_on(&["crouch"]);
    let (foot, degrees, crouch) = (twin.between(0.8, 2.0), twin.between(65.0, 100.0), twin.either());
    twin.profile(&[[foot, 0.0], [foot + 20.0 / degrees.to_radians().tan(), 20.0]]);
    twin.add("input", json!({"crouch": crouch}));
    twin.add("input", json!({"from": 0.4}));
    tumble(twin, 6.0);
    twin.expect_in([2.05, 5.0], "stays at the foot", "max", "y", [-0.01, 0.3]);
    twin.expect("was thrown", "max", json!("x"), [0.2, foot + 0.5]);
    twin.ends_standing_at(0.0);
}

fn gets_up_from_prone(twin: &mut Twin) {
    twin.file["character"]["config"]["crouch"] = json!({"height": twin.between(2.0, 2.5) * twin.radius});
    twin.profile(&[[-50.0, 5.0], [50.0, 5.0]]);
    twin.start_at([0.0, 5.0, 0.0]);
    twin.add("input", json!({"crouch": true}));
    tumble(twin, 5.0);
    twin.expect_in([2.05, 5.0], "is on the floor", "min", "y", [4.99, 5.01]);
    twin.expect("was thrown", "last", json!("x"), [0.5, 20.0]);
    twin.ends_standing_at(5.0);
}

fn gets_up_in_a_narrow_shaft(twin: &mut Twin) {
    let [near, far] = [twin.radius * 1.01, twin.radius * twin.between(1.02, 1.5)];
    twin.profile(&[[-near, 9.0], [-near, 0.0], [far, 0.0], [far, 9.0]]);
    tumble(twin, 4.0);
    twin.expect_in([2.05, 5.0], "is between the walls", "max", "x", [-0.01, far - twin.radius + 0.01]);
    twin.ends_standing_at(0.0);
}

fn gets_up_on_its_own_side_of_a_thin_wall(twin: &mut Twin) {
    let (wall, roof) = (twin.between(1.6, 2.2), twin.between(2.3, 2.9) * twin.radius);
    twin.file["character"]["config"]["crouch"] = json!({"height": 2.0 * twin.radius});
    twin.profile(&[[wall - 0.6, roof], [wall, roof], [wall, 0.0]]);
    twin.add("input", json!({"crouch": true}));
    twin.add("input", json!({"from": 1}));
    tumble(twin, 6.0);
    twin.expect_in([2.05, 5.0], "is before the wall", "max", "x", [0.0, wall - twin.radius + 0.01]);
    twin.ends_standing_at(0.0);
}

fn gets_up_on_a_one_way_platform(twin: &mut Twin) {
    twin.turn_on(&["surfaces"]);
    twin.block([-30.0, 30.0], [3.9, 4.0], 30.0)["mark"] = json!({"kind": "one_way"});
    twin.start_at([0.0, 4.0, 0.0]);
    tumble(twin, 6.0);
    twin.expect("was thrown", "last", json!("x"), [0.5, 20.0]);
    twin.ends_standing_at(4.0);
}

fn goes_on_at_its_pace_after_a_tumble(twin: &mut Twin) {
    if twin.either() {
        twin.file["character"]["config"]["feel"] = json!({"acceleration": 50, "air_control": 12});
    }
    let (stick, jump) = (twin.stick(180.0), twin.either());
    let scale = if twin.either() { 1.0 } else { twin.between(0.6, 1.5) };
    twin.add("input", json!({"move": stick}));
    twin.add("input", json!({"from": 0.5, "move": stick, "jump": jump}));
    twin.add("input", json!({"from": 0.6, "move": stick}));
    command(twin, 0.0, json!({"time_scale": scale}));
    command(twin, 0.6, json!("disable"));
    let back = twin.between(0.62, 0.7);
    command(twin, back, json!("resume"));
    twin.expect_in([0.8, 5.0], "is no faster", "max", "run", [4.99 * scale, 5.1 * scale]);
    twin.ends_standing_at(0.0);
}

/// Stops it from 1 s to 1.5 s, and returns a button that acts on a press, with the column that shows it.
fn hit_stop(twin: &mut Twin) -> (&'static str, &'static str) {
    twin.set_up(json!({"dash": {"cooldown": 0, "distance": 0.1}}), false);
    command(twin, 1.0, json!({"time_scale": 0}));
    command(twin, 1.5, json!({"time_scale": 1}));
    if twin.either() { ("jump", "jumped") } else { ("dash", "dash") }
}

fn a_tap_in_a_hit_stop_counts_after_it(twin: &mut Twin) {
    let ((button, column), at) = (hit_stop(twin), twin.between(1.0, 1.4));
    twin.add("input", json!({"from": at, button: true}));
    twin.add("input", json!({"from": at + 0.04}));
    twin.expect_count(column, 1.0);
    twin.expect_in([1.49, 1.54], "acts at once", "max", column, [1.0, 1.0]);
}

fn a_second_press_in_a_hit_stop_counts(twin: &mut Twin) {
    let ((button, column), is_held) = (hit_stop(twin), twin.either());
    twin.file["character"]["config"]["jump"] = json!({"repeat": false, "air_jumps": 1});
    twin.add("input", json!({"from": 0.8, button: true}));
    let released = twin.between(0.99, 1.2);
    twin.add("input", json!({"from": released}));
    twin.add("input", json!({"from": 1.3, button: true}));
    twin.add("input", json!({"from": if is_held { 2.0 } else { 1.4 }}));
    twin.expect_count(column, 2.0);
}

fn arrives_as_near_as_its_plane_allows(twin: &mut Twin) {
    command(twin, 0.0, json!({"lock_to_plane": [0, 0, 1]}));
    let place = [twin.between(-9.0, 9.0), 0.0, twin.between(-20.0, 20.0)];
    twin.add("input", json!({"destination": place}));
    twin.ends_at("x", place[0], 1e-3);
    twin.expect_in([2.0, 5.0], "has arrived", "min", "arrived", [1.0, 1.0]);
}
