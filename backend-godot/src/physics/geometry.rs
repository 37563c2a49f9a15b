//! Godot's shapes as ours, with their scale worked into them.

use std::rc::{Rc, Weak};

use foldhash::HashMap;
use godot::classes::physics_server_3d::{BodyMode, ShapeType};
use godot::classes::{ConcavePolygonShape3D, HeightMapShape3D, PhysicsRayQueryParameters3D, Shape3D};
use godot::prelude::*;
use surefoot_core::Vector;
use surefoot_core::nalgebra::Matrix3;
use surefoot_geometry::{Aabb, Heightfield, Mesh, Shape, TriangleMesh};

use crate::convert::vector;
use crate::physics::server;

/// Scales that differ by less than this share are the same but for rounding.
pub const SAME_SCALE: f32 = 1e-5;

/// Where a shape's data is. Some of it is too large to ask the server for in each tick.
#[derive(Clone)]
pub enum Source {
    Faces(Gd<ConcavePolygonShape3D>),
    Heights(Gd<HeightMapShape3D>),
    /// A mesh or heights that no resource is known for, and a number that changes when they may have.
    Large(i64),
    Server,
}

/// What tells that a shape was edited. An array that is held here is copied by whoever writes to it.
enum Stamp {
    Faces(PackedVector3Array, bool),
    Heights(PackedFloat32Array, i32),
    Other(Variant),
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Faces(a, of_a), Self::Faces(b, of_b)) => {
                std::ptr::eq(a.as_slice(), b.as_slice()) && of_a == of_b
            }
            (Self::Heights(a, of_a), Self::Heights(b, of_b)) => {
                std::ptr::eq(a.as_slice(), b.as_slice()) && of_a == of_b
            }
            (Self::Other(a), Self::Other(b)) => a == b,
            _ => false,
        }
    }
}

impl Source {
    pub fn new(shape: Rid, resource: Option<Gd<Shape3D>>, version: i64) -> Self {
        let faces = || resource.clone()?.try_cast().ok().map(Self::Faces);
        let heights = || resource.clone()?.try_cast().ok().map(Self::Heights);
        faces().or_else(heights).unwrap_or_else(|| match server().shape_get_type(shape) {
            ShapeType::CONCAVE_POLYGON | ShapeType::HEIGHTMAP => Self::Large(version),
            _ => Self::Server,
        })
    }

    fn stamp(&self, shape: Rid) -> Stamp {
        match self {
            Self::Faces(mesh) => Stamp::Faces(mesh.get_faces(), mesh.is_backface_collision_enabled()),
            Self::Heights(map) => Stamp::Heights(map.get_map_data(), map.get_map_width()),
            Self::Large(version) => Stamp::Other(version.to_variant()),
            Self::Server => Stamp::Other(server().shape_get_data(shape)),
        }
    }
}

pub enum Form {
    Plain(Shape<'static>),
    Hull(Vec<Vector>),
    Mesh(Box<dyn Mesh>),
    /// The solid behind the plane that has this normal, and is so far along that.
    Boundary(Vector, f32),
}

pub struct Geometry {
    pub form: Form,
    pub bounds: Aabb,
    scale: Matrix3<f32>,
    stamp: Stamp,
}

impl Geometry {
    pub fn is_current(&self, shape: Rid, source: &Source) -> bool {
        self.stamp == source.stamp(shape)
    }

    pub fn shape(&self) -> Shape<'_> {
        match &self.form {
            Form::Plain(shape) => *shape,
            Form::Hull(points) => Shape::Hull(points),
            Form::Mesh(mesh) => Shape::Mesh(&**mesh),
            Form::Boundary(normal, _) => Shape::HalfSpace(*normal),
        }
    }
}

/// Bodies that share a shape at one scale share its geometry.
#[derive(Default)]
pub struct Geometries(HashMap<Rid, Vec<Weak<Geometry>>>);

impl Geometries {
    /// `None` for a shape that stops nothing.
    pub fn get(&mut self, shape: Rid, source: &Source, scale: Matrix3<f32>) -> Option<Rc<Geometry>> {
        let is_same = |a: &Matrix3<f32>| (a - scale).amax() <= SAME_SCALE * scale.amax();
        let (known, stamp) = (self.0.entry(shape).or_default(), source.stamp(shape));
        known.retain(|old| old.strong_count() > 0);
        known.iter().filter_map(Weak::upgrade).find(|old| is_same(&old.scale) && old.stamp == stamp).or_else(
            || {
                let scale = Some(Matrix3::identity()).filter(is_same).unwrap_or(scale);
                let (form, bounds) = read(shape, &scale)?;
                let new = Rc::new(Geometry { form, bounds, scale, stamp });
                known.push(Rc::downgrade(&new));
                Some(new)
            },
        )
    }

    pub fn sweep(&mut self) {
        self.0.retain(|_, known| known.iter().any(|old| old.strong_count() > 0));
    }
}

fn hull(points: impl Iterator<Item = Vector>) -> Option<(Form, Aabb)> {
    let points: Vec<_> = points.collect();
    let bounds = points.iter().map(|&point| Aabb::new(point, point)).reduce(Aabb::joined)?;
    Some((Form::Hull(points), bounds))
}

