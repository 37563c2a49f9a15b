//! Makes a yard with ledges, ducts, ladders, a pool, decks, lifts and props, and input that heads for them.

use std::f32::consts::PI;

use fastrand::Rng;
use serde_json::{Value, json};
use surefoot::nalgebra::UnitQuaternion;
use surefoot::{Config, Vector};

use super::rough;
use crate::generate::Dice;

/// When the input ends, and when the world does, in seconds.
pub const PLAY_ENDS: f64 = 20.0;
const SECONDS: f64 = 26.0;
/// The fastest that a lift or a deck moves, in m/s.
pub const FASTEST_LIFT: f32 = 3.0;
/// The centres of the four plots. Each has one thing, with room to walk round it.
const PLOTS: [[f32; 2]; 4] = [[-3.6, -3.6], [3.6, -3.6], [-3.6, 3.6], [3.6, 3.6]];
/// From the centre of the yard to its walls.
pub const YARD: f32 = 7.5;

/// What a yard has in it, and what happens there.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Its things are made of boxes, most of them upright.
    Square,
    /// Most of its things are [`rough`], as are those of the kinds below.
    Rough,
    /// The character is knocked over in each visit.
    Ragdoll,
    /// It is locked to a plane.
    Plane,
    /// It is put on top of each thing, and walks about with the ledge guard on.
    Guarded,
}

pub struct Builder {
    pub dice: Dice,
    pub bodies: Vec<Value>,
    /// The plot that is being built on, and how it is turned.
    pub center: Vector,
    pub turn: UnitQuaternion<f32>,
}

/// The scene's file, and the character's settings.
pub fn scene(seed: u64, kind: Kind) -> (Value, Config) {
    let (center, turn) = (Vector::zeros(), UnitQuaternion::identity());
    let mut yard = Builder { dice: Dice(Rng::with_seed(seed)), bodies: Vec::new(), center, turn };
    let mut starts = Vec::new();
    for [x, z] in PLOTS {
        yard.center = Vector::new(x, 0.0, z);
        yard.turn = UnitQuaternion::from_euler_angles(0.0, yard.dice.within(PI), 0.0);
        let plans: [fn(&mut Builder); 6] = [
            Builder::ledge,
            Builder::duct,
            Builder::tower,
            Builder::shelves,
            Builder::mover,
            Builder::stairs,
        ];
        let plans = if kind != Kind::Square && yard.dice.0.u8(..4) > 0 { &rough::PLANS[..] } else { &plans };
        plans[yard.dice.0.usize(..plans.len())](&mut yard);
        starts.push([yard.center + yard.turn * Vector::new(-2.9, 0.0, 0.0), yard.turn * Vector::x()]);
    }
    (yard.center, yard.turn) = (center, turn);
    if yard.dice.0.u8(..3) == 0 {
        let (level, current) =
            (yard.dice.between(0.8, 3.5), [yard.dice.within(1.0), 0.0, yard.dice.within(1.0)]);
        let water = yard.block([-YARD, YARD], [0.0, level], YARD);
        (water["kind"], water["mark"]) = (json!("sensor"), json!({"kind": "water", "conveyor": current}));
    }
    (0..yard.dice.0.u8(..4)).for_each(|index| yard.prop(index));
    yard.block([-9.0, 9.0], [-2.0, 0.0], 9.0);
    for quarter in 0..4u8 {
        yard.turn = UnitQuaternion::from_euler_angles(0.0, f32::from(quarter) * PI / 2.0, 0.0);
        yard.block([YARD, YARD + 2.0], [-1.0, 79.0], 9.5);
    }
    let (mut input, mut commands) = yard.script(&starts);
    let config = super::config(seed, kind);
    if config.fly.is_some() {
        yard.interrupt(&mut input, &mut commands);
    }
    match kind {
        Kind::Ragdoll => yard.knock_over(&mut input, &mut commands),
        Kind::Plane => yard.lock_to_planes(&starts, &mut commands),
        Kind::Guarded => walk_on_top(&mut input, &mut commands),
        Kind::Square | Kind::Rough => {}
    }
    let hz = [60, 60, 60, 30, 120][yard.dice.0.usize(..5)];
    let file = json!({
        "name": format!("moves-{seed}"), "hz": hz, "seconds": SECONDS, "gravity": [0, -9.81, 0],
        "character": {
            "feet": [0, 0, 0], "radius": 0.4, "height": 2, "mass": 70, "speed": config.speed,
            "jump_speed": config.jump.strength.speed(9.81), "max_slope_deg": 45, "step_height": 0.35,
            "coyote_time": 0.1, "jump_buffer": 0.1, "config": config,
        },
        "input": input, "kicks": [], "commands": commands, "bodies": yard.bodies,
        "report": ["height", "dash", "wall_slide", "mantle", "ladder", "swim", "slide", "hang", "wall_run", "noclip"],
    });
    (file, config)
}

