//! Turns by `libm`. nalgebra's own use the machine's sine wherever any crate turns its `std` on.

use nalgebra::UnitQuaternion;

use crate::Vector;

/// The turn by an axis times an angle in radians.
pub fn turn_by(scaled_axis: Vector) -> UnitQuaternion<f32> {
    let angle = scaled_axis.norm();
    let (sin, cos) = libm::sincosf(angle / 2.0);
    let axis = scaled_axis * if angle > 0.0 { sin / angle } else { 0.0 };
    UnitQuaternion::new_unchecked([axis.x, axis.y, axis.z, cos].into())
}

/// The axis times the angle of the shortest turn from one rotation to another.
pub fn turn_between(from: UnitQuaternion<f32>, to: UnitQuaternion<f32>) -> Vector {
    let turn = to * from.inverse();
    let sine = turn.imag().norm();
    if sine > 0.0 { turn.imag() * (2.0 * libm::atanf(sine / turn.w) / sine) } else { Vector::zeros() }
}

/// `vector` after the least turn that takes the unit vector `from` to `to`. Half a turn is made about `vector` itself.
pub(crate) fn carried(vector: Vector, from: Vector, to: Vector) -> Vector {
    let (axis, cos) = (from.cross(&to), from.dot(&to));
    if cos <= -super::PARALLEL_COS {
        return vector;
    }
    vector + (axis.cross(&vector) + axis.cross(&axis.cross(&vector)) / (1.0 + cos))
}