fn mesh(mesh: impl Mesh + 'static) -> Option<(Form, Aabb)> {
    let bounds = mesh.bounds();
    Some((Form::Mesh(Box::new(mesh)), bounds))
}

/// Jolt in Godot 4.6 puts a boundary on the other side of its origin than its plane says, so the engine is asked where it has that.
fn distance_of_boundary(shape: Rid, normal: Vector3, distance: f32) -> f32 {
    let mut server = server();
    let (space, body, reach) = (server.space_create(), server.body_create(), normal * 2.0 * distance.abs());
    server.body_set_mode(body, BodyMode::STATIC);
    server.body_add_shape(body, shape);
    server.body_set_space(body, space);
    let asked = server.space_get_direct_state(space).zip(PhysicsRayQueryParameters3D::create(reach, -reach));
    let hit = asked.map(|(mut state, ray)| state.intersect_ray(&ray));
    server.free_rid(body);
    server.free_rid(space);
    hit.and_then(|hit| hit.get("position")?.try_to::<Vector3>().ok())
        .map_or(distance, |point| distance.copysign(point.dot(normal)))
}

/// What is round stays round under a scale that is not uniform: it takes the mean, as in Jolt.
fn read(shape: Rid, scale: &Matrix3<f32>) -> Option<(Form, Aabb)> {
    let server = server();
    let (data, size) = (server.shape_get_data(shape), scale.diagonal().abs());
    let field = |key: &str| data.try_to::<VarDictionary>().ok()?.get(key);
    let number = |key: &str| field(key)?.try_to_relaxed::<f32>().ok();
    let plain = |shape, half_extents| Some((Form::Plain(shape), Aabb::around(Vector::zeros(), half_extents)));
    let capsule = |radius: f32, half_height: f32| {
        let end = Vector::y() * (half_height - radius);
        plain(Shape::Capsule { ends: [-end, end], radius }, end.add_scalar(radius))
    };
    match server.shape_get_type(shape) {
        ShapeType::BOX => {
            let half = vector(data.try_to().ok()?);
            if (scale.abs() - Matrix3::from_diagonal(&size)).amax() <= SAME_SCALE * size.max() {
                return plain(Shape::cuboid(half.component_mul(&size)), half.component_mul(&size));
            }
            hull((0..8).map(|corner| {
                scale * half.map_with_location(|axis, _, part| [part, -part][corner >> axis & 1])
            }))
        }
        ShapeType::SPHERE => {
            data.try_to::<f32>().ok().and_then(|radius| capsule(radius * size.mean(), radius * size.mean()))
        }
        ShapeType::CAPSULE => capsule(number("radius")? * size.mean(), number("height")? * size.mean() / 2.0),
        ShapeType::CYLINDER => {
            let (radius, half_height) =
                (number("radius")? * size.xz().mean(), number("height")? * size.y / 2.0);
            plain(Shape::Cylinder { radius, half_height }, Vector::new(radius, half_height, radius))
        }
        ShapeType::CONVEX_POLYGON => hull(
            data.try_to::<PackedVector3Array>().ok()?.as_slice().iter().map(|&point| scale * vector(point)),
        ),
        ShapeType::CONCAVE_POLYGON => {
            // The front of Godot's triangles is the side that sees their corners clockwise.
            let order = if scale.determinant() > 0.0 { [0, 2, 1] } else { [0, 1, 2] };
            let (faces, has_backs) = (
                field("faces")?.try_to::<PackedVector3Array>().ok()?,
                field("backface_collision")?.booleanize(),
            );
            let triangles = faces
                .as_slice()
                .chunks_exact(3)
                .map(|corners| order.map(|corner| scale * vector(corners[corner])));
            mesh(TriangleMesh::new(triangles).with_one_side(!has_backs))
        }
        ShapeType::HEIGHTMAP => {
            let (heights, [width, depth]) = (
                field("heights")?.try_to::<PackedFloat32Array>().ok()?,
                [number("width")?, number("depth")?],
            );
            let (heights, columns, rows) = (heights.as_slice(), width as usize, depth as usize);
            // The greatest float is a hole to Jolt.
            let height = |at| {
                heights
                    .get(at % rows * columns + at / rows)
                    .copied()
                    .filter(|&height| height < f32::MAX)
                    .unwrap_or(f32::NAN)
            };
            let extents = Vector::new(width - 1.0, 1.0, depth - 1.0).component_mul(&scale.diagonal());
            mesh(Heightfield::new((0..rows * columns).map(height).collect(), rows, extents).ok()?)
        }
        ShapeType::WORLD_BOUNDARY => {
            let Plane { normal, d } = data.try_to().ok()?;
            let d = if d == 0.0 { d } else { distance_of_boundary(shape, normal, d) };
            let scaled = scale.try_inverse()?.transpose() * vector(normal);
            Some((Form::Boundary(scaled.try_normalize(0.0)?, d / scaled.norm()), Aabb::EVERYWHERE))
        }
        _ => None,
    }
}
