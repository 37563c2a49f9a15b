//! How keys and sticks become a movement.

use crate::{Vector, math};

/// A camera whose forward is this near to vertical (as a sine) is steered by its up instead.
const NEAR_VERTICAL: f32 = 0.01;

/// Four movement keys, each down or up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Keys {
    pub forward: bool,
    pub back: bool,
    pub left: bool,
    pub right: bool,
}

impl Keys {
    /// The keys as a stick: `[right, forward]`, each -1, 0 or 1.
    pub fn stick(self) -> [f32; 2] {
        let axis = |plus: bool, minus: bool| f32::from(i8::from(plus) - i8::from(minus));
        [axis(self.right, self.left), axis(self.forward, self.back)]
    }
}

/// The horizontal directions that a player calls forward and right, in right-handed axes.
///
/// Nothing is checked here: a value that is not finite makes an [`Input`](crate::Input) that is refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    forward: Vector,
    right: Vector,
}

impl Heading {
    /// The heading turned by `yaw` radians about `up`, counter-clockwise from above.
    /// At 0 it faces −Z; where up is along Z, +Y.
    pub fn from_yaw(yaw: f32, up: impl Into<Vector>) -> Self {
        let up = up.into().normalize();
        let ahead = math::across(Vector::new(0.0, 0.0, -1.0), up);
        let ahead =
            if ahead.norm() > NEAR_VERTICAL { ahead } else { math::across(Vector::new(0.0, 1.0, 0.0), up) };
        Self::facing(ahead * libm::cosf(yaw) + up.cross(&ahead) * libm::sinf(yaw), up)
    }

    /// The heading of a camera that looks along `forward`, with `camera_up` towards the top of
    /// the screen. Looking straight down, forward is the top of the screen; straight up, the bottom.
    pub fn from_camera(
        forward: impl Into<Vector>,
        camera_up: impl Into<Vector>,
        up: impl Into<Vector>,
    ) -> Self {
        let (forward, up) = (forward.into().normalize(), up.into().normalize());
        let level = math::across(forward, up);
        if level.norm() > NEAR_VERTICAL {
            return Self::facing(level, up);
        }
        let top = math::across(camera_up.into(), up) * -forward.dot(&up);
        match math::unit(top).or(math::unit(level)) {
            None if math::is_finite(top) => Self::from_yaw(0.0, up),
            ahead => Self::facing(ahead.unwrap_or(top), up),
        }
    }

    /// The heading carried along to a new `up`, by the least turn. Keep it from tick to tick, and holding forward goes right
    /// round a planet.
    #[must_use]
    pub fn with_up(self, up: impl Into<Vector>) -> Self {
        let (old, up) = (self.up(), up.into().normalize());
        Self::facing(math::across(math::turn::carried(self.forward, old, up), up), up)
    }

    /// The heading turned by `yaw` radians about its up, counter-clockwise from above.
    #[must_use]
    pub fn turned(self, yaw: f32) -> Self {
        Self::facing(self.forward * libm::cosf(yaw) - self.right * libm::sinf(yaw), self.up())
    }

    /// Up, of length 1.
    pub fn up(&self) -> Vector {
        self.right.cross(&self.forward).normalize()
    }

    fn facing(ahead: Vector, up: Vector) -> Self {
        let forward = ahead.normalize();
        Self { forward, right: forward.cross(&up) }
    }

    /// Forward, of length 1.
    pub fn forward(&self) -> Vector {
        self.forward
    }

    /// Right, of length 1.
    pub fn right(&self) -> Vector {
        self.right
    }

    /// The world movement for a stick held at `[right, forward]`.
    pub fn stick(&self, stick: impl Into<[f32; 2]>) -> Vector {
        let [right, forward] = stick.into();
        self.right * right + self.forward * forward
    }

    /// The world movement for `keys`.
    pub fn keys(&self, keys: Keys) -> Vector {
        self.stick(keys.stick())
    }
}

impl Default for Heading {
    /// Facing −Z, with Y up.
    fn default() -> Self {
        Self::from_yaw(0.0, [0.0, 1.0, 0.0])
    }
}
