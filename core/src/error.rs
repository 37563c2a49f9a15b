//! What can go wrong, and the checks that find it.

use core::ops::RangeBounds;

use crate::{BodyId, Vector};

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call was refused. A refused call leaves the character as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or an argument is not finite or not possible.
    #[error("{name} is {value}, but must be {allowed}")]
    InvalidValue {
        /// The setting or argument.
        name: &'static str,
        /// What it was; for a vector, the offending component or the length.
        value: f32,
        /// What it may be.
        allowed: &'static str,
    },
    /// The body was removed, or never belonged to this world.
    #[error("{0} is not in the physics world: was it removed?")]
    UnknownBody(BodyId),
    /// The backend lacks the optional method that is named.
    #[error("this physics backend does not support `{0}`")]
    Unsupported(&'static str),
    /// The backend failed for a reason of its own.
    #[error("the physics backend failed: {0}")]
    Backend(&'static str),
    /// The plan is another character's, or its character changed after it was made.
    #[error("the plan is stale: commit a plan once, to the character that made it, before any other change")]
    StalePlan,
    /// The character has nowhere to stand up.
    #[error("there is no room for the character near its body: move the body, or try again later")]
    NoRoom,
    /// The character cannot do that as things are, for the reason that is given.
    #[error("{0}")]
    Refused(&'static str),
}

/// Checks that `value` is finite and within `range`, which `allowed` puts into words.
#[inline]
pub(crate) fn check(
    name: &'static str,
    value: f32,
    range: impl RangeBounds<f32>,
    allowed: &'static str,
) -> Result<()> {
    if value.is_finite() && range.contains(&value) {
        Ok(())
    } else {
        Err(Error::InvalidValue { name, value, allowed })
    }
}

pub(crate) fn check_positive(name: &'static str, value: f32) -> Result<()> {
    check(name, value, f32::MIN_POSITIVE.., "finite and above 0")
}

#[inline]
pub(crate) fn check_not_negative(name: &'static str, value: f32) -> Result<()> {
    check(name, value, 0.0.., "finite and at least 0")
}

#[inline]
pub(crate) fn check_finite(name: &'static str, vector: Vector) -> Result<()> {
    if crate::math::is_finite(vector) { Ok(()) } else { Err(not_finite(name, vector)) }
}

#[cold]
fn not_finite(name: &'static str, vector: Vector) -> Error {
    let value = vector.iter().copied().find(|part| !part.is_finite()).unwrap_or_default();
    Error::InvalidValue { name, value, allowed: "finite in every component" }
}

/// Checks that `vector` points somewhere, and returns it at length 1.
#[inline]
pub(crate) fn check_direction(name: &'static str, vector: Vector) -> Result<Vector> {
    check_finite(name, vector)?;
    crate::math::unit(vector).ok_or(Error::InvalidValue {
        name,
        value: vector.norm(),
        allowed: "a direction, with a finite length above 0",
    })
}

/// The checks that backends share, so that every engine refuses the same values in the same words.
impl Error {
    /// Checks the length of a step.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if `dt` is negative or not finite.
    pub fn check_dt(dt: f32) -> Result<()> {
        check_not_negative("dt", dt)
    }

    /// Checks a direction, which the error calls `name`, and returns it at length 1.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is zero or not finite.
    pub fn check_direction(name: &'static str, vector: Vector) -> Result<Vector> {
        check_direction(name, vector)
    }

    /// Checks a shift of the origin.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite, or over 1e9 m along an axis.
    pub fn check_shift(offset: Vector) -> Result<()> {
        offset.iter().try_for_each(|&part| check("offset", part, -1e9..=1e9, "within ±1e9 m on each axis"))
    }

    /// Checks a position, a velocity or a force, which the error calls `name`.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if a component is not finite.
    #[inline]
    pub fn check_vector(name: &'static str, vector: Vector) -> Result<()> {
        check_finite(name, vector)
    }
}
