//! What a policy or a move writes: the character's motor.

use crate::error::{check, check_finite};
use crate::{Error, Result, Situation, Vector, math};

/// What a character means to do in this tick. A policy or a move is handed what would happen without it,
/// and changes that. The controller then follows slopes and steps, and keeps out of walls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// Its own velocity, without the [`momentum`](Self::momentum). It arrives as gravity and
    /// obstacles left it, or with the take-off speed of a jump. An upward part lifts it off the ground.
    pub velocity: Vector,
    /// The rest of its velocity, which input does not erase: what a platform, a launch or an impulse gave it.
    /// What you put here lasts until the next landing; on the ground, for this tick.
    pub momentum: Vector,
    /// A further move in this tick alone, in metres. It leaves no speed behind. It arrives as zero.
    pub displacement: Vector,
    /// How much of gravity acts in this tick. It arrives as 1, or as the jump's settings have it. It does
    /// not lift a character off the ground.
    pub gravity_scale: f32,
    /// The fastest that it falls in this tick, in m/s. It arrives as the terminal speed, or as `f32::MAX`. Below 0 it
    /// is the slowest rise, as along a rising wall.
    pub fastest_fall: f32,
    /// Whether something holds it up, as a ladder or water does: see [`hold_on`](Self::hold_on).
    pub holds_on: bool,
    /// The direction to turn to, at the turn rate. It arrives as `None`, which is that of the input's look or movement.
    pub facing: Option<Vector>,
    /// A further turn of its facing in this tick, at once, in radians and counter-clockwise from above.
    pub turn: f32,
    /// Whether it follows the ground that it is on, down slopes and over steps. It arrives true.
    pub keeps_to_ground: bool,
    /// Whether walls and other bodies stop it, and it them. It arrives true. False needs
    /// [`set_solid`](crate::PhysicsControl::set_solid).
    pub collides: bool,
    /// Whether its [`velocity`](Self::velocity) is that of a thrown body, and not a wish. Impulses and launches then become a
    /// part of it, steep faces turn it upward, and a landing keeps it. It arrives false.
    pub is_inertial: bool,
    /// Whether a policy is in a move of its own. The mode is then [`Mode::Custom`](crate::Mode::Custom), and no
    /// built-in move but a jump starts in the next tick. It arrives false.
    pub is_custom: bool,
    /// A policy's to keep from tick to tick, such as fuel or an anchor. It starts at 0, and is part of
    /// a [`Snapshot`](crate::Snapshot).
    pub memory: [f32; 4],
    up: Vector,
    /// The velocity that the last gradual change led to, and the mean over the tick less that.
    ramp: Option<[Vector; 2]>,
}

impl Intent {
    /// The intent to go on at `velocity`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(velocity: impl Into<Vector>) -> Self {
        Self {
            velocity: velocity.into(),
            momentum: Vector::zeros(),
            displacement: Vector::zeros(),
            gravity_scale: 1.0,
            fastest_fall: f32::MAX,
            holds_on: false,
            facing: None,
            turn: 0.0,
            keeps_to_ground: true,
            collides: true,
            is_inertial: false,
            is_custom: false,
            memory: [0.0; 4],
            up: Vector::y(),
            ramp: None,
        }
    }

    /// The whole velocity, in the world.
    pub fn world_velocity(&self) -> Vector {
        self.velocity + self.momentum
    }

    /// How far it means to go in a tick of `dt`, without the momentum and gravity.
    pub fn motion(&self, dt: f32) -> Vector {
        (self.velocity + self.lag()) * dt + self.displacement
    }

    /// Replaces the whole velocity, whatever had given it. Gravity still acts, unless it is scaled.
    pub fn set_world_velocity(&mut self, velocity: impl Into<Vector>) {
        (self.velocity, self.momentum, self.ramp) = (velocity.into(), Vector::zeros(), None);
    }

    /// Hangs at rest on something that moves at `velocity`: see [`Surface::carry`](crate::Surface::carry).
    /// There is no gravity then, air time ends, and air jumps and dashes are given back. A
    /// [`velocity`](Self::velocity) or a [`displacement`](Self::displacement) that you set afterwards is relative to it.
    pub fn hold_on(&mut self, velocity: impl Into<Vector>) {
        self.set_world_velocity(Vector::zeros());
        (self.momentum, self.gravity_scale, self.holds_on) = (velocity.into(), 0.0, true);
    }

    /// Turns the horizontal speed beyond what the input asks for into momentum. A move that ends with this flies on
    /// until it lands; air control would otherwise take that speed away. On the ground it does nothing: there the speed
    /// runs out by [`FeelConfig::braking`](crate::FeelConfig::braking).
    pub fn coast(&mut self, now: &Situation<'_>) {
        if now.is_grounded() && self.velocity.dot(&now.up) <= 0.0 {
            return;
        }
        let horizontal = now.horizontal(self.velocity);
        let asked =
            math::unit(horizontal).map_or(0.0, |way| now.input.movement.dot(&way).max(0.0) * now.speed);
        let excess = math::shorten(horizontal, asked);
        (self.velocity, self.momentum) = (self.velocity - excess, self.momentum + excess);
    }

    /// Changes the velocity by `change`, at no more than `rate` m/s², over a tick of `dt`.
    /// Unlike a plain sum, it covers the same distance at every tick rate.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn accelerate(&mut self, change: Vector, rate: f32, dt: f32) {
        let Some((direction, size)) = math::split(change).filter(|_| rate > 0.0 && dt > 0.0) else { return };
        let made = direction * size.min(rate * dt);
        self.ease(made, made * -((size / rate / dt).min(1.0) / 2.0));
    }

    /// Changes the velocity by `change` in the course of the tick, so that its mean is off its end by `lag`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn ease(&mut self, change: Vector, lag: Vector) {
        let lag = self.lag() + lag;
        self.velocity += change;
        self.ramp = Some([self.velocity, lag]);
    }

    /// The mean velocity over the tick, less `velocity`. A horizontal or a vertical part that was set after a
    /// gradual change holds for the whole tick.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn lag(&self) -> Vector {
        let Some([reached, lag]) = self.ramp else { return Vector::zeros() };
        let parts = |vector: Vector| [math::across(vector, self.up), self.up * vector.dot(&self.up)];
        let changes = parts(self.velocity - reached).into_iter().zip(parts(lag));
        changes.filter(|&(change, _)| math::is_rounding(change, reached)).map(|(_, lag)| lag).sum()
    }

    /// The intent to go on as it does, for a character whose up is `up`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn going_on(velocity: Vector, momentum: Vector, up: Vector) -> Self {
        Self { momentum, up, ..Self::new(velocity) }
    }

    /// What is kept of `other` for the next to steer, who starts from this.
    pub(crate) fn take_over(&mut self, other: &Self) {
        (self.velocity, self.momentum) = (other.velocity, other.momentum);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        Error::check_vector("the policy's velocity", self.velocity)?;
        check_finite("intent.momentum", self.momentum)?;
        check_finite("intent.displacement", self.displacement)?;
        check_finite("intent.facing", self.facing.unwrap_or_default())?;
        check("intent.turn", self.turn, .., "finite")?;
        check("intent.gravity_scale", self.gravity_scale, .., "finite")?;
        let fastest_fall = if self.fastest_fall == f32::INFINITY { f32::MAX } else { self.fastest_fall };
        check("intent.fastest_fall", fastest_fall, .., "a speed")
    }
}
