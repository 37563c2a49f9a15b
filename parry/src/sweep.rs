//! Moves a capsule until it touches a convex shape.

use surefoot_core::{Feature, Hit, Sweep, Vector};

use crate::boxes::bounds_of;
use crate::closest::{self, Pair, Segment, Triangle};
use crate::convex;

/// The distance to a convex shape is convex along a line, so Newton's method cannot overshoot.
/// It needs one round for a face and a few for an edge; only a graze needs this many.
const MAX_ROUNDS: usize = 16;
/// The gap that counts as touching, as a share of the radius.
pub(crate) const TOUCHING: f32 = 1e-5;
/// A move that closes in more slowly than this sine slides along.
const SLIDING: f32 = 1e-5;
/// A normal within half a degree of a face's is that face's.
const FACE_COS: f32 = 0.99996;
/// A round obstacle of this share of the mover's radius, or more, is a face.
const LEAST_ROUND_FACE: f32 = 0.75;
/// A long sweep looks up the parts of a mesh in stretches of this many metres, up to a limit.
const SHORT: f32 = 3.0;
const MAX_STRETCHES: f32 = 64.0;
/// How far outside a triangle a ray still hits it, as a share of its size, so that none slips
/// between two.
const SEAM: f32 = 1e-5;

/// The geometry of a [`Hit`]. The rest is only looked up for the nearest.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field is that of a `Hit`")]
pub struct Impact {
    pub distance: f32,
    pub point: Vector,
    pub normal: Vector,
    pub feature: Feature,
}

impl Impact {
    /// One on an unknown feature.
    #[inline]
    pub fn new(distance: f32, point: Vector, normal: Vector) -> Self {
        Self { distance, point, normal, feature: Feature::Unknown }
    }

    #[inline]
    fn with_feature(self, feature: Feature) -> Self {
        Self { feature, ..self }
    }
}

impl From<Impact> for Hit {
    #[inline]
    fn from(Impact { distance, point, normal, feature }: Impact) -> Self {
        Self::new(distance, point, normal).with_feature(feature)
    }
}

/// A capsule on its way, in the frame of an obstacle.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its centre at the start.
    pub origin: Vector,
    /// From its centre to the centre of one end.
    pub half_axis: Vector,
    /// Its radius.
    pub radius: f32,
    /// Where it goes, of length 1.
    pub direction: Vector,
    /// How far it goes.
    pub length: f32,
}

impl From<&Sweep> for Mover {
    fn from(&Sweep { path, radius, half_axis, .. }: &Sweep) -> Self {
        Self { origin: path.origin, half_axis, radius, direction: path.direction, length: path.length }
    }
}

/// The capsule's axis is inside the shape, so that there is no closest pair to give a normal.
struct Pierced;

impl Mover {
    /// Whether it has no size.
    #[inline]
    pub fn is_ray(&self) -> bool {
        self.radius == 0.0 && self.half_axis == Vector::zeros()
    }

    /// Whether a look at everything in its bounds is the quickest way to find what it meets.
    #[inline]
    pub fn is_short(&self) -> bool {
        self.length <= SHORT
    }

    fn axis_at(&self, distance: f32) -> Segment {
        let center = self.origin + self.direction * distance;
        [center - self.half_axis, center + self.half_axis]
    }

    /// The first touch from `distance` on, with a shape that is grown by `rounding`.
    fn advance(
        &self,
        mut distance: f32,
        rounding: f32,
        closest: impl Fn(Segment) -> Pair,
    ) -> Result<Option<Impact>, Pierced> {
        let reach = self.radius + rounding;
        for round in 1..=MAX_ROUNDS {
            let (on_axis, point) = closest(self.axis_at(distance));
            let apart = (on_axis - point).norm();
            let normal = (apart > TOUCHING * reach).then(|| (on_axis - point) / apart).ok_or(Pierced)?;
            let (gap, closing) = (apart - reach, -normal.dot(&self.direction));
            if closing <= SLIDING || distance + gap / closing > self.length {
                break;
            }
            let next = distance + gap.max(0.0) / closing;
            if gap <= TOUCHING * reach || next == distance || round == MAX_ROUNDS {
                return Ok(Some(Impact::new(next, point + normal * rounding, normal)));
            }
            distance = next;
        }
        Ok(None)
    }

