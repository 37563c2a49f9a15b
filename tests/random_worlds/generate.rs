//! Makes a world, as a scene file, from a seed.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use serde_json::{Value, json};
use surefoot::nalgebra::UnitQuaternion;

/// When the random input ends, and when the rest after it does, in seconds. Then it tries eight
/// directions for a second each.
pub const PLAY_ENDS: f64 = 13.0;
pub const REST_ENDS: f64 = 15.0;
/// The greatest horizontal speed that an impulse gives.
pub const KICK_SPEED: f32 = 7.0;
const MAX_OBSTACLES: usize = 40;
/// A platform keeps this far from all else, so that it cannot crush the character against it.
const PLATFORM_ROOM: f32 = 1.3;

pub struct Dice(pub Rng);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// A horizontal vector of a length from `low` to `high`.
    fn heading(&mut self, low: f32, high: f32) -> [f32; 2] {
        let ((sin, cos), length) = (self.within(PI).sin_cos(), self.between(low, high));
        [length * cos, length * sin]
    }
}

struct Builder {
    dice: Dice,
    bodies: Vec<Value>,
    /// The centre and the radius of the ground that is kept for a platform.
    reserved: Option<([f32; 2], f32)>,
}

/// A walled world, 10 m square, for a character of `radius` and `height`.
pub fn scene(seed: u64, [radius, height]: [f32; 2], hz: u32) -> Value {
    let mut world = Builder { dice: Dice(Rng::with_seed(seed)), bodies: Vec::new(), reserved: None };
    let kind = seed % 12;
    if kind == 6 {
        world.platform();
    }
    match kind {
        1 | 2 => world.terrain(kind == 2),
        3 => (0..3).for_each(|_| world.overhang()),
        4 => world.corridor(),
        5 => world.spiral(),
        7 => world.pit(),
        8..=10 => world.bodies.push(crate::meshes::level(&mut world.dice)),
        _ => {}
    }
    let rubble = world.dice.0.usize(match kind {
        0 => 15..=34,
        8..=10 => 0..=2,
        _ => 0..=12,
    });
    (0..rubble).for_each(|_| world.rock());
    (0..world.dice.0.usize(0..=12).saturating_sub(6)).for_each(|index| world.prop(index));
    world.bodies.truncate(MAX_OBSTACLES);
    world.bodies.push(json!({"box": [7, 1, 7], "at": [0, -1, 0]}));
    for [x, z] in [[6, 0], [-6, 0], [0, 6], [0, -6]] {
        world.bodies.push(
            json!({"box": [if x == 0 { 7 } else { 1 }, 10, if z == 0 { 7 } else { 1 }], "at": [x, 9, z]}),
        );
    }
    let feet = [world.dice.within(4.0), 7.0, world.dice.within(4.0)];
    let commands = if kind == 11 { vec![world.put_on_a_deck()] } else { Vec::new() };
    let (input, kicks) = world.input();
    json!({
        "name": format!("world-{seed}"), "hz": hz, "seconds": REST_ENDS + 8.0, "gravity": [0, -9.81, 0],
        "character": {
            "feet": feet, "radius": radius, "height": height, "mass": 70, "speed": 5, "jump_speed": 5.5,
            "max_slope_deg": 45, "step_height": 0.175 * height, "coyote_time": 0.1, "jump_buffer": 0.1,
        },
        "input": input, "kicks": kicks, "commands": commands, "bodies": world.bodies,
    })
}

impl Builder {
    fn block(&mut self, half_extents: [f32; 3], at: [f32; 3], [pitch, yaw, roll]: [f32; 3]) {
        let reach = half_extents.iter().map(|half| half * half).sum::<f32>().sqrt();
        if self.reserved.is_none_or(|([x, z], radius)| (at[0] - x).hypot(at[2] - z) > radius + reach) {
            let turn = UnitQuaternion::from_euler_angles(0.0, yaw, 0.0)
                * UnitQuaternion::from_euler_angles(pitch, 0.0, roll);
            self.bodies
                .push(json!({"box": half_extents, "at": at, "rotation": <[f32; 4]>::from(turn.coords)}));
        }
    }

