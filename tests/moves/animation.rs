//! Root motion, and timed moves to a target.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    lunge_on_the_flat,
    lunge_on_stairs,
    lunge_into_a_wall,
    lunge_off_a_ledge,
    root_motion_added_to_a_walk,
    root_motion_without_gravity,
    vault,
    vault_onto_a_mover,
    move_to_a_body,
    move_to_behind_a_wall,
    a_lunge_off_a_ledge_flies_on_no_faster_than_a_run,
    a_swimmer_stays_afloat,
    a_clip_that_leads_into_water_floats,
    a_climber_stays_on_its_ladder,
    a_hanger_stays_on_its_ledge,
    a_clip_does_not_take_a_hanger_past_its_ledge,
    a_flyer_stays_up
);

/// 2 m along +X in half a second, against the input, with any feel.
fn lunge(twin: &mut Twin) {
    let feel = if twin.either() { json!({}) } else { json!({"acceleration": 8, "braking": 5}) };
    twin.set_up(json!({"feel": feel}), true);
    twin.file["seconds"] = json!(2);
    twin.add("input", json!({"from": 0.5, "move": [0, 1], "root_motion": {"displacement": [4, 0, 0]}}));
    twin.add("input", json!({"from": 1}));
    twin.expect_in([0.55, 1.0], "is moved by the animation", "min", "root_motion", [1.0, 1.0]);
    twin.ends_at("z", 0.0, 1e-3);
}

fn expect_made(twin: &mut Twin, metres: f32, tolerance: f32) {
    let ticks = 2.0 * twin.hz();
    let range = [metres - tolerance, metres + tolerance].map(|metres| metres / ticks);
    twin.expect("is told how far it got", "mean", json!("root_motion_made"), range);
}

fn lunge_on_the_flat(twin: &mut Twin) {
    lunge(twin);
    twin.ends_at("x", 2.0, 1e-3);
    expect_made(twin, 2.0, 1e-3);
}

fn lunge_on_stairs(twin: &mut Twin) {
    lunge(twin);
    let first = twin.between(0.55, 1.0);
    twin.stairs(first, 8);
    twin.ends_at("x", 2.0, 1e-3);
    twin.expect("keeps to the stairs", "min", json!("grounded"), [1.0, 1.0]);
}

fn lunge_into_a_wall(twin: &mut Twin) {
    lunge(twin);
    let wall = twin.between(0.8, 1.9);
    twin.block([wall, 5.0], [0.0, 3.0], 5.0);
    twin.ends_at("x", wall - twin.radius, 5e-3);
    expect_made(twin, wall - twin.radius, 5e-3);
}

fn lunge_off_a_ledge(twin: &mut Twin) {
    lunge(twin);
    twin.block([-2.0, 0.5], [0.0, 1.0], 5.0);
    twin.start_at([0.0, 1.0, 0.0]);
    twin.expect_in([0.99, 1.0], "goes the whole way", "last", "x", [1.99, 2.01]);
    twin.ends_standing_at(0.0);
}

fn root_motion_added_to_a_walk(twin: &mut Twin) {
    twin.set_up(json!({}), true);
    twin.file["seconds"] = json!(2);
    twin.add(
        "input",
        json!({"move": [1, 0], "root_motion": {"displacement": [0, 0, 1], "is_additive": true}}),
    );
    twin.ends_at("x", 10.0, 2e-3);
    twin.ends_at("z", 2.0, 2e-3);
    twin.expect("still walks", "max", json!("root_motion"), [0.0, 0.0]);
    expect_made(twin, 2.0, 2e-3);
}

fn root_motion_without_gravity(twin: &mut Twin) {
    twin.set_up(json!({}), true);
    let rise = twin.between(0.5, 3.0);
    twin.add(
        "input",
        json!({"from": 0.5, "root_motion": {"displacement": [1, rise, 0], "ignores_gravity": true}}),
    );
    twin.add("input", json!({"from": 1.5, "jump": true, "root_motion": {"ignores_gravity": true}}));
    twin.add("input", json!({"from": 2.5}));
    twin.expect_in(
        [1.5, 2.5],
        "hangs where the animation has put it",
        "mean",
        "y",
        [rise - 1e-3, rise + 1e-3],
    );
    twin.ends_at("x", 1.0, 2e-3);
    twin.ends_standing_at(0.0);
}

