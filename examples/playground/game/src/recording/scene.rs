//! Writes a recording as a scene file.

use serde_json::{Value, json};
use surefoot::conformance::{Prop, PropKind, Shape};
use surefoot::{BodyId, Input};

use super::nearby::Nearby;
use super::{Recording, Tick};
use crate::engine::GRAVITY;
use crate::level::Level;

/// How far from the recorded place a replay may end, in metres along each axis.
const TOLERANCE: f64 = 0.001;

impl Recording {
    /// The JSON of a scene with what is `nearby`.
    pub(super) fn to_scene(&self, level: &Level, nearby: &Nearby, engine: &str) -> String {
        let actors = nearby.others.iter().map(|actor| actor - 1).chain([level.residents.len()]);
        let kept: Vec<_> =
            nearby.pieces.iter().copied().chain(actors.map(|actor| level.pieces.len() + actor)).collect();
        let place_of = |body: BodyId| {
            BodyId(kept.iter().position(|&one| one as u64 == body.0).unwrap_or(kept.len()) as u64)
        };
        let actor = |index: usize| {
            let actor = &self.start().actors[index];
            let snapshot = actor.snapshot.map_ids(place_of, |collider| collider);
            json!({ "feet": actor.feet, "config": actor.config, "snapshot": snapshot })
        };
        let other = |&index: &usize| {
            let mut other = actor(index);
            (other["name"], other["input"]) = (json!(format!("other{index}")), self.inputs(index));
            other
        };
        let body = |&piece: &usize| self.body(piece, &level.pieces[piece].prop, nearby);
        let commands = self.timed().flat_map(|(at, tick)| {
            tick.commands.iter().map(move |call| json!({ "at": at, "call": call.map_body(place_of) }))
        });
        let end = self.ticks().next_back().map_or([0.0; 3], |tick| tick.feet);
        let has_restart = !self.earlier.ticks.is_empty() && !self.latest.ticks.is_empty();
        let restarts = has_restart.then(|| self.earlier.ticks.len() as f64 / self.hz());
        let ends_at = |(of, at): (&str, f64)| {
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
            ("seconds", json!(self.ticks().count() as f64 / self.hz())),
            ("gravity", json!(GRAVITY)),
            ("restarts", restarts.into_iter().collect()),
            ("expect", ["x", "y", "z"].into_iter().zip(end).map(ends_at).collect()),
            ("character", actor(0)),
            ("commands", commands.collect()),
            ("input", self.inputs(0)),
            ("others", nearby.others.iter().map(other).collect()),
            ("bodies", nearby.pieces.iter().map(body).collect()),
        ];
        format!("{{\n{}\n}}\n", scene.map(|(key, value)| entry(key, &shortened(value))).join(",\n"))
    }

    fn hz(&self) -> f64 {
        f64::from(self.dt.recip().round())
    }

    fn timed(&self) -> impl Iterator<Item = (f64, &Tick)> {
        self.ticks().enumerate().map(|(index, tick)| (index as f64 / self.hz(), tick))
    }

    /// A cue for each tick in which the input changes.
    fn inputs(&self, actor: usize) -> Value {
        let idle = json!(Input::new());
        let cue = |(from, input): (f64, Input)| {
            let mut raw = json!(input);
            raw.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, value| *value != idle[key]));
            json!({ "from": from, "raw": raw })
        };
        let mut changes: Vec<_> = self.timed().map(|(from, tick)| (from, tick.inputs[actor])).collect();
        changes.dedup_by_key(|(_, input)| *input);
        changes.into_iter().map(cue).collect()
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
        let Some(mover) = self.start().movers.iter().find(|mover| mover.piece == piece) else { return body };
        (body["at"], body["rotation"]) = (json!(mover.at), json!(mover.rotation));
        body["velocity"] = json!(mover.velocity);
        let motions = self.timed().filter_map(|(from, tick)| {
            let (_, velocity, spin) = tick.motions.iter().find(|motion| motion.0 == piece)?;
            Some(json!({ "from": from, "velocity": velocity, "spin": spin }))
        });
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
