//! One tick of every character: gather, plan in parallel, commit.

use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, ParallelSliceMut, TaskPool};
use surefoot_core::{Cast, CastRecorder, Character, Events, Input, PhysicsQuery, Plan, Result};

use super::prepare::{Problem, describe};
use super::*;
use crate::adapter::{AvianControl, AvianQuery, from_bevy, refresh, to_bevy};

/// How many characters a task plans. Small tasks keep a thread that wakes late from holding up the rest.
const BATCH: usize = 32;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    entity: Entity,
    name: Option<&'static Name>,
    state: &'static mut CharacterState,
    ground: &'static mut CharacterGround,
    casts: Option<&'static mut CharacterCasts>,
    input: &'static CharacterInput,
    policy: Option<&'static CharacterPolicy>,
    position: &'static Position,
    velocity: &'static mut LinearVelocity,
    transform: &'static GlobalTransform,
    parent: Option<&'static ChildOf>,
    has_controller: Has<CharacterController>,
    is_disabled: Has<CharacterDisabled>,
    is_body_disabled: Has<RigidBodyDisabled>,
}

/// One character's tick, apart from the world so that the world can be shared while it is planned.
struct Job {
    entity: Entity,
    character: Character,
    input: Input,
    policy: Option<CharacterPolicy>,
    casts: Option<Vec<Cast>>,
}

impl Job {
    fn plan(&mut self, world: AvianQuery<'_>, dt: f32) -> Result<Plan> {
        let plan = |world: &dyn PhysicsQuery| match &self.policy {
            Some(policy) => self.character.plan_with(world, &*policy.0, &self.input, dt),
            None => self.character.plan(world, &self.input, dt),
        };
        match &mut self.casts {
            Some(casts) => plan(&CastRecorder::new(&world, |cast| casts.push(cast))),
            None => plan(&world),
        }
    }
}

pub(super) fn move_characters(world: &mut World, actors: &mut QueryState<Actor>) {
    let dt = step_length(world);
    if dt == 0.0 {
        return;
    }
    refresh(world);
    let mut jobs = world.run_system_cached(gather).unwrap_or_default();
    let (pool, query) = (ComputeTaskPool::get_or_init(TaskPool::default), AvianQuery::new(world));
    let plans = jobs.par_chunk_map_mut(pool, BATCH, |_, jobs| {
        jobs.iter_mut().map(|job| job.plan(query, dt)).collect::<Vec<_>>()
    });

    let mut events = Vec::new();
    for (mut job, plan) in jobs.into_iter().zip(plans.into_iter().flatten()) {
        let result = plan.and_then(|plan| job.character.commit(&mut AvianControl(world), plan));
        let entity = job.entity;
        events.extend(result.unwrap_or_default().iter().map(|kind| CharacterEvent { entity, kind }));
        if let Ok(mut actor) = actors.get_mut(world, entity) {
            actor.finish(job, result);
        }
    }
    // Last, because an observer may do anything, even despawn a character.
    for event in events {
        world.write_message(event);
        world.trigger(event);
    }
    world.flush();
}

/// The length of the step that Avian is about to take.
fn step_length(world: &World) -> f32 {
    let clocks = world.get_resource::<Time>().zip(world.get_resource::<Time<Physics>>());
    clocks.map_or(0.0, |(time, physics)| {
        // Once paused, it still takes one more step as long as the last.
        let step = if physics.is_paused() {
            physics.delta()
        } else {
            time.delta().mul_f64(physics.relative_speed_f64())
        };
        step.as_secs_f32()
    })
}

fn gather(mut actors: Query<Actor>, transforms: Query<&GlobalTransform>) -> Vec<Job> {
    let job = |mut actor: ActorItem<'_, '_>| {
        let parent = actor.parent.and_then(|of| Some((of.parent(), *transforms.get(of.parent()).ok()?)));
        actor.begin(parent)
    };
    actors.iter_mut().filter_map(job).collect()
}

impl ActorItem<'_, '_> {
    fn begin(&mut self, parent: Option<(Entity, GlobalTransform)>) -> Option<Job> {
        let state = &mut *self.state;
        state.controls.set((*self.input).into());
        let (input, character) = (state.controls.take(), state.character.as_mut()?);
        let is_wanted = self.has_controller && !self.is_disabled && !self.is_body_disabled;
        let runs = is_wanted
            && state.watch.check_transform(describe(self.entity, self.name), self.transform, parent);
        let was_running = std::mem::replace(&mut state.watch.is_running, runs);
        let was_teleported =
            self.position.distance(to_bevy(character.pose(1.0).center)) > character.config().capsule.radius();
        if was_teleported || runs != was_running {
            // A velocity that the game wrote along with the teleport is meant.
            if was_running && self.velocity.0 == state.watch.velocity {
                self.velocity.0 = Vec3::ZERO;
            }
            character.restart_at(from_bevy(self.position.0)).ok()?;
            *self.ground = CharacterGround::default();
        }
        let (policy, casts) = (self.policy.cloned(), self.casts.is_some().then(Vec::new));
        runs.then(|| Job { entity: self.entity, character: character.clone(), input, policy, casts })
    }

    fn finish(&mut self, job: Job, result: Result<Events>) {
        if result.is_err() {
            // With no gravity and no friction, it would glide on for ever.
            self.velocity.0 = Vec3::ZERO;
            self.state.watch.is_running = false;
        }
        self.state.watch.report(describe(self.entity, self.name), Problem::Tick, result.err());
        self.ground.set_if_neq(CharacterGround(job.character.ground()));
        self.state.character = Some(job.character);
        if let (Some(casts), Some(new)) = (&mut self.casts, job.casts) {
            casts.0 = new;
        }
    }
}

/// Notes where the step left each body, so that a later change is known to be the game's.
pub(super) fn sync(mut actors: Query<(&mut CharacterState, &Position, &LinearVelocity)>) {
    for (mut state, position, velocity) in &mut actors {
        state.watch.velocity = velocity.0;
        if let Some(character) = &mut state.character {
            // Avian has its own checks for a position that is not finite.
            let _ = character.sync_to(from_bevy(position.0));
        }
    }
}

pub(super) fn collect_input(
    mut actors: Query<(&CharacterInput, &mut CharacterState), Changed<CharacterInput>>,
) {
    for (input, mut state) in &mut actors {
        state.bypass_change_detection().controls.set((*input).into());
    }
}
