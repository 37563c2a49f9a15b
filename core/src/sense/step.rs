//! Tells a step from a wall. A contact's normal cannot: at an edge it is not the surface's.
//!
//! An obstacle is a step if it ends below the step height. A ray at that height shows whether it
//! does, whatever its top is like: flat, bevelled, rounded or a ridge.

use super::{Metrics, Sensor, Support, SupportKind};
use crate::stored::plain;
use crate::{Hit, Result, Vector, math};

/// A shelf that is narrower than this share of the radius is no step.
pub(super) const NARROWEST_TREAD: f32 = 0.25;
/// How many rays look for a tread in front of the next riser, at most.
const TREAD_RAYS: u8 = 5;

plain! {
    /// What the height of a step is measured from: the last firm support. Feet that are halfway up
    /// one step would make the next look lower than it is.
    pub(crate) struct StepBase {
        /// Relative to the feet.
        pub point: Vector,
        pub gradient: Vector,
    }
}

impl StepBase {
    /// The horizontal plane through `point`.
    pub fn level(point: Vector) -> Self {
        Self { point, gradient: Vector::zeros() }
    }

    /// The height of the highest step at `point`. The base rises with a slope, but does not fall with it.
    pub fn highest_step(&self, sensor: &Sensor<'_>, point: Vector) -> f32 {
        let m = sensor.metrics;
        let base = m.rise(self.point) + self.gradient.dot(&(point - self.point)).max(0.0);
        base + m.step.max(m.skin) + m.gap + sensor.noise()
    }

    /// The base after the feet have moved by `motion` onto `support`, as seen from there.
    pub fn after(&self, m: &Metrics, motion: Vector, support: &Support) -> Self {
        if support.kind != SupportKind::Step {
            return Self { point: support.point, gradient: support.gradient(m) };
        }
        // On the way down it follows the feet. It keeps what a slope had added where it met the step.
        let (point, highest_firm_contact) = (self.point - motion, m.radius * (1.0 - m.edge_cos()));
        let mut height = m.rise(point).min(highest_firm_contact);
        if m.flat(motion).norm() > NARROWEST_TREAD * m.radius {
            // It may have passed over a firm support within the move.
            height = height.max(m.rise(support.point) - m.step);
        }
        let added = self.gradient.dot(&(support.point - point)).min(m.rise(support.point) - height);
        Self::level(m.up * (height + added.max(0.0)))
    }
}

/// What lies on top of a step, just past its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tread {
    /// The step is no higher than this where it was touched.
    pub height: f32,
    /// Its normal, if it is walkable there.
    pub normal: Option<Vector>,
}

/// The top of what `touch` is on, if that is no more than a step above `base`.
pub(crate) fn tread(sensor: &Sensor<'_>, touch: &Hit, base: &StepBase) -> Result<Option<Tread>> {
    let m = sensor.metrics;
    let (top, contact) = (base.highest_step(sensor, touch.point), m.rise(touch.point));
    if contact >= top || sensor.is_light(&touch.surface) || touch.surface.is_unwalkable() {
        return Ok(None);
    }
    let inward = -math::unit(m.flat(touch.normal)).unwrap_or_default();
    let above = |depth: f32| m.flat(touch.point) + inward * depth + m.up * top;
    let look_down = |depth: f32| sensor.ray(above(depth), -m.up, top - contact + 2.0 * m.inset);
    let found = |hit: Option<crate::Hit>| Tread {
        height: hit.map_or(top, |hit| m.rise(hit.point).max(contact)),
        normal: hit.filter(|hit| m.is_ground(hit.normal, &hit.surface)).map(|hit| hit.normal),
    };
    if inward == Vector::zeros() {
        return Ok(Some(found(None)));
    }
    // Anything that stays steeper than the slope limit gets to the step height within this run.
    let (run, narrowest) = (((top - contact) / m.slope_tan).min(m.height), NARROWEST_TREAD * m.radius);
    let riser = sensor.ray(above(-narrowest), inward, narrowest + (run + m.near).max(narrowest))?;
    // A prop that stands on the step can be pushed off it.
    let riser = riser.filter(|hit| !hit.surface.is_dynamic() || hit.surface.body == touch.surface.body);
    let Some(depth) = riser.map(|riser| riser.distance - narrowest) else {
        return Ok(Some(found(look_down(m.inset)?)));
    };
    // They are spaced from the riser, so that the answer stays the same as the foot moves up a bevel.
    let depths = (1..=TREAD_RAYS).map(|ray| depth - f32::from(ray) * narrowest);
    for depth in depths.take_while(|&depth| depth >= 0.0) {
        let tread = found(look_down(depth)?);
        if tread.normal.is_some() {
            return Ok(Some(tread));
        }
    }
    Ok(None)
}
