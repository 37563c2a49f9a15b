//! The closest points of a segment and a simple shape, the segment's first.

use surefoot_core::Vector;

use crate::aabb::{least, most};

pub(crate) type Segment = [Vector; 2];
pub(crate) type Pair = (Vector, Vector);

/// For a box about the origin. The squared distance along the segment is convex, and its slope is
/// linear between the places where the segment crosses the planes of the faces.
pub(crate) fn to_box([start, end]: Segment, half_extents: Vector) -> Pair {
    let along = end - start;
    let at = |share: f32| {
        let point = start + along * share;
        (point, most(least(point, half_extents), -half_extents))
    };
    let sample = |share: f32| {
        let (point, on_box) = at(share);
        (share, (point - on_box).dot(&along))
    };
    let (mut low, mut high) = (sample(0.0), sample(1.0));
    if low.1 >= 0.0 || high.1 <= 0.0 {
        return at(if low.1 >= 0.0 { 0.0 } else { 1.0 });
    }
    for axis in 0..3 {
        for face in [-half_extents[axis], half_extents[axis]] {
            let share = (face - start[axis]) / along[axis];
            if low.0 < share && share < high.0 {
                let crossing = sample(share);
                *(if crossing.1 < 0.0 { &mut low } else { &mut high }) = crossing;
            }
        }
    }
    at(low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1))
}

/// The shortest way out of a box about the origin, for a segment that is in it: a point on a face, and
/// that face's normal.
pub(crate) fn out_of_box(center: Vector, half_axis: Vector, half_extents: Vector) -> Pair {
    let axis = (half_extents + half_axis.abs() - center.abs()).imin();
    let mut point = center.inf(&half_extents).sup(&-half_extents);
    point[axis] = half_extents[axis].copysign(center[axis]);
    (point, Vector::ith(axis, center[axis].signum()))
}

/// How much of `along` leads nearest to `offset`, from 0 to 1.
#[inline]
fn share(offset: Vector, along: Vector) -> f32 {
    let length_squared = along.norm_squared();
    if length_squared > 0.0 { (offset.dot(&along) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

pub(crate) fn to_segment([a, a_end]: Segment, [b, b_end]: Segment) -> Pair {
    let (u, v) = (a_end - a, b_end - b);
    // The closest point of the two lines, then each end pulled back onto its segment in turn.
    let normal = u.cross(&v);
    let on_a = a + u * share((b - a).cross(&v), normal);
    let on_b = b + v * share(on_a - b, v);
    (a + u * share(on_b - a, u), on_b)
}

pub(crate) struct Triangle {
    pub corners: [Vector; 3],
    /// Of length 1, by the right-hand rule.
    pub normal: Vector,
}

impl Triangle {
    /// `None` if it has no area.
    #[inline]
    pub fn new(corners: [Vector; 3]) -> Option<Self> {
        let normal = (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).try_normalize(0.0)?;
        Some(Self { corners, normal })
    }

    #[inline]
    pub fn height_of(&self, point: Vector) -> f32 {
        (point - self.corners[0]).dot(&self.normal)
    }

    fn edges(&self) -> [Segment; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether `point` is straight above or below it.
    #[inline]
    pub fn covers(&self, point: Vector) -> bool {
        self.edges().iter().all(|[from, to]| (to - from).cross(&(point - from)).dot(&self.normal) >= 0.0)
    }

    pub fn closest(&self, segment: Segment) -> Pair {
        let heights = segment.map(|end| self.height_of(end));
        let lowest = usize::from(heights[1].abs() < heights[0].abs());
        let (point, height) = if heights[0] * heights[1] < 0.0 {
            (segment[0].lerp(&segment[1], heights[0] / (heights[0] - heights[1])), 0.0)
        } else {
            (segment[lowest], heights[lowest])
        };
        if self.covers(point) {
            return (point, point - self.normal * height);
        }
        // Where the segment's lowest point is not over the face, the closest pair is on an edge.
        if heights[0] * heights[1] >= 0.0 {
            let pair =
                self.nearest_of(|[from, to]| (point, from + (to - from) * share(point - from, to - from)));
            // Mostly it is a foot beside a piece of floor, and the rest of the segment leads away.
            if (segment[1 - lowest] - point).dot(&(point - pair.1)) >= 0.0 {
                return pair;
            }
        }
        self.nearest_of(|edge| to_segment(segment, edge))
    }

    #[inline]
    fn nearest_of(&self, pair_on: impl Fn(Segment) -> Pair) -> Pair {
        let ([a, b, c], distance) = (self.edges(), |(a, b): &Pair| (a - b).norm_squared());
        let nearer = |best, pair| if distance(&pair) < distance(&best) { pair } else { best };
        nearer(nearer(pair_on(a), pair_on(b)), pair_on(c))
    }
}
