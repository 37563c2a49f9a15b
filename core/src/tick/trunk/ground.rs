//! The ground under a trunk: all that feet could walk onto from under its middle. The trunk pitches with that, and is not
//! stopped by it.

use arrayvec::ArrayVec;

use super::shape::Shape;
use crate::sense::{Sensor, StepBase, Support, tread};
use crate::{Hit, Result, Vector, math};

/// It is sampled this many radii apart, and this often on each side at most.
const STRIDE: f32 = 0.75;
const MOST_STRIDES: usize = 12;

/// Places along the facing, from the rear or the front towards the middle in no order.
pub(super) struct Profile {
    places: ArrayVec<StepBase, { 2 * MOST_STRIDES + 1 }>,
    facing: Vector,
}

impl Profile {
    /// That of a body which stands on `footing`, or else is in the air.
    pub fn under(
        sensor: &Sensor<'_>,
        shape: &Shape,
        facing: Vector,
        footing: Option<&Support>,
    ) -> Result<Self> {
        let (m, mut places) = (sensor.metrics, ArrayVec::new());
        let place = |hit: &Hit| StepBase { point: hit.point, gradient: math::gradient(hit.normal, m.up) };
        let depth = if footing.is_some() { m.radius + m.hold() } else { 2.0 * m.height };
        let below = sensor
            .ray(m.up * m.radius, -m.up, m.radius + depth)?
            .filter(|hit| m.is_ground(hit.normal, &hit.surface));
        let Some(start) =
            below.as_ref().map(place).or(footing.map(|on| StepBase::level(m.up * m.rise(on.point))))
        else {
            return Ok(Self { places, facing });
        };
        places.push(start);
        for (side, reach) in [-1.0, 1.0].into_iter().zip(shape.reach()) {
            let count = libm::ceilf(reach / (STRIDE * m.radius)).min(MOST_STRIDES as f32);
            let (stride, mut last) = (facing * (side * reach / count), start);
            let most = m.step.max(stride.norm() * m.pitch()) + m.near;
            for _ in 0..count as usize {
                // It looks from under any roof that it fits beneath.
                let above = most.min(m.height - m.near);
                match sensor.ray(last.point + stride + m.up * above, -m.up, above + most)? {
                    Some(hit) if m.is_ground(hit.normal, &hit.surface) && !sensor.is_light(&hit.surface) => {
                        last = place(&hit);
                        places.push(last);
                    }
                    // A crack or a rock, past which the ground may go on.
                    _ => last.point += stride,
                }
            }
        }
        Ok(Self { places, facing })
    }

    /// Whether `touch` is on it, or on a step up from it.
    pub fn has(&self, sensor: &Sensor<'_>, touch: &Hit) -> Result<bool> {
        let m = sensor.metrics;
        let distance = |place: &&StepBase| m.flat(place.point - touch.point).norm_squared();
        let Some(base) = self.places.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            return Ok(false);
        };
        if m.is_ground(touch.normal, &touch.surface) {
            return Ok(m.rise(touch.point) <= base.highest_step(sensor, touch.point));
        }
        Ok(m.rise(touch.normal) > -math::FACING_COS && tread(sensor, touch, base)?.is_some())
    }

    /// The pitch that suits it, for a trunk whose axis is `clearance` above its own feet. In the air it only keeps its ends out.
    pub fn pitch(&self, sensor: &Sensor<'_>, clearance: f32, is_on_it: bool) -> f32 {
        let m = sensor.metrics;
        let places = || self.places.iter().map(|place| [place.point.dot(&self.facing), m.rise(place.point)]);
        let mean =
            |of: &dyn Fn([f32; 2]) -> f32| places().map(of).sum::<f32>() / self.places.len().max(1) as f32;
        let [ahead, above] = [mean(&|[ahead, _]| ahead), mean(&|[_, above]| above)];
        let spread = mean(&|[run, _]| (run - ahead) * (run - ahead));
        let fitted =
            mean(&|[run, rise]| (run - ahead) * (rise - above)) / spread.max(m.radius * m.radius / 4.0);
        // The gradient that lifts an end over the ground under it.
        let (clearance, mut gradient) = if is_on_it { (clearance, fitted) } else { (0.0, 0.0) };
        let end = |side: f32| {
            places()
                .filter(|[run, _]| run * side > m.radius)
                .max_by(|a, b| (a[0] * side).total_cmp(&(b[0] * side)))
        };
        if let Some([run, rise]) = end(-1.0) {
            gradient = gradient.min((rise - clearance) / run);
        }
        if let Some([run, rise]) = end(1.0) {
            gradient = gradient.max((rise - clearance) / run);
        }
        libm::atanf(gradient.clamp(-m.pitch(), m.pitch()))
    }
}
