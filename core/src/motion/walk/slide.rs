//! Ends a slide that goes to and fro.
//!
//! Every move leads on along the input, so exact geometry would never turn one back twice. But a rock that is a step from here
//! and a wall from there does, and so does a tip of the ground that is too rough to trace. The character stands there.

use super::Walk;
use crate::math::FACING_COS;
use crate::motion::route::Route;
use crate::sense::Sensor;
use crate::stored::plain;
use crate::{BodyKind, Vector, math};

/// One that keeps over this share of the walk has found a way on.
const WAY_ON: f32 = 0.5;

plain! {
    /// The last slide along the walls or the ledge that hold a walk.
    pub(crate) struct Slide {
        pub direction: Vector,
        /// Whether it went back on the one before.
        pub has_turned: bool,
    }
}

impl Slide {
    /// The slide after `motion`, which something has held.
    pub fn after(self, sensor: &Sensor<'_>, motion: Vector) -> Self {
        let slid = math::split(sensor.metrics.flat(motion)).filter(|&(_, length)| length > sensor.noise());
        slid.map_or(self, |(direction, _)| Self {
            direction,
            has_turned: direction.dot(&self.direction) < -FACING_COS,
        })
    }
}

impl Walk<'_> {
    /// Whether `path` would turn the slide round for the second time running, with nothing that pushes it.
    pub(super) fn turns_again(&self, route: &Route<'_>, path: Vector) -> bool {
        self.slide.has_turned && {
            let (m, direction) = (route.sensor.metrics, self.slide.direction);
            let length = m.flat(path).norm();
            path.dot(&direction) < -FACING_COS * length
                && length < WAY_ON * self.lateral.norm()
                && route.start.push.wish.dot(&direction) > 0.0
                && route
                    .obstacles
                    .iter()
                    .all(|other| other.least <= m.gap && other.kind != BodyKind::Character)
        }
    }
}