    fn rock(&mut self) {
        let size = [self.dice.between(0.1, 1.0), self.dice.between(0.05, 0.7), self.dice.between(0.1, 1.0)];
        let (at, tilt) = (
            [self.dice.within(5.0), self.dice.between(-0.2, 0.8), self.dice.within(5.0)],
            self.dice.between(0.0, 1.2),
        );
        let turn = [self.dice.within(tilt), self.dice.within(PI), self.dice.within(tilt)];
        if self.reserved.is_none() && self.dice.0.u8(0..8) == 0 {
            self.bodies.push(json!({"ball": size[0], "at": at}));
        } else {
            self.block(size, at, turn);
        }
    }

    /// Makes all of the world a deck that moves at 8 to 25 m/s, and returns the command that sends the
    /// character along.
    fn put_on_a_deck(&mut self) -> Value {
        let [x, z] = self.dice.heading(8.0, 25.0);
        for body in &mut self.bodies {
            if body["kind"] == "dynamic" {
                body["velocity"] = json!([x, 0, z]);
            } else {
                body["kind"] = json!("kinematic");
                body["motion"] = json!([{"velocity": [x, 0, z]}]);
            }
        }
        json!({"at": 0, "call": {"launch": [x, 0.01, z]}})
    }

    fn prop(&mut self, index: usize) {
        let size = [0; 3].map(|_| self.dice.between(0.1, 0.45));
        let mass = 8.0 * size.iter().product::<f32>() * self.dice.between(40.0, 600.0);
        let at = [-4.0 + 1.6 * index as f32, 5.5, self.dice.within(4.0)];
        let (key, shape) =
            if self.dice.0.u8(0..3) == 0 { ("ball", json!(size[0])) } else { ("box", json!(size)) };
        self.bodies.push(json!({key: shape, "at": at, "kind": "dynamic", "mass": mass}));
    }

