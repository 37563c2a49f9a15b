//! What a game adds to a world.

use alloc::sync::Arc;
use alloc::vec::Vec;

use surefoot_core::nalgebra::{Quaternion, UnitQuaternion};
use surefoot_core::{Error, Mark, Result, Vector};
use surefoot_geometry::{Aabb, Heightfield, Isometry, TriangleMesh, Voxels};

use crate::shape::Owned;

/// No size and no place is beyond this, in metres. The squares of distances have to stay finite.
const FURTHEST: f32 = 1e9;

/// Which layers a collider or a character is on, and which it meets, as a bit for each. Two meet if each is on a layer of the other's mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    /// Those that it is on.
    pub member: u32,
    /// Those that it meets.
    pub mask: u32,
}

impl Layers {
    /// The default.
    pub const ALL: Self = Self { member: u32::MAX, mask: u32::MAX };

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self.member & other.mask != 0) & (other.member & self.mask != 0)
    }
}

/// A shape with a place, for [`BuiltinWorld::add`](crate::BuiltinWorld::add), which also tells of any bad number in it. Clones
/// share a mesh, so build that once and add it wherever you need it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Collider {
    pub(crate) shape: Owned,
    pub(crate) pose: Isometry,
    pub(crate) margin: f32,
    pub(crate) mark: Option<Mark>,
    pub(crate) layers: Layers,
    pub(crate) is_trigger: bool,
    pub(crate) is_kinematic: bool,
    /// The first thing that is wrong with it.
    pub(crate) fault: Result<()>,
}

fn refuse<T>(name: &'static str, value: f32, allowed: &'static str) -> Result<T> {
    Err(Error::InvalidValue { name, value, allowed })
}

fn check_sizes(name: &'static str, sizes: &[f32]) -> Result<()> {
    let bad = sizes.iter().find(|size| !(0.0..=FURTHEST).contains(*size));
    bad.map_or(Ok(()), |&size| refuse(name, size, "from 0 to 1e9 m"))
}

pub(crate) fn check_place(name: &'static str, place: Vector) -> Result<Vector> {
    let bad = place.iter().find(|part| !(-FURTHEST..=FURTHEST).contains(*part));
    bad.map_or(Ok(place), |&part| refuse(name, part, "finite, and within ±1e9 m on each axis"))
}

/// The pose at `position` with a `rotation` as x, y, z and w, of any length.
pub(crate) fn checked_pose(position: Vector, rotation: [f32; 4]) -> Result<Isometry> {
    let (position, turn) = (check_place("the position", position)?, Quaternion::from(rotation));
    if !turn.norm().is_normal() {
        return refuse("the length of the rotation", turn.norm(), "finite and above 0");
    }
    Ok(Isometry::from_parts(position.into(), UnitQuaternion::new_normalize(turn)))
}

impl Collider {
    fn of(shape: Result<Owned>) -> Self {
        let fault = shape.as_ref().map(drop).map_err(|&error| error);
        let (shape, pose) = (shape.unwrap_or(Owned::Box(Vector::zeros())), Isometry::identity());
        Self {
            shape,
            pose,
            margin: 0.0,
            mark: None,
            layers: Layers::ALL,
            is_trigger: false,
            is_kinematic: false,
            fault,
        }
    }

    /// A box, by its half extents.
    pub fn cuboid(half_extents: impl Into<Vector>) -> Self {
        let half_extents = half_extents.into();
        Self::of(check_sizes("a half extent", half_extents.as_slice()).map(|()| Owned::Box(half_extents)))
    }

    /// A ball.
    pub fn ball(radius: f32) -> Self {
        Self::capsule(radius, 0.0)
    }

    /// A capsule along Y, whose straight part reaches `half_height` either way.
    pub fn capsule(radius: f32, half_height: f32) -> Self {
        Self::of(check_round(radius, half_height).map(|()| Owned::Capsule { half_height, radius }))
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: f32, half_height: f32) -> Self {
        Self::of(check_round(radius, half_height).map(|()| Owned::Cylinder { half_height, radius }))
    }

    /// The convex hull of one or more points.
    pub fn hull(points: &[[f32; 3]]) -> Self {
        let points = points.iter().map(|&point| check_place("a point of the hull", point.into()));
        Self::of(points.collect::<Result<Arc<[_]>>>().and_then(|points| match points.len() {
            0 => refuse("the number of a hull's points", 0.0, "at least 1"),
            _ => Ok(Owned::Hull(points)),
        }))
    }

