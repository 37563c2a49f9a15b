//! The shapes that a backend hands over in `gather`.

use bumpalo::Bump;
use surefoot_core::{ColliderId, Error, MarkKind, Vector};
use surefoot_geometry::{self as geometry, Aabb, Isometry, Mesh, Region};

use crate::collider::{Shape, ShapeKind};
use crate::cross::{Coded, Flag, Id, Origin, Point, Quat, Vec3, rotation};
use crate::declare::records;
use crate::pointers::opaque;
use crate::status::{Outcome, Status, fail};

records! {
    /// Where to look for shapes, and for whom.
    growing Search {
        /// The least corner of a box.
        min: Point = Point::default(),
        /// Its greatest corner.
        max: Point = Point::default(),
        /// Leave out this body, and all that it would neither collide with nor set off as a sensor.
        caster: Id = Id::NONE,
        /// The length of the coming step if this is the caster's own tick, and otherwise 0.
        dt: f32 = 0.0,
    }
    /// A collider, or a part of one, in its place.
    growing Piece {
        /// Several pieces can share one.
        collider: Id = Id::NONE,
        /// Its body, if it has one.
        body: Id = Id::NONE,
        /// Where its shape is.
        position: Point = Point::default(),
        rotation: Quat = Quat::IDENTITY,
        /// The corners of a box that holds it, which only saves time. If they are the same, it can be anywhere.
        min: Point = Point::default(),
        max: Point = Point::default(),
        /// The kind of its mark.
        mark: Coded<MarkKind> = MarkKind::Solid.into(),
        /// Whether it stops nothing.
        is_sensor: Flag = Flag::default(),
        /// Whether it stands still and has no mark, which saves the call of `surface`.
        is_scenery: Flag = Flag::default(),
        /// Of a large mesh, give only the triangles that may lie in the box, always in the same order.
        shape: Shape = Shape::default(),
    }
}

/// Takes the pieces of one search.
pub(crate) struct Pieces<'s, 'a> {
    /// Keeps what the pieces point to.
    pub memory: &'a Bump,
    pub origin: &'s Origin,
    pub found: &'s mut dyn FnMut(&geometry::Piece<'a>),
    /// Whether a piece was refused, which fails the search whatever the backend makes of that.
    pub has_failed: bool,
}

opaque!(
    Pieces<'_, '_>,
    "Pieces",
    "Takes the pieces of one search. It lasts until the callback that was handed it returns."
);

/// A few triangles, each with its bounds.
struct Patch<'a> {
    triangles: &'a [([Vector; 3], Aabb)],
    is_one_sided: bool,
}

impl Mesh for Patch<'_> {
    fn bounds(&self) -> Aabb {
        self.triangles.iter().map(|triangle| triangle.1).reduce(Aabb::joined).unwrap_or_default()
    }

    fn for_each(&self, region: &Region, visit: &mut dyn FnMut(u32, &[Vector; 3])) {
        let near = (0..).zip(self.triangles).filter(|(_, (_, bounds))| region.touches(bounds));
        near.for_each(|(number, (corners, _))| visit(number, corners));
    }

    fn is_solid_towards(&self, triangle: u32, normal: Vector) -> bool {
        let faces = |&([a, b, c], _): &([Vector; 3], Aabb)| (b - a).cross(&(c - a)).dot(&normal) >= 0.0;
        !self.is_one_sided || self.triangles.get(triangle as usize).is_some_and(faces)
    }
}

impl<'a> Pieces<'_, 'a> {
    #[inline]
    pub fn add(&mut self, piece: &Piece) -> Outcome {
        let position = piece.position.local(self.origin);
        Error::check_vector("a piece's position", position)?;
        let pose = Isometry::from_parts(position.into(), rotation(piece.rotation)?);
        let mut new =
            geometry::Piece::new(ColliderId(piece.collider.0), self.shape(&piece.shape)?).with_pose(pose);
        (new.body, new.is_sensor, new.is_scenery) = (
            piece.body.get().map(|_| piece.body.body()),
            piece.is_sensor.is_set(),
            piece.is_scenery.is_set(),
        );
        if piece.min != piece.max {
            new.bounds = Aabb::new(piece.min.local(self.origin), piece.max.local(self.origin));
        }
        (self.found)(&new.with_margin(piece.shape.margin).with_mark(piece.mark.get()?));
        Ok(())
    }

    #[inline]
    fn shape(&self, shape: &Shape) -> Outcome<geometry::Shape<'a>> {
        let (Shape { radius, half_height, half_extents, margin, user, .. }, memory) = (*shape, self.memory);
        let [x, y, z] = half_extents.0;
        if let Some(value) = [radius, half_height, margin]
            .into_iter()
            .chain([x, y, z].map(f32::abs))
            .find(|size| !(0.0..=f32::MAX).contains(size))
        {
            return Err(Error::InvalidValue {
                name: "a size of a piece",
                value,
                allowed: "finite and at least 0",
            }
            .into());
        }
        Ok(match (shape.kind.get()?, shape.support.0) {
            (ShapeKind::Box, _) => geometry::Shape::cuboid([x, y, z].map(f32::abs)),
            (ShapeKind::Ball, _) => geometry::Shape::ball(radius),
            (ShapeKind::Capsule, _) => geometry::Shape::Capsule {
                ends: [-half_height, half_height].map(|end| Vector::y() * end),
                radius,
            },
            (ShapeKind::Cylinder, _) => geometry::Shape::Cylinder { radius, half_height },
            (ShapeKind::HalfSpace, _) => {
                geometry::Shape::HalfSpace(Error::check_direction("a piece's normal", shape.normal.0.into())?)
            }
            (ShapeKind::Hull, _) => geometry::Shape::Hull(
                memory.alloc_slice_fill_iter(shape.points()?.iter().map(|point| point.0.into())),
            ),
            (ShapeKind::Convex, Some(support)) => geometry::Shape::Convex(
                memory
                    .alloc(move |way: Vector| Vector::from(support(user, half_extents, Vec3(way.into())).0)),
            ),
            (ShapeKind::Mesh, _) => {
                let points = shape.points()?;
                let triangles = memory.alloc_slice_fill_iter(shape.triangles()?.map(|corners| {
                    let [a, b, c] = corners.map(|corner| Vector::from(points[corner as usize].0));
                    ([a, b, c], Aabb::between(a, b).joined(Aabb::new(c, c)))
                }));
                geometry::Shape::Mesh(
                    memory.alloc(Patch { triangles, is_one_sided: shape.is_one_sided.is_set() }),
                )
            }
            (ShapeKind::Convex, None) => {
                return fail(Status::Null, "the `support` of a convex piece is null");
            }
            (kind, _) => {
                return fail(
                    Status::InvalidValue,
                    format!("a piece is {kind:?}, but must be the triangles or the boxes of that"),
                );
            }
        })
    }
}
