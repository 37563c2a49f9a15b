//! Parry's shapes as Surefoot's. Avian has a release of Parry of its own, so this cannot be Rapier's translation.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Weak};

use avian3d::parry::bounding_volume::Aabb as ParryAabb;
use avian3d::parry::math::{Pose, Vector as ParryVector};
use avian3d::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use avian3d::parry::query::details::NormalConstraints;
use avian3d::parry::shape::{self as parry, HeightField, SharedShape, TriMesh, TypedShape};
use surefoot_core::Vector;
use surefoot_geometry::{Aabb, Isometry, Mesh, MeshCache, Region, Shape, Solid, isometry};

/// A mesh is known by its address. Parry copies one that is changed while anything else points to it.
#[derive(Debug)]
pub(crate) struct MeshKey(AssertUnwindSafe<Weak<dyn parry::Shape>>);

impl MeshKey {
    pub fn of(shape: &SharedShape) -> Self {
        Self(AssertUnwindSafe(Arc::downgrade(&shape.0)))
    }

    pub fn is_of(&self, shape: &dyn parry::Shape) -> bool {
        std::ptr::addr_eq(self.0.as_ptr(), shape)
    }
}

pub(crate) type Meshes = MeshCache<MeshKey>;

#[inline]
fn vector(vector: ParryVector) -> Vector {
    vector.to_array().into()
}

fn to_isometry(pose: &Pose) -> Isometry {
    isometry(pose.translation.to_array(), pose.rotation.to_array())
}

/// The box around `shape` at `pose`.
pub(crate) fn bounds(shape: &dyn parry::Shape, pose: &Isometry) -> ParryAabb {
    let rotation = avian3d::parry::math::Rotation::from_array(pose.rotation.coords.into());
    shape.compute_aabb(&Pose::from_parts(ParryVector::from_array(pose.translation.vector.into()), rotation))
}

#[inline]
pub(crate) fn to_aabb(bounds: ParryAabb) -> Aabb {
    Aabb::new(bounds.mins.to_array(), bounds.maxs.to_array())
}

fn from_aabb(Aabb { min, max }: Aabb) -> ParryAabb {
    ParryAabb::new(ParryVector::from_array(min.into()), ParryVector::from_array(max.into()))
}

#[inline]
fn corners(face: &parry::Triangle) -> [Vector; 3] {
    [vector(face.a), vector(face.b), vector(face.c)]
}

/// A shape without its rounding, if it is no more than a few numbers, and the radius of that rounding.
#[inline]
pub(crate) fn plain(shape: &dyn parry::Shape) -> (Option<Shape<'static>>, f32) {
    let capsule =
        |ends: &parry::Segment, radius| Shape::Capsule { ends: [vector(ends.a), vector(ends.b)], radius };
    let cylinder = |&parry::Cylinder { radius, half_height }| Shape::Cylinder { radius, half_height };
    let cone = |&parry::Cone { radius, half_height }| Shape::Cone { radius, half_height };
    let (shape, rounding) = match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => (Shape::cuboid(vector(cuboid.half_extents)), 0.0),
        TypedShape::RoundCuboid(round) => {
            (Shape::cuboid(vector(round.inner_shape.half_extents)), round.border_radius)
        }
        TypedShape::Ball(ball) => (Shape::ball(ball.radius), 0.0),
        TypedShape::Capsule(round) => (capsule(&round.segment, round.radius), 0.0),
        TypedShape::Segment(ends) => (capsule(ends, 0.0), 0.0),
        TypedShape::Triangle(face) => (Shape::Triangle(corners(face)), 0.0),
        TypedShape::RoundTriangle(round) => {
            (Shape::Triangle(corners(&round.inner_shape)), round.border_radius)
        }
        TypedShape::HalfSpace(ground) => (Shape::HalfSpace(vector(ground.normal)), 0.0),
        TypedShape::Cylinder(bare) => (cylinder(bare), 0.0),
        TypedShape::RoundCylinder(round) => (cylinder(&round.inner_shape), round.border_radius),
        TypedShape::Cone(bare) => (cone(bare), 0.0),
        TypedShape::RoundCone(round) => (cone(&round.inner_shape), round.border_radius),
        TypedShape::RoundConvexPolyhedron(round) => return (None, round.border_radius),
        _ => return (None, 0.0),
    };
    (Some(shape), rounding)
}

