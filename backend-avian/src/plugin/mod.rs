//! The Bevy plugin.

mod components;
#[cfg(feature = "gizmos")]
mod gizmos;
mod moves;
mod prepare;
mod settings;
mod smooth;
mod snapshot;
mod take_over;
mod tick;

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use components::*;
#[cfg(feature = "gizmos")]
pub use gizmos::CharacterGizmosPlugin;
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
        use CharacterSystems::{Move, Pose, Prepare};
        let has_physics = || resource_exists::<ColliderTrees>;
        let sets =
            (PhysicsSystems::First, Prepare, PhysicsSystems::Prepare, Move, PhysicsSystems::StepSimulation);
        let prepare = (prepare::prepare, take_over::apply, take_over::shape_sensors).chain();
        let ours = (prepare.in_set(Prepare), tick::move_characters.in_set(Move));
        let is_fixed = ![PreUpdate.intern(), Update.intern(), PostUpdate.intern()].contains(&self.schedule);
        app.add_plugins(AdapterPlugin)
            .insert_resource(smooth::FixedRate(is_fixed))
            .add_message::<CharacterEvent>()
            .add_message::<CharacterTouchEvent>()
            .register_type::<CharacterIgnores>()
            .register_type::<CharacterPlane>()
            .register_type::<CharacterReleased>()
            .register_type::<CharacterController>()
            .register_type::<CharacterInput>()
            .register_type::<CharacterPose>()
            .register_type::<CharacterDisabled>()
            .configure_sets(self.schedule, sets.chain())
            .configure_sets(RunFixedMainLoop, Pose.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            .add_systems(self.schedule, ours.run_if(has_physics()))
            .add_systems(PhysicsSchedule, tick::sync.in_set(PhysicsStepSystems::Last).ambiguous_with_all())
            .add_systems(FixedFirst, smooth::restore)
            .add_systems(RunFixedMainLoop, smooth::interpolate.in_set(Pose).run_if(has_physics()))
            .add_systems(Last, tick::collect_input)
            .add_systems(Startup, report_missing_physics.run_if(not(has_physics())));
    }
}

fn report_missing_physics() {
    error!("CharacterPlugin does nothing without Avian: add `PhysicsPlugins::default()` to the app");
}
