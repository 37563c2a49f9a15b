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

    /// Makes as much of `shove`, which is a part of its shove, its own as leads along `pace`, up to that.
    pub fn take_up(&mut self, shove: Vector, pace: Vector) {
        if let Some((way, speed)) = math::split(pace) {
            let part = way * shove.dot(&way).max(0.0).min(speed);
            (self.own, self.shove) = (self.own + part, self.shove - part);
        }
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

    /// Keeps the whole velocity, but is carried at `platform`.
    pub fn change_frame(&mut self, platform: Vector) {
        (self.own, self.platform) = (self.own + self.platform - platform, platform);
    }

    /// Keeps the whole velocity, and makes all but `platform` its own.
    pub fn make_own(&mut self, platform: Vector) {
        self.own += self.carried() - platform;
        self.hold_on(platform);
    }

    /// Turns what it steers with into momentum, which steep faces turn aside and upward.
    pub fn let_slide(&mut self, m: &Metrics) {
        self.slide += m.flat(self.own);
        self.own = m.up * m.rise(self.own);
    }

    /// Turns what it steers with into a shove, which input neither ends nor renews.
    pub fn let_swing(&mut self, m: &Metrics) {
        self.shove += m.flat(self.own);
        self.own = m.up * m.rise(self.own);
    }

    /// All that is not its own.
    #[inline]
    pub fn carried(&self) -> Vector {
        self.platform
            + self.shove
            + if self.slide == Vector::zeros() { self.slide } else { self.outrun_slide() }
    }

    /// Slows a rise or a fall by `change`. It can end one, but starts neither.
    pub fn slow_vertically(&mut self, m: &Metrics, change: f32) {
        let vertical = m.rise(self.own);
        self.own += m.up * change.max((-vertical).min(0.0)).min((-vertical).max(0.0));
    }

    /// Wears `amount` off the shove, and returns its mean over that time.
    pub fn brake(&mut self, amount: f32) -> Vector {
        let before = self.shove;
        self.shove = math::shorten(before, amount);
        (before + self.shove) / 2.0
    }

    /// Ends a tick on the ground. Walls `clip` a horizontal part, given the frame that it is relative to.
    pub fn walk(&mut self, m: &Metrics, clip: impl Fn(Vector, Vector) -> Vector, descent: f32) {
        let shove = clip(self.shove, self.platform);
        let own = clip(m.flat(self.own), self.platform + shove);
        *self = Self { own, shove, slide: Vector::zeros(), descent, ..*self };
    }

    /// Leaves the ground, and keeps `platform` of its velocity.
    pub fn leave_ground(&mut self, platform: Vector) {
        self.platform = platform;
    }

    /// All that carries it through the air: the whole velocity, less what it steers with.
    pub fn momentum(&self, m: &Metrics) -> Vector {
        let rise = m.rise(self.own);
        self.carried() + m.up * if rise > 0.0 { rise } else { rise - self.descent }
    }

    /// Steering along a slide does not add to it: the faster of the two counts.
    fn outrun_slide(&self) -> Vector {
        math::unit(self.slide)
            .map_or(self.slide, |along| math::shorten(self.slide, self.own.dot(&along).max(0.0)))
    }

    /// Lets what wears off in the air decay by this exponent.
    pub fn fade(&mut self, decay: f32) {
        if [self.shove, self.slide] != [Vector::zeros(); 2] {
            let kept = libm::expf(-decay);
            (self.shove, self.slide) = (self.shove * kept, self.slide * kept);
        }
    }

    /// Ends a tick in the air, which left `momentum`. Walls `clip` a horizontal part, given the frame
    /// that it is relative to.
    pub fn fly(&mut self, m: &Metrics, momentum: Vector, clip: impl Fn(Vector, Vector) -> Vector) {
        let (before, hidden) = (self.platform, self.slide - self.outrun_slide());
        let (platform, shove) = (clip(m.flat(before), Vector::zeros()), clip(self.shove, before));
        // Steering against a slide that leads away from a wall is kept, or the slide alone would bounce it off.
        let fall = m.up * m.rise(momentum - before).min(0.0);
        let sliding = if self.slide == Vector::zeros() { self.slide } else { self.slide - hidden + fall };
        *self = Self {
            own: clip(m.flat(self.own), before + shove + sliding) + m.up * m.rise(momentum - before),
            platform: platform + m.up * m.rise(before),
            shove,
            slide: m.flat(momentum) - platform - shove + clip(hidden, before),
            descent: 0.0,
        };
    }

    /// Comes down on ground that moves at `platform`.
    pub fn land(&mut self, m: &Metrics, platform: Vector) {
        (self.own, self.platform, self.slide) = (m.flat(self.own), platform, Vector::zeros());
    }

    /// Loses all that leads along `normal`.
    pub fn flatten(&mut self, normal: Vector) {
        self.turn(|part| math::across(part, normal));
        self.platform = math::across(self.platform, normal);
    }

    /// Turns with a curved world.
    pub fn turn(&mut self, turn: impl Fn(Vector) -> Vector) {
        (self.own, self.shove, self.slide) = (turn(self.own), turn(self.shove), turn(self.slide));
    }

    /// Keeps all but its steering as it is in the world through a [`turn`](Self::turn) from `up`.
    pub fn keep_momentum(&mut self, up: Vector) {
        let steering = math::across(self.own, up);
        self.own -= steering;
        self.switch_up();
        self.own = steering;
    }

    /// Keeps the whole velocity through a switch of gravity, after which no part is horizontal.
    pub fn switch_up(&mut self) {
        self.platform += take(&mut self.own) + take(&mut self.shove) + take(&mut self.slide);
    }
}
