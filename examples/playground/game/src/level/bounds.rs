//! Axis-aligned boxes around the parts of a level.

use surefoot::conformance::{Prop, Shape};
use surefoot::rapier3d::parry::bounding_volume::Aabb;
use surefoot::rapier3d::parry::math::{Pose, Rotation};
use surefoot::rapier3d::parry::shape::{Ball, Cuboid};

pub fn around(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Aabb {
    Aabb::from_points(points.into_iter().map(|point| point.into().into()))
}

/// Of a box, a ball, or a mesh that is neither moved nor turned.
pub fn of(prop: &Prop) -> Aabb {
    let pose = Pose::from_parts(prop.at.into(), Rotation::from_array(prop.rotation).normalize());
    match &prop.shape {
        Shape::Mesh(mesh) => around(mesh.vertices.iter().copied()),
        Shape::Ball(radius) => Ball::new(*radius).aabb(&pose),
        Shape::Box(half_extents) => Cuboid::new((*half_extents).into()).aabb(&pose),
        _ => unreachable!("a level has only boxes, balls and meshes"),
    }
}
