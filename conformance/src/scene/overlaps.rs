//! Counts the bodies that start inside each other. An engine's work grows with those pairs, not with the bodies.

use surefoot_core::nalgebra::{Quaternion, UnitQuaternion};
use surefoot_core::{Config, Vector};

use super::Scene;
use crate::{Prop, PropKind, Shape};

/// Bounds are shrunk to this share, so that bodies that only touch do not count.
const CORE: f32 = 0.9;

struct Bounds {
    min: Vector,
    max: Vector,
    is_loose: bool,
}

impl Bounds {
    fn new(center: Vector, reach: Vector, is_loose: bool) -> Self {
        Self { min: center - reach * CORE, max: center + reach * CORE, is_loose }
    }

    fn of_prop(prop: &Prop) -> Self {
        let [min, max] = extent(&prop.shape);
        let turn = UnitQuaternion::from_quaternion(Quaternion::from(prop.rotation)).to_rotation_matrix();
        let (center, reach) = (turn * (min + max) / 2.0, turn.matrix().abs() * (max - min) / 2.0);
        Self::new(Vector::from(prop.at) + center, reach, prop.kind == PropKind::Dynamic)
    }

    fn of_character(feet: [f32; 3], config: &Config) -> Self {
        let (radius, up) = (config.capsule.radius(), config.up.normalize());
        let reach = (up.abs() * (config.capsule.cylinder_height() / 2.0)).add_scalar(radius);
        Self::new(Vector::from(feet) + up * (config.capsule.total_height() / 2.0), reach, true)
    }
}

/// The corners of a box round a shape that a file can hold.
fn extent(shape: &Shape) -> [Vector; 2] {
    let around = |points: &mut dyn Iterator<Item = Vector>| {
        let none = [Vector::repeat(f32::MAX), Vector::repeat(f32::MIN)];
        points.fold(none, |[min, max], point| [min.inf(&point), max.sup(&point)])
    };
    match shape {
        &Shape::Box(half) => [-Vector::from(half), half.into()],
        &Shape::Ball(radius) => [-radius, radius].map(Vector::repeat),
        Shape::Mesh(mesh) => around(&mut mesh.vertices.iter().copied().map(Vector::from)),
        Shape::Heightfield(field) => {
            let corners =
                |&y: &f32| [-0.5, 0.5].map(|end| Vector::new(field.size[0] * end, y, field.size[1] * end));
            around(&mut field.heights.iter().flatten().flat_map(corners))
        }
        _ => [Vector::zeros(); 2],
    }
}

impl Scene {
    /// How many pairs of bodies overlap at the start, and how many of those have a character or a loose body in them.
    pub(super) fn overlaps(&self) -> (usize, usize) {
        let others = self.others.iter().map(|other| Bounds::of_character(other.feet, &other.config));
        let mut all: Vec<_> = self.bodies.iter().map(Bounds::of_prop).chain(others).collect();
        all.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        let (mut pairs, mut loose) = (0, 0);
        for (index, a) in all.iter().enumerate() {
            for b in all[index + 1..].iter().take_while(|b| b.min.x <= a.max.x) {
                let meet =
                    b.min.y <= a.max.y && a.min.y <= b.max.y && b.min.z <= a.max.z && a.min.z <= b.max.z;
                pairs += usize::from(meet);
                loose += usize::from(meet && (a.is_loose || b.is_loose));
            }
        }
        (pairs, loose)
    }
}