fn vault(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    let (top, seconds) = (twin.between(0.5, 1.1), twin.between(0.5, 1.2));
    twin.block([1.4, 1.6], [0.0, top], 5.0);
    let order = json!({"target": [3, 0, 0.5], "seconds": seconds, "arc_height": top + 0.3});
    twin.add("commands", json!({"at": 0.5, "call": {"move_to": order}}));
    twin.expect_count("move_to", (seconds * twin.hz()).ceil());
    twin.expect("follows the arc", "max", json!("y"), [top + 0.29, top + 0.301]);
    twin.ends_at("x", 3.0, 1e-3);
    twin.ends_at("z", 0.5, 1e-3);
    twin.ends_standing_at(0.0);
}

/// The block turns by a quarter in each second.
fn vault_onto_a_mover(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    twin.file["seconds"] = json!(1);
    let speed = twin.between(-3.0, 3.0);
    let block = twin.block([2.5, 4.5], [0.0, 1.0], 1.0);
    (block["kind"], block["motion"]) = (
        json!("kinematic"),
        json!([{"velocity": [0, 0, speed], "spin": [0, std::f32::consts::FRAC_PI_2, 0]}]),
    );
    twin.add(
        "commands",
        json!({"at": 0, "call": {"move_to": {"target": [3, 1, 0], "seconds": 0.8, "arc_height": 1.2}}}),
    );
    twin.ends_at("x", 3.5, 0.01);
    twin.ends_at("z", speed + 0.5, 0.01);
    twin.ends_standing_at(1.0);
}

fn move_to_a_body(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    let speed = twin.between(-4.0, 4.0);
    let foe = twin.block([4.0, 4.6], [0.0, 2.0], 0.3);
    (foe["kind"], foe["motion"]) = (json!("kinematic"), json!([{"velocity": [0, 0, speed]}]));
    twin.add(
        "commands",
        json!({"at": 0, "call": {"move_to": {"target": [3, 0, 0], "seconds": 1, "body": 1}}}),
    );
    twin.ends_at("x", 3.0, 2e-3);
    twin.ends_at("z", speed, 2e-3);
    twin.expect("keeps to the ground", "min", json!("grounded"), [1.0, 1.0]);
}

fn move_to_behind_a_wall(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    twin.block([1.5, 1.55], [0.0, 5.0], 5.0);
    twin.add("commands", json!({"at": 0, "call": {"move_to": {"target": [6, 0, 0], "seconds": 0.5}}}));
    twin.expect_count("move_to", 0.5 * twin.hz());
    twin.ends_at("x", 1.5 - twin.radius, 0.01);
}

fn a_lunge_off_a_ledge_flies_on_no_faster_than_a_run(twin: &mut Twin) {
    let (air_control, speed) = (twin.between(2.0, 20.0), twin.between(8.0, 25.0));
    twin.set_up(json!({"feel": {"air_control": air_control}}), true);
    twin.block([-2.0, 0.3], [0.0, 3.0], 5.0);
    twin.start_at([0.0, 3.0, 0.0]);
    twin.add("input", json!({"from": 0.5, "root_motion": {"displacement": [speed, 0, 0]}}));
    twin.add("input", json!({"from": 0.8}));
    twin.expect_in([0.5, 0.8], "lunges", "max", "run", [speed - 0.1, speed + 0.1]);
    twin.expect_in([0.85, 5.0], "flies on at a run", "max", "run", [4.9, 5.01]);
    twin.ends_standing_at(0.0);
}