    /// What it meets of a shape that is grown by `margin`, given what a fatter one meets of the bare shape.
    #[inline]
    pub fn against_grown(&self, margin: f32, bare: impl FnOnce(&Self) -> Option<Impact>) -> Option<Impact> {
        let mut hit = bare(&Self { radius: self.radius + margin, ..*self })?;
        hit.point += hit.normal * margin;
        Some(hit)
    }

    /// What it meets of a convex shape whose furthest point in a direction is `support`. If its axis is in that,
    /// `way_out` gives a point on the surface and the normal there.
    pub fn against_convex(
        &self,
        support: &dyn Fn(Vector) -> Vector,
        way_out: impl FnOnce() -> Option<(Vector, Vector)>,
    ) -> Option<Impact> {
        let (mut distance, mut found) = (0.0, None);
        for _ in 0..2 * MAX_ROUNDS {
            let Some(near) = convex::closest(self.axis_at(distance), support) else { break };
            let (gap, closing) = (near.apart - self.radius, -near.normal.dot(&self.direction));
            if closing <= SLIDING || distance + gap / closing > self.length {
                // A ray ends on the surface, where rounding can leave it just past an edge.
                return found.filter(|_| near.apart <= SEAM);
            }
            let next = distance + gap.max(0.0) / closing;
            let point = if self.is_ray() { self.origin + self.direction * next } else { near.point };
            found = Some(Impact::new(next, point, near.normal).with_feature(near.feature));
            if gap <= TOUCHING * self.radius.max(0.1) || next == distance {
                break;
            }
            distance = next;
        }
        match found {
            None if self.is_ray() => Some(Impact::new(0.0, self.origin, -self.direction)),
            None => way_out().and_then(|(point, out)| self.stuck(point, out)),
            found => found,
        }
    }

    /// What it meets of all that is behind the plane through the origin that has this `normal`.
    pub fn against_half_space(&self, normal: Vector) -> Option<Impact> {
        let lowest = self.origin - self.half_axis * self.half_axis.dot(&normal).signum();
        let closing = -normal.dot(&self.direction);
        let distance = (lowest.dot(&normal) - self.radius).max(0.0) / closing;
        let end = lowest + self.direction * distance;
        (closing > SLIDING && distance <= self.length).then(|| {
            Impact::new(distance, end - normal * end.dot(&normal), normal).with_feature(Feature::Face)
        })
    }

    /// A hit at the start, for a capsule that is so deep in a shape that only `out` is known.
    fn stuck(&self, point: Vector, out: Vector) -> Option<Impact> {
        (out.dot(&self.direction) < -SLIDING).then(|| Impact::new(0.0, point, out))
    }

    /// What it meets of a box about the origin.
    pub fn against_box(&self, half_extents: Vector) -> Option<Impact> {
        let hit =
            self.advance(0.0, 0.0, |axis| closest::to_box(axis, half_extents)).unwrap_or_else(|Pierced| {
                let (point, out) = closest::out_of_box(self.origin, self.half_axis, half_extents);
                self.stuck(point, out)
            })?;
        Some(hit.with_feature(feature(hit.normal.amax())))
    }

    /// What it meets of one box of many that lie side by side.
    pub fn against_voxel(&self, center: Vector, half_extents: Vector) -> Option<Impact> {
        if self.is_ray() {
            return self.ray_at_voxel(center, half_extents);
        }
        let mut hit = Self { origin: self.origin - center, ..*self }.against_box(half_extents)?;
        hit.point += center;
        Some(hit)
    }

    fn ray_at_voxel(&self, center: Vector, half_extents: Vector) -> Option<Impact> {
        let (offset, ways) = (center - self.origin, self.direction.map(f32::signum));
        let crossings = |side: f32, slack: f32| {
            (offset + half_extents.add_scalar(slack).component_mul(&ways) * side)
                .component_div(&self.direction)
        };
        // It is a little larger, so that no ray slips between two.
        let slack = SEAM * center.amax().max(1.0);
        let ((axis, enters), leaves) = (crossings(-1.0, slack).argmax(), crossings(1.0, slack).min());
        let distance = if enters > 0.0 { crossings(-1.0, 0.0)[axis] } else { 0.0 };
        (enters.max(0.0) <= leaves && distance <= self.length).then(|| {
            Impact::new(distance, self.origin + self.direction * distance, Vector::ith(axis, -ways[axis]))
        })
    }

