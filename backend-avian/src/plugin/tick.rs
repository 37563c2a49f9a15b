//! One tick of every character: gather, plan in parallel, commit.

use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, ParallelSliceMut, TaskPool};
use surefoot_core::{
    Cast, CastRecorder, Character, DirectPolicy, Events, Input, PhysicsQuery, Plan, Result, VelocityPolicy,
};

use super::moves::Registry;
use super::prepare::is_teleported;
use super::schedule::Ticking;
use super::watch::{Problem, describe};
use super::*;
use crate::adapter::{AvianControl, AvianQuery, from_bevy, refresh};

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

/// One character's tick, apart from the world so that the world can be shared while it is planned. The list of them is kept
/// from tick to tick, because it is large.
pub(super) struct Job {
    pub entity: Entity,
    pub input: Input,
    policy: Option<CharacterPolicy>,
    casts: Option<Vec<Cast>>,
    plan: Option<Result<Plan>>,
    pub is_committed: bool,
}

impl Job {
    pub fn policy(&self) -> &dyn VelocityPolicy {
        self.policy.as_ref().map_or(&DirectPolicy, |policy| &*policy.0)
    }
}

/// Offers `plan` each job that has no plan yet, in parallel. Returns what else came of each one that it took.
pub(super) fn plan_each<T: Send + 'static>(
    world: &World,
    mut jobs: &mut [Job],
    plan: impl Fn(&Job, &Character, &dyn PhysicsQuery) -> Option<Result<(Plan, T)>> + Sync,
) -> Vec<Option<T>> {
    let (pool, query) = (ComputeTaskPool::get_or_init(TaskPool::default), AvianQuery::new(world));
    let offer = |job: &mut Job| {
        if job.plan.is_some() {
            return None;
        }
        let (character, mut casts) =
            (world.get::<CharacterState>(job.entity)?.character()?, job.casts.take());
        let planned = match &mut casts {
            Some(casts) => plan(job, character, &CastRecorder::new(&query, |cast| casts.push(cast))),
            None => plan(job, character, &query),
        };
        job.casts = casts;
        job.plan = Some(planned.as_ref()?.as_ref().map(|&(plan, _)| plan).map_err(|&error| error));
        Some(planned?.ok()?.1)
    };
    let batches =
        jobs.par_chunk_map_mut(pool, BATCH, |_, jobs| jobs.iter_mut().map(offer).collect::<Vec<_>>());
    batches.into_iter().flatten().collect()
}

pub(super) fn move_characters(
    world: &mut World,
    actors: &mut QueryState<Actor>,
    mut jobs: Local<'_, Vec<Job>>,
) {
    let dt = world.resource::<Ticking>().dt;
    if dt == 0.0 {
        return;
    }
    refresh(world);
    jobs.clear();
    world.run_system_cached_with(gather, &mut jobs).unwrap_or_default();
    let planners = world.get_resource::<Registry>().map_or(&[][..], |registry| &registry.planners);
    let finishes: Vec<_> = planners.iter().map(|plan| plan(world, &mut jobs, dt)).collect();
    plan_each(world, &mut jobs, |job, character, query| {
        let plan = match job.policy {
            Some(_) => character.plan_with(query, job.policy(), &job.input, dt),
            None => character.plan(query, &job.input, dt),
        };
        Some(plan.map(|plan| (plan, ())))
    });

    let (mut events, mut touches) = (Vec::new(), Vec::new());
    for job in jobs.iter_mut() {
        let entity = job.entity;
        // A commit can set off observers, which should find the character where it always is.
        let character = world.get::<CharacterState>(entity).and_then(CharacterState::character);
        let (Some(plan), Some(mut character)) = (&job.plan, character.cloned()) else { continue };
        let result = plan.and_then(|plan| character.commit(&mut AvianControl(world), plan));
        events.extend(result.unwrap_or_default().iter().map(|kind| CharacterEvent { entity, kind }));
        job.is_committed = result.is_ok();
        let touch_events = character.touch_events().filter(|_| job.is_committed);
        touches.extend(touch_events.map(|kind| CharacterTouchEvent { entity, kind }));
        if let Ok(mut actor) = actors.get_mut(world, entity) {
            actor.finish(character, job.casts.take(), result);
        }
    }
    finishes.into_iter().for_each(|finish| finish(world, &jobs));
    // Last, because an observer may do anything, even despawn a character.
    for event in events {
        world.write_message(event);
        world.trigger(event);
    }
    for event in touches {
        world.write_message(event);
        world.trigger(event);
    }
    world.flush();
}

fn gather(InMut(jobs): InMut<'_, Vec<Job>>, mut actors: Query<Actor>, transforms: Query<&GlobalTransform>) {
    let job = |mut actor: ActorItem<'_, '_>| {
        let parent = actor.parent.and_then(|of| Some((of.parent(), *transforms.get(of.parent()).ok()?)));
        actor.begin(parent)
    };
    jobs.extend(actors.iter_mut().filter_map(job));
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
        if !character.is_disabled() && (is_teleported(character, self.position.0) || runs != was_running) {
            // A velocity that the game wrote along with the teleport is meant.
            if was_running && self.velocity.0 == state.watch.velocity {
                self.velocity.0 = Vec3::ZERO;
            }
            character.restart_at(from_bevy(self.position.0)).ok()?;
            *self.ground = CharacterGround::default();
        }
        let (policy, casts) = (self.policy.cloned(), self.casts.is_some().then(Vec::new));
        runs.then(|| Job { entity: self.entity, input, policy, casts, plan: None, is_committed: false })
    }

    fn finish(&mut self, character: Character, casts: Option<Vec<Cast>>, result: Result<Events>) {
        if result.is_err() {
            // With no gravity and no friction, it would glide on for ever.
            self.velocity.0 = Vec3::ZERO;
            self.state.watch.is_running = false;
        }
        self.state.watch.report(describe(self.entity, self.name), Problem::Tick, result.err());
        self.ground.set_if_neq(CharacterGround(character.ground()));
        self.state.character = Some(character);
        if let (Some(shown), Some(casts)) = (&mut self.casts, casts) {
            shown.0 = casts;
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

/// Keeps presses for the next tick. Those of a pause are for its menu.
pub(super) fn collect_input(
    mut actors: Query<(Ref<CharacterInput>, &mut CharacterState)>,
    frames: Res<Time<Virtual>>,
    physics: Res<Time<Physics>>,
) {
    let is_paused = frames.is_paused()
        || physics.is_paused()
        || frames.relative_speed() * physics.relative_speed() == 0.0;
    for (input, mut state) in &mut actors {
        if is_paused {
            state.bypass_change_detection().controls = default();
        } else if input.is_changed() {
            state.bypass_change_detection().controls.set((*input).into());
        }
    }
}
