//! The nearest point of any convex shape, from its support points: GJK, in double precision. In single
//! precision it is millimetres off on a floor of 100 m.

use surefoot_core::nalgebra::Vector3;
use surefoot_core::{Feature, Vector};

use crate::closest::{Pair, Segment};

type Exact = Vector3<f64>;

/// A face takes about four rounds, and a curve twenty.
const MAX_ROUNDS: usize = 48;
/// How well the distance is known at the end, in metres.
const TOLERANCE: f64 = 1e-7;
/// How often a way out is bettered, and how far out of the shape the segment is put for that, in metres.
const WAY_OUT_ROUNDS: usize = 4;
const CLEAR: f32 = 1e-2;

/// Where a convex shape is nearest to a segment.
#[derive(Clone, Copy)]
pub(crate) struct Closest {
    pub point: Vector,
    pub normal: Vector,
    pub apart: f32,
    pub feature: Feature,
}

#[derive(Clone, Copy, Default)]
struct Corner {
    on_shape: Exact,
    /// From there to an end of the segment.
    offset: Exact,
}

/// Up to three corners, and the weights of their shortest mix.
#[derive(Clone, Copy, Default)]
struct Simplex {
    corners: [Corner; 3],
    weights: [f64; 3],
    len: usize,
    shortest: Exact,
}

/// `None` if the segment is in the shape. `support` gives the shape's furthest point in a direction.
pub(crate) fn closest(ends: Segment, support: &dyn Fn(Vector) -> Vector) -> Option<Closest> {
    let ends = ends.map(|end| end.cast::<f64>());
    let corner = |way: Exact| {
        let on_shape = support(way.cast()).cast::<f64>();
        Corner { on_shape, offset: ends[usize::from(ends[1].dot(&way) < ends[0].dot(&way))] - on_shape }
    };
    let mut simplex = Simplex::of(&[corner(ends[0].try_normalize(TOLERANCE).unwrap_or(Exact::y()))])?;
    for _ in 0..MAX_ROUNDS {
        let normal = simplex.shortest.try_normalize(TOLERANCE)?;
        let new = corner(normal);
        if (simplex.shortest - new.offset).dot(&normal) <= TOLERANCE {
            break;
        }
        if simplex.surrounds_zero_with(new) {
            return None;
        }
        let Some(better) = simplex.improved_by(new) else { break };
        simplex = better;
    }
    let Simplex { corners: [a, b, c], weights, len, shortest } = simplex;
    let is_face =
        len == 3 && a.on_shape != b.on_shape && b.on_shape != c.on_shape && c.on_shape != a.on_shape;
    Some(Closest {
        point: (a.on_shape * weights[0] + b.on_shape * weights[1] + c.on_shape * weights[2]).cast(),
        normal: shortest.try_normalize(TOLERANCE)?.cast(),
        apart: shortest.norm() as f32,
        // Two corners can be an edge, or the diagonal of a face.
        feature: if is_face { Feature::Face } else { Feature::Unknown },
    })
}

/// A point on the surface and the normal there, for a segment that is in the shape: the shortest way out that is found.
/// From each axis on, the segment is put outside, and the nearest point from there shows a shorter way.
pub(crate) fn way_out(ends: Segment, support: &dyn Fn(Vector) -> Vector) -> Pair {
    let depth = |way: Vector| support(way).dot(&way) - ends[0].dot(&way).min(ends[1].dot(&way));
    let mut best = (f32::MAX, Vector::y());
    for mut way in [Vector::y(), Vector::x(), Vector::z()].into_iter().flat_map(|axis| [axis, -axis]) {
        for _ in 0..WAY_OUT_ROUNDS {
            let depth = depth(way);
            if depth < best.0 {
                best = (depth, way);
            }
            match closest(ends.map(|end| end + way * (depth + CLEAR)), support) {
                Some(near) if near.normal != way => way = near.normal,
                _ => break,
            }
        }
    }
    let (center, way) = ((ends[0] + ends[1]) / 2.0, best.1);
    (center + way * (support(way) - center).dot(&way), way)
}

impl Simplex {
    /// `None` unless the shortest mix of `given` needs them all.
    fn of(given: &[Corner]) -> Option<Self> {
        let mut corners = [Corner::default(); 3];
        corners[..given.len()].copy_from_slice(given);
        let [a, b, c] = corners.map(|corner| corner.offset);
        let (weights, shortest) = match given.len() {
            1 => ([1.0, 0.0, 0.0], a),
            2 => {
                let share = a.dot(&(a - b)) / (a - b).norm_squared();
                ([1.0 - share, share, 0.0], a.lerp(&b, share))
            }
            _ => {
                let normal = (b - a).cross(&(c - a));
                let share = |area: Exact| area.dot(&normal) / normal.norm_squared();
                ([b.cross(&c), c.cross(&a), a.cross(&b)].map(share), normal * share(a))
            }
        };
        let len = given.len();
        weights[..len].iter().all(|&weight| weight >= 0.0).then_some(Self { corners, weights, len, shortest })
    }

    fn improved_by(&self, new: Corner) -> Option<Self> {
        let old = &self.corners[..self.len];
        let edges = old.iter().map(|&a| Self::of(&[new, a]));
        let faces = (0..old.len()).flat_map(|i| (0..i).map(move |j| Self::of(&[new, old[i], old[j]])));
        let length = |simplex: &Self| simplex.shortest.norm_squared();
        let all = [Self::of(&[new])].into_iter().chain(edges).chain(faces).flatten();
        all.min_by(|a, b| length(a).total_cmp(&length(b))).filter(|best| length(best) < length(self))
    }

    fn surrounds_zero_with(&self, new: Corner) -> bool {
        let ([a, b, c], d) = (self.corners.map(|corner| corner.offset), new.offset);
        let volumes = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|[p, q, r]| p.cross(&q).dot(&r));
        self.len == 3 && volumes.iter().all(|volume| volume * volumes[0] > 0.0)
    }
}
