//! What moving ground does to a character that leaves it.

use crate::Vector;
use crate::sense::Metrics;
use crate::settings::settings;

/// Which of the ground's velocity a character keeps when it leaves that ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Momentum {
    /// All of it.
    #[default]
    All,
    /// All but a downward part, so that a jump off a sinking lift is as high as any.
    NotDownward,
    /// The horizontal part.
    Horizontal,
    /// None of it.
    Nothing,
}

settings! {
    /// What moving ground does to a character.
    PlatformConfig in "platforms." listed by platform_config_fields {
        /// What it keeps of the ground's velocity in the air. Default: all. With none, a jump on a
        /// train lands further back.
        momentum: Momentum = Momentum::All, Any, with_momentum;
        /// Whether it stays on a rising lift that stops short. Default: true. If not, it is thrown.
        sticks_to_lifts: bool = true, Any, with_sticks_to_lifts;
        /// Whether its facing turns with the ground. Default: true. If not, a model spins on a carousel.
        turns_facing: bool = true, Any, with_turns_facing;
    }
}

impl PlatformConfig {
    /// What is kept of the ground's `velocity` on leaving.
    pub(crate) fn kept(&self, m: &Metrics, velocity: Vector) -> Vector {
        match self.momentum {
            Momentum::All => velocity,
            Momentum::NotDownward => m.flat(velocity) + m.up * m.rise(velocity).max(0.0),
            Momentum::Horizontal => m.flat(velocity),
            Momentum::Nothing => Vector::zeros(),
        }
    }

    /// The speed at which the character leaves ground that has slowed from `before` to `now`,
    /// upward, in a tick in which gravity takes `pull`.
    pub(crate) fn throw(&self, before: f32, now: f32, pull: f32) -> f32 {
        if !self.sticks_to_lifts && before > 0.0 && before - now > pull { before - now } else { 0.0 }
    }
}
