//! Where to draw a character. Nothing here feeds back into the simulation.

use crate::sense::{Metrics, Sensor, SupportKind};
use crate::tick::{Request, Settled, State};
use crate::{Config, Mode, Result, Vector, math};

/// An eye that is this near its place, in metres, has arrived.
const CAUGHT_UP: f32 = 1e-5;
/// How far an eye that trails above its place keeps from a ceiling, in radii.
const EYE_CLEARANCE: f32 = 0.5;
/// The height of the eye of one that lies down, as a share of its own.
const PRONE_EYE: f32 = 0.6;
/// The eye takes this many times as long to lie down or get up as it does to crouch.
const LYING_DOWN: f32 = 2.0;
/// A model goes up a step at this gradient at most, which is that of steep stairs.
const STEEPEST_GLIDE: f32 = 0.7;

/// Where a character is at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The body's origin: the centre of the standing capsule, also in a crouch.
    pub center: Vector,
    /// The place for a model that stands on its origin. It is on the ground, which on a slope or a stair is below the capsule's
    /// bottom, and it glides over steps. For the game's logic, use [`Character::feet`](crate::Character::feet).
    pub feet: Vector,
    /// The place for a first-person camera. It glides over steps, and into and out of a crouch.
    pub eye: Vector,
    /// The capsule's axis, of length 1.
    pub up: Vector,
    /// The capsule's total height, which is less in a crouch.
    pub height: f32,
    /// The horizontal direction that it faces, of length 1.
    pub facing: Vector,
    /// How far to raise the nose of a long body, or of one that lies down, in radians and about `feet`. It is 0 for any other.
    pub pitch: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    center: Vector,
    /// How far the eye is below its place, having not yet followed a step or a crouch.
    eye_lag: f32,
    /// How far the model is below the place that [`foot_level`] gives.
    foot_lag: f32,
    /// From the axis to the eye of one that lies down.
    eye_ahead: Vector,
}

/// The two ends of the latest tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trail {
    start: Sample,
    end: Sample,
    /// The facing, the up and the pitch at the start, less those at the end.
    facing_lag: Vector,
    up_lag: Vector,
    pitch_lag: f32,
}

/// The eye's height above the feet. It keeps its distance from the top of the head.
fn eye_level(config: &Config, state: &State) -> f32 {
    let level = state.size(config).total_height() - config.capsule.total_height() / 2.0
        + config.resolved_eye_height();
    if state.height.is_some() && config.prone.is_some() {
        level.max(PRONE_EYE * config.least_height())
    } else {
        level
    }
}

/// How far below the capsule's bottom an even slope passes under its axis.
#[inline]
fn foot_level(state: &State) -> f32 {
    match &state.support {
        Some(ground)
            if ground.kind == SupportKind::Face && ground.normal != state.up && state.is_grounded() =>
        {
            (-ground.point.dot(&ground.normal) / ground.normal.dot(&state.up)).max(0.0)
        }
        _ => 0.0,
    }
}

/// The [`Sample::foot_lag`] at the end of a tick that began with `lag`, and leaves the body at `center`.
#[cold]
fn foot_lag_after(request: &Request<'_>, settled: &Settled, center: Vector, lag: f32) -> Result<f32> {
    let (state, m) = (&settled.state, settled.state.metrics(request.config));
    let sensor = sensor_at(request, &m, center);
    let (level, deepest) = (foot_level(state), m.step + m.radius);
    let goal = match state.support.filter(|ground| state.is_grounded() && ground.kind != SupportKind::Face) {
        Some(ground) => {
            // The world has a platform where it was before the step.
            let at = m.up * m.radius - state.velocity.platform * request.dt;
            let below = sensor.ray(at, -m.up, m.radius + deepest)?.filter(|hit| m.is_walkable(hit.normal));
            below.map_or(-m.rise(ground.point), |hit| hit.distance - m.radius).max(0.0)
        }
        None => 0.0,
    };
    let run = m.flat(state.commanded - state.velocity.platform).norm() * request.dt;
    let lag = lag + (settled.step_rise - STEEPEST_GLIDE * run).max(0.0);
    let off = (lag - goal) * libm::expf(-request.dt / request.config.eye_smoothing);
    Ok((goal + if off.abs() > CAUGHT_UP { off } else { 0.0 }).clamp(-level, deepest))
}

