//! The way that an earlier sweep found clear. Moves that stay in it need no sweep of their own.

use crate::Vector;
use crate::sense::Metrics;
use crate::stored::plain;

/// How far a move may end beside the line that was swept, in radii. The solver takes care of
/// what it brushes there.
const WIDTH: f32 = 0.1;

plain! {
    /// Relative to the feet.
    pub(crate) struct ClearPath {
        pub end: Vector,
        pub direction: Vector,
    }
}

impl ClearPath {
    pub fn new(direction: Vector, length: f32) -> Self {
        Self { end: direction * length, direction }
    }

    pub fn holds(&self, m: &Metrics, motion: Vector) -> bool {
        let rest = self.end - motion;
        let is_onward = motion.dot(&self.direction) >= 0.0 && rest.dot(&self.direction) > 0.0;
        is_onward && rest.cross(&self.direction).norm() <= WIDTH * m.radius
    }

    /// The path as seen after `motion`.
    pub fn after(self, motion: Vector) -> Self {
        Self { end: self.end - motion, ..self }
    }
}
