//! The engine's time.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::adapter::is_simulated;

#[derive(SystemParam)]
pub(crate) struct Clock<'w, 's> {
    mode: Option<Res<'w, TimestepMode>>,
    fixed: Res<'w, Time<Fixed>>,
    contexts: Query<'w, 's, &'static RapierConfiguration>,
}

impl Clock<'_, '_> {
    /// The engine's seconds to one of the game's.
    pub fn speed(&self) -> f32 {
        match self.mode.as_deref() {
            Some(TimestepMode::Fixed { dt, .. }) => dt / self.fixed.timestep().as_secs_f32(),
            Some(
                TimestepMode::Variable { time_scale, .. } | TimestepMode::Interpolated { time_scale, .. },
            ) => *time_scale,
            None => 1.0,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.speed() == 0.0 || !self.contexts.iter().any(is_simulated)
    }
}
