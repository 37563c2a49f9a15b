//! Quake's movement, against the closed forms of that model.

use serde_json::json;

use crate::twin::Twin;

crate::families!(
    quake_stops_by_friction,
    quake_strafes,
    quake_hops_keep_speed,
    quake_rocket_jump_is_steered,
    quake_surfs_up_a_ramp,
    quake_surfs_along_a_ramp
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
