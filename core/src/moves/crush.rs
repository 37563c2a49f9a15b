//! Notices that a character is being crushed: something goes deeper into it, tick after tick.

use crate::sense::Metrics;
use crate::sense::Touch;
use crate::stored::plain;

/// How deep an overlap must get, in radii. A hard knock makes a deeper one, but only for a tick.
const DEPTH: f32 = 0.2;
const TICKS: u8 = 3;
/// How fast a squeeze is forgotten, in radii a second. A solver's contacts come and go in one.
const RELIEF: f32 = 2.0;

plain! {
    pub(crate) struct Crush {
        deepest: f32,
        deepenings: u8,
        is_reported: bool,
    }
}

impl Crush {
    /// Returns true once for each squeeze.
    pub fn update(&mut self, m: &Metrics, contact: Option<Touch>, dt: f32) -> bool {
        let depth = contact.map_or(0.0, |touch| -m.clearance(touch.point, touch.normal));
        if depth > self.deepest {
            (self.deepest, self.deepenings) = (depth, self.deepenings.saturating_add(1));
        } else if depth <= 0.0 {
            self.deepest -= RELIEF * m.radius * dt;
        }
        if self.deepest <= 0.0 {
            *self = Self::default();
        }
        let is_new = !self.is_reported && self.deepest > DEPTH * m.radius && self.deepenings >= TICKS;
        self.is_reported |= is_new;
        is_new
    }
}
