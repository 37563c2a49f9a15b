//! Holding a prop, and riding a body.

use serde_json::{Value, json};

use crate::twin::Twin;

crate::families!(
    a_held_prop_comes_along,
    a_held_prop_goes_round_and_not_through,
    a_wall_stops_a_held_prop,
    a_held_prop_does_not_drive_a_dash_along_a_wall,
    a_prop_that_is_too_heavy_stays_down,
    a_prop_is_thrown,
    a_held_prop_is_no_way_to_fly,
    ride_a_turning_cart,
    get_off_on_the_side_with_room,
    a_rider_weighs_on_its_cart
);

/// Puts a crate ahead along +X, which it picks up once it has turned. Returns where it holds that: ahead, and up.
fn pick_up(twin: &mut Twin, mass: f32) -> [f32; 2] {
    twin.set_up(json!({}), false);
    let place = [twin.radius + twin.between(0.45, 0.8), twin.between(0.5, 0.7) * twin.height];
    twin.add("bodies", json!({"box": [0.2, 0.2, 0.2], "at": [1.2, 0.2, 0], "kind": "dynamic", "mass": mass, "name": "crate"}));
    twin.add("input", json!({"look": [1, 0]}));
    twin.add("commands", json!({"at": 0.4, "call": hold([0.0, place[1], -place[0]])}));
    place
}

fn hold(offset: [f32; 3]) -> Value {
    json!({"hold": [1, {"offset": offset, "reach": 2.5}]})
}

fn from_holder(axis: &str) -> Value {
    json!({format!("crate.{axis}"): 1, axis: -1})
}

fn a_held_prop_comes_along(twin: &mut Twin) {
    let mass = twin.between(0.5, 20.0);
    let [ahead, above] = pick_up(twin, mass);
    let top = twin.stairs(6.0, 4);
    twin.add("input", json!({"from": 1.5, "move": [1, 0]}));
    twin.expect("is not slowed", "last", json!("x"), [17.0, 17.6]);
    twin.expect("has it ahead", "last", from_holder("x"), [ahead - 0.01, ahead + 0.01]);
    twin.expect("has it up", "last", from_holder("y"), [above - 0.01, above + 0.01]);
    twin.ends_standing_at(top);
}

fn a_held_prop_goes_round_and_not_through(twin: &mut Twin) {
    let mass = twin.between(0.5, 30.0);
    let [ahead, _] = pick_up(twin, mass);
    twin.add("input", json!({"from": 2, "look": [-1, 0.01]}));
    twin.expect("has it ahead again", "last", from_holder("x"), [-ahead - 0.01, -ahead + 0.01]);
    for axis in ["x", "z"] {
        twin.expect("is not shoved by it", "range", json!(axis), [0.0, 0.03]);
    }
}

fn a_wall_stops_a_held_prop(twin: &mut Twin) {
    let mass = twin.between(0.5, 30.0);
    pick_up(twin, mass);
    twin.profile(&[[5.0, 0.0], [5.0, 4.0]]);
    twin.add("input", json!({"from": 1.5, "move": [1, 0]}));
    twin.add("input", json!({"from": 2.5}));
    twin.expect("stops at the wall", "max", json!("crate.x"), [4.7, 4.9]);
    twin.expect_in([3.5, 5.0], "rests there", "range", "crate.x", [0.0, 0.01]);
    twin.expect("still holds it", "last", json!("holding"), [1.0, 1.0]);
}

/// It dashes backward, so the prop comes after it.
fn a_held_prop_does_not_drive_a_dash_along_a_wall(twin: &mut Twin) {
    let mass = twin.between(5.0, 25.0);
    pick_up(twin, mass);
    twin.turn_on(&["dash"]);
    let near = -twin.radius - 0.22;
    twin.add("commands", json!({"at": 1, "call": hold([0.0, 0.5 * twin.height, near])}));
    let (apart, degrees) = (twin.between(1.0, 2.0), twin.between(145.0, 165.0));
    twin.turned_profile(&[[apart, 0.0], [apart, 4.0]], degrees);
    twin.add("input", json!({"from": 2, "move": [-1, 0], "look": [1, 0], "dash": true}));
    twin.add("input", json!({"from": 2.3, "look": [1, 0]}));
    twin.expect("is never faster than a dash", "max", json!("run"), [19.0, 20.5]);
}

