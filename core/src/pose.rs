//! Where to draw a character. Nothing here feeds back into the simulation.

use crate::metrics::Metrics;
use crate::{Config, Vector};

/// Where a character is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The centre of the capsule, for a mesh that is modelled about its middle.
    pub center: Vector,
    /// The bottom of the capsule, for a mesh that stands on its origin.
    pub feet: Vector,
    /// The place for a first-person camera. It glides over steps.
    pub eye: Vector,
    /// The capsule's axis, of length 1.
    pub up: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    center: Vector,
    /// How far the eye is below its place, having not yet followed a step.
    eye_lag: f32,
}

/// The two ends of the latest tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trail {
    start: Sample,
    end: Sample,
}

impl Trail {
    pub fn at_rest(center: Vector) -> Self {
        let sample = Sample { center, eye_lag: 0.0 };
        Self { start: sample, end: sample }
    }

    /// The trail of a tick from `start` to `end`, of which `step_rise` was gained on steps.
    pub fn next(&self, config: &Config, [start, end]: [Vector; 2], step_rise: f32, dt: f32) -> Self {
        // The exact answer for a rise that is spread over the tick, so that the rate does not matter.
        let ticks = dt / config.eye_smoothing;
        let caught_up = -libm::expm1f(-ticks);
        let eye_lag =
            self.end.eye_lag * (1.0 - caught_up) + step_rise * caught_up / ticks.max(f32::MIN_POSITIVE);
        let most = config.resolved_step_height();
        Self {
            start: Sample { center: start, ..self.end },
            end: Sample { center: end, eye_lag: eye_lag.clamp(-most, most) },
        }
    }

    pub fn end_at(&mut self, center: Vector) {
        self.end.center = center;
    }

    pub fn pose(&self, config: &Config, m: &Metrics, alpha: f32) -> Pose {
        let left = 1.0 - if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let center = self.end.center + (self.start.center - self.end.center) * left;
        let eye_lag = self.end.eye_lag + (self.start.eye_lag - self.end.eye_lag) * left;
        let eye = center + m.up * (config.resolved_eye_height() - eye_lag);
        Pose { center, feet: center - m.to_center(), eye, up: m.up }
    }
}
