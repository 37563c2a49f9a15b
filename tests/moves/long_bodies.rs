//! Long bodies, and lying down.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    a_nose_stops_at_a_wall,
    a_lane_stops_the_turn,
    a_turn_slides_it_off_a_wall,
    a_horse_takes_stairs,
    a_horse_pitches_with_a_slope,
    a_neck_stops_under_a_lintel,
    a_horse_walks_off_a_ledge,
    a_nose_pushes_a_crate,
    crawl_through_a_vent,
    stay_down_in_a_vent,
    lie_down_at_a_wall,
    no_room_to_lie_down,
    crawl_up_stairs
);

/// Makes it a horse, and returns how far that reaches ahead and behind.
fn horse(twin: &mut Twin, rides: bool) -> [f32; 2] {
    let [front, back] = [twin.between(0.9, 1.4), twin.between(0.8, 1.3)];
    twin.set_up(json!({"long_body": {"front": front, "back": back}}), rides);
    [front, back]
}

fn a_nose_stops_at_a_wall(twin: &mut Twin) {
    let ([front, _], wall) = (horse(twin, true), twin.between(3.0, 6.0));
    if twin.either() {
        twin.block([wall, wall + 1.0], [0.0, 4.0], 9.0);
    } else {
        twin.profile(&[[wall, 0.0], [wall, 4.0]])
    }
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("gets its nose to the wall", "max", json!("x"), [wall - front - 0.02, wall - front + 0.01]);
    twin.expect_in([3.0, 5.0], "reads as still", "max", "pace", [0.0, 0.01]);
    twin.expect_in([3.0, 5.0], "is blocked", "min", "blocked", [1.0, 1.0]);
}

fn a_lane_stops_the_turn(twin: &mut Twin) {
    horse(twin, true);
    let half = twin.radius + twin.between(0.05, 0.2);
    for side in [-1.0, 1.0] {
        twin.add("bodies", json!({"box": [20, 2, 0.5], "at": [23, 2, side * (half + 0.5)]}));
    }
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 2, "move": [0, 1]}));
    twin.add("input", json!({"from": 3, "move": [-0.5, 0.1]}));
    twin.expect("gets into the lane", "max", json!("x"), [9.5, 10.5]);
    twin.expect_in([3.1, 5.0], "backs out", "change", "x", [-4.9, -4.5]);
    twin.expect("stays between the walls", "range", json!("z"), [0.0, 2.0 * (half - twin.radius) + 0.01]);
    twin.expect_in([2.0, 5.0], "does not turn across the lane", "min", "facing_x", [0.9, 1.0]);
    twin.turns = false;
    twin.tilts = false;
}

fn a_turn_slides_it_off_a_wall(twin: &mut Twin) {
    let [front, back] = horse(twin, true);
    let wall = twin.radius + 0.05;
    twin.block([wall, wall + 1.0], [0.0, 4.0], 9.0);
    twin.add("input", json!({"look": [0, 1]}));
    twin.add("input", json!({"from": 3, "look": [1, 0]}));
    // Its first turn can swing either end past the wall.
    twin.expect(
        "ends with its nose clear",
        "last",
        json!("x"),
        [wall - front.max(back) - 0.25, wall - front + 0.02],
    );
    twin.ends_standing_at(0.0);
}

fn a_horse_takes_stairs(twin: &mut Twin) {
    horse(twin, true);
    let top = twin.stairs(3.0, 10);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 2.2, "move": [-1, 0]}));
    twin.expect("gets to the top", "max", json!("y"), [top - 0.01, top + 0.03]);
    twin.expect("is not held up", "max", json!("x"), [9.9, 11.1]);
    twin.expect("raises its nose", "max", json!("pitch"), [9.0, 42.0]);
    twin.expect("lowers its nose", "min", json!("pitch"), [-42.0, -9.0]);
    twin.expect("keeps to the ground", "min", json!("grounded"), [1.0, 1.0]);
    twin.ends_standing_at(0.0);
}

