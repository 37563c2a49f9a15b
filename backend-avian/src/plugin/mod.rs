//! The Bevy plugin, for any engine.

mod body;
mod carrying;
mod components;
mod crowd;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod input;
mod jobs;
mod lean;
mod moves;
mod orders;
mod prepare;
mod replay;
mod restore;
mod root_motion;
mod settings;
mod smooth;
mod snapshot;
mod state;
mod stored;
pub(crate) mod systems;
mod take_over;
mod taps;
mod teleport;
mod tick;
mod ticking;
mod watch;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use components::*;
pub use crowd::{CharacterCrowd, CharacterMeeting};
pub use events::{CharacterEvent, CharacterTouchEvent};
#[cfg(feature = "gizmos")]
pub use gizmos::CharacterGizmosPlugin;
pub use input::CharacterInput;
pub use lean::CharacterLean;
pub use moves::{CharacterMoves, CharacterMovesEvent, CharacterMovesPlugin, SharedMoves};
pub use replay::{replay_character, replay_character_with};
pub use settings::*;
pub use snapshot::{restore_character, restore_character_with, snapshot_character, snapshot_character_with};
pub use state::CharacterState;
pub use stored::CompactCharacterState;
pub use take_over::{CharacterPlane, CharacterRagdoll, CharacterTouchSensor, shift_origin};
pub(crate) use ticking::Ticking;

use crate::ecs::{CharacterIgnores, PlatformState, SurfaceMark};

/// Moves every entity that has a [`CharacterController`]. It needs the physics engine's own plugin.
///
/// By default it runs in `FixedPostUpdate` on Avian, and wherever the engine does on bevy_rapier3d.
#[derive(Clone, Debug, Default)]
pub struct CharacterPlugin {
    schedule: Option<InternedScheduleLabel>,
    leaves_transforms: bool,
}

impl CharacterPlugin {
    /// A plugin that runs in `schedule`. Give it the one that the engine was given.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: Some(schedule.intern()), ..default() }
    }

    /// Returns the plugin that leaves each `Transform` to a smoothing of yours, or of your netcode's. A [`CharacterPose`]
    /// then follows its `Transform`, in `PostUpdate`.
    #[must_use]
    pub fn without_smoothing(self) -> Self {
        Self { leaves_transforms: true, ..self }
    }
}

/// Where the plugin's systems run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CharacterSystems {
    /// Builds new bodies, applies changed settings, and restores a [`CharacterState`] that was written back.
    Prepare,
    /// Plans and commits each character's move, just before the engine's step.
    /// State, ground and events are current after it.
    Move,
    /// Sets each `Transform` and [`CharacterPose`] for drawing, in `RunFixedMainLoop` after the ticks. With
    /// [`CharacterPlugin::without_smoothing`], it is in `PostUpdate`.
    Pose,
}

impl Plugin for CharacterPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<CharacterEvent>()
            .add_message::<CharacterTouchEvent>()
            .register_type::<CharacterIgnores>()
            .register_type::<CharacterMeeting>()
            .register_type::<CharacterPlane>()
            .register_type::<CharacterRagdoll>()
            .register_type::<CharacterController>()
            .register_type::<CharacterInput>()
            .register_type::<CharacterState>()
            .register_type::<PlatformState>()
            .register_type::<SurfaceMark>()
            .register_type::<CharacterPose>()
            .register_type::<CharacterDisabled>();
        systems::add_to_frames(app, self.leaves_transforms);
        crate::schedule::add_systems(app, self.schedule);
    }
}
