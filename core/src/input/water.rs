//! Water that the game works out by itself.

use crate::stored::plain;
use crate::{Error, Result, Vector};

plain! {
    /// The water where a character is, for waves and rivers: see [`Input::water`](crate::Input::water).
    #[non_exhaustive]
    pub struct Water {
        /// A point on its surface, above or below the character. Only its height counts.
        pub surface: Vector,
        /// Its current in m/s. Leave the rise and fall of the surface out: a swimmer follows that by itself.
        pub flow: Vector,
    }
}

impl Water {
    /// Still water up to the point `surface`.
    pub fn new(surface: impl Into<Vector>) -> Self {
        Self { surface: surface.into(), flow: Vector::zeros() }
    }

    /// Returns it with [`flow`](Self::flow) changed.
    #[must_use]
    pub fn with_flow(self, flow: impl Into<Vector>) -> Self {
        Self { flow: flow.into(), ..self }
    }

    pub(super) fn validate(&self) -> Result<()> {
        Error::check_vector("input.water.surface", self.surface)?;
        crate::error::check("the speed of input.water.flow", self.flow.norm(), ..=1e3, "at most 1000 m/s")
    }
}
