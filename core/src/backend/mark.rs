//! What a game says about a collider: ice, a conveyor, water, a ladder.

use crate::Vector;
use crate::error::{Result, check};
use crate::stored::Plain;

/// What a marked collider is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MarkKind {
    /// An ordinary solid.
    #[default]
    Solid,
    /// A platform that holds a character from above only.
    OneWay,
    /// Water: a sensor. A closed mesh is full of it, and an open one is its surface.
    Water,
    /// A ladder: a solid, or a thin sensor on a wall.
    Ladder,
    /// A solid that is too steep to stand on or step onto, whatever its slope.
    Unwalkable,
    /// A solid that is climbed even under [`only_marked`](crate::ClimbConfig::only_marked), such as a wall of vines.
    Climbable,
}

/// What a game says about a collider. Each backend has its own way to attach one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Mark {
    /// What it is.
    pub kind: MarkKind,
    /// How well feet hold on it, from 0 to 1. Default: 1. Ice is about 0.1.
    pub grip: f32,
    /// The velocity of a conveyor's belt or of water's current, in m/s. It is in the collider's own
    /// axes when attached, and in the world's in a [`Hit`](crate::Hit). Default: none.
    pub conveyor: Vector,
}

impl Default for Mark {
    fn default() -> Self {
        Self::new(MarkKind::Solid)
    }
}

impl Mark {
    /// A mark with full grip and no conveyor.
    pub const fn new(kind: MarkKind) -> Self {
        Self { kind, grip: 1.0, conveyor: Vector::new(0.0, 0.0, 0.0) }
    }

    /// Returns the mark with [`grip`](Self::grip) changed.
    #[must_use]
    pub fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// Returns the mark with [`conveyor`](Self::conveyor) changed.
    #[must_use]
    pub fn with_conveyor(self, velocity: impl Into<Vector>) -> Self {
        Self { conveyor: velocity.into(), ..self }
    }

    /// Checks the mark.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    pub fn validate(&self) -> Result<()> {
        check("grip", self.grip, 0.0..=1.0, "from 0 to 1")?;
        self.conveyor
            .iter()
            .try_for_each(|&part| check("conveyor", part, -60.0..=60.0, "within ±60 m/s on each axis"))
    }
}

impl Plain for Mark {
    #[inline]
    fn excess(&self) -> u32 {
        self.grip.excess() | self.conveyor.excess()
    }

    fn first_bad(&self, _: &'static str) -> Option<(&'static str, f32)> {
        self.grip.first_bad("grip").or(self.conveyor.first_bad("conveyor"))
    }
}