/// `lag`, or less if that would leave the eye in a ceiling that the head has ducked under. The body is at `center`.
#[cold]
fn below_ceiling(request: &Request<'_>, state: &State, center: Vector, lag: f32) -> Result<f32> {
    let (m, eye) = (state.metrics(request.config), eye_level(request.config, state));
    let (radius, from) = (EYE_CLEARANCE * m.radius, eye.min(m.height - m.radius));
    if state.is_ghost || eye - lag + radius <= m.height {
        return Ok(lag);
    }
    let ceiling = sensor_at(request, &m, center).sphere(m.up * from, radius, m.up, eye - lag - from)?;
    Ok(ceiling.map_or(lag, |ceiling| (eye - from - ceiling.distance).min(0.0)))
}

/// The [`Sample::eye_ahead`] at the `end` of a tick, after `last`. It goes out as the body stretches, and keeps short of what is ahead.
#[cold]
fn eye_ahead(request: &Request<'_>, state: &State, end: &Sample, last: Vector) -> Result<Vector> {
    let (config, m, (sin, cos)) =
        (request.config, state.metrics(request.config), libm::sincosf(state.trunk.pitch));
    let (way, full) =
        (state.facing * cos + m.up * sin, (config.capsule.total_height() - config.least_height()) / 2.0);
    let wanted =
        (full * state.trunk.stretch).min(last.norm() + 2.0 * config.capsule.total_height() * request.dt);
    let from = m.up * (eye_level(config, state) - end.eye_lag);
    let (sensor, radius) = (sensor_at(request, &m, end.center), EYE_CLEARANCE * config.least_height() / 4.0);
    // Its own ground reaches into the trunk, and the eye rides over that.
    let spare = (1.0 - PRONE_EYE) * config.least_height() - radius;
    let ground = sensor.sphere(from + way * wanted + m.up * spare, radius, -m.up, spare)?;
    let lift =
        ground.filter(|ground| m.rise(ground.normal) > 0.0).map_or(0.0, |ground| spare - ground.distance);
    let Some((way, length)) = math::split(way * wanted + m.up * lift) else { return Ok(Vector::zeros()) };
    Ok(way * sensor.sphere(from, radius, way, length)?.map_or(length, |wall| wall.distance.min(length)))
}

fn sensor_at<'a>(request: &Request<'a>, m: &'a Metrics, center: Vector) -> Sensor<'a> {
    Sensor {
        caster: Some(request.id),
        ..Sensor::new(request.world, request.config, m, center - m.to_origin(), request.dt)
    }
}

impl Trail {
    pub fn at_rest(center: Vector) -> Self {
        let sample = Sample { center, eye_lag: 0.0, foot_lag: 0.0, eye_ahead: Vector::zeros() };
        Self {
            start: sample,
            end: sample,
            facing_lag: Vector::zeros(),
            up_lag: Vector::zeros(),
            pitch_lag: 0.0,
        }
    }

    /// That of a character which a rollback has put at `center`. Its model stays as far down as it was, and does not bob with each one.
    pub fn restored(&self, center: Vector) -> Self {
        let mut trail = Self::at_rest(center);
        [trail.start.foot_lag, trail.end.foot_lag] = [self.end.foot_lag; 2];
        trail
    }

