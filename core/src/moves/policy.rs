//! The velocity policy: how input becomes the velocity that a character wants. It is also the
//! place for a move of your own.

use crate::sense::Sensor;
use crate::{Config, Ground, Hit, Input, JumpState, Mode, Ray, Result, Vector, math};

/// Input is scaled down to this length before it is squared.
const HUGE_INPUT: f32 = 1e6;

/// What a [`VelocityPolicy`] decides from: the start of the tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// The character's settings.
    pub config: &'a Config,
    /// The input. Its movement is horizontal and no longer than 1.
    pub input: Input,
    /// Which way is up, of length 1.
    pub up: Vector,
    /// The gravity that acts on the character, in m/s².
    pub gravity: Vector,
    /// Where its feet are.
    pub feet: Vector,
    /// The horizontal direction that it faces, of length 1.
    pub facing: Vector,
    /// Its speed at full input, after sprinting and crouching, in m/s.
    pub speed: f32,
    /// Its jump state.
    pub state: JumpState,
    /// What it did in the last tick.
    pub mode: Mode,
    /// The ground under it.
    pub ground: Ground,
    /// The length of the tick in seconds.
    pub dt: f32,
    pub(crate) sensor: Option<&'a Sensor<'a>>,
}

impl<'a> Situation<'a> {
    /// A character in empty space, for using a policy alone. Set the other fields as needed.
    pub fn new(config: &'a Config, input: &Input, dt: f32) -> Self {
        let up = math::unit(input.up.unwrap_or(config.up)).unwrap_or_default();
        let movement = math::across(input.movement / (input.movement.amax() / HUGE_INPUT).max(1.0), up);
        Self {
            config,
            input: Input { movement: movement / movement.norm().max(1.0), ..*input },
            up,
            gravity: Vector::zeros(),
            feet: Vector::zeros(),
            facing: Vector::zeros(),
            speed: config.speed,
            state: JumpState::Falling,
            mode: Mode::Air,
            ground: Ground::default(),
            dt,
            sensor: None,
        }
    }

    /// The first thing along `ray` that the character would collide with.
    ///
    /// # Errors
    /// Whatever the backend gives.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<Hit>> {
        self.sensor.map_or(Ok(None), |sensor| sensor.world.cast_ray(&ray.with_caster(sensor.caster)))
    }

    /// The horizontal part of `vector`.
    pub fn horizontal(&self, vector: Vector) -> Vector {
        math::across(vector, self.up)
    }
}

impl core::fmt::Debug for Situation<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Situation")
            .field("input", &self.input)
            .field("mode", &self.mode)
            .finish_non_exhaustive()
    }
}

/// What a character means to do in this tick. A policy is handed the last tick's, and changes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// Its own velocity, without what a platform or a shove adds. It arrives as gravity and
    /// obstacles left it, or with the take-off speed of a jump. An upward part lifts it off the ground.
    pub velocity: Vector,
    /// How much of gravity acts in this tick. It arrives as 1, or as the jump's settings have it.
    pub gravity_scale: f32,
    /// Whether a move of your own has the character. Its mode is then [`Mode::Custom`], and no
    /// built-in move but a jump starts in the next tick. It arrives false.
    pub is_custom: bool,
    /// Yours to keep from tick to tick, such as fuel or an anchor. It starts at 0, and is part of
    /// a [`Snapshot`](crate::Snapshot).
    pub memory: [f32; 4],
    /// The mean velocity over the tick, less `velocity`.
    pub(crate) lag: Vector,
    /// The velocity of what it holds on to or floats in.
    pub(crate) frame: Option<Vector>,
    pub(crate) fastest_fall: f32,
}

impl Intent {
    /// The intent to go on at `velocity`.
    pub fn new(velocity: impl Into<Vector>) -> Self {
        let (velocity, lag) = (velocity.into(), Vector::zeros());
        Self {
            velocity,
            gravity_scale: 1.0,
            is_custom: false,
            memory: [0.0; 4],
            lag,
            frame: None,
            fastest_fall: f32::MAX,
        }
    }

    /// Changes the velocity by `change`, at no more than `rate` m/s², over a tick of `dt`.
    /// Unlike a plain sum, it covers the same distance at every tick rate.
    pub fn accelerate(&mut self, change: Vector, rate: f32, dt: f32) {
        let Some((direction, size)) = math::split(change).filter(|_| rate > 0.0 && dt > 0.0) else { return };
        let made = direction * size.min(rate * dt);
        self.velocity += made;
        self.lag -= made * ((size / rate / dt).min(1.0) / 2.0);
    }
}

/// Decides the velocity that a character wants, relative to what carries it.
///
/// The controller does the rest for every policy: it adds gravity, platforms and shoves, follows
/// slopes and steps, and keeps out of walls. The policy is not asked while a built-in move, such as
/// a dash, has the character. To add a move, call [`DirectPolicy`](crate::DirectPolicy) and change
/// what it gives. A closure is a policy too.
pub trait VelocityPolicy {
    /// Changes `intent` for this tick.
    ///
    /// # Errors
    /// An error ends the plan, and leaves the character as it was.
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> Result<()>;
}

impl<F: Fn(&Situation<'_>, &mut Intent)> VelocityPolicy for F {
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> Result<()> {
        self(now, intent);
        Ok(())
    }
}
