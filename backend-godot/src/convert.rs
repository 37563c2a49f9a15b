//! Godot's vectors and transforms as ours, and back.

use godot::prelude::*;
use surefoot_boundary::Rotation;
use surefoot_core::nalgebra::Matrix3;
use surefoot_core::{BodyId, Vector};
use surefoot_geometry::Isometry;

pub fn vector(Vector3 { x, y, z }: Vector3) -> Vector {
    Vector::new(x, y, z)
}

pub fn vector3(vector: Vector) -> Vector3 {
    Vector3::new(vector.x, vector.y, vector.z)
}

pub fn matrix(basis: Basis) -> Matrix3<f32> {
    Matrix3::from_rows(&basis.rows.map(|row| vector(row).transpose()))
}

pub fn basis(rotation: Rotation) -> Basis {
    let axes = rotation.to_rotation_matrix().into_inner();
    Basis { rows: [0, 1, 2].map(|row| vector3(axes.row(row).transpose())) }
}

/// The rotation in a matrix that may also scale, shear and mirror. It keeps the direction of Y.
pub fn rotation_in(matrix: &Matrix3<f32>) -> Rotation {
    let y = matrix.column(1).try_normalize(0.0);
    let z = y.and_then(|y| matrix.column(0).cross(&y).try_normalize(0.0));
    y.zip(z).map_or(Rotation::identity(), |(y, z)| Rotation::from_basis_unchecked(&[y.cross(&z), y, z]))
}

/// A transform without its scale.
pub fn pose(transform: Transform3D) -> Isometry {
    Isometry::from_parts(vector(transform.origin).into(), rotation_in(&matrix(transform.basis)))
}

pub fn transform(pose: &Isometry) -> Transform3D {
    Transform3D::new(basis(pose.rotation), vector3(pose.translation.vector))
}

/// `rotation` after the least turn that stands its Y along `up`.
pub fn upright(rotation: Rotation, up: Vector) -> Rotation {
    let half_turn = || rotation * Rotation::from_axis_angle(&Vector::z_axis(), std::f32::consts::PI);
    let axes = Rotation::rotation_between(&(rotation * Vector::y()), &up)
        .map_or_else(half_turn, |turn| turn * rotation);
    rotation_in(&Matrix3::from_columns(&[axes * Vector::x(), up, Vector::zeros()]))
}

pub fn body_id(rid: Rid) -> BodyId {
    BodyId(rid.to_u64())
}

pub fn rid(body: BodyId) -> Rid {
    Rid::new(body.0)
}

/// The object, unless it was freed.
pub fn alive<T: GodotClass>(object: &Option<Gd<T>>) -> Option<Gd<T>> {
    object.as_ref().filter(|object| object.is_instance_valid()).cloned()
}
