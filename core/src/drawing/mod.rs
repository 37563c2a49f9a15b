//! Helpers for drawing a character, which are updated once a frame. None of them affects the simulation.

mod camera;
mod feet;
mod lean;

pub use camera::CameraArm;
pub use feet::{FootIk, PlacedFoot};
pub use lean::Lean;

use crate::Result;
use crate::error::check_not_negative;

/// The share of the way to its goal that a smoothed value goes in a frame of `elapsed` seconds.
fn ease(name: &'static str, smoothing: f32, elapsed: f32) -> Result<f32> {
    check_not_negative("elapsed time", elapsed).and(check_not_negative(name, smoothing))?;
    Ok(if smoothing > 0.0 { -libm::expm1f(-elapsed / smoothing) } else { 1.0 })
}
