//! The velocity policy: how input becomes the velocity that a character wants.

use crate::{Config, Ground, Input, JumpState, Vector, math};

/// Input is scaled down to this length before it is squared.
const HUGE_INPUT: f32 = 1e6;

/// What a [`VelocityPolicy`] decides from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// The character's settings.
    pub config: &'a Config,
    /// Which way is up, of length 1.
    pub up: Vector,
    /// The input. Its movement is horizontal and no longer than 1.
    pub input: Input,
    /// The character's own velocity, without what a platform or a shove adds. It is the policy's
    /// last answer after gravity and obstacles; in the tick of a jump it holds the take-off speed.
    pub velocity: Vector,
    /// The jump state at the start of the tick.
    pub state: JumpState,
    /// The ground at the start of the tick.
    pub ground: Ground,
    /// The length of the tick in seconds.
    pub dt: f32,
}

impl<'a> Situation<'a> {
    /// A character at rest in the air, for using a policy alone. Set the other fields as needed.
    pub fn new(config: &'a Config, input: &Input, dt: f32) -> Self {
        let up = math::unit(config.up).unwrap_or_default();
        let movement = math::across(input.movement / (input.movement.amax() / HUGE_INPUT).max(1.0), up);
        let input = Input { movement: movement / movement.norm().max(1.0), ..*input };
        Self {
            config,
            up,
            input,
            velocity: Vector::zeros(),
            state: JumpState::Falling,
            ground: Ground::default(),
            dt,
        }
    }

    /// The vertical part of [`velocity`](Self::velocity).
    pub fn vertical_velocity(&self) -> Vector {
        self.up * self.velocity.dot(&self.up)
    }

    /// The horizontal part of [`velocity`](Self::velocity).
    pub fn horizontal_velocity(&self) -> Vector {
        math::across(self.velocity, self.up)
    }
}

/// Decides the velocity that a character wants, relative to what carries it.
///
/// The controller does the rest for every policy: it adds gravity, platforms and shoves, follows
/// slopes and steps, and keeps out of walls. A closure is a policy too.
pub trait VelocityPolicy {
    /// The character's own velocity for this tick. An upward part lifts it off the ground.
    fn velocity(&self, situation: &Situation<'_>) -> Vector;
}

impl<F: Fn(&Situation<'_>) -> Vector> VelocityPolicy for F {
    fn velocity(&self, situation: &Situation<'_>) -> Vector {
        self(situation)
    }
}

/// The default policy. It sets the horizontal velocity directly, for an instant start and stop
/// and full control in the air, and keeps the vertical.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirectPolicy;

impl VelocityPolicy for DirectPolicy {
    fn velocity(&self, situation: &Situation<'_>) -> Vector {
        situation.input.movement * situation.config.speed + situation.vertical_velocity()
    }
}
