//! What a policy or a move reads. Its casts are in `look`.

use crate::tick::Clock;
use crate::{
    BodyId, Config, DirectPolicy, Ground, Hit, Input, Intent, JumpState, Mode, MoveExit, PhysicsQuery,
    Result, Vector, VelocityPolicy, math,
};

/// Input is scaled down to this length before it is squared.
const HUGE_INPUT: f32 = 1e6;

/// What a [`VelocityPolicy`] or a [`CharacterMove`](crate::CharacterMove) decides from: the start of the tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// The character's settings.
    pub config: &'a Config,
    /// The input. Its movement is horizontal and no longer than 1.
    pub input: Input,
    /// The input's movement as the game gave it, with its vertical part.
    pub raw_movement: Vector,
    /// Which way is up, of length 1.
    pub up: Vector,
    /// The gravity that acts on the character, in m/s².
    pub gravity: Vector,
    /// Where its feet are.
    pub feet: Vector,
    /// Its capsule's radius.
    pub radius: f32,
    /// Its total height, which is less in a crouch.
    pub height: f32,
    /// Whether it is crouching, by choice or for lack of room.
    pub is_crouching: bool,
    /// The horizontal direction that it faces, of length 1.
    pub facing: Vector,
    /// Its whole velocity in the world, with knockbacks and launches, and without what obstacles have taken.
    pub velocity: Vector,
    /// The velocity at which it moved in the last tick, displacements included.
    pub last_velocity: Vector,
    /// Its speed at full input, in m/s. Sprinting, crouching and other [`Modifiers`](crate::Modifiers) are in
    /// it, but for [`update`](crate::CharacterMove::update), which sets those.
    pub speed: f32,
    /// Its jump state.
    pub state: JumpState,
    /// What it did in the last tick.
    pub mode: Mode,
    /// The ground under it.
    pub ground: Ground,
    /// The seconds since it last stood or held on to something.
    pub air_time: f32,
    /// False for a quarter of a second after it has pushed off a wall or been knocked or launched, so that it does not
    /// take hold again at once.
    pub can_grab: bool,
    /// The knockback, launch or teleport since the last tick, if there was one.
    pub interruption: Option<MoveExit>,
    /// The length of the tick in seconds.
    pub dt: f32,
    pub(crate) policy: &'a dyn VelocityPolicy,
    pub(crate) view: Option<View<'a>>,
}

/// The world, as one character sees it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub caster: Option<BodyId>,
    /// What is near, relative to the feet, if that is known already.
    pub contacts: Option<&'a [Hit]>,
    pub is_dropping: bool,
    /// The normal of the plane that it is locked to, or zero.
    pub locked: Vector,
    /// Its clock, and the velocity of all that carries it, of which the clock knows what a ride gave.
    pub carrier: Option<(&'a Clock, &'a Vector)>,
}

impl<'a> Situation<'a> {
    /// A character in empty space, for using a policy or a move alone. Set the other fields as needed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(config: &'a Config, input: &Input, dt: f32) -> Self {
        let up = math::unit(input.up.unwrap_or(config.up)).unwrap_or_default();
        let movement =
            math::across(input.movement / (math::largest(input.movement) / HUGE_INPUT).max(1.0), up);
        Self {
            config,
            input: Input {
                movement: movement / movement.norm().max(1.0),
                vertical: input.vertical.clamp(-1.0, 1.0),
                ..*input
            },
            raw_movement: input.movement,
            up,
            gravity: Vector::zeros(),
            feet: Vector::zeros(),
            radius: config.capsule.radius(),
            height: config.capsule.total_height(),
            is_crouching: false,
            facing: Vector::zeros(),
            velocity: Vector::zeros(),
            last_velocity: Vector::zeros(),
            speed: config.speed,
            state: JumpState::Falling,
            mode: Mode::Air,
            ground: Ground::default(),
            air_time: 0.0,
            can_grab: true,
            interruption: None,
            dt,
            policy: &DirectPolicy,
            view: None,
        }
    }

    /// Returns the situation with `world`, such as a mock, answering its casts.
    #[must_use]
    pub fn with_world(self, world: &'a dyn PhysicsQuery) -> Self {
        Self {
            view: Some(View {
                world,
                caster: None,
                contacts: None,
                is_dropping: false,
                locked: Vector::zeros(),
                carrier: None,
            }),
            ..self
        }
    }

    /// Steers as the character does with no move: by its policy. Within a policy, it is [`DirectPolicy`].
    ///
    /// # Errors
    /// Whatever the policy gives.
    pub fn steer(&self, intent: &mut Intent) -> Result<()> {
        self.policy.steer(&Self { policy: &DirectPolicy, ..*self }, intent)
    }

    /// Whether its feet are on the ground.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_grounded(&self) -> bool {
        self.state == JumpState::Grounded
    }

    /// The part of its [momentum](Intent::momentum) that it has from what it stands on or holds on to, or last did. The
    /// rest is from launches, impulses and moves.
    pub fn ride(&self) -> Vector {
        let Some((clock, &platform)) = self.view.and_then(|view| view.carrier) else {
            return Vector::zeros();
        };
        if self.is_grounded() { platform } else { clock.ride_in(platform) }
    }

    /// The horizontal part of `vector`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn horizontal(&self, vector: Vector) -> Vector {
        math::across(vector, self.up)
    }

    /// The horizontal direction of `vector`, of length 1, unless it is vertical or zero.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn direction(&self, vector: Vector) -> Option<Vector> {
        math::unit(self.horizontal(vector))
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
