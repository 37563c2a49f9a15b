//! Smooth readings for leaning and tilting a model.

use super::ease;
use crate::moves::facing;
use crate::{Character, Footing, Mode, Pose, Result, Vector, math};

/// What to lean and tilt a model by. Update it once a frame, and read its fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lean {
    /// How long a reading takes to get two thirds of the way to a new value, in seconds. Default: 0.12.
    pub smoothing: f32,
    /// The horizontal acceleration relative to what carries the character, in m/s². In a bend it points inward.
    pub acceleration: Vector,
    /// How fast it turns relative to its ground, in rad/s and counter-clockwise from above.
    pub turn_rate: f32,
    /// The normal of the ground that it stands or slides on, of length 1. Elsewhere it is the character's up.
    pub ground_normal: Vector,
    /// The velocity and the facing in the last update.
    last: Option<[Vector; 2]>,
}

impl Default for Lean {
    fn default() -> Self {
        Self {
            smoothing: 0.12,
            acceleration: Vector::zeros(),
            turn_rate: 0.0,
            ground_normal: Vector::y(),
            last: None,
        }
    }
}

impl Lean {
    /// Readings of a character at rest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the next update start afresh, as after a teleport.
    pub fn reset(&mut self) {
        *self = Self { smoothing: self.smoothing, ..Self::default() };
    }

    /// Takes in a frame of `elapsed` seconds, in which `character` is drawn at `pose`.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue) for a negative time. Nothing is changed then.
    pub fn update(&mut self, character: &Character, pose: &Pose, elapsed: f32) -> Result<()> {
        let share = ease("the lean's smoothing", self.smoothing, elapsed)?;
        let (ground, up) = (character.ground(), pose.up);
        let is_on_it = character.is_grounded() && ground.footing == Footing::Grounded;
        let ground = ground.contact.filter(|_| is_on_it || character.mode() == Mode::SlopeSlide);
        let normal = ground.map_or(up, |ground| ground.normal);
        let velocity = math::across(character.relative_velocity(), up);
        let Some([old_velocity, old_facing]) = self.last else {
            (self.ground_normal, self.last) = (normal, Some([velocity, pose.facing]));
            return Ok(());
        };
        if elapsed > 0.0 {
            let spin = ground.filter(|_| character.config().platforms.turns_facing);
            let spin = spin.map_or(0.0, |ground| ground.surface.angular_velocity.dot(&up));
            let turn = facing::angle_to(old_facing, pose.facing, up) / elapsed - spin;
            let change = math::across(velocity - old_velocity, up) / elapsed - (up * spin).cross(&velocity);
            self.acceleration = self.acceleration.lerp(&change, share);
            self.turn_rate += (turn - self.turn_rate) * share;
            self.ground_normal = math::unit(self.ground_normal.lerp(&normal, share)).unwrap_or(normal);
            self.last = Some([velocity, pose.facing]);
        }
        Ok(())
    }
}
