//! Keeps a walk from going over a drop: each edge that it would cross becomes a fence.

use super::Walk;
use crate::math::{self, HalfSpace};
use crate::motion::RECOVERY_RATE;
use crate::motion::route::{MAX_BRINKS, Route};
use crate::sense::{Sensor, Support, probe};
use crate::{Hit, Result, Vector};

// In radii.
/// How far the axis may be out over a drop.
const OVERHANG: f32 = 0.1;
/// How far apart the foot feels for the ground along a move. It finds every edge before it loses it.
const STRIDE: f32 = 0.4;
/// How far past an edge it looks for ground. A narrower gap is none.
const BEYOND: [f32; 2] = [0.25, 1.0];
const MAX_STRIDES: f32 = 64.0;

impl Walk<'_> {
    /// `path`, which ends on `found`, as far as it keeps clear of drops.
    pub(super) fn guarded(
        &self,
        route: &mut Route<'_>,
        mut path: Vector,
        mut found: Option<Support>,
        max_drop: f32,
    ) -> Result<(Vector, Option<Support>)> {
        if route.is_among_characters()
            && let Some(brink) = self.brink_behind(route.sensor, max_drop)?
        {
            route.add_brink(brink);
            (path, found) = self.find(route)?;
        }
        for _ in 0..MAX_BRINKS {
            let Some(brink) = self.first_brink(route, path, found.filter(|_| !route.coasts), max_drop)?
            else {
                return Ok((path, found));
            };
            route.add_brink(brink);
            (path, found) = self.find(route)?;
        }
        let is_safe = self.first_brink(route, path, found, max_drop)?.is_none();
        Ok(if is_safe { (path, found) } else { (Vector::zeros(), Some(*self.support)) })
    }

    /// The limit that takes it back from over a drop, to where it may stand.
    fn brink_behind(&self, sensor: &Sensor<'_>, max_drop: f32) -> Result<Option<HalfSpace>> {
        let (m, edge) = (sensor.metrics, self.support);
        let Some((inward, distance)) = math::split(m.flat(edge.point)) else { return Ok(None) };
        let least = distance - OVERHANG * m.radius;
        let is_out = !edge.is_planar() && least > 0.0 && !has_landing(sensor, edge.point, -inward, max_drop)?;
        Ok(is_out
            .then_some(HalfSpace { normal: inward, least: least.min(RECOVERY_RATE * m.radius * sensor.dt) }))
    }

    /// The limit that the first drop along `path` sets. `end` is what lies under its end, if that is known.
    fn first_brink(
        &self,
        route: &Route<'_>,
        path: Vector,
        end: Option<Support>,
        max_drop: f32,
    ) -> Result<Option<HalfSpace>> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let Some((way, length)) = math::split(m.flat(path)).filter(|&(_, length)| length > sensor.noise())
        else {
            return Ok(None);
        };
        let strides = libm::ceilf(length / (STRIDE * m.radius)).min(MAX_STRIDES) as u8;
        for stride in 1..=strides {
            let at = path * (f32::from(stride) / f32::from(strides));
            let ground = match end.filter(|_| stride == strides) {
                None => probe(sensor, at, m.hold() + m.flat(at).norm() * m.slope_tan, self.base)?.support,
                known => known,
            };
            let last = m.flat(at) - way * (length / f32::from(strides));
            let (outward, safe) = match ground {
                Some(ground) if ground.is_planar() => continue,
                Some(edge) if edge.is_standable() => {
                    let Some(outward) = math::unit(m.flat(at - edge.point)) else { continue };
                    if has_landing(sensor, edge.point, outward, max_drop)? {
                        continue;
                    }
                    (outward, edge.point + outward * (OVERHANG * m.radius))
                }
                // A bank that rises in front is no drop, and nor is the bevel of a kerb.
                Some(steep) => match math::unit(m.flat(steep.normal)) {
                    Some(down)
                        if down.dot(&way) <= 0.0 || has_landing(sensor, steep.point, down, max_drop)? =>
                    {
                        continue;
                    }
                    down => (down.unwrap_or(way), last),
                },
                None => (way, last),
            };
            // A drop does not push it back: what is further out already can still slide along.
            let brink = HalfSpace { normal: -outward, least: -safe.dot(&outward).max(0.0) };
            if brink.shortfall(path) > sensor.noise() && brink.shortfall(at) > 0.0 {
                return Ok(Some(brink));
            }
        }
        Ok(None)
    }
}

/// Whether there is ground just past `edge`, at most `max_drop` below it.
fn has_landing(sensor: &Sensor<'_>, edge: Vector, outward: Vector, max_drop: f32) -> Result<bool> {
    let m = sensor.metrics;
    for beyond in BEYOND.map(|share| share * m.radius) {
        let length = m.radius + max_drop + m.gap + beyond * m.slope_tan;
        let hit = sensor.ray(edge + outward * beyond + m.up * m.radius, -m.up, length)?;
        // What a slope loses on the way there is no drop.
        let is_landing = |hit: Hit| {
            let downhill = (-beyond * math::gradient(hit.normal, m.up).dot(&outward)).max(0.0);
            m.is_ground(hit.normal, &hit.surface) && m.rise(edge - hit.point) - downhill <= max_drop + m.gap
        };
        if hit.is_some_and(is_landing) {
            return Ok(true);
        }
    }
    Ok(false)
}
