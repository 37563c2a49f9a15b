//! When the plugin's systems run: once before each of Avian's steps, whoever asks for that step.

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;

use super::CharacterSystems::{Move, Pose, Prepare};
use super::{CharacterState, prepare, smooth, take_over, tick};
use crate::adapter::{Frames, write_transform};

/// The latest tick.
#[derive(Resource, Default)]
pub(super) struct Ticking {
    /// The length of its step, which is 0 in a pause.
    pub dt: f32,
    /// Whether frames fall between it and the next, as Bevy's fixed clock tells.
    pub is_smoothed: bool,
    /// Whether the plugin's own schedule has planned the coming step.
    is_planned: bool,
}

pub(super) fn add_systems(app: &mut App, schedule: InternedScheduleLabel) {
    let has_physics = || resource_exists::<ColliderTrees>;
    let is_by_hand = |ticking: Res<Ticking>| !ticking.is_planned;
    let prepare = || (prepare::prepare, take_over::apply, take_over::shape_sensors).chain();
    let sets =
        (PhysicsSystems::First, Prepare, PhysicsSystems::Prepare, Move, PhysicsSystems::StepSimulation);
    let in_schedule = (
        (smooth::restore, prepare()).chain().in_set(Prepare),
        (begin_tick, tick::move_characters).chain().in_set(Move),
        smooth::interpolate
            .after(PhysicsSystems::Writeback)
            .run_if(|frames: Res<Frames>| !frames.is_in_fixed_loop),
    );
    let before_step = (smooth::restore, prepare(), begin_tick_by_hand, tick::move_characters).chain();
    let after_step = (tick::sync, write_transforms.run_if(is_by_hand), end_tick).chain();
    let in_step = (
        before_step.run_if(is_by_hand).before(PhysicsStepSystems::First),
        after_step.in_set(PhysicsStepSystems::Last),
    );
    app.init_resource::<Ticking>()
        .configure_sets(schedule, sets.chain())
        .configure_sets(RunFixedMainLoop, Pose.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .add_systems(schedule, in_schedule.run_if(has_physics()))
        .add_systems(PhysicsSchedule, in_step.ambiguous_with_all())
        .add_systems(FixedFirst, smooth::restore)
        .add_systems(RunFixedMainLoop, smooth::interpolate.in_set(Pose).run_if(has_physics()))
        .add_systems(Last, tick::collect_input.run_if(has_physics()))
        .add_systems(Startup, report_missing_physics.run_if(not(has_physics())));
}

fn begin_tick(
    mut ticking: ResMut<Ticking>,
    time: Res<Time>,
    physics: Res<Time<Physics>>,
    frames: Res<Frames>,
) {
    // Once paused, Avian still takes one more step as long as the last.
    let step = if physics.is_paused() {
        physics.delta()
    } else {
        time.delta().mul_f64(physics.relative_speed_f64())
    };
    let is_planned = !step.is_zero();
    *ticking =
        Ticking { dt: step.as_secs_f32(), is_smoothed: is_planned && frames.is_in_fixed_loop, is_planned };
}

/// For a game that runs `PhysicsSchedule` itself.
fn begin_tick_by_hand(mut ticking: ResMut<Ticking>, physics: Res<Time<Physics>>) {
    *ticking = Ticking { dt: physics.delta_secs(), ..default() };
}

fn write_transforms(world: &mut World, characters: &mut QueryState<Entity, With<CharacterState>>) {
    for entity in characters.iter(world).collect::<Vec<_>>() {
        write_transform(world, entity);
    }
}

fn end_tick(mut ticking: ResMut<Ticking>) {
    ticking.is_planned = false;
}

fn report_missing_physics() {
    error!("CharacterPlugin does nothing without Avian: add `PhysicsPlugins::default()` to the app");
}
