//! Bodies, as the controller and a backend describe them to each other.

use core::fmt;

use nalgebra::UnitQuaternion;

use crate::error::{Result, check, check_direction, check_finite, check_not_negative, check_positive};
use crate::stored::plain;
use crate::{CapsuleSize, Config, Mark, Vector, math};

/// A touch sensor's radius, as a multiple of the collider's.
const TOUCH_SENSOR: f32 = 1.05;
/// A platform that gathers speed faster than this, in m/s², may only have been put somewhere else.
const SNAP: f32 = 30.0;

/// A backend's name for a rigid body. What the bits mean is the backend's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(pub u64);

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "body {:#x}", self.0)
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing: it is scenery.
    #[default]
    Static,
    /// The game, and nothing can stop it.
    Kinematic,
    /// Forces and contacts.
    Dynamic,
    /// Another character's controller, and contacts. A backend that cannot tell says `Dynamic`.
    Character,
}

/// Where a body is and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Its origin; for a character, the centre of the whole capsule.
    pub position: Vector,
    /// Its linear velocity in m/s.
    pub velocity: Vector,
    /// Whether the game has taken it out of the simulation. A character then waits for it to come back.
    pub is_disabled: bool,
    /// Its rotation, if the backend tells. Without it, a seat does not turn with its body, and a held prop does not turn with
    /// its holder. That of a character's own body is never used.
    pub rotation: Option<UnitQuaternion<f32>>,
}

impl BodyState {
    /// A body at `position` that moves at `velocity`.
    pub fn new(position: impl Into<Vector>, velocity: impl Into<Vector>) -> Self {
        Self { position: position.into(), velocity: velocity.into(), is_disabled: false, rotation: None }
    }

    /// Returns the state with the rotation of the unit quaternion `[x, y, z, w]`.
    #[must_use]
    #[inline]
    pub fn with_rotation(self, rotation: [f32; 4]) -> Self {
        Self { rotation: Some(UnitQuaternion::new_unchecked(rotation.into())), ..self }
    }

    /// Returns the state with [`is_disabled`](Self::is_disabled) changed.
    #[must_use]
    pub fn with_disabled(self, is_disabled: bool) -> Self {
        Self { is_disabled, ..self }
    }
}

plain! {
    /// The thing that a cast hit, and how it will move during the next step.
    ///
    /// The default is scenery that belongs to no body.
    #[non_exhaustive]
    pub struct Surface {
        /// The body, unless the collider has none.
        pub body: Option<BodyId>,
        /// What moves it.
        pub kind: BodyKind,
        /// Its mass in kg, if it is dynamic.
        pub mass: f32,
        /// The point that it turns about: its centre of mass.
        pub center: Vector,
        /// The velocity of `center`, in m/s.
        pub linear_velocity: Vector,
        /// Its spin in rad/s: the axis, by the right-hand rule, times the rate.
        pub angular_velocity: Vector,
        /// What the game says about the collider that was hit.
        pub mark: Mark,
        /// The part of its velocity, where it was hit, that only catches up with a pose that the game has set.
        /// It carries a rider, but one that jumps off does not keep it.
        pub catch_up: Vector,
    }
}

impl Surface {
    /// A static body.
    #[inline]
    pub fn fixed(body: BodyId) -> Self {
        Self { body: Some(body), ..Self::default() }
    }

