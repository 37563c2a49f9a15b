//! Ground that a character with Quake's movement slides along, and does not land on.

use crate::sense::{Metrics, Support, SupportKind};
use crate::{Vector, math};

// Shares of the running speed.
/// A ramp that turns its speed into a faster rise than this is slid up. It is Quake's 180 of 320, which running
/// alone does not reach on any slope.
const RAMP_RISE: f32 = 0.5625;
/// Steep faces have no friction, and their crease is only stood in below this speed.
const CREASE_SPEED: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct Surf {
    /// The running speed.
    pub speed: f32,
}

impl Surf {
    /// Whether it slides up a walkable face with this `normal`. `velocity` is relative to that.
    pub fn slides_up(self, m: &Metrics, normal: Vector, velocity: Vector) -> bool {
        m.rise(math::across(velocity, normal)) > RAMP_RISE * self.speed
    }

    /// Whether it slides along `support`. `velocity` is relative to that.
    pub fn slides_along(self, m: &Metrics, support: &Support, velocity: Vector) -> bool {
        match support.kind {
            SupportKind::Face => self.slides_up(m, support.normal, velocity),
            SupportKind::Crease => math::across(velocity, support.normal).norm() > CREASE_SPEED * self.speed,
            _ => false,
        }
    }
}
