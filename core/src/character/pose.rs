//! Where to draw a character. Nothing here feeds back into the simulation.

use crate::sense::Sensor;
use crate::tick::{Request, Settled, State};
use crate::{Config, Result, Vector, math};

/// An eye that is this near its place, in metres, has arrived.
const CAUGHT_UP: f32 = 1e-5;
/// How far an eye that trails above its place keeps from a ceiling, in radii.
const EYE_CLEARANCE: f32 = 0.5;

/// Where a character is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The body's origin: the centre of the standing capsule, also in a crouch.
    pub center: Vector,
    /// The bottom of the capsule, for a mesh that stands on its origin.
    pub feet: Vector,
    /// The place for a first-person camera. It glides over steps, and into and out of a crouch.
    pub eye: Vector,
    /// The capsule's axis, of length 1.
    pub up: Vector,
    /// The capsule's total height, which is less in a crouch.
    pub height: f32,
    /// The horizontal direction that it faces, of length 1.
    pub facing: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    center: Vector,
    /// How far the eye is below its place, having not yet followed a step or a crouch.
    eye_lag: f32,
}

/// The two ends of the latest tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trail {
    start: Sample,
    end: Sample,
    /// The facing at the start, less that at the end.
    facing_lag: Vector,
}

/// The eye's height above the feet. It keeps its distance from the top of the head.
fn eye_level(config: &Config, state: &State) -> f32 {
    state.size(config).total_height() - config.capsule.total_height() / 2.0 + config.resolved_eye_height()
}

/// `lag`, or less if that would leave the eye in a ceiling that the head has ducked under. The body is at `center`.
#[cold]
fn below_ceiling(request: &Request<'_>, state: &State, center: Vector, lag: f32) -> Result<f32> {
    let (m, eye) = (state.metrics(request.config), eye_level(request.config, state));
    let (radius, from) = (EYE_CLEARANCE * m.radius, eye.min(m.height - m.radius));
    if state.is_ghost || eye - lag + radius <= m.height {
        return Ok(lag);
    }
    let sensor = Sensor::new(request.world, request.config, &m, center - m.to_origin(), request.dt);
    let ceiling =
        Sensor { caster: Some(request.id), ..sensor }.sphere(m.up * from, radius, m.up, eye - lag - from)?;
    Ok(ceiling.map_or(lag, |ceiling| (eye - from - ceiling.distance).min(0.0)))
}

impl Trail {
    pub fn at_rest(center: Vector) -> Self {
        let sample = Sample { center, eye_lag: 0.0 };
        Self { start: sample, end: sample, facing_lag: Vector::zeros() }
    }

    /// The trail of the tick that takes the character from `last` to `settled`.
    #[inline]
    pub fn next(&self, request: &Request<'_>, last: &State, settled: &Settled) -> Result<Self> {
        let Request { config, dt, .. } = *request;
        let start = request.body.position + last.up * settled.tuck;
        let eye_lag =
            self.end.eye_lag + (eye_level(config, &settled.state) - eye_level(config, last) + settled.tuck);
        let mut end = Sample { center: start + settled.state.commanded * dt, eye_lag: 0.0 };
        if eye_lag.abs() > CAUGHT_UP || settled.step_rise != 0.0 {
            // The exact answer for a rise that is spread over the tick, so that the rate does not matter.
            let ticks = dt / config.eye_smoothing;
            let caught_up = -libm::expm1f(-ticks);
            let most = config.resolved_step_height().max(eye_lag.abs());
            end.eye_lag =
                (eye_lag * (1.0 - caught_up) + settled.step_rise * caught_up / ticks).max(-most).min(most);
            if end.eye_lag < 0.0 {
                end.eye_lag = below_ceiling(request, &settled.state, end.center, end.eye_lag)?;
            }
        }
        let facing_lag = last.facing - settled.state.facing;
        Ok(Self { start: Sample { center: start, eye_lag }, end, facing_lag })
    }

    pub fn without_turn(self) -> Self {
        Self { facing_lag: Vector::zeros(), ..self }
    }

    pub fn shifted(mut self, offset: Vector) -> Self {
        (self.start.center, self.end.center) = (self.start.center + offset, self.end.center + offset);
        self
    }

    pub fn start(&self) -> Vector {
        self.start.center
    }

    pub fn end_at(&mut self, center: Vector) {
        self.end.center = center;
    }

    /// The body's origin, with the share `left` of the tick still to go.
    #[inline]
    pub fn center(&self, config: &Config, state: &State, left: f32) -> Vector {
        let center = self.end.center + (self.start.center - self.end.center) * left;
        state
            .plane
            .filter(|_| !state.is_disabled)
            .map_or(center, |plane| plane.shown(center, config.capsule.radius()))
    }

    pub fn pose(&self, config: &Config, state: &State, alpha: f32) -> Pose {
        let left = 1.0 - if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let center = self.center(config, state, left);
        let eye_lag = self.end.eye_lag + (self.start.eye_lag - self.end.eye_lag) * left;
        let (up, feet) = (state.up, center - state.up * (config.capsule.total_height() / 2.0));
        let eye = feet + up * (eye_level(config, state) - eye_lag);
        let lag = Some(self.facing_lag * left).filter(|&lag| lag != Vector::zeros());
        let facing =
            lag.and_then(|lag| math::unit(math::across(state.facing + lag, up))).unwrap_or(state.facing);
        Pose { center, feet, eye, up, height: state.size(config).total_height(), facing }
    }
}
