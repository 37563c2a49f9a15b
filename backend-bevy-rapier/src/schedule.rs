//! When the plugin's systems run: around bevy_rapier's step, in the schedule that has it.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use bevy::transform::systems::mark_dirty_trees;
use bevy_rapier3d::prelude::*;

use crate::CharacterSystems::{Move, Prepare};
use crate::adapter::{
    apply_ignores, apply_marks, edit_all, find_glides, forget_removed, is_simulated, remember, repair,
    unlock_released,
};
use crate::ecs::Frames;
use crate::engine::refresh;
use crate::plugin::{Ticking, systems};

/// A shorter step than this, in seconds, is none for a character.
const SHORTEST_TICK: f32 = 1e-6;

/// How many steps Rapier takes for a tick, with its substeps and those that catch up with a slow frame.
#[derive(Resource, Default)]
pub(crate) struct Steps {
    coming: usize,
    pub in_last_tick: usize,
    /// The seconds of frame time that the last tick stood for.
    span: f32,
}

pub(crate) fn add_systems(app: &mut App, schedule: Option<InternedScheduleLabel>) {
    crate::ecs::add_systems(app);
    // By then, the engine's plugin has been added, whichever came first.
    app.init_resource::<Steps>().add_systems(Last, forget_removed).add_systems(PreStartup, move |world: &mut World| {
        let mut schedules = world.resource_mut::<Schedules>();
        let steps = |schedule: &Schedule| schedule.graph().system_sets.contains(PhysicsSet::StepSimulation);
        let found = schedules.iter().map(|(_, schedule)| schedule).find(|schedule| steps(schedule)).map(Schedule::label);
        match (found, schedule) {
            (None, _) => error!("CharacterPlugin does nothing without Rapier: add `RapierPhysicsPlugin::<NoUserData>::default()` to the app"),
            (_, Some(given)) if schedules.get(given).is_some_and(steps) => add_to(schedules.entry(given)),
            (Some(found), Some(given)) => error!(
                "CharacterPlugin was given the schedule {given:?}, but Rapier steps in {found:?}: add `CharacterPlugin::default()`, which finds that"
            ),
            (Some(found), None) => add_to(schedules.entry(found)),
        }
    });
}

fn add_to(schedule: &mut Schedule) {
    let is_ticking = |ticking: Res<Ticking>| ticking.dt > 0.0;
    // bevy_rapier propagates transforms without this, and so would see a parent's move a tick late.
    let before_sync = (systems::unsmooth(), unlock_released, mark_dirty_trees).chain();
    let prepare = (apply_marks, refresh, repair, systems::prepare(), apply_ignores).chain();
    let tick = (begin_tick, (find_glides, systems::tick()).chain().run_if(is_ticking)).chain();
    let after_step = (end_tick, remember, systems::sync()).chain().run_if(is_ticking);
    schedule
        .configure_sets((PhysicsSet::SyncBackend, Prepare, Move, PhysicsSet::StepSimulation).chain())
        .add_systems((
            before_sync.before(PhysicsSet::SyncBackend),
            prepare.in_set(Prepare),
            tick.in_set(Move),
            systems::hold_teleports().after(PhysicsSet::StepSimulation).before(PhysicsSet::Writeback),
            (after_step, systems::put_back_teleports(), note_alpha, systems::smooth_outside_fixed_loop())
                .chain()
                .after(PhysicsSet::Writeback)
                .before(TransformSystems::Propagate),
        ));
}

/// Works out the time that bevy_rapier is about to step, as it does.
fn begin_tick(
    mut ticking: ResMut<Ticking>,
    mut steps: ResMut<Steps>,
    contexts: Query<(&RapierConfiguration, &SimulationToRenderTime)>,
    (mode, time, mut frames): (Res<TimestepMode>, Res<Time>, ResMut<Frames>),
) {
    let lag = contexts.iter().find(|(settings, _)| is_simulated(settings)).map(|(_, lag)| lag.diff);
    frames.timing.since_tick = match (*mode, lag) {
        (TimestepMode::Interpolated { time_scale, .. }, Some(_)) => {
            let earlier = frames.timing.since_tick.filter(|_| ticking.dt == 0.0).unwrap_or(0.0);
            Some(earlier + time.delta_secs() * time_scale)
        }
        _ => None,
    };
    let (dt, count) = match (lag, *mode) {
        (None, _) => (0.0, 0),
        (_, TimestepMode::Fixed { dt, substeps }) => (dt, substeps),
        (_, TimestepMode::Variable { max_dt, time_scale, substeps }) => {
            ((time.delta_secs() * time_scale).min(max_dt), substeps)
        }
        (Some(lag), TimestepMode::Interpolated { dt, time_scale, substeps }) => {
            let lags = std::iter::successors(Some(lag + time.delta_secs()), |lag| Some(lag - dt));
            let count = lags.take_while(|&lag| lag > 0.0 && dt > 0.0).count();
            steps.span = if count > 0 { dt * count as f32 } else { steps.span };
            (dt * time_scale * count as f32, count * substeps)
        }
    };
    steps.coming = count;
    *ticking = Ticking::new(if dt >= SHORTEST_TICK && count > 0 { dt } else { 0.0 }, &frames);
}

fn end_tick(world: &mut World) {
    let mut steps = world.resource_mut::<Steps>();
    steps.in_last_tick = steps.coming;
    edit_all(world, |adapter, sets| {
        adapter.release_loads(sets.bodies);
        adapter.release_soft_loads(sets.soft_bodies);
    });
}

/// With an interpolated timestep, the physics is ahead of the frame.
fn note_alpha(
    mut ticking: ResMut<Ticking>,
    steps: Res<Steps>,
    mode: Res<TimestepMode>,
    lags: Query<&SimulationToRenderTime>,
) {
    let lag =
        lags.iter().next().filter(|_| matches!(*mode, TimestepMode::Interpolated { .. }) && steps.span > 0.0);
    ticking.alpha = lag.map(|lag| 1.0 + lag.diff / steps.span);
}
