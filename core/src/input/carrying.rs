//! Where a character sits, and how it holds a prop.

use nalgebra::{Matrix3, Rotation3, UnitQuaternion};

use crate::error::{check, check_direction, check_not_negative, check_positive};
use crate::stored::plain;
use crate::{Result, Vector};

/// No seat or hand is further than this from its owner, in metres.
const FURTHEST: f32 = 1e4;

plain! {
    /// A rider's place: see [`Character::mount`](crate::Character::mount).
    ///
    /// On a rigid body it is in that body's own axes, from its origin. On a character it is from the feet, with +X to the
    /// right, +Y up and −Z ahead.
    #[non_exhaustive]
    pub struct Seat {
        /// Where the rider's feet are.
        pub offset: Vector,
        /// The way that the rider faces.
        pub facing: Vector,
    }
}

impl Seat {
    /// A seat at `offset` that faces −Z.
    pub fn new(offset: impl Into<Vector>) -> Self {
        Self { offset: offset.into(), facing: Vector::new(0.0, 0.0, -1.0) }
    }

    /// Returns it with [`facing`](Self::facing) changed.
    #[must_use]
    pub fn with_facing(self, facing: impl Into<Vector>) -> Self {
        Self { facing: facing.into(), ..self }
    }

    /// Checks the seat. Mounting does this too.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    pub fn validate(&self) -> Result<()> {
        check("the length of the seat's offset", self.offset.norm(), ..=FURTHEST, "at most 1e4 m")?;
        check_direction("the seat's facing", self.facing).map(drop)
    }
}

plain! {
    /// How a character holds a prop: see [`Character::hold`](crate::Character::hold).
    #[non_exhaustive]
    pub struct Hold {
        /// Where the prop's origin goes: from the feet, with +X to the right, +Y up and −Z ahead. It comes down with a crouch.
        pub offset: Vector,
        /// The hardest that it pulls, in newtons. `None` is the character's push force. A heavier prop is dragged.
        pub max_force: Option<f32>,
        /// How far the prop may be from its place before it is dropped, in metres.
        pub reach: f32,
        /// Whether the place swings up and down with the input's [`look`](crate::Input::look), as in first person.
        pub follows_look: bool,
    }
}

impl Hold {
    /// A hold at `offset`, with the character's push force and a reach of 2.5 m.
    pub fn new(offset: impl Into<Vector>) -> Self {
        Self { offset: offset.into(), max_force: None, reach: 2.5, follows_look: false }
    }

    /// Returns it with [`max_force`](Self::max_force) changed.
    #[must_use]
    pub fn with_max_force(self, max_force: f32) -> Self {
        Self { max_force: Some(max_force), ..self }
    }

    /// Returns it with [`reach`](Self::reach) changed.
    #[must_use]
    pub fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// Returns it with its place [following the look](Self::follows_look).
    #[must_use]
    pub fn following_look(self) -> Self {
        Self { follows_look: true, ..self }
    }

    /// Checks the hold. Holding does this too.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    pub fn validate(&self) -> Result<()> {
        check("the length of the hold's offset", self.offset.norm(), ..=FURTHEST, "at most 1e4 m")?;
        check_not_negative("the hold's max_force", self.max_force.unwrap_or(0.0))?;
        check_positive("the hold's reach", self.reach)
    }
}

/// The turn that takes +Y to `up`, and −Z to `facing`, and then raises the nose by `pitch`.
pub(crate) fn own_axes(up: Vector, facing: Vector, pitch: f32) -> UnitQuaternion<f32> {
    let (sin, cos) = libm::sincosf(pitch);
    let axes =
        Matrix3::from_columns(&[facing.cross(&up), up * cos - facing * sin, -(facing * cos + up * sin)]);
    UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes))
}