/// Drops it onto each thing, and takes the jumps out of its input.
fn walk_on_top(cues: &mut [Value], commands: &mut Vec<Value>) {
    commands.retain(|order| order["call"].get("teleport").is_some());
    for (order, [x, z]) in commands.iter_mut().zip(PLOTS) {
        order["call"]["teleport"] = json!([x + 0.3, 7, z]);
    }
    for cue in cues {
        let from = cue["from"].as_f64().unwrap();
        *cue = match cue.get("move").filter(|_| from % 5.0 > 1.0) {
            Some(way) => {
                json!({"from": from, "move": way, "sprint": cue["sprint"] == true, "dash": cue["dash"] == true, "crouch": cue["crouch"] == true})
            }
            None => json!({"from": from}),
        };
    }
}

impl Builder {
    /// A box between these limits in the plot's x and y. Each thing faces along its −X.
    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], half_width: f32) -> &mut Value {
        let half_extents = [(x[1] - x[0]) / 2.0, (y[1] - y[0]) / 2.0, half_width];
        self.slab(half_extents, [(x[0] + x[1]) / 2.0, (y[0] + y[1]) / 2.0], 0.0)
    }

    /// A box that is tilted up towards +X by `tilt`.
    pub fn slab(&mut self, half_extents: [f32; 3], [x, y]: [f32; 2], tilt: f32) -> &mut Value {
        let at = self.center + self.turn * Vector::new(x, y, 0.0);
        let turn = self.turn * UnitQuaternion::from_euler_angles(0.0, 0.0, tilt);
        self.bodies.push(json!({"box": half_extents, "at": at, "rotation": <[f32; 4]>::from(turn.coords)}));
        self.bodies.last_mut().unwrap()
    }

    /// A wall or a block, at times with a bank in front.
    fn ledge(&mut self) {
        let (top, depth) = (self.dice.between(0.6, 3.6), self.dice.between(0.25, 1.4).powi(2));
        self.block([-0.5, depth - 0.5], [0.0, top], 1.6);
        if self.dice.0.bool() {
            let lean = self.dice.between((top / 1.6).atan().max(0.9), 1.5);
            let (run, length) = (top / lean.tan(), top / lean.sin());
            let at = [-0.5 - run / 2.0 + 0.02 * lean.sin(), top / 2.0 - 0.02 * lean.cos()];
            self.slab([length / 2.0, 0.02, 1.6], at, lean);
        }
    }

    fn duct(&mut self) {
        let floor = if self.dice.0.bool() { 0.0 } else { self.dice.between(0.3, 2.8) };
        let roof = floor + self.dice.between(1.25, 2.1);
        self.block([-1.5, 1.5], [-1.0, floor], 1.4);
        self.block([-1.5, 1.5], [roof, roof + 0.4], 1.4);
    }

    fn tower(&mut self) {
        let (roof, half_width) = (self.dice.between(2.5, 5.0), self.dice.between(0.25, 0.7));
        self.block([-0.5, 1.5], [0.0, roof], 1.3);
        let (gap, extra, lean) =
            (self.dice.within(0.2).max(0.0), self.dice.between(0.0, 1.0), self.dice.between(1.25, 1.5));
        let ladder = match self.dice.0.u8(..3) {
            0 => self.block([-0.55 - gap, -0.5 - gap], [0.0, roof], half_width),
            1 => self.slab(
                [roof / lean.sin() / 2.0, 0.03, half_width],
                [-0.53 - roof / lean.tan() / 2.0, roof / 2.0],
                lean,
            ),
            _ => {
                let sensor = self.block([-0.55, -0.5], [0.0, roof + extra], half_width);
                sensor["kind"] = json!("sensor");
                sensor
            }
        };
        ladder["mark"] = json!({"kind": "ladder"});
    }

    /// One-way decks above each other, at times with a ladder through them.
    fn shelves(&mut self) {
        let mut top = 0.0;
        for _ in 0..self.dice.0.u8(2..=5) {
            top += self.dice.between(0.3, 1.3);
            let thickness = self.dice.between(0.02, 0.2);
            self.block([-1.9, 1.9], [top - thickness, top], 1.7)["mark"] = json!({"kind": "one_way"});
        }
        if self.dice.0.bool() {
            let ladder = self.block([0.0, 0.05], [0.0, top], 0.5);
            (ladder["kind"], ladder["mark"]) = (json!("sensor"), json!({"kind": "ladder"}));
        }
    }

    /// A one-way lift, a solid lift that is sunk into the floor, or a turning block.
    fn mover(&mut self) {
        let (speed, top) = (self.dice.between(0.5, FASTEST_LIFT), self.dice.between(1.0, 2.8));
        let to_and_fro = |height: f32| -> Value {
            let leg = |turn: u8| {
                let from = (f32::from(turn) * height / speed * 30.0).round() / 30.0;
                json!({"from": from, "velocity": [0, if turn.is_multiple_of(2) { speed } else { -speed }, 0]})
            };
            (0..40).map(leg).collect()
        };
        let (body, motion) = match self.dice.0.u8(..3) {
            0 => {
                let lift = self.block([-1.6, 1.6], [-0.5, -0.4], 1.6);
                lift["mark"] = json!({"kind": "one_way"});
                (lift, to_and_fro(4.0))
            }
            1 => (self.block([-1.3, 1.3], [-9.0, 0.1], 1.3), to_and_fro(3.0)),
            _ => (self.block([-1.2, 1.2], [-1.0, top], 1.2), json!([{"spin": [0, speed / 3.0, 0]}])),
        };
        (body["kind"], body["motion"]) = (json!("kinematic"), motion);
    }

    fn stairs(&mut self) {
        let (rise, tread) = (self.dice.between(0.15, 0.3), self.dice.between(0.28, 0.4));
        for stair in (0..8u8).map(f32::from) {
            self.block([stair * tread - 1.8, 1.6], [stair * rise, (stair + 1.0) * rise], 1.3);
        }
    }

    /// A crate in the lane between the plots.
    fn prop(&mut self, index: u8) {
        let size = [self.dice.between(0.15, 0.4), self.dice.between(0.15, 0.9), self.dice.between(0.15, 0.4)];
        let mass = 8.0 * size.iter().product::<f32>() * self.dice.between(40.0, 400.0);
        let at = [0.0, size[1], [-5.0, 2.0, 5.0][usize::from(index)]];
        self.bodies.push(json!({"box": size, "at": at, "kind": "dynamic", "mass": mass}));
    }

    /// Turns some cues into a slide, flight, root motion, a timed move or a walk to a place, and marks a thing as unwalkable.
    fn interrupt(&mut self, cues: &mut [Value], commands: &mut Vec<Value>) {
        let mut has_sprinted = false;
        for cue in cues.iter_mut().filter(|cue| cue.get("move").is_some()) {
            if std::mem::take(&mut has_sprinted) {
                (cue["crouch"], cue["jump"]) = (json!(true), json!(false));
                continue;
            }
            let place = [self.dice.within(6.0), self.dice.between(0.0, 2.0), self.dice.within(6.0)];
            let time = cue["from"].as_f64().unwrap();
            let visit = commands
                .iter()
                .rfind(|order| order["call"].get("teleport").is_some() && order["at"].as_f64() <= Some(time));
            let start = visit.unwrap()["call"]["teleport"].clone();
            match self.dice.0.u8(..40) {
                0 => (cue["fly"], cue["sprint"]) = (json!(true), json!(false)),
                // Early in a visit it is too far from the yard's walls to get out through them.
                1..8 if time % 5.0 == 0.0 => {
                    (cue["noclip"], cue["sprint"], cue["crouch"]) = (json!(true), json!(false), json!(false));
                }
                8 | 9 => {
                    let [is_additive, ignores_gravity] = [self.dice.0.bool(), self.dice.0.bool()];
                    let displacement = place.map(|part| part / 3.0);
                    cue["root_motion"] =
                        json!({"displacement": displacement, "turn": 2, "is_additive": is_additive, "ignores_gravity": ignores_gravity});
                }
                10 => commands.push(json!({"at": time, "call": {"move_to": {"target": place, "seconds": 1, "arc_height": 1}}})),
                11..15 => *cue = json!({"from": time, "destination": start}),
                15..20 => (*cue, has_sprinted) = (json!({"from": time, "move": cue["move"], "sprint": true}), true),
                _ => {}
            }
        }
        if self.bodies[0].get("mark").is_none() && self.dice.0.u8(..4) == 0 {
            self.bodies[0]["mark"] = json!({"kind": "unwalkable"});
        }
    }

    /// Makes a ragdoll of it in each visit, and asks it twice to get up.
    fn knock_over(&mut self, cues: &mut [Value], commands: &mut Vec<Value>) {
        // One that was made inside a wall would have to go through that.
        cues.iter_mut().for_each(|cue| cue["noclip"] = json!(false));
        for visit in [0.0, 5.0, 10.0, 15.0] {
            let (falls, lies) = (visit + self.dice.between(0.3, 1.8), self.dice.between(0.3, 1.8));
            let knock = [self.dice.within(5.0), self.dice.between(0.0, 4.0), self.dice.within(5.0)];
            commands.push(json!({"at": falls, "call": {"knockback": knock}}));
            let calls = [(falls, "disable"), (falls + lies, "resume"), (falls + lies + 1.2, "resume")];
            commands.extend(calls.map(|(at, call)| json!({"at": at, "call": call})));
        }
    }

    /// In each visit the plane leads to the thing, at a slant.
    fn lock_to_planes(&mut self, starts: &[[Vector; 2]], commands: &mut Vec<Value>) {
        for (&[_, ahead], at) in starts.iter().zip([0, 5, 10, 15]) {
            let normal = (ahead.cross(&Vector::y()) + ahead * self.dice.within(0.7)).normalize();
            commands.push(json!({"at": at, "call": {"lock_to_plane": normal}}));
        }
    }

    /// The cues and the commands. Every five seconds it is put in front of a thing, and heads for that first.
    fn script(&mut self, starts: &[[Vector; 2]]) -> (Vec<Value>, Vec<Value>) {
        let (mut cues, mut commands) = (Vec::new(), Vec::new());
        for (&[feet, ahead], begin) in starts.iter().zip((0..).map(|visit| 5.0 * f64::from(visit))) {
            commands.push(json!({"at": begin, "call": {"teleport": feet}}));
            let (mut time, mut heading) = (begin, ahead.z.atan2(ahead.x));
            while time < begin + 5.0 {
                heading += self.dice.within(if time < begin + 1.5 { 0.15 } else { 2.5 });
                let (push, (sin, cos)) = (self.dice.between(-0.3, 3.0).clamp(0.0, 1.0), heading.sin_cos());
                let mut cue = json!({"from": time, "move": [push * cos, push * sin]});
                let odds =
                    [("jump", 0.4), ("sprint", 0.25), ("dash", 0.12), ("crouch", 0.2), ("drop_down", 0.15)];
                odds.iter().for_each(|&(button, odds)| cue[button] = json!(self.dice.0.f32() < odds));
                cues.push(cue);
                if self.dice.0.u8(..25) == 0 {
                    let call = if self.dice.0.bool() { "knockback" } else { "launch" };
                    let velocity =
                        [self.dice.within(4.0), self.dice.between(-2.0, 6.0), self.dice.within(4.0)];
                    commands.push(json!({"at": time + 0.05, "call": {call: velocity}}));
                }
                time += f64::from(self.dice.between(0.1, 0.7));
            }
        }
        cues.push(json!({"from": PLAY_ENDS}));
        (cues, commands)
    }
}
