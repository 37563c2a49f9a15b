//! A character's velocity, by source, and all that can happen to it.

use core::mem::take;

use crate::sense::Metrics;
use crate::stored::plain;
use crate::{Vector, math};

plain! {
    /// Each part lasts for a different time, and input must not erase a knock.
    pub(crate) struct Velocity {
        /// The policy's, with jumps and gravity in it.
        pub own: Vector,
        /// That of what carries the character. It is kept in the air until the next landing.
        pub platform: Vector,
        /// Horizontal. It comes from outside, and wears off.
        pub shove: Vector,
        /// Horizontal: what steep faces have made of a fall. It ends with the fall.
        pub slide: Vector,
        /// How fast it was walking downhill, which a fall starts from.
        pub descent: f32,
    }
}

impl Velocity {
    /// Adds a change from outside. `rise` is how much of its vertical part takes effect.
    pub fn kick(&mut self, up: Vector, change: Vector, rise: f32) {
        self.shove += math::across(change, up);
        self.own += up * rise;
    }

    /// A velocity that is all in `launch`. If that points upward, its horizontal part lasts until
    /// the landing.
    pub fn launched(up: Vector, launch: Vector) -> Self {
        let (rise, mut velocity) = (launch.dot(&up), Self::default());
        if rise > 0.0 {
            velocity.platform = math::across(launch, up);
        }
        let rest = launch - velocity.platform;
        velocity.kick(up, rest, rest.dot(&up));
        velocity
    }

    /// Makes sure that it moves along the horizontal `direction` at `speed`, adding at most `most`.
    pub fn ram(&mut self, direction: Vector, speed: f32, most: f32) {
        let given = speed - self.own.dot(&direction).max(0.0);
        self.shove += direction * (given - self.shove.dot(&direction).max(0.0)).max(0.0).min(most);
    }

    /// Stands on ground that moves at `platform`, which throws it upward at `throw`.
    pub fn ride(&mut self, up: Vector, platform: Vector, throw: f32) {
        self.own += up * throw;
        self.platform = platform;
    }

    /// Takes off at `speed` or faster. A `push_off` from a wall replaces the horizontal velocity.
    pub fn jump(&mut self, m: &Metrics, speed: f32, push_off: Option<Vector>) {
        self.own = push_off.unwrap_or(m.flat(self.own)) + m.up * speed.max(m.rise(self.own));
        self.slide = Vector::zeros();
        if push_off.is_some() {
            self.shove = Vector::zeros();
        }
    }

    /// Is held by something that moves at `platform`, such as a ladder, which ends all drifting.
    pub fn hold_on(&mut self, platform: Vector) {
        (self.platform, self.shove, self.slide) = (platform, Vector::zeros(), Vector::zeros());
    }

    /// Comes down on ground that moves at `platform`.
    pub fn land(&mut self, m: &Metrics, platform: Vector) {
        (self.own, self.platform, self.slide) = (m.flat(self.own), platform, Vector::zeros());
    }

    /// Turns with a curved world.
    pub fn turn(&mut self, turn: impl Fn(Vector) -> Vector) {
        (self.own, self.shove, self.slide) = (turn(self.own), turn(self.shove), turn(self.slide));
    }

    /// Keeps the whole velocity through a switch of gravity, after which no part is horizontal.
    pub fn switch_up(&mut self) {
        self.platform += take(&mut self.own) + take(&mut self.shove) + take(&mut self.slide);
    }
}