    fn terrain(&mut self, is_heightfield: bool) {
        let (side, roughness) = (self.dice.0.u32(7..=21), self.dice.between(0.1, 1.3));
        let heights: Vec<_> =
            (0..side * side).map(|_| 0.01 + self.dice.0.f32().powi(2) * roughness).collect();
        if is_heightfield {
            let rows: Vec<_> = heights.chunks(side as usize).collect();
            self.bodies.push(json!({"heightfield": {"heights": rows, "size": [11, 11]}, "at": [0, 0, 0]}));
            return;
        }
        let along = |cell: u32| 11.0 * (cell as f32 / (side - 1) as f32 - 0.5);
        let vertices: Vec<_> =
            (0..).zip(heights).map(|(i, y)| [along(i % side), y, along(i / side)]).collect();
        let corners = (0..side * (side - 1)).filter(|i| i % side != side - 1);
        let triangles: Vec<_> =
            corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]).collect();
        self.bodies.push(json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    }

    fn overhang(&mut self) {
        let size = [self.dice.between(0.8, 2.5), self.dice.between(0.05, 0.3), self.dice.between(0.8, 2.0)];
        let at = [self.dice.within(4.0), self.dice.between(1.2, 3.0), self.dice.within(4.0)];
        let turn = [self.dice.within(0.3), self.dice.within(PI), self.dice.within(0.9)];
        self.block(size, at, turn);
    }

    fn corridor(&mut self) {
        let (yaw, half_angle, lean) =
            (self.dice.within(PI), self.dice.between(0.04, 0.4), self.dice.within(0.25));
        for side in [-1.0, 1.0] {
            let (sin, cos) = (yaw + side * half_angle).sin_cos();
            let at = [3.5 * cos - 3.0 * yaw.cos(), 1.5, 3.0 * yaw.sin() - 3.5 * sin];
            self.block([3.5, 1.8, 0.1], at, [side * lean, yaw + side * half_angle, 0.0]);
        }
    }

    fn spiral(&mut self) {
        let (rise, turn, x, z) = (
            self.dice.between(0.12, 0.3),
            self.dice.between(0.25, 0.5),
            self.dice.within(2.0),
            self.dice.within(2.0),
        );
        self.block([0.25, 2.2, 0.25], [x, 2.2, z], [0.0; 3]);
        for step in 0..14 {
            let (angle, y) = (turn * step as f32, rise * (step as f32 + 0.5));
            self.block(
                [1.1, rise / 2.0, 0.4],
                [x + 1.2 * angle.cos(), y, z - 1.2 * angle.sin()],
                [0.0, angle, 0.0],
            );
        }
    }

    /// A funnel of three to six steep slabs.
    fn pit(&mut self) {
        let (sides, x, z, floor) = (
            self.dice.0.u8(3..=6),
            self.dice.within(2.0),
            self.dice.within(2.0),
            self.dice.between(0.0, 0.7),
        );
        for side in 0..sides {
            let (yaw, slope) = (
                TAU * f32::from(side) / f32::from(sides) + self.dice.within(0.2),
                self.dice.between(0.7, 1.35),
            );
            let out = floor + slope.cos() + 0.1 * slope.sin();
            self.block(
                [1.2, 0.1, 1.6],
                [x + out * yaw.cos(), slope.sin() - 0.1, z - out * yaw.sin()],
                [0.0, yaw, slope],
            );
        }
    }

    /// It shuttles, lifts, spins or tilts. It is sunk into the floor, with no room under it.
    fn platform(&mut self) {
        let (half, at) = (self.dice.between(0.7, 1.2), [self.dice.within(0.7), self.dice.within(0.7)]);
        let (velocity, spin, period) = match self.dice.0.u8(0..4) {
            0 => ([self.dice.between(0.5, 1.2), 0.0, 0.0], [0.0; 3], 1.0),
            1 => ([0.0, self.dice.between(0.2, 0.5), 0.0], [0.0; 3], 2.0),
            2 => ([0.0; 3], [0.0, self.dice.between(0.3, 1.2), 0.0], 30.0),
            _ => ([0.0; 3], [self.dice.between(0.1, 0.3), 0.0, 0.0], 2.0),
        };
        let motion = (0..24).map(|turn| {
            let signed = |vector: [f32; 3]| vector.map(|part| if turn % 2 == 0 { part } else { -part });
            json!({"from": period * f64::from(turn), "velocity": signed(velocity), "spin": signed(spin)})
        });
        let at_height = [at[0], self.dice.between(-0.9, -0.3), at[1]];
        self.bodies.push(json!({"box": [half, 1, half], "at": at_height, "kind": "kinematic", "motion": motion.collect::<Vec<_>>()}));
        self.reserved = Some((at, 1.42 * half + velocity[0] + PLATFORM_ROOM));
    }

    /// The cues, and the impulses. It stands still for each of those, wherever it has got to.
    fn input(&mut self) -> (Vec<Value>, Vec<Value>) {
        let (mut cues, mut kicks, mut time) = (Vec::new(), Vec::new(), 1.0);
        while time < PLAY_ENDS {
            if time < PLAY_ENDS - 2.0 && self.dice.0.u8(0..12) == 0 {
                let ([x, z], rise) = (self.dice.heading(3.0, KICK_SPEED), self.dice.within(4.0).max(0.0));
                cues.push(json!({"from": time}));
                kicks.push(json!({"at": time + 0.2, "velocity": [x, rise, z]}));
                time += 0.4;
            }
            let push = self.dice.between(-0.4, 3.0).clamp(0.0, 1.0);
            cues.push(
                json!({"from": time, "move": self.dice.heading(push, push), "jump": self.dice.0.f32() < 0.2}),
            );
            time += f64::from(self.dice.between(0.1, 1.2));
        }
        cues.push(json!({"from": PLAY_ENDS}));
        for direction in 0..8u8 {
            let ((sin, cos), time) =
                ((TAU * f32::from(direction) / 8.0).sin_cos(), REST_ENDS + f64::from(direction));
            cues.extend([
                json!({"from": time, "move": [cos, sin]}),
                json!({"from": time + 0.3, "move": [cos, sin], "jump": true}),
            ]);
        }
        (cues, kicks)
    }
}