    /// A kinematic body, at rest until [`with_motion`](Self::with_motion) says otherwise.
    pub fn kinematic(body: BodyId) -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::fixed(body) }
    }

    /// A dynamic body, at rest until [`with_motion`](Self::with_motion) says otherwise.
    pub fn dynamic(body: BodyId, mass: f32) -> Self {
        Self { kind: BodyKind::Dynamic, mass, ..Self::fixed(body) }
    }

    /// Another character's body, at rest until [`with_motion`](Self::with_motion) says otherwise.
    pub fn character(body: BodyId, mass: f32) -> Self {
        Self { kind: BodyKind::Character, ..Self::dynamic(body, mass) }
    }

    /// Returns the surface with the collider's mark, whose conveyor is in world axes.
    #[must_use]
    pub fn with_mark(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    /// Returns the surface moving at `linear` and turning at `angular` about `center`.
    #[must_use]
    pub fn with_motion(
        self,
        center: impl Into<Vector>,
        linear: impl Into<Vector>,
        angular: impl Into<Vector>,
    ) -> Self {
        Self {
            center: center.into(),
            linear_velocity: linear.into(),
            angular_velocity: angular.into(),
            ..self
        }
    }

    /// Returns the surface of a platform that the game moves by its pose, with [`catch_up`](Self::catch_up) set.
    /// `latest` and `earlier` are the mean velocities of `point` over the game's last two moves, of `span` seconds each.
    #[must_use]
    pub fn with_last_moves(self, point: Vector, [latest, earlier]: [Vector; 2], span: f32) -> Self {
        let is_snap = latest.norm() - earlier.norm() > SNAP * span;
        Self { catch_up: self.velocity_at(point) - if is_snap { earlier } else { latest }, ..self }
    }

    /// The velocity of the body at `point`.
    #[inline]
    pub fn velocity_at(&self, point: Vector) -> Vector {
        self.linear_velocity + self.angular_velocity.cross(&(point - self.center))
    }

    /// The steady velocity that takes `point` to where the body will have carried it after `dt`.
    /// It follows the arc: the tangent would spiral a rider off a carousel. A conveyor's belt counts too.
    #[inline]
    pub fn carry(&self, point: Vector, dt: f32) -> Vector {
        if self.angular_velocity == Vector::zeros() {
            self.linear_velocity + self.mark.conveyor
        } else {
            self.carry_round(point, dt)
        }
    }

    fn carry_round(&self, point: Vector, dt: f32) -> Vector {
        let Some((axis, angle)) = math::split(self.angular_velocity * dt) else {
            return self.linear_velocity + self.mark.conveyor;
        };
        let along = axis.cross(&(point - self.center));
        let half_sine = libm::sinf(angle / 2.0);
        let chord = along * libm::sinf(angle) + axis.cross(&along) * (2.0 * half_sine * half_sine);
        self.linear_velocity + self.mark.conveyor + chord / dt
    }

    pub(crate) fn is_unwalkable(&self) -> bool {
        self.mark.kind == crate::MarkKind::Unwalkable
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        matches!(self.kind, BodyKind::Dynamic | BodyKind::Character)
    }
}

/// The rigid body that a backend makes for a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CapsuleBody {
    /// The body's origin, which [`BodyState::position`] reports.
    pub position: Vector,
    /// The collider's axis in world space, of length 1.
    pub up: Vector,
    /// The collider's radius.
    pub radius: f32,
    /// The length of the collider's straight part: its total height less two radii.
    pub cylinder_height: f32,
    /// How far the collider's centre lies above the body's origin, along `up`. A character's
    /// collider stops a little short of its feet, so that seams in the floor never touch it.
    pub offset: f32,
    /// How far the collider's bottom is above the feet.
    pub clearance: f32,
    /// The whole body's mass in kg.
    pub mass: f32,
    /// Whether the solver must let it through colliders that are marked one-way; the controller
    /// holds it up on them. It is only true on a backend that has marks.
    pub passes_one_way: bool,
}

impl CapsuleBody {
    /// A plain capsule of the default mass along the Y axis, centred on `position`.
    /// The body for a character comes from [`Config::body`].
    pub fn new(capsule: CapsuleSize, position: impl Into<Vector>) -> Self {
        let Config { up, mass, .. } = Config::default();
        let (radius, cylinder_height) = (capsule.radius(), capsule.cylinder_height());
        Self {
            position: position.into(),
            up,
            radius,
            cylinder_height,
            offset: 0.0,
            clearance: 0.0,
            mass,
            passes_one_way: false,
        }
    }

    /// The centres of the collider's lower and upper end, from the body's origin in world axes.
    pub fn segment(&self) -> [Vector; 2] {
        [-0.5, 0.5].map(|end| self.up * (self.offset + end * self.cylinder_height))
    }

    /// The capsule for a sensor that overlaps all that the character touches, the ground too.
    #[must_use]
    pub fn touch_sensor(&self) -> Self {
        let (cylinder_height, offset) =
            (self.cylinder_height + self.clearance, self.offset - self.clearance / 2.0);
        Self { radius: self.radius * TOUCH_SENSOR, cylinder_height, offset, clearance: 0.0, ..*self }
    }

    /// Checks that an engine can build this body.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    pub fn validate(&self) -> Result<()> {
        check_finite("position", self.position)?;
        check_direction("up", self.up)?;
        check_positive("capsule radius", self.radius)?;
        check_not_negative("capsule cylinder height", self.cylinder_height)?;
        check("capsule offset", self.offset, .., "finite")?;
        check_positive("mass", self.mass)
    }
}

/// A character's weight on the dynamic body under it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// The body that bears it.
    pub body: BodyId,
    /// The force in newtons.
    pub force: Vector,
    /// Where it acts, in world space.
    pub point: Vector,
}

impl Load {
    /// A `force` on `body` at `point`.
    pub fn new(body: BodyId, force: impl Into<Vector>, point: impl Into<Vector>) -> Self {
        Self { body, force: force.into(), point: point.into() }
    }

    /// Checks that an engine can apply this load.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    pub fn validate(&self) -> Result<()> {
        check_finite("load force", self.force)?;
        check_finite("load point", self.point)
    }
}
