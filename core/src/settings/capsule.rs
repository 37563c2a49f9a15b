//! The size of a character.

use crate::error::{Result, check};
use crate::settings::{LARGEST, Limit, Setting};

/// The size of a character: a cylinder with a half sphere on each end.
///
/// Engines disagree on what a capsule's "height" is, so each constructor says which it takes.
///
/// ```
/// # use surefoot_core::CapsuleSize;
/// assert_eq!(CapsuleSize::from_cylinder_height(0.5, 1.0), CapsuleSize::from_total_height(0.5, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct CapsuleSize {
    radius: f32,
    total_height: f32,
}

impl CapsuleSize {
    /// A capsule that measures `total_height` from the feet to the top of the head.
    pub const fn from_total_height(radius: f32, total_height: f32) -> Self {
        Self { radius, total_height }
    }

    /// A capsule whose straight part measures `cylinder_height`; it is two radii taller in all.
    pub const fn from_cylinder_height(radius: f32, cylinder_height: f32) -> Self {
        Self::from_total_height(radius, cylinder_height + 2.0 * radius)
    }

    /// The radius of the cylinder and of both ends, in metres.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// The distance from the feet to the top of the head, in metres.
    pub const fn total_height(&self) -> f32 {
        self.total_height
    }

    /// The length of the straight part, in metres.
    pub const fn cylinder_height(&self) -> f32 {
        self.total_height - 2.0 * self.radius
    }
}

impl Setting for CapsuleSize {
    fn check(&self, _: &'static str, _: Limit) -> Result<()> {
        self.radius.check("capsule radius", Limit::Positive)?;
        let allowed = "at least 2 × radius (a cylinder height of 0 or more), and at most 1e7";
        check("capsule total height", self.total_height, 2.0 * self.radius..=LARGEST, allowed)
    }
}

#[cfg(feature = "serde")]
crate::stored::deserialize_by_name!(CapsuleSize { radius total_height } |capsule| {
    // The settings that it is a part of check it again.
    if crate::stored::Marker::added(capsule) > 0 { Ok(()) } else { capsule.check("", Limit::Any) }
});

impl Default for CapsuleSize {
    /// Radius 0.4 m and cylinder 1.2 m: 2 m in all.
    fn default() -> Self {
        Self::from_total_height(0.4, 2.0)
    }
}
