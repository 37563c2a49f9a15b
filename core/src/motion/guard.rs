//! The ledge guard. Each edge of a drop that a move would take the axis over is handed to the solver as a limit.

use super::RECOVERY_RATE;
use super::route::Route;
use crate::math::{self, HalfSpace};
use crate::sense::{DropEdge, DropFinder, Metrics, Spot, WIDEST_GAP};
use crate::{Result, Vector};

/// Edges that one move can respect.
const MAX_LEDGES: usize = 4;
/// How far apart the ground is sampled along a move, in radii, and how often at most.
const STRIDE: f32 = 0.5;
const MAX_STRIDES: f32 = 255.0;
/// The steepest angle at which a slide along a ledge leads back from over the drop, as a tangent.
const RETURN: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct Guard {
    pub max_drop: f32,
    /// The ground that the move starts from.
    pub from: Spot,
    /// How far a move by nothing goes over the ground, as it does on a conveyor.
    pub drift: Vector,
}

impl Guard {
    /// The move that `solve` finds once the route has every ledge on its way, or `None` if there are too many.
    /// `solved` is the one that it found without them, and each comes with a result of the caller's.
    pub(super) fn hold<T>(
        &self,
        route: &mut Route<'_>,
        mut solved: (Vector, T),
        solve: impl Fn(&mut Route<'_>) -> Result<(Vector, T)>,
    ) -> Result<Option<(Vector, T)>> {
        let sensor = route.sensor;
        let finder = DropFinder { sensor, max_drop: self.max_drop, level: 0.0 };
        let pushed_back =
            if route.is_among_characters() { RECOVERY_RATE * sensor.metrics.radius * sensor.dt } else { 0.0 };
        // If the axis is out already, the search goes on from the edge behind it.
        let mut start = self.from;
        let behind = finder.follow(&mut start, Vector::zeros())?.filter(|_| pushed_back > 0.0);
        let mut next = behind.map(|ledge| self.limit(route, &ledge, pushed_back));
        for _ in 0..=MAX_LEDGES {
            if let Some(limit) = next {
                if !route.add_ledge(limit) {
                    break;
                }
                solved = solve(route)?;
            }
            next = self.first_limit(route, finder, start, solved.0)?;
            if next.is_none() {
                return Ok(Some(solved));
            }
        }
        Ok(None)
    }

    /// The limit of the first ledge that `path` goes over.
    fn first_limit(
        &self,
        route: &Route<'_>,
        finder: DropFinder<'_>,
        mut from: Spot,
        path: Vector,
    ) -> Result<Option<HalfSpace>> {
        let (m, noise, start) = (route.sensor.metrics, route.sensor.noise(), from.point);
        let Some((way, length)) = math::split(m.flat(path + self.drift)) else { return Ok(None) };
        // It looks a little further, to find the edge that it has stopped short of.
        let reach = length + 2.0 * m.gap;
        let strides = libm::ceilf(reach / (STRIDE * m.radius)).min(MAX_STRIDES);
        for share in (1..=strides as u8).map(|stride| f32::from(stride) / strides) {
            let (finder, to) =
                (DropFinder { level: m.rise(path) * share, ..finder }, start + way * (reach * share));
            let Some(ledge) = finder.follow(&mut from, to)? else { continue };
            let limit = self.limit(route, &leading_back(m, ledge, way), 0.0);
            let is_known = route.ledges_met(path).any(|known| known.dot(&limit.normal) > 0.0);
            let is_further_out =
                -(path + self.drift).dot(&ledge.inward) > (-ledge.point.dot(&ledge.inward)).max(0.0) + noise;
            if is_further_out || (!is_known && limit.shortfall(path) > -m.gap) {
                return Ok(Some(limit));
            }
            // An edge is only known to be straight for about as far as a gap is wide.
            if m.flat(to - ledge.point).norm() > WIDEST_GAP * m.radius {
                return Ok(Some(self.limit(route, &DropEdge { inward: -way, ..ledge }, 0.0)));
            }
        }
        Ok(None)
    }

    /// The axis stops a gap short of the edge. A lost gap is not won back, which would jitter.
    fn limit(&self, route: &Route<'_>, ledge: &DropEdge, most_return: f32) -> HalfSpace {
        let out = ledge.point.dot(&ledge.inward);
        let least = (out + route.sensor.metrics.gap).min(out.max(0.0)).min(most_return);
        HalfSpace { normal: ledge.inward, least: least - self.drift.dot(&ledge.inward) }
    }
}

/// `ledge`, turned so that a slide along it brings the axis back to its gap from the edge, while `way` still leads along it.
fn leading_back(m: &Metrics, ledge: DropEdge, way: Vector) -> DropEdge {
    let (out, along) = (ledge.point.dot(&ledge.inward) + m.gap, math::across(way, ledge.inward));
    let Some((along, share)) = math::split(along).filter(|_| out > 0.0) else { return ledge };
    let turn = (out / m.radius).min(RETURN).min(share / 2.0);
    DropEdge { point: Vector::zeros(), inward: (ledge.inward - along * turn).normalize() }
}
