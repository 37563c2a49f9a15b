//! The engine's time.

use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[derive(SystemParam)]
pub(crate) struct Clock<'w> {
    physics: Option<Res<'w, Time<Physics>>>,
}

impl Clock<'_> {
    /// The engine's seconds to one of the game's.
    pub fn speed(&self) -> f32 {
        self.physics.as_ref().map_or(1.0, |physics| physics.relative_speed())
    }

    pub fn is_paused(&self) -> bool {
        self.physics.as_ref().is_some_and(|physics| physics.is_paused()) || self.speed() == 0.0
    }
}
