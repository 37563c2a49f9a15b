//! Notices that a character is being crushed: something goes deeper into it, tick after tick.

use crate::metrics::Metrics;
use crate::plain::plain;
use crate::sensor::Touch;

/// How deep an overlap must get, in radii. A hard knock makes a deeper one, but only for a tick.
const DEPTH: f32 = 0.2;
const TICKS: u8 = 3;

plain! {
    pub(crate) struct Crush {
        deepest: f32,
        deepenings: u8,
    }
}

impl Crush {
    /// Returns true once for each squeeze.
    pub fn update(&mut self, m: &Metrics, contact: Option<Touch>) -> bool {
        let is_crushed = |crush: &Self| crush.deepest > DEPTH * m.radius && crush.deepenings >= TICKS;
        let (was_crushed, depth) =
            (is_crushed(self), contact.map_or(0.0, |touch| -m.clearance(touch.point, touch.normal)));
        if depth <= 0.0 {
            *self = Self::default();
        } else if depth > self.deepest {
            *self = Self { deepest: depth, deepenings: self.deepenings.saturating_add(1) };
        }
        is_crushed(self) && !was_crushed
    }
}
