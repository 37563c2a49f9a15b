//! The game is told what the character touches.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    a_wall_is_touched_once_and_blocks,
    a_bumpy_wall_does_not_flicker,
    a_ceiling_is_touched_at_the_speed_of_the_jump,
    a_fall_hurts_whatever_breaks_it,
    what_runs_into_it_is_told
);

fn a_wall_is_touched_once_and_blocks(twin: &mut Twin) {
    let (x, stick, push) = (twin.between(1.0, 3.0), twin.stick(10.0), twin.between(0.4, 1.0));
    twin.block([x, 9.0], [0.0, 9.0], 50.0);
    twin.add("input", json!({"from": 0.1, "move": stick.map(|part| part * push)}));
    twin.add("input", json!({"from": 2.5}));
    twin.add("input", json!({"from": 4, "move": [-1, 0]}));
    twin.expect_count("touches_began", 2.0);
    twin.expect_count("touches_ended", 1.0);
    let speed = 5.0 * push * stick[0];
    twin.expect("hits it at its speed", "max", json!("closing_speed"), [speed - 0.01, speed + 0.01]);
    for (of, from, to, value) in [
        ("blocked", 2.0, 2.5, 1.0),
        ("blocked", 2.6, 5.0, 0.0),
        ("walls", 2.0, 3.9, 1.0),
        ("grounds", 0.0, 5.0, 1.0),
    ] {
        let expected = twin.expect(of, "mean", json!(of), [value, value]);
        (expected["from"], expected["to"]) = (json!(from), json!(to));
    }
}

fn a_bumpy_wall_does_not_flicker(twin: &mut Twin) {
    let (width, depth, angle) =
        (twin.between(0.2, 1.0), twin.between(0.0, 0.04), twin.between(40.0, 75.0).to_radians());
    let count = (30.0 / width) as u16;
    let bumps: Vec<_> =
        (0..count).map(|edge| [1.0 + twin.between(0.0, depth), f32::from(edge) * width - 1.0]).collect();
    let vertices: Vec<_> = bumps.iter().flat_map(|&[x, z]| [[x, 0.0, z], [x, 5.0, z]]).collect();
    let triangles: Vec<_> = (0..count - 1)
        .map(|edge| 2 * edge)
        .flat_map(|i| [[i, i + 2, i + 1], [i + 1, i + 2, i + 3]])
        .collect();
    twin.add("bodies", json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    twin.add("input", json!({"from": 0, "move": [angle.cos(), angle.sin()]}));
    twin.expect_count("touches_began", 2.0);
    twin.expect_count("touches_ended", 0.0);
    twin.expect("slides, and is not blocked", "max", json!("blocked"), [0.0, 0.0]);
}

fn a_ceiling_is_touched_at_the_speed_of_the_jump(twin: &mut Twin) {
    let room = twin.between(0.2, 1.2);
    twin.block([-9.0, 9.0], [twin.height + room, 9.0], 9.0);
    twin.add("input", json!({"from": 0.5, "jump": true}));
    twin.add("input", json!({"from": 0.55}));
    twin.expect("touches it", "max", json!("ceilings"), [1.0, 1.0]);
    twin.expect_count("touches_began", 3.0);
    let speed = (5.5f32 * 5.5 - 2.0 * 9.81 * room).sqrt();
    twin.expect("at its speed", "max", json!("closing_speed"), [speed - 0.2, speed + 0.2])["to"] =
        json!(0.55 + (5.5 - speed) / 9.81);
}

fn a_fall_hurts_whatever_breaks_it(twin: &mut Twin) {
    twin.start_at([0.0, 30.0, 0.0]);
    let (top, slope, edge) =
        (twin.between(1.0, 3.0), twin.between(30.0, 80.0), twin.between(0.0, 1.0) * twin.radius);
    if twin.either() {
        twin.block([edge, 9.0], [0.0, top], 9.0);
    } else {
        let run = top / slope.to_radians().tan();
        twin.profile(&[[-run, 0.0], [run, 2.0 * top]]);
    }
    let speed = |height: f32| (2.0 * 9.81 * height).sqrt();
    twin.expect("lands hard", "max", json!("impact"), [speed(25.0), speed(30.5)]);
}

fn what_runs_into_it_is_told(twin: &mut Twin) {
    let speed = twin.between(0.5, 6.0);
    let wall = twin.block([1.0, 2.0], [0.0, 3.0], 9.0);
    (wall["kind"], wall["motion"]) = (json!("kinematic"), json!([{"velocity": [-speed, 0, 0]}]));
    twin.expect_count("touches_began", 2.0);
    twin.expect("at its speed", "max", json!("closing_speed"), [0.9 * speed, 1.5 * speed]);
}
