//! Ticks in which a character goes further than it is wide, as a hitch in a variable timestep is.

use serde_json::json;

use crate::twin::Twin;

crate::families!(long_ticks_go_up_stairs, long_ticks_go_down_stairs);

/// Stairs between thin walls at x = −4 and x = 12, and input along `way`. Returns their top.
fn stairs_between_walls(twin: &mut Twin, way: f32) -> f32 {
    twin.set_up(json!({}), false);
    (twin.file["hz"], twin.file["seconds"]) = (json!(twin.between(6.0, 21.0).floor()), json!(6));
    twin.file["character"]["speed"] = json!(twin.between(4.0, 8.0));
    let (first, count) = (twin.between(1.0, 3.0), twin.between(3.0, 13.0) as u8);
    let top = twin.stairs(first, count);
    twin.block([-4.05, -4.0], [0.0, 9.0], 20.0);
    twin.block([12.0, 12.05], [0.0, 9.0], 20.0);
    let [x, z] = twin.stick(20.0);
    twin.add("input", json!({"move": [way * x, z]}));
    twin.expect("stays grounded", "min", json!("grounded"), [1.0, 1.0]);
    twin.expect("does not bounce", "max", json!("y"), [top - 0.01, top + 0.6 * twin.step]);
    twin.expect("never goes back", "min", json!({"vx": way}), [-0.1, 9.0]);
    top
}

fn long_ticks_go_up_stairs(twin: &mut Twin) {
    let top = stairs_between_walls(twin, 1.0);
    twin.ends_standing_at(top);
    twin.ends_at("x", 12.0 - twin.radius, 0.03);
}

fn long_ticks_go_down_stairs(twin: &mut Twin) {
    let top = stairs_between_walls(twin, -1.0);
    twin.start_at([10.0, top, 0.0]);
    twin.ends_standing_at(0.0);
    twin.ends_at("x", -4.0 + twin.radius, 0.03);
}
