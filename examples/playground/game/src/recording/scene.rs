//! Writes a recording as a scene file.

use serde_json::{Value, json};
use surefoot::conformance::{Prop, PropKind, Shape};
use surefoot::{BodyId, ColliderId, Input};

use super::nearby::Nearby;
use super::{Moment, Recording};
use crate::engine::GRAVITY;
use crate::level::Level;

/// How far from the recorded place a replay may end, in metres along each axis.
const TOLERANCE: f32 = 0.01;

impl Recording {
    /// The scene's JSON, unless there has been no tick yet.
    pub fn to_scene(&self, level: &Level, engine: &str) -> Option<String> {
        let first = self.moments.front()?;
        let nearby = Nearby::new(self, level);
        let actors = nearby.others.iter().chain([&0]).map(|&actor| first.actors[actor].body);
        let bodies: Vec<_> = nearby.pieces.iter().map(|&piece| self.bodies[piece]).chain(actors).collect();
        let place_of =
            |body| BodyId(bodies.iter().position(|&one| one == body).unwrap_or(bodies.len()) as u64);
        let actor = |index: usize| {
            let actor = &first.actors[index];
            let snapshot = actor.snapshot.map_ids(place_of, |_| ColliderId(u64::MAX));
            json!({ "feet": actor.feet, "config": actor.config, "snapshot": snapshot })
        };
        let other = |&index: &usize| {
            let mut other = actor(index);
            (other["name"], other["input"]) = (json!(format!("other{index}")), self.inputs(index));
            other
        };
        let body = |&piece: &usize| self.body(piece, &level.pieces[piece].prop, &nearby);
        let commands = self.timed().skip(1).flat_map(|(at, moment)| {
            moment.commands.iter().map(move |call| json!({ "at": at, "call": call.map_body(place_of) }))
        });
        let ends_at = |(of, at): (&str, &f32)| {
            let (means, min, max) =
                ("it ends where it did in the playground", at - TOLERANCE, at + TOLERANCE);
            json!({ "means": means, "of": of, "stat": "last", "min": min, "max": max })
        };
        let scene = [
            (
                "about",
                json!(format!(
                    "Recorded in the playground, on {engine}. Say here what went wrong, and when."
                )),
            ),
            ("hz", json!(self.hz())),
            ("seconds", json!(self.moments.len() as f64 / self.hz())),
            ("gravity", json!(GRAVITY)),
            ("expect", ["x", "y", "z"].into_iter().zip(&self.end).map(ends_at).collect()),
            ("character", actor(0)),
            ("commands", commands.collect()),
            ("input", self.inputs(0)),
            ("others", nearby.others.iter().map(other).collect()),
            ("bodies", nearby.pieces.iter().map(body).collect()),
        ];
        Some(format!("{{\n{}\n}}\n", scene.map(|(key, value)| entry(key, &shortened(value))).join(",\n")))
    }

    fn hz(&self) -> f64 {
        f64::from(self.dt.recip().round())
    }

    fn timed(&self) -> impl Iterator<Item = (f64, &Moment)> {
        self.moments.iter().enumerate().map(|(tick, moment)| (tick as f64 / self.hz(), moment))
    }

    /// What `read` gives at each tick in which that changes, with the time.
    fn changes<T: PartialEq>(&self, read: impl Fn(&Moment) -> T) -> impl Iterator<Item = (f64, T)> {
        let mut all: Vec<_> = self.timed().map(|(from, moment)| (from, read(moment))).collect();
        all.dedup_by(|later, earlier| later.1 == earlier.1);
        all.into_iter()
    }

    fn inputs(&self, actor: usize) -> Value {
        let idle = json!(Input::new());
        let cue = |(from, input): (f64, Input)| {
            let mut raw = json!(input);
            raw.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, value| *value != idle[key]));
            json!({ "from": from, "raw": raw })
        };
        self.changes(|moment| moment.actors[actor].input).map(cue).collect()
    }

    fn body(&self, piece: usize, prop: &Prop, nearby: &Nearby) -> Value {
        let kind = format!("{:?}", prop.kind).to_lowercase();
        let mut body =
            json!({ "kind": kind, "at": prop.at, "rotation": prop.rotation, "friction": prop.friction });
        match &prop.shape {
            Shape::Box(half_extents) => body["box"] = json!(half_extents),
            Shape::Ball(radius) => body["ball"] = json!(radius),
            Shape::Mesh(mesh) => {
                let part = nearby.part_of(mesh);
                body["mesh"] = json!({ "vertices": part.vertices, "triangles": part.triangles });
            }
            _ => unreachable!("a level has only boxes, balls and meshes"),
        }
        if let Some(mark) = prop.mark {
            body["mark"] = json!(mark);
        }
        let movers = &self.moments[0].movers;
        let Some(index) = movers.iter().position(|mover| mover.piece == piece) else { return body };
        (body["at"], body["rotation"]) = (json!(movers[index].at), json!(movers[index].rotation));
        let motions = self.changes(|moment| (moment.movers[index].velocity, moment.movers[index].spin));
        let motions = motions
            .map(|(from, (velocity, spin))| json!({ "from": from, "velocity": velocity, "spin": spin }));
        // Props get theirs too: a new solver has no warm start, and would soon tumble them another way.
        body["motion"] = motions.collect();
        if prop.kind == PropKind::Dynamic {
            (body["mass"], body["hinge"]) = (json!(prop.mass), json!(prop.hinge));
        }
        body
    }
}

/// A list of objects has one on each line, so that it is easy to cut down.
fn entry(key: &str, value: &Value) -> String {
    match value.as_array() {
        Some(items) if items.first().is_some_and(Value::is_object) => {
            let lines: Vec<_> = items.iter().map(|item| format!("    {item}")).collect();
            format!("  \"{key}\": [\n{}\n  ]", lines.join(",\n"))
        }
        _ => format!("  \"{key}\": {value}"),
    }
}

/// `json!` widens an `f32`, so that 0.1 would be written as 0.10000000149011612.
fn shortened(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(shortened).collect(),
        Value::Object(keys) => keys.into_iter().map(|(key, value)| (key, shortened(value))).collect(),
        Value::Number(ref number) if number.is_f64() => {
            let narrow = number.as_f64().filter(|&wide| f64::from(wide as f32) == wide);
            narrow.and_then(|wide| (wide as f32).to_string().parse::<f64>().ok()).map_or(value, Value::from)
        }
        value => value,
    }
}
