//! Turns a wanted velocity into a move that follows the ground and keeps out of obstacles.
//!
//! The body travels in a straight line during a step, so a move is one straight line that was
//! swept and found clear. The engine's solver only settles what the plan did not foresee.

mod fly;
mod half_space;
mod jam;
mod lane;
mod obstacle;
mod route;
mod walk;

pub(crate) use fly::{Flight, Flown};
pub(crate) use jam::Jam;
pub(crate) use lane::Lane;
pub(crate) use route::{LOOK_AHEAD, Route};
pub(crate) use walk::Walk;

/// How fast feet that are in the ground come out of it, in radii per second.
const RECOVERY_RATE: f32 = 5.0;
