//! Boxes along the axes. No test has a branch for each axis: which one separates is as good as random.

use core::cell::Cell;

use surefoot_core::Vector;

use crate::Isometry;

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// Its lowest corner.
    pub min: Vector,
    /// Its highest corner.
    pub max: Vector,
}

// Each is one instruction, which those that heed NaN are not.
#[inline]
pub(crate) fn least(a: Vector, b: Vector) -> Vector {
    let least = |a: f32, b: f32| if a < b { a } else { b };
    Vector::new(least(a.x, b.x), least(a.y, b.y), least(a.z, b.z))
}

#[inline]
pub(crate) fn most(a: Vector, b: Vector) -> Vector {
    let most = |a: f32, b: f32| if a > b { a } else { b };
    Vector::new(most(a.x, b.x), most(a.y, b.y), most(a.z, b.z))
}

#[inline]
pub(crate) fn is_below(low: Vector, high: Vector) -> bool {
    (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)
}

impl Aabb {
    /// The whole of space.
    pub const EVERYWHERE: Self = Self {
        min: Vector::new(f32::MIN, f32::MIN, f32::MIN),
        max: Vector::new(f32::MAX, f32::MAX, f32::MAX),
    };

    /// The box from its lowest to its highest corner.
    #[inline]
    pub fn new(min: impl Into<Vector>, max: impl Into<Vector>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The box that reaches from `center` by `half_extents`.
    #[inline]
    pub fn around(center: Vector, half_extents: Vector) -> Self {
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// The box between any two opposite corners.
    #[inline]
    pub fn between(a: Vector, b: Vector) -> Self {
        Self { min: least(a, b), max: most(a, b) }
    }

    #[inline]
    pub(crate) fn of_triangle([a, b, c]: [Vector; 3]) -> Self {
        Self { min: least(least(a, b), c), max: most(most(a, b), c) }
    }

    /// The box that is larger by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        self.widened(Vector::repeat(margin))
    }

    /// The box around this one when that is at `pose`, larger by `margin` and by what rounding can hide.
    #[inline]
    #[must_use]
    pub fn placed(self, pose: &Isometry, margin: f32) -> Self {
        if self == Self::EVERYWHERE {
            return self;
        }
        let center = pose.transform_point(&((self.min + self.max) / 2.0).into()).coords;
        let half_extents = pose.rotation.to_rotation_matrix().matrix().abs() * ((self.max - self.min) / 2.0);
        Self::around(center, half_extents)
            .grown(margin + 8.0 * f32::EPSILON * (center.amax() + half_extents.amax()))
    }

    #[inline]
    pub(crate) fn widened(self, by: Vector) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The box around this one and `other`.
    #[inline]
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        Self { min: least(self.min, other.min), max: most(self.max, other.max) }
    }

    /// Whether the two have a point in common.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        is_below(self.min, other.max) & is_below(other.min, self.max)
    }

    /// Whether all of `other` is in it.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        is_below(self.min, other.min) & is_below(other.max, self.max)
    }
}

/// The space that a cast can still meet something in: a box with round edges. It shrinks as the cast finds things, so test
/// each node of a tree with [`touches`](Self::touches) when you get to it.
#[derive(Debug)]
pub struct Region {
    core: Cell<Aabb>,
    radius: f32,
}

impl Region {
    /// All that is within `radius` of `core`.
    #[inline]
    pub fn new(core: Aabb, radius: f32) -> Self {
        Self { core: Cell::new(core), radius }
    }

    /// The box around it.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.get().grown(self.radius)
    }

    /// Whether it has a point in common with a box.
    #[inline]
    pub fn touches(&self, other: &Aabb) -> bool {
        let core = self.core.get();
        let apart = most(most(core.min - other.max, other.min - core.max), Vector::zeros());
        apart.norm_squared() <= self.radius * self.radius
    }

    #[inline]
    pub(crate) fn shrink_to(&self, core: Aabb) {
        self.core.set(core);
    }
}
