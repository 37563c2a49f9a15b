//! The nearest vector that satisfies several one-sided limits at once. Clipping against one wall
//! after another would buzz in a corner.

use crate::{Vector, math};

/// Planes nearer to parallel than this sine have no crease worth following.
const PARALLEL: f32 = 1e-3;
/// A limit that is missed by less than this share of the problem's size is met.
const TOLERANCE: f32 = 1e-5;
/// An answer this many times larger than the problem comes from limits that contradict each other.
const RUNAWAY: f32 = 4.0;

/// The vectors `v` with `v · normal >= least`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HalfSpace {
    /// Of length 1.
    pub normal: Vector,
    pub least: f32,
}

impl HalfSpace {
    /// How far `vector` lies on the wrong side.
    pub fn shortfall(&self, vector: Vector) -> f32 {
        self.least - vector.dot(&self.normal)
    }
}

/// The vector nearest to `wanted` within every limit. If the limits squeeze it from both sides,
/// those that push give way, and only block.
pub(crate) fn nearest(wanted: Vector, limits: &[HalfSpace]) -> Vector {
    if limits.is_empty() {
        return wanted;
    }
    let size = limits.iter().fold(wanted.norm(), |size, limit| size.max(limit.least));
    let solve = |most_push: f32| {
        let found = restrict(wanted, limits, &[], most_push, TOLERANCE * size);
        found.filter(|found| found.norm() <= RUNAWAY * size)
    };
    solve(f32::MAX).or_else(|| solve(0.0)).unwrap_or_default()
}

/// Meets the limits one by one, moving at right angles to the orthonormal `fixed` directions.
/// When one is broken the answer lies on its plane, where the earlier ones are met again.
fn restrict(
    start: Vector,
    limits: &[HalfSpace],
    fixed: &[Vector],
    most_push: f32,
    tolerance: f32,
) -> Option<Vector> {
    let mut best = start;
    for (index, limit) in limits.iter().enumerate() {
        let limit = HalfSpace { least: limit.least.min(most_push), ..*limit };
        if limit.shortfall(best) <= tolerance {
            continue;
        }
        let free = fixed.iter().fold(limit.normal, |free, &axis| math::across(free, axis));
        let Some((direction, sine)) = math::split(free).filter(|&(_, sine)| sine > PARALLEL) else {
            // Next to a twin of the same plane, what is left over is rounding.
            if limit.shortfall(best) <= tolerance / TOLERANCE * PARALLEL {
                continue;
            }
            return None;
        };
        let on_plane = start + direction * (limit.shortfall(start) / sine);
        let mut axes = [direction; 3];
        let count = fixed.len().min(2);
        axes[..count].copy_from_slice(&fixed[..count]);
        best = restrict(on_plane, &limits[..index], &axes[..=count], most_push, tolerance)?;
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(normal: [f32; 3], least: f32) -> HalfSpace {
        HalfSpace { normal: Vector::from(normal).normalize(), least }
    }

    fn assert_nearest(wanted: [f32; 3], limits: &[HalfSpace], expected: [f32; 3]) {
        let found = nearest(wanted.into(), limits);
        assert!((found - Vector::from(expected)).norm() < 1e-5, "{found:?}");
    }

    #[test]
    fn slides_along_one_wall() {
        assert_nearest([3.0, 0.0, 2.0], &[limit([-1.0, 0.0, 0.0], -1.0)], [1.0, 0.0, 2.0]);
    }

    #[test]
    fn stops_in_an_acute_corner() {
        let walls = [limit([-1.0, 0.0, 3.0], 0.0), limit([-1.0, 0.0, -3.0], 0.0)];
        assert_nearest([5.0, 0.0, 0.5], &walls, [0.0; 3]);
    }

    #[test]
    fn follows_the_crease_of_two_planes() {
        let sides = [limit([1.0, 1.0, 0.0], 0.0), limit([-1.0, 1.0, 0.0], 0.0)];
        assert_nearest([0.2, -1.0, 2.0], &sides, [0.0, 0.0, 2.0]);
    }

    #[test]
    fn lets_go_of_a_limit_that_a_later_one_satisfies() {
        let walls = [limit([-1.0, 0.0, 0.0], -1.0), limit([-1.0, 0.0, -1.0], 0.0)];
        assert_nearest([2.0, 0.0, 2.0], &walls, [0.0; 3]);
    }

    #[test]
    fn a_squeeze_blocks_but_does_not_push() {
        let vice = [limit([1.0, 0.0, 0.0], 1.0), limit([-1.0, 0.0, 0.0], 0.0)];
        assert_nearest([0.5, 0.0, 1.0], &vice, [0.0, 0.0, 1.0]);
    }
}
