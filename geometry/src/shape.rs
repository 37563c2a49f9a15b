//! The shapes that a world is made of, and the sweep and the contacts that suit each.

use core::fmt;

use surefoot_core::nalgebra::{Isometry3, Quaternion, UnitQuaternion};
use surefoot_core::{ContactQuery, Vector};

use crate::contact::{Nearness, Proximity};
use crate::sweep::{Impact, Mover};
use crate::{Mesh, Region, convex, water};

/// A thinner margin, in metres, is lost in rounding.
const THINNEST_MARGIN: f32 = 1e-4;
/// How far off an engine's own measure of a gap can be, as a share of the reach of its contacts.
const REACH_SLACK: f32 = 0.025;

/// A position and a rotation.
pub type Isometry = Isometry3<f32>;

/// The pose at `position`, with a `rotation` that is a quaternion of length 1, as x, y, z and w.
#[inline]
pub fn isometry(position: impl Into<Vector>, rotation: [f32; 4]) -> Isometry {
    Isometry::from_parts(position.into().into(), UnitQuaternion::new_unchecked(Quaternion::from(rotation)))
}

/// Calls its second argument with each part that may lie in the region.
type Parts<'a> = &'a dyn Fn(&Region, &mut dyn FnMut(Solid<'_>));

/// A shape in its own axes.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Shape<'a> {
    /// A box along the axes.
    Box { center: Vector, half_extents: Vector },
    /// All that is within `radius` of a segment. With equal ends it is a ball.
    Capsule { ends: [Vector; 2], radius: f32 },
    /// A triangle that is solid from both sides.
    Triangle([Vector; 3]),
    /// All that is behind the plane through the origin that has this normal, of length 1.
    HalfSpace(Vector),
    /// A cylinder about the origin, along Y.
    Cylinder { radius: f32, half_height: f32 },
    /// A cone about the origin, with its tip towards +Y.
    Cone { radius: f32, half_height: f32 },
    /// The convex hull of these points. With none, it is a point at the origin.
    Hull(&'a [Vector]),
    /// Any convex shape, by the function that gives its furthest point in a direction.
    Convex(&'a dyn Fn(Vector) -> Vector),
    /// Triangles, such as a [`TriangleMesh`](crate::TriangleMesh) or a [`Heightfield`](crate::Heightfield).
    Mesh(&'a dyn Mesh),
    /// Many shapes as one, by the function that calls its second argument with each that may lie in a region.
    Compound(Parts<'a>),
}

impl Shape<'_> {
    /// A box about the origin.
    #[inline]
    pub fn cuboid(half_extents: impl Into<Vector>) -> Self {
        Self::Box { center: Vector::zeros(), half_extents: half_extents.into() }
    }

    /// A ball about the origin.
    #[inline]
    pub fn ball(radius: f32) -> Self {
        Self::Capsule { ends: [Vector::zeros(); 2], radius }
    }

    /// The furthest point along `way`, of the shapes that have no closed form.
    fn support(&self, way: Vector) -> Vector {
        let rim = |radius: f32, height: f32| {
            Vector::new(way.x, 0.0, way.z).try_normalize(0.0).unwrap_or_default() * radius
                + Vector::y() * height
        };
        let further = |a: Vector, b: Vector| if b.dot(&way) > a.dot(&way) { b } else { a };
        match *self {
            Self::Cylinder { radius, half_height } => rim(radius, half_height.copysign(way.y)),
            Self::Cone { radius, half_height } => {
                further(rim(radius, -half_height), Vector::y() * half_height)
            }
            Self::Hull(points) => points.iter().copied().reduce(further).unwrap_or_default(),
            Self::Convex(support) => support(way),
            _ => Vector::zeros(),
        }
    }

    #[inline]
    fn sweep(&self, mover: &Mover) -> Option<Impact> {
        match *self {
            Self::Box { center, half_extents } => mover.against_box(center, half_extents),
            Self::Mesh(mesh) => mover.against_mesh(mesh),
            _ => self.sweep_other(mover),
        }
    }

    #[inline(never)]
    fn sweep_other(&self, mover: &Mover) -> Option<Impact> {
        match *self {
            Self::Capsule { .. } | Self::HalfSpace(_) if mover.is_ray() && self.holds(mover.origin, 0.0) => {
                Some(mover.inside())
            }
            Self::Capsule { ends, radius } => mover.against_capsule(ends, radius),
            Self::Triangle(corners) => mover.against_triangle(corners),
            Self::HalfSpace(normal) => mover.against_half_space(normal),
            Self::Compound(parts) => mover.against_parts(|region, nearest| {
                parts(region, &mut |part| nearest.test(|mover| part.sweep(mover)));
            }),
            _ => mover.against_convex(&|way| self.support(way)),
        }
    }

    /// Whether `point` is inside it, if it is grown by `margin`. A mesh has no inside.
    fn holds(&self, point: Vector, margin: f32) -> bool {
        let (near, mut is_inside) =
            (Proximity { center: point, half_axis: Vector::zeros(), radius: margin, margin: 0.0 }, false);
        if !matches!(self, Self::Mesh(_)) {
            self.touch(&near, &mut |near| is_inside |= near.gap < 0.0);
        }
        is_inside
    }

    #[inline]
    fn touch(&self, near: &Proximity, found: &mut dyn FnMut(Nearness)) {
        let nearness = match *self {
            Self::Box { center, half_extents } => near.with_box(center, half_extents),
            Self::Capsule { ends, radius } => near.with_capsule(ends, radius),
            Self::Triangle(corners) => near.with_triangle(corners),
            Self::HalfSpace(normal) => near.with_half_space(normal),
            Self::Mesh(mesh) => return near.with_mesh(mesh, found),
            Self::Compound(parts) => return parts(&near.region(), &mut |part| part.touch(near, found)),
            _ => {
                let support = &|way| self.support(way);
                near.with_convex(support, || convex::way_out(near.axis(), support))
            }
        };
        nearness.into_iter().for_each(found);
    }
}

impl fmt::Debug for Shape<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape").finish_non_exhaustive()
    }
}

/// A shape in its place.
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a> {
    /// The shape.
    pub shape: &'a Shape<'a>,
    /// Where it is.
    pub pose: &'a Isometry,
    /// How much it is grown on every side, in metres.
    pub margin: f32,
}

impl Solid<'_> {
    /// Whether the capsule of `query` is sure to be further away than the query's margin, even as an engine measures it.
    #[inline]
    pub fn is_beyond(&self, query: &ContactQuery) -> bool {
        let rounding = REACH_SLACK * query.margin + 4.0 * f32::EPSILON * query.center.abs().sum();
        let (near, mut is_beyond) = (Proximity { margin: query.margin + rounding, ..query.into() }, true);
        self.shape.touch(&self.near_in_own_axes(&near), &mut |_| is_beyond = false);
        is_beyond
    }

    /// Most scenery is not turned at all.
    #[inline]
    fn is_turned(&self) -> bool {
        let turn = &self.pose.rotation.coords;
        (turn.x.to_bits() | turn.y.to_bits() | turn.z.to_bits()) << 1 != 0
    }

    #[inline]
    fn turned_back<const N: usize>(&self, vectors: [Vector; N]) -> [Vector; N] {
        if self.is_turned() {
            vectors.map(|vector| self.pose.rotation.inverse_transform_vector(&vector))
        } else {
            vectors
        }
    }

    /// A point and a normal of the shape, in the frame that it has its pose in.
    #[inline]
    fn placed(&self, point: Vector, normal: Vector) -> (Vector, Vector) {
        let turn = &self.pose.rotation;
        let (point, normal) = if self.is_turned() { (turn * point, turn * normal) } else { (point, normal) };
        (point + self.pose.translation.vector, normal)
    }

    #[inline]
    fn near_in_own_axes(&self, near: &Proximity) -> Proximity {
        let [center, half_axis] =
            self.turned_back([near.center - self.pose.translation.vector, near.half_axis]);
        Proximity { center, half_axis, radius: near.radius + self.margin, margin: near.margin }
    }

    /// What `meet` makes of `mover` in the shape's own axes, unless that is past its end.
    #[inline]
    fn meet(&self, mover: &Mover, meet: impl FnOnce(Mover) -> Option<Impact>) -> Option<Impact> {
        let [origin, half_axis, direction] =
            self.turned_back([mover.origin - self.pose.translation.vector, mover.half_axis, mover.direction]);
        let hit = meet(Mover { origin, half_axis, direction, ..*mover })
            .filter(|hit| hit.distance <= mover.length)?;
        let (point, normal) = self.placed(hit.point, hit.normal);
        Some(Impact { point, normal, ..hit })
    }

    pub(crate) fn sweep(&self, mover: &Mover) -> Option<Impact> {
        self.meet(mover, |mut local| {
            let margin = if self.margin < THINNEST_MARGIN { 0.0 } else { self.margin };
            if margin > 0.0 && local.is_ray() && self.shape.holds(local.origin, margin) {
                return Some(local.inside());
            }
            local.radius += margin;
            self.shape.sweep(&local).map(|hit| Impact { point: hit.point + hit.normal * margin, ..hit })
        })
    }

    /// Where a ray enters it as water, which a mesh has an inside for too.
    pub(crate) fn enter_water(&self, ray: &Mover) -> Option<Impact> {
        match *self.shape {
            Shape::Mesh(mesh) => self.meet(ray, |local| water::enter(&local, mesh)),
            _ => self.sweep(ray),
        }
    }

    pub(crate) fn touch(&self, near: &Proximity, found: &mut dyn FnMut(Nearness)) {
        self.shape.touch(&self.near_in_own_axes(near), &mut |local| {
            let (point, normal) = self.placed(local.point + local.normal * self.margin, local.normal);
            found(Nearness { point, normal, ..local });
        });
    }
}
