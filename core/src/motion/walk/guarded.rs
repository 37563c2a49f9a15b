//! A walk under the ledge guard, which keeps the foot on the ground as well as the axis over it.

use super::{Walk, Walked};
use crate::Result;
use crate::math::{self, HalfSpace};
use crate::motion::Guard;
use crate::motion::route::Route;
use crate::sense::{Spot, SupportKind};

impl Walk<'_> {
    /// The move, or `None` if it goes down a drop that is allowed, and too deep to walk down.
    #[inline(never)]
    pub(super) fn plan_guarded(&self, route: &mut Route<'_>, max_drop: f32) -> Result<Option<Walked>> {
        let m = route.sensor.metrics;
        let drift = m.flat(self.support.surface.mark.conveyor) * route.sensor.dt;
        let guard = Guard { max_drop, from: Spot::of(m, self.support), drift };
        for is_first in [true, false] {
            let solved @ (_, found) = self.find(route)?;
            // A crease carries the foot with no ground under the axis.
            let is_in_crease = found.is_some_and(|support| support.kind == SupportKind::Crease);
            let held = if is_in_crease {
                Some(solved)
            } else {
                guard.hold(route, solved, |route| self.find(route))?
            };
            let Some((path, found)) = held else { break };
            let is_held = m.flat(path + drift).norm() <= route.sensor.noise()
                && route.ledges_met(path).next().is_some();
            if is_held || self.turns_again(route, path) {
                break;
            }
            let walked = self.end_on(route, path, found)?;
            if walked.is_some() || max_drop > m.snap() {
                return Ok(walked);
            }
            // The foot does not reach the ground that the axis is over, so it goes no further round what it rests on.
            let inward = math::unit(m.flat(found.unwrap_or(*self.support).point - path)).filter(|_| is_first);
            if !inward.is_some_and(|normal| route.add_ledge(HalfSpace { normal, least: -drift.dot(&normal) }))
            {
                break;
            }
        }
        if let Some(normal) = math::unit(-self.lateral) {
            route.add_ledge(HalfSpace { normal, least: -drift.dot(&normal) });
        }
        self.end_on(route, -drift, Some(*self.support))
    }
}
