//! When the plugin's systems run: once before each of Avian's steps, whoever asks for that step.

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::CharacterState;
use crate::CharacterSystems::{Move, Pose, Prepare};
use crate::adapter::{AdapterPlugin, write_transform};
use crate::ecs::Frames;
use crate::plugin::{Ticking, systems};

/// Whether the plugin's own schedule has planned the coming step.
#[derive(Resource, Default)]
struct IsPlanned(bool);

pub(crate) fn add_systems(app: &mut App, schedule: Option<InternedScheduleLabel>) {
    let schedule = schedule.unwrap_or(FixedPostUpdate.intern());
    let has_physics = || resource_exists::<ColliderTrees>;
    let is_by_hand = |is_planned: Res<IsPlanned>| !is_planned.0;
    let sets =
        (PhysicsSystems::First, Prepare, PhysicsSystems::Prepare, Move, PhysicsSystems::StepSimulation);
    let in_schedule = (
        (systems::unsmooth(), systems::prepare()).chain().in_set(Prepare),
        (begin_tick, systems::tick()).chain().in_set(Move),
        (systems::put_back_teleports(), systems::smooth_outside_fixed_loop())
            .chain()
            .after(PhysicsSystems::Writeback),
    );
    let before_step = (systems::unsmooth(), systems::prepare(), begin_tick_by_hand, systems::tick()).chain();
    let write_back = (write_transforms, systems::put_back_teleports()).chain().run_if(is_by_hand);
    let after_step = (systems::sync(), systems::hold_teleports(), write_back, end_tick).chain();
    let in_step = (
        before_step.run_if(is_by_hand).before(PhysicsStepSystems::First),
        after_step.in_set(PhysicsStepSystems::Last),
    );
    app.add_plugins(AdapterPlugin)
        .init_resource::<IsPlanned>()
        .configure_sets(schedule, sets.chain())
        .configure_sets(PostUpdate, Pose.after(PhysicsSystems::Writeback))
        .add_systems(schedule, in_schedule.run_if(has_physics()))
        .add_systems(PhysicsSchedule, in_step.ambiguous_with_all())
        .add_systems(Startup, report_missing_physics.run_if(not(has_physics())));
}

fn begin_tick(
    mut ticking: ResMut<Ticking>,
    mut is_planned: ResMut<IsPlanned>,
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
    is_planned.0 = !step.is_zero();
    *ticking = Ticking::new(step.as_secs_f32(), &frames);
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

fn end_tick(mut is_planned: ResMut<IsPlanned>) {
    is_planned.0 = false;
}

fn report_missing_physics() {
    error!("CharacterPlugin does nothing without Avian: add `PhysicsPlugins::default()` to the app");
}