fn a_prop_that_is_too_heavy_stays_down(twin: &mut Twin) {
    let mass = twin.between(200.0, 900.0);
    pick_up(twin, mass);
    twin.add("input", json!({"from": 2, "move": [-1, 0]}));
    twin.expect("does not lift it", "max", json!("crate.y"), [0.1, 0.25]);
    twin.expect_in([0.5, 2.0], "tries", "min", "holding", [1.0, 1.0]);
    twin.expect("loses it", "last", json!("holding"), [0.0, 0.0]);
}

fn a_prop_is_thrown(twin: &mut Twin) {
    let (mass, speed) = (twin.between(0.5, 20.0), twin.between(4.0, 12.0));
    pick_up(twin, mass);
    twin.add("commands", json!({"at": 2, "call": {"throw": [speed, 6, 0]}}));
    twin.expect_in([2.0, 3.0], "flies", "change", "crate.x", [0.99 * speed, 1.01 * speed]);
    twin.expect("has let go", "last", json!("holding"), [0.0, 0.0]);
}

/// It holds a board at its feet, and jumps at it again and again.
fn a_held_prop_is_no_way_to_fly(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    twin.add(
        "bodies",
        json!({"box": [0.6, 0.05, 0.6], "at": [1.3, 0.05, 0], "kind": "dynamic", "mass": 8, "name": "crate"}),
    );
    let offset = [0.0, twin.between(-1.0, 0.3), twin.between(-0.5, 0.0)];
    twin.add("commands", json!({"at": 0.2, "call": hold(offset)}));
    twin.add("input", json!({"look": [1, 0], "jump": true}));
    twin.expect("holds it", "max", json!("holding"), [1.0, 1.0]);
    twin.expect("gets no higher than a jump off it", "max", json!("y"), [1.0, crate::twin::JUMP + 0.7]);
}

fn ride_a_turning_cart(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    let (spin, speed, arm) = (twin.between(-2.0, 2.0), twin.between(0.0, 20.0), twin.between(0.0, 1.0));
    let motion = json!([{"from": 1, "velocity": [speed, 0, 0], "spin": [0, spin, 0]}]);
    twin.add("bodies", json!({"box": [1, 0.5, 1], "at": [3, 1, 0], "kind": "kinematic", "motion": motion}));
    twin.add(
        "commands",
        json!({"at": 0.5, "call": {"mount": [1, {"offset": [arm, 0.2, 0], "facing": [1, 0, 0]}]}}),
    );
    twin.add("input", json!({"move": [0, 1], "jump": true}));
    twin.expect_in([0.6, 5.0], "rides", "min", "ride", [1.0, 1.0]);
    twin.ends_at("x", 3.0 + 4.0 * speed + arm * (4.0 * spin).cos(), 0.02);
    twin.ends_at("z", -arm * (4.0 * spin).sin(), 0.02);
    twin.ends_at("y", 1.2, 0.005);
}

fn get_off_on_the_side_with_room(twin: &mut Twin) {
    twin.set_up(json!({}), true);
    let (half, side) = (twin.between(0.4, 1.0), if twin.either() { 1.0 } else { -1.0 });
    twin.add("bodies", json!({"box": [2, 0.6, half], "at": [4, 0.6, 0], "kind": "kinematic"}));
    twin.add("bodies", json!({"box": [9, 3, 0.02], "at": [4, 3, -side * (half + 0.1)]}));
    twin.add(
        "commands",
        json!({"at": 0.5, "call": {"mount": [1, {"offset": [0, 0, 0], "facing": [1, 0, 0]}]}}),
    );
    twin.add("commands", json!({"at": 2, "call": "dismount"}));
    twin.expect(
        "is beside the cart",
        "last",
        json!({"z": side}),
        [half + twin.radius - 0.02, half + 2.0 * twin.radius],
    );
    twin.ends_at("x", 4.0, 0.2);
    twin.ends_standing_at(0.0);
}

/// The cart is pushed off at a speed, and friction stops it sooner for the weight.
fn a_rider_weighs_on_its_cart(twin: &mut Twin) {
    twin.set_up(json!({}), false);
    twin.tilts = false;
    let cart = json!({"box": [1, 0.2, 1], "at": [3, 0.2, 0], "kind": "dynamic", "mass": 70, "velocity": [6, 0, 0], "name": "cart"});
    twin.add("bodies", cart);
    twin.add(
        "commands",
        json!({"at": 0, "call": {"mount": [1, {"offset": [0, 0.2, 0], "facing": [1, 0, 0]}]}}),
    );
    twin.expect("stops in half the way", "last", json!("cart.x"), [4.5, 5.1]);
    twin.expect("stays on it", "last", json!({"cart.x": 1, "x": -1}), [-0.005, 0.005]);
}
