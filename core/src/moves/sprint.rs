//! Sprinting.

use crate::settings::settings;
use crate::stored::plain;
use crate::{JumpState, Situation, Vector};

settings! {
    /// Running faster while [`Input::sprint`](crate::Input::sprint) is held. A jump keeps the pace
    /// that it took off with.
    SprintConfig in "sprint." {
        /// The factor on the speed. Default: 1.6. Too high, and it outruns its animation.
        speed_factor: f32 = 1.6, NotNegative, with_speed_factor;
    }
}

plain! {
    pub(crate) struct Sprint {
        pub is_on: bool,
    }
}

impl Sprint {
    /// The factor on the speed in this tick.
    pub fn update(&mut self, now: &Situation<'_>, is_crouching: bool) -> f32 {
        if now.state == JumpState::Grounded {
            self.is_on = now.input.sprint && now.input.movement != Vector::zeros();
        }
        let config =
            now.config.sprint.filter(|_| self.is_on && !is_crouching && now.mode != super::Mode::Swim);
        self.is_on = config.is_some();
        config.map_or(1.0, |config| config.speed_factor)
    }
}
