//! The Bevy plugin.

mod components;
#[cfg(feature = "gizmos")]
mod gizmos;
mod input;
mod moves;
mod prepare;
mod schedule;
mod settings;
mod smooth;
mod snapshot;
mod take_over;
mod tick;
mod watch;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use components::*;
#[cfg(feature = "gizmos")]
pub use gizmos::CharacterGizmosPlugin;
pub use input::CharacterInput;
pub use moves::{CharacterMoves, CharacterMovesEvent, CharacterMovesPlugin, SharedMoves};
pub use settings::*;
pub use snapshot::{restore_character, restore_character_with, snapshot_character, snapshot_character_with};
pub use take_over::{CharacterPlane, CharacterReleased, CharacterSensor, shift_origin};

use crate::adapter::{AdapterPlugin, CharacterIgnores};

/// Moves every entity that has a [`CharacterController`]. It needs Avian's `PhysicsPlugins`.
#[derive(Clone, Debug)]
pub struct CharacterPlugin {
    schedule: InternedScheduleLabel,
}

impl CharacterPlugin {
    /// A plugin that runs in `schedule`. Give it the one that Avian's plugins were given.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for CharacterPlugin {
    /// Runs in `FixedPostUpdate`, as Avian does.
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

/// Where the plugin's systems run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CharacterSystems {
    /// Builds new bodies and applies changed settings, before `PhysicsSystems::Prepare`.
    Prepare,
    /// Plans and commits each character's move, between `PhysicsSystems::Prepare` and
    /// `PhysicsSystems::StepSimulation`. State, ground and events are current after it.
    Move,
    /// Sets each `Transform` and [`CharacterPose`] for drawing, in `RunFixedMainLoop` after the ticks.
    Pose,
}

impl Plugin for CharacterPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(AdapterPlugin)
            .add_message::<CharacterEvent>()
            .add_message::<CharacterTouchEvent>()
            .register_type::<CharacterIgnores>()
            .register_type::<CharacterPlane>()
            .register_type::<CharacterReleased>()
            .register_type::<CharacterController>()
            .register_type::<CharacterInput>()
            .register_type::<CharacterPose>()
            .register_type::<CharacterDisabled>();
        schedule::add_systems(app, self.schedule);
    }
}