    /// What it meets of a capsule, or of a ball if the two ends are the same.
    pub fn against_capsule(&self, ends: [Vector; 2], radius: f32) -> Option<Impact> {
        let hit = self.advance(0.0, radius, |axis| closest::to_segment(axis, ends)).unwrap_or(None)?;
        Some(hit.with_feature(round_feature(radius, self.radius)))
    }

    /// What it meets of either side of a triangle.
    #[inline]
    pub fn against_triangle(&self, corners: [Vector; 3]) -> Option<Impact> {
        if self.is_ray() {
            return self.ray_at_triangle(corners);
        }
        let triangle = Triangle::new(corners)?;
        let height = triangle.height_of(self.origin);
        let out = triangle.normal * height.signum();
        // It cannot touch the triangle before it touches the plane, which rules most of them out.
        let gap = height.abs() - self.half_axis.dot(&out).abs() - self.radius;
        let closing = -out.dot(&self.direction);
        if gap > 0.0 && gap > closing * self.length {
            return None;
        }
        let start = if gap > 0.0 { gap / closing } else { 0.0 };
        let lowest = self.axis_at(start)[usize::from(self.half_axis.dot(&out) < 0.0)];
        if gap > 0.0 && closing > SLIDING && triangle.covers(lowest) {
            return Some(Impact::new(start, lowest - out * self.radius, out).with_feature(Feature::Face));
        }
        let hit = self.advance(start, 0.0, |axis| triangle.closest(axis));
        let hit = hit.unwrap_or_else(|Pierced| self.stuck(triangle.closest(self.axis_at(start)).1, out))?;
        Some(hit.with_feature(feature(hit.normal.dot(&triangle.normal).abs())))
    }

    #[inline]
    pub(crate) fn ray_at_triangle(&self, [a, b, c]: [Vector; 3]) -> Option<Impact> {
        let (normal, offset) = ((b - a).cross(&(c - a)), a - self.origin);
        let (facing, around) = (normal.dot(&self.direction), offset.cross(&self.direction));
        let [distance, to_b, to_c] =
            [normal.dot(&offset), (c - a).dot(&around), -(b - a).dot(&around)].map(|part| part / facing);
        let is_on = to_b >= -SEAM
            && to_c >= -SEAM
            && to_b + to_c <= 1.0 + SEAM
            && (0.0..=self.length).contains(&distance);
        is_on.then(|| {
            Impact::new(
                distance,
                self.origin + self.direction * distance,
                normal.normalize() * -facing.signum(),
            )
        })
    }

    /// The first hit among many parts. `search` is given the corners of a box, and calls
    /// [`Nearest::test`] for each part that may lie in it.
    #[inline]
    pub fn against_parts(&self, mut search: impl FnMut([Vector; 2], &mut Nearest)) -> Option<Impact> {
        let mut nearest = Nearest { mover: *self, hit: None };
        let reach = self.half_axis.abs().add_scalar(self.radius);
        let (stretch, mut from) = (SHORT.max(self.length / MAX_STRETCHES), 0.0);
        loop {
            let to = if from + stretch < self.length { from + stretch } else { self.length };
            let (a, b) = (self.origin + self.direction * from, self.origin + self.direction * to);
            let [min, max] = bounds_of([a, b, b]);
            search([min - reach, max + reach], &mut nearest);
            if to >= nearest.mover.length {
                return nearest.hit;
            }
            from = to;
        }
    }
}

/// The first hit so far.
#[derive(Debug)]
pub struct Nearest {
    pub(crate) mover: Mover,
    pub(crate) hit: Option<Impact>,
}

impl Nearest {
    /// Tries one part, with a mover that goes no further than the best hit. Returns whether that is now on this part.
    #[inline]
    pub fn test(&mut self, part: impl FnOnce(&Mover) -> Option<Impact>) -> bool {
        let hit = part(&self.mover).filter(|hit| hit.distance <= self.mover.length);
        hit.inspect(|&hit| (self.mover.length, self.hit) = (hit.distance, Some(hit))).is_some()
    }
}

pub(crate) fn feature(cos_to_face: f32) -> Feature {
    if cos_to_face >= FACE_COS { Feature::Face } else { Feature::Edge }
}

/// To a shape of radius `own`, something round that is much thinner is as an edge.
pub(crate) fn round_feature(radius: f32, own: f32) -> Feature {
    if radius >= LEAST_ROUND_FACE * own { Feature::Face } else { Feature::Edge }
}
