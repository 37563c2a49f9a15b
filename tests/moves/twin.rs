//! One of a family of scenes. Each has its own measures, character, tick rate, heading and set of moves.

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};
use surefoot::Config;
use surefoot::conformance::{Scene, Scenery, Variant, replay};

use crate::elsewhere;

/// How high the character jumps.
pub const JUMP: f32 = 5.5 * 5.5 / (2.0 * 9.81);

pub struct Twin {
    dice: Rng,
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    /// The scene's file, with a floor at y = 0 and the character at the origin.
    pub file: Value,
    /// Whether a third of the twins have another up, and whether another third are on a moving deck.
    pub tilts: bool,
    pub rides: bool,
    /// Whether half of them are turned about up.
    pub turns: bool,
}

/// Plays twins of `family`: `count`, or as many as `SUREFOOT_TWINS` says.
pub fn check<W: Scenery>(name: &str, family: fn(&mut Twin), count: u64) {
    let count = std::env::var("SUREFOOT_TWINS").map_or(count, |count| count.parse().unwrap());
    let play = |seed: u64| {
        let mut twin = Twin::new(seed);
        family(&mut twin);
        let scene = Scene::from_json(&twin.file.to_string()).unwrap();
        let yaw = if seed % 2 == 1 && twin.turns { twin.between(0.0, 360.0) } else { 0.0 };
        let (trace, how) = match seed % 3 {
            1 if twin.tilts => (elsewhere::tilted::<W>(&scene), "tilted".to_owned()),
            2 if twin.rides => (elsewhere::on_deck::<W>(&twin.file), "on a deck".to_owned()),
            _ => (
                Variant::AS_IS.with_placement(yaw, [0.0; 3]).play(&scene, replay::<W>).unwrap(),
                format!("turned by {yaw:.1}°"),
            ),
        };
        let faults = scene.faults(&trace);
        let fault = faults.first()?;
        if let Some(folder) = std::env::var_os("SUREFOOT_TRACES").map(std::path::PathBuf::from) {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(format!("{name}-{seed}.json")), twin.file.to_string()).unwrap();
        }
        Some(format!("twin {seed}, {how}: {fault}"))
    };
    let faulty: Vec<_> = (0..count).into_par_iter().filter_map(play).collect();
    assert!(faulty.is_empty(), "{} of {count}:\n{}", faulty.len(), faulty.join("\n"));
}

impl Twin {
    fn new(seed: u64) -> Self {
        let mut twin = Self {
            dice: Rng::with_seed(seed),
            radius: 0.4,
            height: 2.0,
            step: 0.0,
            file: Value::Null,
            tilts: false,
            rides: false,
            turns: true,
        };
        if twin.either() {
            (twin.radius, twin.height) = (twin.between(0.25, 0.5), twin.between(1.5, 2.2));
        }
        twin.step = 0.175 * twin.height;
        let config = if twin.either() { Config::new().with_every_move() } else { Config::new() };
        let hz = [30, 50, 60, 60, 90, 144][twin.dice.usize(..6)];
        twin.file = json!({
            "name": "twin", "group": "twins", "hz": hz, "seconds": 5, "gravity": [0, -9.81, 0],
            "character": {
                "feet": [0, 0, 0], "radius": twin.radius, "height": twin.height, "mass": 70, "speed": 5,
                "jump_speed": 5.5, "max_slope_deg": 45, "step_height": twin.step, "coyote_time": 0.1,
                "jump_buffer": 0.1, "config": config,
            },
            "bodies": [{"box": [60, 0.5, 60], "at": [0, -0.5, 0]}], "input": [], "commands": [], "expect": [],
            "report": ["height", "dash", "wall_slide", "mantle", "ladder", "swim", "impact", "grounds", "walls", "ceilings",
                "touches_began", "touches_ended", "closing_speed", "blocked", "facing_x", "root_motion", "move_to", "fly", "noclip",
                "slide", "hang", "wall_run", "at_ledge", "arrived", "root_motion_made", "eye", "jumped",
                "prone", "ride", "climb", "slope_slide", "holding", "pitch", "foot_drop", "up_y", "pace", "crushed"],
        });
        twin
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.dice.f32()
    }

    pub fn either(&mut self) -> bool {
        self.dice.bool()
    }

    /// Full input along +X, off by up to `degrees`.
    pub fn stick(&mut self, degrees: f32) -> [f32; 2] {
        let (sin, cos) = self.between(-degrees, degrees).to_radians().sin_cos();
        [cos, sin]
    }

