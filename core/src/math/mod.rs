//! Vector helpers. Which way is up is always an argument.

mod half_space;
pub mod turn;

pub(crate) use half_space::{HalfSpace, nearest};

/// A position, direction, velocity or force. Arrays convert to and from it with `into`, and so
/// do the vectors of each engine whose backend is built in.
pub type Vector = nalgebra::Vector3<f32>;

/// How alike two directions are is told in three grades, as cosines. Within 3° they are one, as far as engines can tell.
pub(crate) const PARALLEL_COS: f32 = 0.9986;
/// Within 30°, they are two takes of one direction.
pub(crate) const ALIKE_COS: f32 = 0.866;
/// Within 60°, one has more than half of the other in it.
pub(crate) const FACING_COS: f32 = 0.5;
/// Below this length a vector's direction is rounding noise.
const NO_LENGTH: f32 = 1e-7;
/// How many units in the last place a position may be off after a step.
const POSITION_ULPS: f32 = 4.0;

/// The part of `vector` at right angles to the unit vector `axis`.
#[inline]
pub(crate) fn across(vector: Vector, axis: Vector) -> Vector {
    vector - axis * vector.dot(&axis)
}

/// The direction and the length of `vector`, if it has them.
#[inline]
pub(crate) fn split(vector: Vector) -> Option<(Vector, f32)> {
    let length = vector.norm();
    (length > NO_LENGTH && length.is_finite()).then(|| (vector / length, length))
}

/// The direction of `vector`, if it has one.
#[inline]
pub(crate) fn unit(vector: Vector) -> Option<Vector> {
    split(vector).map(|(direction, _)| direction)
}

/// `vector` made shorter by `amount`, down to nothing.
#[inline]
pub(crate) fn shorten(vector: Vector, amount: f32) -> Vector {
    split(vector).map_or(Vector::zeros(), |(direction, length)| direction * (length - amount).max(0.0))
}

/// Some unit vector at right angles to the unit vector `axis`.
#[inline]
pub(crate) fn perpendicular(axis: Vector) -> Vector {
    let least_aligned = Vector::ith(axis.iamin(), 1.0);
    across(least_aligned, axis).normalize()
}

/// The horizontal vector whose dot product with a horizontal move is the height that the move
/// gains on a plane with this `normal`, which must face upward.
#[inline]
pub(crate) fn gradient(normal: Vector, up: Vector) -> Vector {
    -across(normal, up) / normal.dot(&up)
}

#[inline]
pub(crate) fn is_finite(vector: Vector) -> bool {
    // Only a finite number gives 0 here.
    (vector * 0.0).sum() == 0.0
}

/// The size of the largest part of `vector`. It is faster than nalgebra's, which heeds NaN.
#[inline]
pub(crate) fn largest(vector: Vector) -> f32 {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    larger(larger(vector.x.abs(), vector.y.abs()), vector.z.abs())
}

/// How far rounding may have moved a point at `position`.
#[inline]
pub(crate) fn rounding(position: Vector) -> f32 {
    POSITION_ULPS * f32::EPSILON * largest(position)
}

/// The other short side of a right triangle, or 0 if there is no such triangle.
#[inline]
pub(crate) fn other_leg(hypotenuse: f32, leg: f32) -> f32 {
    libm::sqrtf((hypotenuse * hypotenuse - leg * leg).max(0.0))
}

/// Whether `change` is no more than what rounding makes of a few sums with `vector`.
#[inline]
pub(crate) fn is_rounding(change: Vector, vector: Vector) -> bool {
    largest(change) <= 4.0 * rounding(vector)
}

/// A direction across the unit vector `up`. Those of consecutive numbers spread evenly round it.
pub(crate) fn spread(up: Vector, number: u64) -> Vector {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let ((sin, cos), across) = (libm::sincosf(GOLDEN_ANGLE * (number % 1021) as f32), perpendicular(up));
    across * cos + up.cross(&across) * sin
}
