//! Shapes and colliders as a program describes them.

use surefoot_core::{Error, Vector};
use surefoot_world::{Collider as Built, Layers};

use crate::cross::{Coded, Flag, Mirror, Origin, Point, Quat, Vec3, c};
use crate::declare::{CType, choices, records};
use crate::header::Header;
use crate::pointers::{In, User};
use crate::status::{Outcome, Status, fail};

choices! {
    /// Each names the fields of a `SurefootShape` that it uses. All are about their origin, and those with an axis stand along Y.
    ShapeKind {
        /// `half_extents`.
        Box
        /// `radius`.
        Ball
        /// `radius`, and the `half_height` of its straight part.
        Capsule
        /// `radius` and `half_height`.
        Cylinder
        /// The convex hull of the `points`.
        Hull
        /// Triangles: `points`, `indices` and `is_one_sided`. With no indices, each three points are one.
        Mesh
        /// `heights`, `columns` and `rows`, reaching `half_extents` along X and Z. Not for a backend's pieces.
        Heightfield
        /// `cells`, each of `half_extents`. The cell 0, 0, 0 has its least corner at the origin. Not for a backend's pieces.
        Voxels
        /// All that is behind the plane with this `normal`. Only for a backend's pieces.
        HalfSpace
        /// Any convex shape, by its `support`. Only for a backend's pieces.
        Convex
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Support(pub Option<extern "C" fn(User, Vec3, Vec3) -> Vec3>);

impl CType for Support {
    fn name(header: &mut Header) -> String {
        let about = "The furthest point of a convex shape along a direction. It is handed the shape's `user` and `half_extents`.";
        header.variable::<Vec3>("");
        header.plain(
            "Support",
            about,
            "typedef SurefootVec3 (*@)(void *user, SurefootVec3 half_extents, SurefootVec3 direction);",
        )
    }
}

records! {
    /// A shape in its own axes. Its arrays are copied by the call that it is given to.
    frozen Shape {
        /// Which of the other fields count.
        kind: Coded<ShapeKind> = ShapeKind::Box.into(),
        half_extents: Vec3 = Vec3::default(),
        radius: f32 = 0.0,
        half_height: f32 = 0.0,
        /// How much it is grown on every side, whatever its kind.
        margin: f32 = 0.0,
        normal: Vec3 = Vec3([0.0, 1.0, 0.0]),
        points: In<Vec3> = In::default(),
        point_count: usize = 0,
        /// Three for each triangle, counter-clockwise from outside.
        indices: In<u32> = In::default(),
        index_count: usize = 0,
        /// Whether everything passes through its triangles from behind.
        is_one_sided: Flag = Flag::default(),
        /// One row for each step along Z, with a height for each step along X. A NaN makes a hole.
        heights: In<f32> = In::default(),
        columns: u32 = 0,
        rows: u32 = 0,
        /// The x, y and z of each cell that is filled.
        cells: In<i32> = In::default(),
        cell_count: usize = 0,
        support: Support = Support(None),
        user: User = User::default(),
    }
    /// One part of a collider.
    growing Part {
        /// Its place in the collider.
        offset: Vec3 = Vec3::default(),
        rotation: Quat = Quat::IDENTITY,
        shape: Shape = Shape::default(),
    }
    /// A piece of a level.
    growing Collider {
        position: Point = Point::default(),
        rotation: Quat = Quat::IDENTITY,
        mark: c::Mark = Default::default(),
        /// Whether it stops nothing, and tells of the characters in it.
        is_trigger: Flag = Flag::default(),
        /// The layers that it is on.
        member: u32 = u32::MAX,
        /// The layers that it meets.
        mask: u32 = u32::MAX,
        /// Shapes that move as one, in place of `shape`.
        parts: In<Part> = In::default(),
        part_count: usize = 0,
        shape: Shape = Shape::default(),
    }
}

impl Shape {
    pub fn points<'a>(&self) -> Outcome<&'a [Vec3]> {
        self.points.slice("points", self.point_count)
    }

    /// The numbers of its triangles' corners, all of which it has.
    pub fn triangles<'a>(&self) -> Outcome<impl ExactSizeIterator<Item = [u32; 3]> + use<'a>> {
        let (indices, points) = (self.indices.slice("indices", self.index_count)?, self.points()?.len());
        let count = if indices.is_empty() { points } else { indices.len() };
        if !count.is_multiple_of(3) {
            return fail(
                Status::InvalidValue,
                format!("a mesh has {count} corners, but must have three for each triangle"),
            );
        }
        if let Some(index) = indices.iter().find(|&&index| index as usize >= points) {
            return fail(
                Status::InvalidValue,
                format!("a mesh has the index {index}, but must have only those below {points}"),
            );
        }
        Ok((0..count / 3).map(|triangle| {
            [0, 1, 2]
                .map(|corner| 3 * triangle + corner)
                .map(|at| indices.get(at).copied().unwrap_or(at as u32))
        }))
    }

    fn built(&self) -> Outcome<Built> {
        let points = || self.points().map(|points| points.iter().map(|point| point.0).collect::<Vec<_>>());
        let (Self { radius, half_height, .. }, size) = (*self, Vector::from(self.half_extents.0) * 2.0);
        let built = match self.kind.get()? {
            ShapeKind::Box => Built::cuboid(self.half_extents.0),
            ShapeKind::Ball => Built::ball(radius),
            ShapeKind::Capsule => Built::capsule(radius, half_height),
            ShapeKind::Cylinder => Built::cylinder(radius, half_height),
            ShapeKind::Hull => Built::hull(&points()?),
            ShapeKind::Mesh => {
                let mesh = if self.is_one_sided.is_set() { Built::one_sided_mesh } else { Built::mesh };
                mesh(&points()?, &self.triangles()?.collect::<Vec<_>>())
            }
            ShapeKind::Heightfield => {
                let [columns, rows] = [self.columns, self.rows].map(|count| count as usize);
                let heights = self.heights.slice("heights", columns.saturating_mul(rows))?;
                let lines = (0..heights.len()).map(|at| heights[at % rows * columns + at / rows]);
                Built::heightfield(lines.collect(), rows, [size.x, size.z])
            }
            ShapeKind::Voxels => Built::voxels(
                size,
                self.cells.slice("cells", self.cell_count.saturating_mul(3))?.as_chunks().0,
            ),
            ShapeKind::HalfSpace | ShapeKind::Convex => {
                return Err(Error::Unsupported("this kind of shape").into());
            }
        };
        Ok(built.with_margin(self.margin))
    }
}

impl Collider {
    /// The same in the built-in world.
    pub fn built(&self) -> Outcome<Built> {
        let part = |index| {
            let Part { offset, rotation, shape, .. } = self.parts.get_at("parts", index)?;
            Ok(shape.built()?.at(offset.0).with_rotation(rotation.0))
        };
        let built = match self.part_count {
            0 => self.shape.built()?,
            count => Built::compound((0..count).map(part).collect::<Outcome<Vec<_>>>()?),
        };
        let built = built.at(self.position.local(&Origin::zeros())).with_rotation(self.rotation.0);
        let built = built
            .with_mark(self.mark.local(&Origin::zeros())?)
            .with_layers(Layers { member: self.member, mask: self.mask });
        Ok(if self.is_trigger.is_set() { built.trigger() } else { built })
    }
}