fn a_horse_pitches_with_a_slope(twin: &mut Twin) {
    horse(twin, true);
    let degrees = twin.between(10.0, 44.0);
    twin.profile(&[[3.0, 0.0], [43.0, 40.0 * degrees.to_radians().tan()]]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("lies along it", "last", json!("pitch"), [degrees - 0.5, degrees + 0.5]);
    twin.ends_at("x", 25.0, 0.1);
}

fn a_neck_stops_under_a_lintel(twin: &mut Twin) {
    let (nose, head) = (twin.between(1.4, 1.9), twin.height + 0.4);
    twin.set_up(json!({"long_body": {"neck": {"front": nose, "height": head}}}), true);
    twin.block([5.0, 6.0], [twin.height + 0.05, 9.0], 9.0);
    twin.add("input", json!({"move": [1, 0]}));
    twin.ends_at("x", 5.0 - nose, 0.02);
}

fn a_horse_walks_off_a_ledge(twin: &mut Twin) {
    horse(twin, true);
    let (top, pace) = (twin.between(0.6, 3.0), twin.between(0.15, 1.0));
    twin.block([-9.0, 1.0], [0.0, top], 9.0);
    twin.start_at([0.0, top, 0.0]);
    twin.add("input", json!({"move": [pace, 0]}));
    twin.expect("goes on", "last", json!("x"), [25.0 * pace - 0.1, 25.0 * pace + 1.3]);
    twin.ends_standing_at(0.0);
}

fn a_nose_pushes_a_crate(twin: &mut Twin) {
    let ([front, _], mass) = (horse(twin, false), twin.between(15.0, 60.0));
    twin.add(
        "bodies",
        json!({"box": [0.8, 0.8, 2], "at": [4, 0.8, 0], "kind": "dynamic", "mass": mass, "name": "crate"}),
    );
    twin.add("input", json!({"move": [0.5, 0]}));
    twin.expect("pushes it along", "last", json!("x"), [10.0, 12.6]);
    twin.expect("keeps its nose out of it", "min", json!({"crate.x": 1, "x": -1}), [front + 0.75, 9.0]);
}

/// A vent of 0.5 m, for a character of 2 m, from x = 3 to `end`.
fn vent(twin: &mut Twin, end: f32) {
    let crouch = twin.either().then(|| json!({}));
    twin.set_up(json!({"prone": {"speed_factor": 0.4}, "crouch": crouch}), true);
    let roof = twin.height / 4.0;
    twin.block([3.0, end], [roof, 5.0], 9.0);
    for side in [-1.0, 1.0] {
        twin.add("bodies", json!({"box": [(end - 3.0) / 2.0, 2, 1], "at": [(end + 3.0) / 2.0, 2, side * (1.0 + roof / 2.0)]}));
    }
}

fn crawl_through_a_vent(twin: &mut Twin) {
    vent(twin, 6.0);
    twin.add("input", json!({"move": [1, 0], "prone": true}));
    twin.add("input", json!({"from": 2.2, "move": [1, 0]}));
    twin.expect("comes out at the far end", "last", json!("x"), [12.0, 16.0]);
    twin.expect_in(
        [1.0, 2.9],
        "lies",
        "max",
        "height",
        [0.22 * twin.height - 0.01, 0.22 * twin.height + 0.01],
    );
    twin.expect_in(
        [1.0, 2.9],
        "has its eye in the vent",
        "max",
        "eye",
        [0.1 * twin.height, 0.2 * twin.height],
    );
    twin.expect("stands up", "last", json!("height"), [twin.height - 1e-3, twin.height + 1e-3]);
    twin.expect("is not crushed", "max", json!("crushed"), [0.0, 0.0]);
    twin.ends_standing_at(0.0);
}

fn stay_down_in_a_vent(twin: &mut Twin) {
    vent(twin, 20.0);
    twin.add("input", json!({"move": [1, 0], "prone": true}));
    twin.add("input", json!({"from": 3, "jump": true, "look": [0, 1]}));
    twin.expect_in([1.0, 5.0], "stays down", "min", "prone", [1.0, 1.0]);
    twin.expect("does not jump", "max", json!("jumped"), [0.0, 0.0]);
    twin.ends_at("x", 6.0, 0.1);
}

fn lie_down_at_a_wall(twin: &mut Twin) {
    twin.set_up(json!({"prone": {}}), true);
    twin.profile(&[[2.0, 0.0], [2.0, 4.0]]);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 1, "prone": true}));
    twin.ends_at("x", 2.0 - twin.height / 2.0, 0.03);
    twin.expect("lies", "last", json!("prone"), [1.0, 1.0]);
}

fn no_room_to_lie_down(twin: &mut Twin) {
    twin.set_up(json!({"prone": {}}), true);
    let half = 0.4 * twin.height;
    twin.block([half, 3.0], [0.0, 4.0], 9.0);
    twin.block([-3.0, -half], [0.0, 4.0], 9.0);
    twin.add("input", json!({"look": [1, 0]}));
    twin.add("input", json!({"from": 1, "prone": true}));
    twin.add("input", json!({"from": 3, "prone": true, "look": [0, 1]}));
    twin.expect_in([0.0, 3.0], "does not lie across the passage", "max", "prone", [0.0, 0.0]);
    twin.expect("lies along it", "last", json!("prone"), [1.0, 1.0]);
}

fn crawl_up_stairs(twin: &mut Twin) {
    twin.set_up(json!({"prone": {"speed_factor": 0.4}}), true);
    let top = twin.stairs(2.0, 8);
    twin.add("input", json!({"move": [1, 0], "prone": true}));
    twin.expect("raises its head", "max", json!("pitch"), [9.0, 45.0]);
    twin.expect_in([0.1, 5.0], "stays down", "min", "prone", [1.0, 1.0]);
    twin.ends_standing_at(top);
}