    /// Triangles, each as the places of three `vertices`. They are solid from both sides.
    pub fn mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        Self::of(mesh_of(vertices, triangles).map(|mesh| Owned::Mesh(Arc::new(mesh))))
    }

    /// A [`mesh`](Self::mesh) that is solid only from the side that sees its corners counter-clockwise.
    pub fn one_sided_mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        Self::of(mesh_of(vertices, triangles).map(|mesh| Owned::Mesh(Arc::new(mesh.with_one_side(true)))))
    }

    /// A grid of `heights` about the origin, as lines along Z of `points_along_z` each, from −X to +X. It is `size[0]` metres along X, and
    /// `size[1]` along Z. A height that is NaN makes a hole.
    pub fn heightfield(heights: Vec<f32>, points_along_z: usize, size: [f32; 2]) -> Self {
        let bad = heights.iter().find(|height| height.abs() > FURTHEST);
        let checked = bad.map_or(check_sizes("a heightfield's size", &size), |&height| {
            refuse("a height", height, "within ±1e9 m, or NaN")
        });
        let field = checked
            .and_then(|()| Heightfield::new(heights, points_along_z, Vector::new(size[0], 1.0, size[1])));
        Self::of(field.map(|field| Owned::Mesh(Arc::new(field))))
    }

    /// The filled `cells` of a grid. The cell `[0, 0, 0]` reaches from the origin to `size`.
    pub fn voxels(size: impl Into<Vector>, cells: &[[i32; 3]]) -> Self {
        let size = size.into();
        let corners =
            cells.iter().map(|&cell| Vector::from(cell.map(|part| part as f32)).component_mul(&size));
        let bounds = corners.map(|low| Aabb::new(low, low + size)).reduce(Aabb::joined).unwrap_or_default();
        let checked = match size.iter().find(|part| !(1e-3..=FURTHEST).contains(*part)) {
            Some(&part) => refuse("a voxel's size", part, "from 0.001 to 1e9 m"),
            None => {
                check_place("a voxel's place", bounds.min).and(check_place("a voxel's place", bounds.max))
            }
        };
        Self::of(checked.map(|_| Owned::Voxels(Arc::new(Voxels::new(size, cells.iter().copied())), bounds)))
    }

    /// A few shapes that move as one. Of each part, only the shape, its place and its margin count.
    pub fn compound(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().map(|Self { shape, pose, margin, fault, .. }| {
            let bounds = shape.bounds_at(&pose, margin);
            fault.map(|()| (shape, pose, margin, bounds))
        });
        Self::of(parts.collect::<Result<Arc<[_]>>>().and_then(|parts| match parts.len() {
            0 => refuse("the number of a compound's parts", 0.0, "at least 1"),
            _ => Ok(Owned::Compound(parts)),
        }))
    }

    /// Returns it with its origin at `position`.
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        let checked = check_place("the position", position.into());
        self.fault = self.fault.and(checked.map(|position| self.pose.translation.vector = position));
        self
    }

    /// Returns it with this `rotation`: a quaternion as x, y, z and w.
    pub fn with_rotation(mut self, rotation: [f32; 4]) -> Self {
        let checked = checked_pose(self.pose.translation.vector, rotation);
        self.fault = self.fault.and(checked.map(|pose| self.pose = pose));
        self
    }

    /// Returns it grown by `margin` on every side, which rounds its edges.
    pub fn with_margin(self, margin: f32) -> Self {
        Self { margin, fault: self.fault.and(check_sizes("the margin", &[margin])), ..self }
    }

    /// Returns it marked as ice, a conveyor, water and so on. Water stops nothing.
    pub fn with_mark(self, mark: Mark) -> Self {
        Self { mark: Some(mark), fault: self.fault.and(mark.validate()), ..self }
    }

    /// Returns it on these layers.
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Returns it as a trigger, which stops nothing and [tells](crate::BuiltinWorld::trigger_events) of the characters in it.
    pub fn trigger(self) -> Self {
        Self { is_trigger: true, ..self }
    }

    /// Returns it as kinematic from the start. Any collider becomes that when it is first moved.
    pub fn kinematic(self) -> Self {
        Self { is_kinematic: true, ..self }
    }
}

fn check_round(radius: f32, half_height: f32) -> Result<()> {
    check_sizes("the radius", &[radius]).and(check_sizes("the half height", &[half_height]))
}

fn mesh_of(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<TriangleMesh> {
    vertices.iter().try_for_each(|&vertex| check_place("a vertex of the mesh", vertex.into()).map(drop))?;
    if let Some(&index) = triangles.iter().flatten().find(|&&index| index as usize >= vertices.len()) {
        return refuse("an index of the mesh", index as f32, "below the number of its vertices");
    }
    if triangles.is_empty() {
        return refuse("the number of a mesh's triangles", 0.0, "at least 1");
    }
    Ok(TriangleMesh::new(
        triangles.iter().map(|corners| corners.map(|index| vertices[index as usize].into())),
    ))
}
