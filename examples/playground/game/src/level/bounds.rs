//! Axis-aligned boxes.

use surefoot::Vector;
use surefoot::conformance::{Prop, Shape};
use surefoot::nalgebra::{Quaternion, UnitQuaternion};

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vector,
    pub max: Vector,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vector::new(f32::MAX, f32::MAX, f32::MAX),
        max: Vector::new(f32::MIN, f32::MIN, f32::MIN),
    };

    pub fn around(points: impl IntoIterator<Item = impl Into<Vector>>) -> Self {
        points.into_iter().map(Into::into).fold(Self::EMPTY, |all, at| all.merged(Self { min: at, max: at }))
    }

    /// Of a box, a ball, or a mesh that is neither moved nor turned.
    pub fn of(prop: &Prop) -> Self {
        let half = match &prop.shape {
            Shape::Mesh(mesh) => return Self::around(mesh.vertices.iter().copied()),
            Shape::Ball(radius) => Vector::repeat(*radius),
            Shape::Box(half) => {
                let turn = UnitQuaternion::new_normalize(Quaternion::from(prop.rotation));
                turn.to_rotation_matrix().matrix().abs() * Vector::from(*half)
            }
            _ => unreachable!("a level has only boxes, balls and meshes"),
        };
        Self { min: Vector::from(prop.at) - half, max: Vector::from(prop.at) + half }
    }

    pub fn merged(self, other: Self) -> Self {
        Self { min: self.min.inf(&other.min), max: self.max.sup(&other.max) }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min.add_scalar(-by), max: self.max.add_scalar(by) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min <= other.max && other.min <= self.max
    }

    pub fn size(&self) -> Vector {
        self.max - self.min
    }
}