/// Calls `visit` with a shape that is not [`plain`]. One that is neither convex nor made of parts is left out.
pub(crate) fn lend(shape: &dyn parry::Shape, meshes: Option<&Meshes>, visit: &mut dyn FnMut(Shape<'_>)) {
    let mut convex = |convex: &dyn parry::SupportMap| {
        visit(Shape::Convex(&|way| vector(convex.local_support_point(ParryVector::from_array(way.into())))));
    };
    match (shape.as_typed_shape(), meshes) {
        (TypedShape::TriMesh(mesh), None) => visit(Shape::Mesh(&Faces(mesh))),
        (TypedShape::TriMesh(mesh), Some(meshes)) => {
            visit(Shape::Mesh(&meshes.view(&Faces(mesh), |key| key.is_of(shape))))
        }
        (TypedShape::HeightField(field), _) => visit(Shape::Mesh(&Cells(field))),
        (TypedShape::Voxels(voxels), _) => visit(Shape::Compound(&|region, visit| {
            let (half_extents, pose) = (vector(voxels.voxel_size()).abs() / 2.0, &Isometry::identity());
            let near = voxels
                .voxels_intersecting_local_aabb(&from_aabb(region.bounds().grown(half_extents.min() / 2.0)));
            for center in near.filter(|voxel| !voxel.state.is_empty()).map(|voxel| vector(voxel.center)) {
                visit(Solid { shape: &Shape::Box { center, half_extents }, pose, margin: 0.0 });
            }
        })),
        (TypedShape::RoundConvexPolyhedron(round), _) => convex(&round.inner_shape),
        _ => match shape.as_composite_shape() {
            Some(whole) => visit(Shape::Compound(&|region, visit| {
                for_each_leaf(
                    whole.bvh(),
                    |node| region.touches(&to_aabb(node.aabb())),
                    |index, _| {
                        whole.map_part_at(index, &mut |pose, part, _| {
                            with_solid(
                                part,
                                &pose.map(to_isometry).unwrap_or_default(),
                                0.0,
                                None,
                                &mut *visit,
                            );
                        });
                    },
                );
            })),
            None => shape.as_support_map().map_or((), convex),
        },
    }
}

/// Calls `visit` with any shape in its place.
#[inline]
pub(crate) fn with_solid(
    shape: &dyn parry::Shape,
    pose: &Isometry,
    margin: f32,
    meshes: Option<&Meshes>,
    mut visit: impl FnMut(Solid<'_>),
) {
    let (plain, rounding) = plain(shape);
    let margin = margin + rounding;
    match &plain {
        Some(shape) => visit(Solid { shape, pose, margin }),
        None => lend(shape, meshes, &mut |shape| visit(Solid { shape: &shape, pose, margin })),
    }
}

/// Calls `visit` with each leaf of `tree` that `is_near`, and with its box. It is faster than Parry's iterator.
#[inline]
fn for_each_leaf(tree: &Bvh, is_near: impl Fn(&BvhNode) -> bool, mut visit: impl FnMut(u32, Aabb)) {
    tree.traverse(|node| {
        if !is_near(node) {
            return TraversalAction::Prune;
        }
        if let Some(index) = node.leaf_data() {
            visit(index, to_aabb(node.aabb()));
        }
        TraversalAction::Continue
    });
}

/// The same for the leaves that overlap `bounds`.
#[inline]
pub(crate) fn for_each_leaf_in(tree: &Bvh, bounds: Aabb, visit: impl FnMut(u32, Aabb)) {
    let bounds = BvhNode::leaf(from_aabb(bounds), 0);
    for_each_leaf(tree, |node| node.intersects(&bounds), visit);
}

/// Whether the solver keeps a contact with this normal. `FIX_INTERNAL_EDGES` drops those from behind.
fn keeps(limits: Option<parry::TrianglePseudoNormals>, normal: Vector) -> bool {
    limits.is_none_or(|limits| limits.project_local_normal(ParryVector::from_array(normal.into())).is_some())
}

pub(crate) struct Faces<'a>(pub &'a TriMesh);

impl Mesh for Faces<'_> {
    fn bounds(&self) -> Aabb {
        to_aabb(self.0.local_aabb())
    }

    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        for_each_leaf(
            self.0.bvh(),
            |node| region.touches(&to_aabb(node.aabb())),
            |index, _| visit(index, &corners(&self.0.triangle(index))),
        );
    }

    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        keeps(self.0.triangle_normal_constraints(triangle), normal)
    }
}

struct Cells<'a>(&'a HeightField);

impl Mesh for Cells<'_> {
    fn bounds(&self) -> Aabb {
        to_aabb(self.0.local_aabb())
    }

    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        // Parry finds no cell for a box of no width on the line between two.
        let bounds = from_aabb(region.bounds().grown(vector(self.0.scale()).amax() * 1e-6));
        self.0.map_elements_in_local_aabb(&bounds, &mut |index, face: &parry::Triangle| {
            visit(index, &corners(face))
        });
    }

    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        keeps(self.0.triangle_normal_constraints(triangle), normal)
    }
}
