//! Builds the conformance kit's scenery.

use alloc::vec::Vec;

use surefoot_conformance::{Heightfield, Prop, PropKind, Scenery, Shape};
use surefoot_core::{BodyId, Error, Result, Vector};

use crate::{BuiltinWorld, Collider, Layers};

fn collider_of(shape: &Shape) -> Result<Collider> {
    Ok(match shape {
        &Shape::Box(half_extents) => Collider::cuboid(half_extents),
        &Shape::Ball(radius) => Collider::ball(radius),
        &Shape::RoundBox(size, radius) => {
            Collider::cuboid(size.map(|part| part - radius)).with_margin(radius)
        }
        &Shape::Cylinder { radius, half_height } => Collider::cylinder(radius, half_height),
        Shape::Hull(points) => Collider::hull(points),
        Shape::Mesh(mesh) => Collider::mesh(&mesh.vertices, &mesh.triangles),
        Shape::OneSidedMesh(mesh) => Collider::one_sided_mesh(&mesh.vertices, &mesh.triangles),
        Shape::Heightfield(Heightfield { heights, size }) => {
            let line = |x| heights.iter().filter_map(move |row: &Vec<f32>| row.get(x).copied());
            Collider::heightfield(
                (0..heights.first().map_or(0, Vec::len)).flat_map(line).collect(),
                heights.len(),
                *size,
            )
        }
        Shape::Voxels { size, cells } => Collider::voxels(*size, cells),
        Shape::Compound(parts) => {
            let parts = parts.iter().map(|(at, part)| Ok(collider_of(part)?.at(*at)));
            Collider::compound(parts.collect::<Result<Vec<_>>>()?)
        }
        Shape::WithMargin(inner, margin) => {
            let inner = collider_of(inner)?;
            let margin = inner.margin + margin;
            inner.with_margin(margin)
        }
        _ => return Err(Error::Unsupported("this shape")),
    })
}

impl Scenery for BuiltinWorld {
    fn empty(gravity: Vector) -> Self {
        Self { gravity, ..Self::new() }
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let collider = collider_of(&prop.shape)?.at(prop.at).with_rotation(prop.rotation);
        let collider = prop.mark.into_iter().fold(collider, Collider::with_mark);
        let body = self.add(match prop.kind {
            PropKind::Static | PropKind::Kinematic => collider,
            PropKind::Sensor => collider.trigger(),
            PropKind::Filtered => collider.with_layers(Layers { member: 0, mask: 0 }),
            _ => return Err(Error::Unsupported("dynamic props")),
        })?;
        if prop.kind == PropKind::Kinematic {
            self.set_motion(body, prop.velocity.into(), Vector::zeros())?;
        }
        Ok(body)
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        self.set_velocity(body, velocity, spin)
    }
}
