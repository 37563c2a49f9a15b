//! Quake's movement, against the closed forms of that model.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    quake_stops_by_friction,
    quake_strafes,
    quake_hops_keep_speed,
    quake_rocket_jump_is_steered,
    quake_surfs_up_a_ramp,
    quake_surfs_along_a_ramp,
    quake_surfs_along_a_crease,
    quake_stands_in_a_crease,
    quake_slides_up_a_ramp,
    quake_runs_up_a_ramp
);

const SPEED: f32 = 8.128;
const AIR_SPEED: f32 = 0.762;

fn quake(twin: &mut Twin, rides: bool) {
    twin.set_up(json!({"quake": {}}), rides);
    twin.file["character"]["speed"] = json!(SPEED);
}

/// What a tick in the air can add.
fn gain(twin: &Twin) -> f32 {
    AIR_SPEED.min(10.0 * SPEED / twin.hz())
}

fn quake_stops_by_friction(twin: &mut Twin) {
    quake(twin, true);
    twin.add("input", json!({"move": [1, 0]}));
    twin.add("input", json!({"from": 2}));
    let left = SPEED * (1.0 - 4.0 / twin.hz()).powf((0.2 * twin.hz() + 1e-3).floor());
    twin.expect_in([1.0, 2.0], "reaches its speed", "mean", "vx", [SPEED - 0.01, SPEED + 0.01]);
    twin.expect_in([2.1, 2.2001], "loses a share in each tick", "last", "vx", [left - 0.01, left + 0.01]);
    twin.expect_in([2.6, 5.0], "comes to rest", "max", "speed", [0.0, 2e-3]);
}

/// With the input square to the velocity, each tick adds the gain's square to the speed's.
fn quake_strafes(twin: &mut Twin) {
    quake(twin, false);
    twin.start_at([0.0, 30.0, 0.0]);
    twin.file["seconds"] = json!(2);
    twin.add("commands", json!({"at": 0, "call": {"launch": [SPEED, 1, 0]}}));
    let (ticks, mut heading) = (2.0 * twin.hz(), 0.0f32);
    for tick in (1..ticks as u16).map(f32::from) {
        twin.add("input", json!({"from": (tick - 0.5) / twin.hz(), "move": [-heading.sin(), heading.cos()]}));
        heading += (gain(twin) / (SPEED * SPEED + (tick - 1.0) * gain(twin).powi(2)).sqrt()).atan();
    }
    let speed = (SPEED * SPEED + (ticks - 1.0) * gain(twin).powi(2)).sqrt();
    twin.expect("gains speed", "last", json!("run"), [speed - 0.02, speed + 0.02]);
}

fn quake_hops_keep_speed(twin: &mut Twin) {
    quake(twin, true);
    twin.add("commands", json!({"at": 0.2, "call": {"knockback": [11, 0, 0]}}));
    twin.add("input", json!({"from": 0.2, "jump": true}));
    twin.expect_in([0.3, 5.0], "loses nothing", "min", "vx", [10.99, 11.01]);
    twin.expect_count("jumped", 5.0);
}

/// Steering across the flight turns it, and steering against it stops it at once.
fn quake_rocket_jump_is_steered(twin: &mut Twin) {
    quake(twin, true);
    twin.add("commands", json!({"at": 0.2, "call": {"knockback": [12, 12, 0]}}));
    twin.add("input", json!({"from": 1, "move": [0, 1]}));
    twin.add("input", json!({"from": 1.5, "move": [-1, 0]}));
    twin.expect_in([0.3, 1.5], "has no drag", "mean", "vx", [11.99, 12.01]);
    twin.expect_in([1.1, 1.5], "steers aside", "mean", "vz", [AIR_SPEED - 0.01, AIR_SPEED + 0.01]);
    twin.expect_in([1.8, 2.2], "brakes", "mean", "vx", [-AIR_SPEED - 0.01, -AIR_SPEED + 0.01]);
}

