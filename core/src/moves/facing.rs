//! Which way a character faces. Movement never waits for it.

use crate::{Heading, Situation, Vector, math};

/// The facing at the end of a tick in which it goes along `heading`, on ground that spins at `spin`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn turned(now: &Situation<'_>, heading: Vector, spin: Vector) -> Vector {
    let mut angle = if now.config.platforms.turns_facing { spin.dot(&now.up) * now.dt } else { 0.0 };
    if let Some(goal) = math::unit(now.horizontal(heading)) {
        let most = now.config.turn_rate_degrees.to_radians() * now.dt;
        // The chord is shorter than the arc by less than this, and costs no arctangent.
        if angle == 0.0 && (goal - now.facing).norm() <= most / core::f32::consts::FRAC_PI_2 {
            return goal;
        }
        let off = angle_to(now.facing, goal, now.up) - angle;
        if off.abs() <= most {
            return goal;
        }
        angle += most.copysign(off);
    }
    rotated(now.facing, now.up, angle)
}

/// The angle from `facing` round to `goal`, counter-clockwise about `up`.
pub(crate) fn angle_to(facing: Vector, goal: Vector, up: Vector) -> f32 {
    libm::atan2f(goal.dot(&up.cross(&facing)), goal.dot(&facing))
}

/// `facing` after a turn by `angle` about `up`.
#[inline]
pub(crate) fn rotated(facing: Vector, up: Vector, angle: f32) -> Vector {
    if angle == 0.0 { facing } else { facing * libm::cosf(angle) + up.cross(&facing) * libm::sinf(angle) }
}

/// `facing` made horizontal and of length 1, or else some direction that is.
#[inline]
pub(crate) fn level(facing: Vector, up: Vector) -> Vector {
    math::unit(math::across(facing, up)).unwrap_or_else(|| Heading::from_yaw(0.0, up).forward())
}
