//! A new up, a jump on a turning vehicle, and waves.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    a_turn_takes_its_time,
    a_turn_waits_for_room,
    a_turn_at_a_wall_shoves_nothing,
    a_crouched_flip_stays_under_the_ceiling,
    a_jump_follows_a_bend,
    a_swimmer_rides_waves,
    a_teleport_is_no_wave,
    a_river_takes_it_along
);

fn a_turn_takes_its_time(twin: &mut Twin) {
    let time = twin.between(0.3, 1.0);
    twin.file["character"]["config"] = json!({"up_turn_time": time});
    twin.block([2.0, 5.0], [0.0, 20.0], 20.0);
    twin.add("input", json!({"from": 1, "up": [-1, 0, 0], "gravity": [9.81, 0, 0]}));
    twin.expect_in([0.0, 1.0 + time / 3.0], "has only begun", "min", "up_y", [0.85, 0.95]);
    twin.expect_in([1.04 + time, 5.0], "has turned", "max", "up_y", [-1e-4, 1e-4]);
    twin.expect("is not thrown", "max", json!("speed"), [0.1, 7.5]);
    twin.ends_at("x", 2.0, 0.01);
}

fn a_turn_waits_for_room(twin: &mut Twin) {
    let (time, half) = (f32::from(twin.either()) * 0.4, twin.between(twin.radius + 0.02, 0.45 * twin.height));
    twin.file["character"]["config"] = json!({"up_turn_time": time});
    twin.block([half, half + 0.1], [0.0, 20.0], 4.0);
    twin.block([-half - 0.1, -half], [0.0, 20.0], 4.0);
    twin.block([3.0, 5.0], [0.0, 20.0], 40.0);
    twin.add("input", json!({"from": 0.5, "up": [-1, 0, 0], "gravity": [9.81, 0, 0]}));
    twin.add("input", json!({"from": 2, "up": [-1, 0, 0], "gravity": [9.81, 0, 0], "move": [0, 1]}));
    twin.expect_in([0.0, 2.6], "stays upright", "min", "up_y", [1.0, 1.0]);
    twin.expect_in([0.0, 2.6], "stays on its feet", "min", "grounded", [1.0, 1.0]);
    twin.expect("turns once it is out", "last", json!("up_y"), [-1e-4, 1e-4]);
    twin.ends_at("x", 3.0, 0.01);
}

fn a_turn_at_a_wall_shoves_nothing(twin: &mut Twin) {
    let wall = twin.radius + twin.between(0.0, 0.3);
    twin.profile(&[[wall, 0.0], [wall, 9.0]]);
    twin.add("input", json!({"from": 1, "up": [-1, 0, 0], "gravity": [9.81, 0, 0]}));
    twin.expect("never goes through the wall", "max", json!("x"), [0.0, wall + 0.01]);
    twin.ends_at("x", wall, 0.01);
    twin.ends_at("y", twin.height / 2.0, 0.01);
    twin.ends_at("z", 0.0, 0.01);
}

fn a_crouched_flip_stays_under_the_ceiling(twin: &mut Twin) {
    twin.file["character"]["config"] = json!({"crouch": {}});
    let ceiling = (0.6 * twin.height).max(2.0 * twin.radius) + twin.between(0.05, 0.3);
    twin.profile(&[[9.0, ceiling], [2.0, ceiling]]);
    twin.add("input", json!({"move": [1, 0], "crouch": true}));
    twin.add("input", json!({"from": 2, "crouch": true, "up": [0, -1, 0], "gravity": [0, 9.81, 0]}));
    twin.ends_standing_at(ceiling);
}

fn a_jump_follows_a_bend(twin: &mut Twin) {
    twin.set_up(json!({"follows_vehicles": true}), false);
    let (speed, bend) = (twin.between(10.0, 22.0), twin.between(40.0, 120.0));
    let spin = speed / bend;
    let way = |time: f32| json!({"from": time, "velocity": [speed * (spin * time).cos(), 0, -speed * (spin * time).sin()], "spin": [0, spin, 0]});
    let motion: Vec<_> = (0..100u8).map(|leg| way(f32::from(leg) / 20.0)).collect();
    twin.add("bodies", json!({"box": [3, 0.5, 1.2], "at": [0, 1, 0], "kind": "kinematic", "motion": motion, "name": "truck"}));
    twin.start_at([0.0, 1.5, 0.0]);
    twin.add("input", json!({"from": 1, "jump": true}));
    twin.add("input", json!({"from": 3.2}));
    twin.expect_count("jumped", 2.0);
    for axis in ["x", "z"] {
        twin.expect(
            "lands where it took off",
            "last",
            json!({axis: 1, format!("truck.{axis}"): -1}),
            [-0.03, 0.03],
        );
    }
}

fn a_swimmer_rides_waves(twin: &mut Twin) {
    twin.set_up(json!({"swim": {}}), false);
    let (height, period, hz) = (twin.between(0.3, 1.0), twin.between(3.0, 4.0), twin.hz());
    let level = |time: f32| 9.0 + height * (1.0 - (time / period * std::f32::consts::TAU).cos());
    for tick in 0..5 * hz as u16 {
        let from = f64::from(tick) / f64::from(hz);
        twin.add("input", json!({"from": from, "water": {"surface": [0, level(from as f32), 0]}}));
    }
    let depth = 0.7 * twin.height;
    twin.start_at([0.0, 8.99 - depth, 0.0]);
    twin.expect("swims", "min", json!("swim"), [1.0, 1.0]);
    for time in [2.0, 2.5, 3.0, 4.0, 5.0] {
        let feet = level(time) - depth;
        twin.expect_in([time - 0.02, time], "floats at the surface", "last", "y", [feet - 0.06, feet + 0.06]);
    }
}

fn a_teleport_is_no_wave(twin: &mut Twin) {
    twin.set_up(json!({"swim": {}}), false);
    let afloat = 5.0 - 0.7 * twin.height;
    let deeper = afloat - twin.between(0.3, 0.95) * twin.radius;
    twin.start_at([0.0, afloat - 0.01, 0.0]);
    twin.add("input", json!({"water": {"surface": [0, 5, 0]}}));
    twin.add("commands", json!({"at": 2, "call": {"teleport": [4, deeper, 0]}}));
    twin.expect("has gone down", "min", json!("y"), [deeper - 0.01, deeper + 0.05]);
    twin.expect("floats up no further than the surface", "max", json!("y"), [afloat - 0.01, afloat + 0.01]);
}

fn a_river_takes_it_along(twin: &mut Twin) {
    twin.set_up(json!({"swim": {}}), false);
    let flow = twin.between(0.5, 4.0);
    twin.add("input", json!({"water": {"surface": [0, 3, 0], "flow": [flow, 0, 0]}}));
    twin.add("input", json!({"from": 4}));
    twin.expect_in([2.0, 4.0], "drifts", "change", "x", [1.99 * flow, 2.01 * flow]);
    twin.expect("comes up", "max", json!("y"), [2.98 - 0.7 * twin.height, 3.01 - 0.7 * twin.height]);
    twin.ends_standing_at(0.0);
}
