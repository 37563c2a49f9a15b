//! Checks a rule on the JavaScript world of the present call.

use serde_json::{Value, json};
use surefoot_conformance::{Heightfield, Mesh, Prop, Rule, Scenery, Shape, Verdict};
use surefoot_core::*;
use surefoot_host::{Host, Method, Numbers, Slots};

struct World(Host);

forward_query!([] World, |this| this.0);

surefoot_host::control_by_host!(World);

impl Scenery for World {
    /// The world is made when its gravity is known.
    fn empty(gravity: Vector) -> Self {
        Slots::default().put(false).put(gravity);
        let _ = Host::ask(Method::Add);
        Self(Host)
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let Prop { shape, at, rotation, kind, friction, restitution, mass, velocity, mark, .. } = prop;
        let mut fields = shape_of(shape)?;
        let rest = json!({
            "at": at, "rotation": rotation, "kind": format!("{kind:?}").to_lowercase(), "friction": friction,
            "restitution": restitution, "mass": mass, "velocity": velocity,
        });
        for (key, value) in rest.as_object().into_iter().flatten() {
            fields[key] = value.clone();
        }
        mark.iter().for_each(|mark| fields["mark"] = json!(mark));
        let text = fields.to_string();
        Slots::default().put(true).put_text(&text);
        Ok(Host::ask(Method::Add)?.ok_or(Error::Unsupported("this kind of prop"))?.get())
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        Slots::default().put(body).put(velocity).put(spin);
        Host::ask(Method::SetMotion).map(drop)
    }
}

fn shape_of(shape: &Shape) -> Result<Value> {
    let mesh = |Mesh { vertices, triangles }: &Mesh| json!({ "vertices": vertices, "triangles": triangles });
    Ok(match shape {
        Shape::Box(size) => json!({ "box": size }),
        Shape::Ball(radius) => json!({ "ball": radius }),
        Shape::Mesh(two_sided) => json!({ "mesh": mesh(two_sided) }),
        Shape::OneSidedMesh(one_sided) => json!({ "oneSidedMesh": mesh(one_sided) }),
        Shape::Heightfield(Heightfield { heights, size }) => {
            json!({ "heightfield": { "heights": heights, "size": size } })
        }
        Shape::RoundBox(size, radius) => json!({ "roundBox": { "size": size, "radius": radius } }),
        Shape::Hull(points) => json!({ "hull": points }),
        Shape::Cylinder { radius, half_height } => {
            json!({ "cylinder": { "radius": radius, "halfHeight": half_height } })
        }
        Shape::Voxels { size, cells } => json!({ "voxels": { "size": size, "cells": cells } }),
        Shape::Compound(parts) => {
            let part = |(at, shape): &([f32; 3], Shape)| Ok(json!({ "at": at, "shape": shape_of(shape)? }));
            json!({ "compound": parts.iter().map(part).collect::<Result<Vec<_>>>()? })
        }
        Shape::WithMargin(inner, margin) => {
            json!({ "withMargin": { "shape": shape_of(inner)?, "margin": margin } })
        }
        _ => return Err(Error::Unsupported("this shape")),
    })
}

/// Checks the rule at `index` of `RULES`. Answers with 0, 1 or 2 for passed, skipped or failed, and the bytes of the reason.
#[unsafe(no_mangle)]
extern "C" fn check(index: usize) {
    let (outcome, reason) = match Rule::ALL.get(index).map(Rule::check::<World>) {
        Some(Verdict::Passed) => (0u8, String::new()),
        Some(Verdict::Skipped(reason)) => (1, reason),
        Some(Verdict::Failed(reason)) => (2, reason),
        _ => (2, "there is no such rule".into()),
    };
    Slots::default().put(outcome).put_box(reason.into_bytes());
}