    /// The trail of the tick that takes the character from `last` to `settled`.
    #[inline]
    pub fn next(&self, request: &Request<'_>, last: &State, settled: &Settled) -> Result<Self> {
        let Request { config, dt, .. } = *request;
        let start = request.body.position + settled.state.up * settled.tuck;
        let eye_lag =
            self.end.eye_lag + (eye_level(config, &settled.state) - eye_level(config, last) + settled.tuck);
        let mut end = Sample {
            center: start + settled.state.commanded * dt,
            eye_lag: 0.0,
            foot_lag: 0.0,
            eye_ahead: Vector::zeros(),
        };
        if eye_lag.abs() > CAUGHT_UP || settled.step_rise != 0.0 {
            // The exact answer for a rise that is spread over the tick, so that the rate does not matter.
            let is_long_way = config.prone.is_some()
                && (settled.state.mode() == Mode::Prone || eye_lag > config.resolved_step_height());
            let ticks = dt / (config.eye_smoothing * if is_long_way { LYING_DOWN } else { 1.0 });
            let caught_up = -libm::expm1f(-ticks);
            let most = config.resolved_step_height().max(eye_lag.abs());
            end.eye_lag =
                (eye_lag * (1.0 - caught_up) + settled.step_rise * caught_up / ticks).max(-most).min(most);
            if config.prone.is_some() {
                // A step can be higher than the eye of one that lies down.
                end.eye_lag = end
                    .eye_lag
                    .min(eye_level(config, &settled.state) - PRONE_EYE * config.least_height() / 2.0);
            }
            if end.eye_lag < 0.0 {
                end.eye_lag = below_ceiling(request, &settled.state, end.center, end.eye_lag)?;
            }
        }
        let state = &settled.state;
        let is_even = |state: &State| {
            state
                .support
                .as_ref()
                .is_some_and(|ground| ground.kind == SupportKind::Face && state.is_grounded())
        };
        // From one face to the next, the ground under the axis changes by no more than the capsule's path does.
        let is_level_kept =
            !last.started || (is_even(last) && is_even(state) && settled.step_rise.abs() < CAUGHT_UP);
        let foot_lag =
            self.end.foot_lag + if is_level_kept { 0.0 } else { foot_level(last) - foot_level(state) };
        if foot_lag != 0.0 || (!is_level_kept && state.is_grounded()) {
            end.foot_lag = foot_lag_after(request, settled, end.center, foot_lag)?;
        }
        if state.trunk.stretch > 0.0 && config.prone.is_some() {
            end.eye_ahead = eye_ahead(request, state, &end, self.end.eye_ahead)?;
        }
        Ok(Self {
            start: Sample { center: start, eye_lag, foot_lag, eye_ahead: self.end.eye_ahead },
            end,
            facing_lag: last.facing - state.facing,
            up_lag: last.up - state.up,
            pitch_lag: last.trunk.pitch - state.trunk.pitch,
        })
    }

    /// The trail of a rider whose body's origin goes between these `places`.
    pub fn seated(mut self, places: [Vector; 2], facing_lag: Vector) -> Self {
        ([self.start.center, self.end.center], self.facing_lag) = (places, facing_lag);
        self
    }

    /// Lets the tick's turn go on from `facing` to `further`.
    pub fn turn_on(&mut self, facing: Vector, further: Vector) {
        self.facing_lag += facing - further;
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
        let foot_lag = self.end.foot_lag + (self.start.foot_lag - self.end.foot_lag) * left;
        // A switch of gravity that is made at once is drawn so too.
        let up_lag =
            Some(self.up_lag * left).filter(|&lag| lag != Vector::zeros() && self.up_lag.norm() < 1.0);
        let up = up_lag.and_then(|lag| math::unit(state.up + lag)).unwrap_or(state.up);
        let bottom = center - up * (config.capsule.total_height() / 2.0);
        let lag = Some(self.facing_lag * left).filter(|&lag| lag != Vector::zeros() || up_lag.is_some());
        let facing =
            lag.and_then(|lag| math::unit(math::across(state.facing + lag, up))).unwrap_or(state.facing);
        let pitch = state.trunk.pitch + self.pitch_lag * left;
        let eye = bottom
            + up * (eye_level(config, state) - eye_lag)
            + self.end.eye_ahead.lerp(&self.start.eye_ahead, left);
        let (feet, height) =
            (bottom - up * (foot_level(state) + foot_lag), state.size(config).total_height());
        Pose { center, feet, eye, up, height, facing, pitch }
    }
}
