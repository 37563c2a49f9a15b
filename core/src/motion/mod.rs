//! Turns a wanted velocity into a move that follows the ground and keeps out of obstacles.
//!
//! The body travels in a straight line during a step, so a move is one straight line that was
//! swept and found clear. The engine's solver only settles what the plan did not foresee.

mod clear_path;
mod fly;
mod guard;
mod met;
mod obstacle;
mod plane;
mod push;
mod route;
mod surf;
mod walk;

pub(crate) use clear_path::ClearPath;
pub(crate) use fly::{Flight, Flown};
pub(crate) use guard::Guard;
pub(crate) use obstacle::Near;
pub(crate) use plane::{ALONGSIDE, Plane};
pub(crate) use push::Push;
pub(crate) use route::{MOST_OUTER_WALLS, Route, Start};
pub(crate) use surf::Surf;
pub(crate) use walk::{Slide, Walk};

/// How fast feet that are in the ground come out of it, in radii per second.
pub(crate) const RECOVERY_RATE: f32 = 5.0;