/// It starts against a ramp that rises along +X. Returns its angle.
fn on_a_ramp(twin: &mut Twin) -> f32 {
    quake(twin, false);
    let angle = twin.between(50.0, 65.0).to_radians();
    twin.profile(&[[-20.0 / angle.tan(), 0.0], [40.0 / angle.tan(), 60.0]]);
    twin.start_at([0.0, 20.0 + twin.radius * (1.0 / angle.cos() - 1.0) + 0.01, 0.0]);
    twin.file["seconds"] = json!(3);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("never stands", "max", json!("grounded"), [0.0, 0.0]);
    angle
}

/// In each tick the input tops the level speed up, gravity acts, and the ramp takes its part away.
fn quake_surfs_up_a_ramp(twin: &mut Twin) {
    let (sin, cos) = on_a_ramp(twin).sin_cos();
    let along = (AIR_SPEED * cos - 9.81 / twin.hz() * sin) / (cos * cos);
    // The model moves at the velocity of the end of a tick, and a character at its mean.
    let rise = (along + 9.81 / twin.hz() * sin / 2.0) * sin;
    twin.expect_in([2.0, 3.0], "climbs at the steady speed", "mean", "vy", [rise - 0.02, rise + 0.02]);
}

fn quake_surfs_along_a_ramp(twin: &mut Twin) {
    on_a_ramp(twin);
    twin.add("commands", json!({"at": 0, "call": {"knockback": [0, 0, 15]}}));
    twin.expect_in([0.1, 3.0], "loses no speed along it", "min", "vz", [14.95, 15.05]);
}

/// It starts above the crease of a ramp and a wall, or of two ramps, which runs along Z.
fn over_a_crease(twin: &mut Twin) {
    quake(twin, false);
    let [left, right] =
        [twin.between(52.0, 90.0), twin.between(50.0, 70.0)].map(|angle| 9.0 / angle.to_radians().tan());
    twin.profile(&[[-left, 10.0], [0.0, 1.0], [right, 10.0]]);
    twin.start_at([(right - left) / 9.0, 3.0, -45.0]);
    twin.file["seconds"] = json!(3);
}

fn quake_surfs_along_a_crease(twin: &mut Twin) {
    over_a_crease(twin);
    let speed = twin.between(4.0, 28.0);
    twin.add("commands", json!({"at": 0, "call": {"launch": [0, 0, speed]}}));
    twin.expect_in([0.1, 3.0], "keeps its speed", "min", "vz", [0.98 * speed, 1.02 * speed]);
    twin.expect_in([0.1, 3.0], "gains none", "max", "vz", [0.98 * speed, 1.02 * speed]);
}

fn quake_stands_in_a_crease(twin: &mut Twin) {
    over_a_crease(twin);
    twin.add("input", json!({"from": 2.5, "jump": true}));
    twin.expect_in([2.0, 2.4], "stands", "min", "grounded", [1.0, 1.0]);
    twin.expect_in([2.5, 3.0], "jumps out", "max", "vy", [4.5, 5.6]);
}

/// A walkable ramp that rises along +X from x = 4. Returns its angle.
fn before_a_ramp(twin: &mut Twin) -> f32 {
    quake(twin, false);
    let angle = twin.between(20.0, 42.0).to_radians();
    twin.profile(&[[4.0, 0.0], [64.0, 60.0 * angle.tan()]]);
    angle
}

/// Gravity alone slows it, whether it flies onto the ramp or hops onto its foot.
fn quake_slides_up_a_ramp(twin: &mut Twin) {
    let (sin, cos) = before_a_ramp(twin).sin_cos();
    let (speed, height) = (twin.between(28.0, 36.0), twin.between(0.3, 1.5));
    twin.start_at([0.0, height, 0.0]);
    twin.file["seconds"] = json!(0.6);
    twin.add("commands", json!({"at": 0, "call": {"launch": [speed, 0, 0]}}));
    let along = speed * cos - 9.81 * 0.6 * sin;
    twin.expect("keeps its speed along the ramp", "last", json!("speed"), [along - 0.6, along + 0.6]);
    twin.expect("never stands", "max", json!("grounded"), [0.0, 0.0]);
}

fn quake_runs_up_a_ramp(twin: &mut Twin) {
    before_a_ramp(twin);
    twin.add("input", json!({"move": [1, 0]}));
    twin.expect("stays grounded", "min", json!("grounded"), [1.0, 1.0]);
    twin.expect("gets up it", "last", json!("x"), [35.0, 41.0]);
}
