//! One-way platforms, decided one by one. An engine can only skip all of them or none.

use super::{Sensor, Support, SupportKind};
use crate::{Feature, Hit, MarkKind, Ray, Result, Sweep, Vector};

/// How many rays feel their way through platforms that do not hold, at most.
const MAX_RAYS: usize = 32;

impl Sensor<'_> {
    /// Whether the one-way platform of `hit`, which is in world space, is under the feet or was a tick ago.
    pub(super) fn is_held_by(&self, hit: &Hit) -> bool {
        let m = self.metrics;
        let closing = (m.rise(hit.surface.velocity_at(hit.point)) - self.carried_rise).max(0.0) * self.dt;
        let above = (m.up * m.radius - (hit.point - self.feet)).dot(&hit.normal) - m.radius;
        is_top(self, hit) && above >= -(m.near + closing)
    }
}

fn is_top(sensor: &Sensor<'_>, hit: &Hit) -> bool {
    sensor.metrics.rise(hit.normal) >= sensor.metrics.edge_cos() && hit.distance > 0.0 && !sensor.is_dropping
}

/// [`first_solid`] where every top that is met from above holds.
pub(crate) fn first_from_above(
    sensor: &Sensor<'_>,
    sweep: &Sweep,
    cast: impl Fn(Ray) -> Result<Option<Hit>>,
) -> Result<Option<Hit>> {
    first_solid(sensor, sweep, cast, |hit| is_top(sensor, hit))
}

/// What `cast` meets along the path of `sweep`, in world space, past the one-way platforms that do not hold.
#[inline]
pub(super) fn first_solid(
    sensor: &Sensor<'_>,
    sweep: &Sweep,
    cast: impl Fn(Ray) -> Result<Option<Hit>>,
    holds: impl Fn(&Hit) -> bool,
) -> Result<Option<Hit>> {
    if !sensor.heeds_marks {
        return cast(sweep.path);
    }
    let first = cast(sweep.path)?;
    let is_passed = |hit: &Hit| hit.surface.mark.kind == MarkKind::OneWay && !holds(hit);
    if !first.as_ref().is_some_and(is_passed) {
        return Ok(first);
    }
    let solid = cast(Ray { skips_one_way: true, ..sweep.path })?;
    let length = solid.map_or(sweep.path.length, |solid| solid.distance);
    Ok(hidden_top(sensor, &Sweep { path: Ray { length, ..sweep.path }, ..*sweep }, holds)?.or(solid))
}

/// The first top that holds on the way of the shape's lowest point, as the shape would meet it.
fn hidden_top(sensor: &Sensor<'_>, sweep: &Sweep, holds: impl Fn(&Hit) -> bool) -> Result<Option<Hit>> {
    let (m, Sweep { path, radius, half_axis }) = (sensor.metrics, *sweep);
    if sensor.is_dropping || m.rise(path.direction) >= m.edge_cos() {
        return Ok(None);
    }
    let center = path.origin - half_axis * m.rise(half_axis).signum();
    // On a slope the shape touches before its lowest point does.
    let line = Ray { origin: center - m.up * radius, length: path.length + radius / 2.0, ..path };
    let mut passed = 0.0;
    for _ in 0..MAX_RAYS {
        let ray = Ray { origin: line.point_at(passed), length: line.length - passed, ..line };
        let hit = if ray.length > 0.0 { sensor.world.cast_marked(&ray, MarkKind::OneWay)? } else { None };
        let Some(hit) = hit else { break };
        if holds(&hit) {
            let gap = (center - hit.point).dot(&hit.normal) - radius;
            let distance = (gap / -path.direction.dot(&hit.normal)).max(0.0);
            let point = center + path.direction * distance - hit.normal * (radius + gap.min(0.0));
            return Ok((distance <= path.length).then_some(Hit {
                distance,
                point,
                feature: Feature::Face,
                ..hit
            }));
        }
        passed += hit.distance + m.near;
    }
    Ok(None)
}

/// The one-way platform that comes up past the feet in this tick, as seen from the end of a move by `motion` at
/// the velocity `commanded`. No sweep finds one that closes in from behind a floor or from afar, and the solver
/// lets it pass.
pub(crate) fn overtaking(sensor: &Sensor<'_>, motion: Vector, commanded: Vector) -> Result<Option<Support>> {
    let (m, at) = (sensor.metrics, sensor.metrics.flat(motion));
    let rise = m.rise(commanded) * sensor.dt;
    let path = sensor.own(Ray::new(
        sensor.feet + at + m.up * (m.height / 2.0),
        -m.up,
        2.0 * m.height - rise.min(0.0),
    ));
    let hit = hidden_top(sensor, &Sweep::sphere(path, 0.0), |hit| sensor.is_held_by(hit))?;
    let Some(top) = hit.and_then(|hit| sensor.accept(&path, hit)).filter(|top| m.is_walkable(top.normal))
    else {
        return Ok(None);
    };
    let support = Support { kind: SupportKind::Face, ..Support::resting_on(m, &top.judged(true), at) };
    let lift = m.rise(support.carry(at, sensor.dt)) * sensor.dt;
    let support = support.after(m, at + m.up * (rise - lift));
    let gains = lift > sensor.carried_rise * sensor.dt + sensor.noise();
    Ok((gains && support.rest > sensor.noise()).then_some(support))
}