fn a_swimmer_stays_afloat(twin: &mut Twin) {
    twin.turn_on(&["swim"]);
    twin.flood(20.0);
    let (level, speed) = (20.0 - 0.7 * twin.height, twin.between(0.5, 6.0));
    twin.start_at([0.0, level, 0.0]);
    twin.add("input", json!({"from": 1, "move": [0, 1], "root_motion": {"displacement": [speed, 0, 0]}}));
    twin.add("input", json!({"from": 3}));
    twin.expect("floats", "min", json!("y"), [level - 0.05, level + 0.01]);
    twin.ends_at("x", 2.0 * speed, 0.01);
    twin.ends_at("z", 0.0, 0.01);
}

fn a_clip_that_leads_into_water_floats(twin: &mut Twin) {
    twin.turn_on(&["swim"]);
    twin.flood(20.0);
    twin.block([-2.0, 1.0], [0.0, 20.5], 5.0);
    twin.start_at([0.0, 20.5, 0.0]);
    twin.add("input", json!({"root_motion": {"displacement": [3, 0, 0]}}));
    twin.ends_at("y", 20.0 - 0.7 * twin.height, 0.02);
    twin.ends_at("x", 15.0, 0.05);
}

fn a_climber_stays_on_its_ladder(twin: &mut Twin) {
    twin.turn_on(&["ladder"]);
    twin.block([1.0, 1.1], [0.0, 20.0], 1.0)["mark"] = json!({"kind": "ladder"});
    let (rise, aside) = (if twin.either() { twin.between(0.5, 2.0) } else { 0.0 }, twin.between(-0.5, 0.5));
    let clip = json!({"displacement": [0, rise, aside], "ignores_gravity": rise > 0.0});
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 1, "move": [1, 0], "root_motion": clip}));
    twin.add("input", json!({"from": 2}));
    twin.expect_in([1.0, 5.0], "moves as the clip does", "change", "y", [rise - 0.11, rise + 0.11]);
    twin.ends_at("z", aside, 0.02);
    twin.expect("is still on it", "last", json!("ladder"), [1.0, 1.0]);
}

fn a_hanger_stays_on_its_ledge(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    let top = crate::twin::JUMP + twin.height;
    twin.block([1.0, 9.0], [0.0, top], 9.0);
    let clip = json!({"displacement": [0, 0, twin.between(-0.5, 0.5)], "ignores_gravity": twin.either()});
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1}));
    twin.add("input", json!({"from": 1.5, "root_motion": clip}));
    twin.add("input", json!({"from": 2.5}));
    twin.expect_in([1.4, 5.0], "keeps its height", "range", "y", [0.0, 0.02]);
    twin.expect("still hangs", "last", json!("hang"), [1.0, 1.0]);
}

fn a_clip_does_not_take_a_hanger_past_its_ledge(twin: &mut Twin) {
    twin.set_up(json!({"hang": {}}), true);
    twin.block([1.0, 9.0], [0.0, crate::twin::JUMP + twin.height], 9.0);
    let (out, along) = (twin.between(0.0, 9.0), twin.between(0.3, 1.0));
    let clip = json!({"displacement": [-out, 0, along], "is_additive": twin.either()});
    twin.add("input", json!({"from": 0.1, "move": [1, 0], "jump": true}));
    twin.add("input", json!({"from": 1}));
    twin.add("input", json!({"from": 1.5, "root_motion": clip}));
    twin.add("input", json!({"from": 2.5}));
    twin.expect_in([1.4, 5.0], "stays at the wall", "range", "x", [0.0, 0.02]);
    twin.ends_at("z", along, 0.05);
    twin.expect("still hangs", "last", json!("hang"), [1.0, 1.0]);
}

fn a_flyer_stays_up(twin: &mut Twin) {
    twin.set_up(json!({"fly": {}}), false);
    twin.start_at([0.0, 9.0, 0.0]);
    twin.add("input", json!({"fly": true}));
    twin.add("input", json!({"from": 1, "fly": true, "root_motion": {"displacement": [2, 0, 0]}}));
    twin.add("input", json!({"from": 2, "fly": true}));
    twin.ends_at("x", 2.0, 0.01);
    twin.ends_at("y", 9.0, 0.01);
}
