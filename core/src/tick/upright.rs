//! A change of up. The capsule turns about the body's origin.

use core::mem::take;

use crate::Vector;
use crate::ground::Level;
use crate::state::State;

/// A turn of less than 30° in a tick follows a curved world, and the character's motion turns
/// with it. A larger one is a switch of gravity, through which it keeps its velocity.
const CURVE_COS: f32 = 0.866;

/// Turns `state` to `up`. The body's origin is `half_height` above the feet.
pub(crate) fn turn(state: &mut State, up: Vector, half_height: f32) {
    let old = core::mem::replace(&mut state.up, up);
    let (axis, cos) = (old.cross(&up), old.dot(&up));
    state.feet += (old - up) * half_height;
    state.level = Level::default();
    if cos >= CURVE_COS {
        for vector in [&mut state.own, &mut state.shove, &mut state.slide, &mut state.facing] {
            *vector += axis.cross(vector) + axis.cross(&axis.cross(vector)) / (1.0 + cos);
        }
    } else {
        state.carry += take(&mut state.own) + take(&mut state.shove) + take(&mut state.slide);
    }
}