    pub fn turn_on(&mut self, moves: &[&str]) {
        moves.iter().for_each(|&name| self.file["character"]["config"][name] = json!({}));
    }

    /// Gives it these settings and no others, and has it tried with another up, and on a deck if it `rides`.
    pub fn set_up(&mut self, config: Value, rides: bool) {
        (self.file["character"]["config"], self.tilts, self.rides) = (config, true, rides);
    }

    pub fn hz(&self) -> f32 {
        self.file["hz"].as_f64().unwrap() as f32
    }

    /// Stairs from `x` on, going up, and their top.
    pub fn stairs(&mut self, x: f32, count: u8) -> f32 {
        let (rise, tread) = (self.between(0.1, 0.6 * self.step), self.between(0.28, 0.45));
        for stair in (0..count).map(f32::from) {
            self.block([x + stair * tread, 50.0], [stair * rise, (stair + 1.0) * rise], 20.0);
        }
        f32::from(count) * rise
    }

    /// [`expect`](Self::expect) between two times.
    pub fn expect_in(&mut self, [from, to]: [f32; 2], means: &str, stat: &str, of: &str, range: [f32; 2]) {
        let entry = self.expect(means, stat, json!(of), range);
        (entry["from"], entry["to"]) = (json!(from), json!(to));
    }

    pub fn ends_at(&mut self, axis: &str, value: f32, tolerance: f32) {
        self.expect(
            &format!("ends at the right {axis}"),
            "last",
            json!(axis),
            [value - tolerance, value + tolerance],
        );
    }

    pub fn start_at(&mut self, feet: [f32; 3]) {
        self.file["character"]["feet"] = json!(feet);
    }

    /// Adds `entry` to the list `key`, and returns it.
    pub fn add(&mut self, key: &str, entry: Value) -> &mut Value {
        let list = self.file[key].as_array_mut().unwrap();
        list.push(entry);
        list.last_mut().unwrap()
    }

    /// A box between these limits in x and y, and 2 × `half_width` wide.
    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], half_width: f32) -> &mut Value {
        let half_extents = [(x[1] - x[0]) / 2.0, (y[1] - y[0]) / 2.0, half_width];
        self.add("bodies", json!({"box": half_extents, "at": [(x[0] + x[1]) / 2.0, (y[0] + y[1]) / 2.0, 0]}))
    }

    /// A wide mesh with this outline in x and y, which runs clockwise.
    pub fn profile(&mut self, outline: &[[f32; 2]]) {
        self.turned_profile(outline, 0.0);
    }

    /// A [`profile`](Self::profile) whose x is turned towards +Z by `degrees`.
    pub fn turned_profile(&mut self, outline: &[[f32; 2]], degrees: f32) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let ends = |&[x, y]: &[f32; 2]| [-50.0, 50.0].map(|z| [x * cos - z * sin, y, x * sin + z * cos]);
        let vertices: Vec<_> = outline.iter().flat_map(ends).collect();
        let corners = (0..outline.len() - 1).map(|edge| 2 * edge);
        let triangles: Vec<_> = corners.flat_map(|i| [[i, i + 1, i + 3], [i, i + 3, i + 2]]).collect();
        self.add("bodies", json!({"mesh": {"vertices": vertices, "triangles": triangles}, "at": [0, 0, 0]}));
    }

    /// Water up to the height `level`.
    pub fn flood(&mut self, level: f32) {
        let water = self.block([-50.0, 50.0], [0.0, level], 50.0);
        (water["kind"], water["mark"]) = (json!("sensor"), json!({"kind": "water"}));
    }

    pub fn expect(&mut self, means: &str, stat: &str, of: Value, [min, max]: [f32; 2]) -> &mut Value {
        self.add("expect", json!({"means": means, "stat": stat, "of": of, "min": min, "max": max}))
    }

    /// Expects a column that is 1 in some ticks to be so in `count` of them.
    pub fn expect_count(&mut self, of: &str, count: f32) {
        let ticks = (self.file["seconds"].as_f64().unwrap() * self.file["hz"].as_f64().unwrap()) as f32;
        self.expect(
            &format!("has {count} of {of}"),
            "mean",
            json!(of),
            [(count - 0.1) / ticks, (count + 0.1) / ticks],
        );
    }

    pub fn ends_standing_at(&mut self, height: f32) {
        self.expect("ends at the right height", "last", json!("y"), [height - 0.02, height + 0.02]);
        self.expect("ends grounded", "last", json!("grounded"), [1.0, 1.0]);
    }
}
