//! Moves a capsule until it touches a convex shape.

use surefoot_core::{Feature, Hit, Ray, Sweep, Vector};

use crate::aabb::{least, most};
use crate::closest::{self, Pair, Segment, Triangle};
use crate::{Aabb, Mesh, Region, convex};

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
pub(crate) struct Impact {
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
pub(crate) struct Mover {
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

impl From<&Ray> for Mover {
    #[inline]
    fn from(&Ray { origin, direction, length, .. }: &Ray) -> Self {
        Self { origin, half_axis: Vector::zeros(), radius: 0.0, direction, length }
    }
}

impl From<&Sweep> for Mover {
    #[inline]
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

    /// The end of the part of its way that begins at `from`, and is looked at in one go. The way was `whole` metres long.
    #[inline]
    pub fn stretch_end(&self, from: f32, whole: f32) -> f32 {
        if self.length <= SHORT {
            self.length
        } else {
            self.length.min(from + SHORT.max(whole / MAX_STRETCHES))
        }
    }

    /// The box that its axis stays in between two distances.
    #[inline]
    pub fn core(&self, [from, to]: [f32; 2]) -> Aabb {
        let (a, b) = (self.origin + self.direction * from, self.origin + self.direction * to);
        Aabb::between(a, b).widened(self.half_axis.abs())
    }

    /// The hit of a ray that starts in a solid.
    pub fn inside(&self) -> Impact {
        Impact::new(0.0, self.origin, -self.direction)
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

    /// What it meets of a convex shape whose furthest point in a direction is `support`.
    pub fn against_convex(&self, support: &dyn Fn(Vector) -> Vector) -> Option<Impact> {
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
            None if self.is_ray() => Some(self.inside()),
            None => {
                let (point, out) = convex::way_out(self.axis_at(0.0), support);
                self.stuck(point, out)
            }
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

    /// What it meets of a box, which may be one of many that lie side by side.
    #[inline]
    pub fn against_box(&self, center: Vector, half_extents: Vector) -> Option<Impact> {
        // It is a little larger, so that no ray slips between two.
        let (own, slack) = (Aabb::around(center, half_extents), SEAM * (1.0 + center.abs().sum()));
        if !own.grown(self.radius + slack).overlaps(&self.core([0.0, self.length])) {
            return None;
        }
        if self.is_ray() {
            return self.ray_at_box(&own, slack);
        }
        let hit = Self { origin: self.origin - center, ..*self }.against_centered_box(half_extents)?;
        Some(Impact { point: hit.point + center, ..hit })
    }

    #[inline(never)]
    fn against_centered_box(&self, half_extents: Vector) -> Option<Impact> {
        let hit =
            self.advance(0.0, 0.0, |axis| closest::to_box(axis, half_extents)).unwrap_or_else(|Pierced| {
                let (point, out) = closest::out_of_box(self.origin, self.half_axis, half_extents);
                self.stuck(point, out)
            })?;
        Some(hit.with_feature(feature(hit.normal.amax())))
    }

    /// How far its centre goes until it enters and until it leaves a box, along each axis.
    #[inline]
    fn crossings(&self, own: &Aabb) -> [Vector; 2] {
        let (low, high) = (own.min - self.origin, own.max - self.origin);
        let (low, high) = (low.component_div(&self.direction), high.component_div(&self.direction));
        [least(low, high), most(low, high)]
    }

    #[inline]
    fn ray_at_box(&self, own: &Aabb, slack: f32) -> Option<Impact> {
        let [enters, leaves] = self.crossings(&own.grown(slack));
        let axis = if enters.y >= enters.x && enters.y >= enters.z {
            1
        } else {
            2 * usize::from(enters.z > enters.x)
        };
        let (enters, way) = (enters[axis], self.direction[axis]);
        let face = if way > 0.0 { own.min[axis] } else { own.max[axis] };
        let distance = if enters > 0.0 { (face - self.origin[axis]) / way } else { 0.0 };
        let from = if enters > 0.0 { enters } else { 0.0 };
        ((from <= leaves.x) & (from <= leaves.y) & (from <= leaves.z)).then(|| {
            Impact::new(
                distance,
                self.origin + self.direction * distance,
                Vector::ith(axis, -1f32.copysign(way)),
            )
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

    /// What it meets of the triangles of a mesh.
    #[inline(never)]
    pub fn against_mesh(&self, mesh: &dyn Mesh) -> Option<Impact> {
        let mut mover = *self;
        if self.length > SHORT {
            // The stretches of a very long cast would each hold the whole mesh.
            let bounds = mesh.bounds().widened(self.half_axis.abs()).grown(self.radius + SHORT);
            mover.length = self.length.min(self.crossings(&bounds)[1].min()).max(0.0);
        }
        mover.against_parts(|region, nearest| {
            mesh.for_each(region, &mut |index, &corners| {
                // One that a tree may have left out never counts, so that a cache changes no result.
                let counts = |hit: &Impact| {
                    region.touches(&Aabb::of_triangle(corners)) && mesh.is_solid_towards(index, hit.normal)
                };
                nearest.test(|mover| mover.against_triangle(corners).filter(counts));
            });
        })
    }

    /// The first hit among many parts. `search` calls [`Nearest::test`] for each part that may lie in the region.
    #[inline]
    pub fn against_parts(&self, mut search: impl FnMut(&Region, &mut Nearest<'_>)) -> Option<Impact> {
        let region = &Region::new(Aabb::default(), self.radius + SEAM);
        let mut nearest = Nearest { mover: *self, hit: None, region, stretch: [0.0; 2] };
        loop {
            nearest.stretch = [nearest.stretch[1], self.stretch_end(nearest.stretch[1], self.length)];
            nearest.shrink();
            search(region, &mut nearest);
            if nearest.stretch[1] >= nearest.mover.length {
                return nearest.hit;
            }
        }
    }
}

/// The first hit so far.
pub(crate) struct Nearest<'a> {
    mover: Mover,
    hit: Option<Impact>,
    /// What is left to search of this stretch of the way.
    region: &'a Region,
    stretch: [f32; 2],
}

impl Nearest<'_> {
    /// Tries one part, with a mover that goes no further than the best hit.
    #[inline]
    pub fn test(&mut self, part: impl FnOnce(&Mover) -> Option<Impact>) {
        if let Some(hit) = part(&self.mover).filter(|hit| hit.distance <= self.mover.length) {
            (self.mover.length, self.hit) = (hit.distance, Some(hit));
            self.shrink();
        }
    }

    #[inline]
    fn shrink(&self) {
        let ([from, to], length) = (self.stretch, self.mover.length);
        self.region.shrink_to(self.mover.core([from, if to < length { to } else { length }]));
    }
}

pub(crate) fn feature(cos_to_face: f32) -> Feature {
    if cos_to_face >= FACE_COS { Feature::Face } else { Feature::Edge }
}

/// To a shape of radius `own`, something round that is much thinner is as an edge.
pub(crate) fn round_feature(radius: f32, own: f32) -> Feature {
    if radius >= LEAST_ROUND_FACE * own { Feature::Face } else { Feature::Edge }
}
