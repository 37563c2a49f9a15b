//! One tick of every character: gather, plan in parallel, commit.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use surefoot_core::{PhysicsControl, PhysicsQuery, Plan, Result, Vector};

use super::body::is_teleported;
use super::events::Outbox;
use super::jobs::{Job, Jobs, Registry, plan_each};
use super::ticking::{Ticking, is_paused};
use super::watch::{Problem, Watch, describe};
use super::{
    CharacterCasts, CharacterController, CharacterDisabled, CharacterGround, CharacterInput, CharacterPolicy,
    CharacterState, teleport,
};
use crate::clock::Clock;
use crate::ecs::{Body, Frames, body_id, from_bevy, to_bevy};
use crate::engine::{self, BodyData};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    entity: Entity,
    name: Option<&'static Name>,
    state: &'static mut CharacterState,
    watch: &'static mut Watch,
    ground: &'static mut CharacterGround,
    casts: Option<&'static mut CharacterCasts>,
    input: &'static CharacterInput,
    policy: Option<&'static CharacterPolicy>,
    transform: &'static GlobalTransform,
    has_controller: Has<CharacterController>,
    is_disabled: Has<CharacterDisabled>,
}

pub(super) fn move_characters(
    world: &mut World,
    actors: &mut QueryState<Actor>,
    bodies: &mut QueryState<(Entity, BodyData), With<CharacterState>>,
    mut jobs: Local<'_, Jobs>,
) {
    let dt = world.resource::<Ticking>().dt;
    if dt == 0.0 {
        return;
    }
    jobs.clear();
    for index in 0..world.get_resource::<Registry>().map_or(0, |registry| registry.0.len()) {
        (world.resource::<Registry>().0[index].take_input)(world);
    }
    let finishes = engine::while_planning(world, |world| {
        let stepped =
            |(entity, data)| Some((entity, engine::body_in(world, data).filter(|body| body.is_stepped)?));
        for (entity, body) in bodies.iter(world).filter_map(stepped).collect::<Vec<_>>() {
            begin(world, actors, entity, &body).into_iter().for_each(|job| jobs.push(job));
        }
        let types = world.get_resource::<Registry>().map_or(&[][..], |registry| &registry.0);
        let finishes: Vec<_> = types.iter().map(|moves| (moves.plan)(world, &mut jobs, dt)).collect();
        plan_each(world, &mut jobs, |job, character, query, slot| {
            *slot = Some(match job.policy {
                Some(_) => character.plan_with(query, job.policy(), &job.input, dt),
                None => character.plan(query, &job.input, dt),
            });
            None::<()>
        });
        finishes
    });
    let mut outbox = Outbox::default();
    for (job, slot) in jobs.list() {
        if let Some(plan) = slot {
            commit(world, actors, job, plan, &mut outbox);
        }
    }
    world.run_system_cached(teleport::note).unwrap_or_default();
    finishes.into_iter().for_each(|finish| finish(world, &mut jobs));
    outbox.send(world);
}

fn begin(world: &mut World, actors: &mut QueryState<Actor>, entity: Entity, body: &Body) -> Option<Job> {
    let parent = world.get::<ChildOf>(entity).and_then(|of| Some((of.parent(), *world.get(of.parent())?)));
    let is_in_fixed_loop = world.resource::<Frames>().timing.is_in_fixed_loop;
    let tick = world.get_resource::<Time<Fixed>>().filter(|_| is_in_fixed_loop).map(Time::delta_secs);
    let mut actor = actors.get_mut(world, entity).ok()?;
    actor.watch.controls.set((*actor.input).into());
    let (mut input, state) = (actor.watch.controls.take(), &mut *actor.state);
    if let Some(tick) = tick {
        input.root_motion = actor.watch.root_motion.take(input.root_motion, tick);
    }
    let (character, step, orders) =
        (state.character.as_mut()?, &mut state.step, std::mem::take(&mut state.orders));
    let is_wanted = actor.has_controller && !actor.is_disabled && !body.is_disabled;
    let runs =
        is_wanted && actor.watch.check_transform(describe(entity, actor.name), actor.transform, parent);
    let was_running = std::mem::replace(&mut step.is_running, runs);
    step.count = step.count.wrapping_add(1);
    let restarts =
        !character.is_disabled() && (is_teleported(character, body.position) || runs != was_running);
    // A velocity that the game wrote along with the teleport is meant.
    let stops = restarts && was_running && Some(body.velocity) == step.velocity;
    if restarts {
        character.restart_at(from_bevy(body.position)).ok()?;
        *actor.ground = CharacterGround::default();
        if runs {
            let refused = orders.repeat(character).err();
            actor.watch.report(describe(entity, actor.name), Problem::TakeOver, refused);
        }
    }
    let (policy, casts) = (actor.policy.cloned(), actor.casts.is_some().then(Vec::new));
    if stops {
        stop(world, entity);
    }
    runs.then(|| Job { entity, input, policy, casts, is_committed: false })
}

fn commit(
    world: &mut World,
    actors: &mut QueryState<Actor>,
    job: &mut Job,
    plan: &Result<Plan>,
    outbox: &mut Outbox,
) {
    let entity = job.entity;
    // A commit can set off observers, which should find the character where it always is.
    let character = world.get::<CharacterState>(entity).and_then(CharacterState::character);
    let Some(character) = character else { return };
    let mut character = character.clone();
    let result = match plan {
        Ok(plan) => character.commit_in_place(&mut engine::control(world, entity), plan),
        &Err(error) => Err(error),
    };
    job.is_committed = result.is_ok();
    if result.is_err() {
        // With no gravity and no friction, it would glide on for ever.
        stop(world, entity);
    }
    let Ok(mut actor) = actors.get_mut(world, entity) else { return };
    match result {
        Ok(events) => outbox.add(entity, &character, events, actor.state.ticks(), &mut actor.watch.told),
        Err(_) => actor.state.step.is_running = false,
    }
    actor.watch.report(describe(entity, actor.name), Problem::Tick, result.err());
    actor.ground.set_if_neq(CharacterGround(character.ground()));
    if let Some(own) = &mut actor.state.character {
        *own = character;
    }
    if let (Some(shown), Some(casts)) = (&mut actor.casts, job.casts.take()) {
        shown.0 = casts;
    }
}

/// A body that is gone has stopped too.
fn stop(world: &mut World, entity: Entity) {
    let _ = engine::control(world, entity).set_linear_velocity(body_id(entity), Vector::zeros());
}

/// Notes where the step left each body, so that a later change is known to be the game's.
pub(super) fn sync(
    world: &mut World,
    bodies: &mut QueryState<(Entity, &CharacterState, BodyData)>,
    actors: &mut QueryState<(&mut CharacterState, &mut Watch)>,
) {
    let read = |(entity, state, data): (Entity, &CharacterState, _)| {
        let (body, character) =
            (engine::body_in(world, data).filter(|body| body.is_stepped)?, state.character()?);
        let contact_delta_v = match body.velocity == to_bevy(character.velocity()) {
            true => Some(Vector::zeros()),
            false => engine::Queries::new(world)
                .of(entity)
                .step_report(character.body())
                .ok()
                .map(|report| report.contact_delta_v),
        };
        Some((entity, body.position, body.velocity, contact_delta_v))
    };
    for (entity, position, velocity, contact_delta_v) in
        bodies.iter(world).filter_map(read).collect::<Vec<_>>()
    {
        let Ok((mut state, mut watch)) = actors.get_mut(world, entity) else { continue };
        (state.step.velocity, state.step.contact_delta_v) = (Some(velocity), contact_delta_v.map(to_bevy));
        // The engine has its own checks for a position that is not finite.
        let _ = state.character.as_mut().map(|character| character.sync_to(from_bevy(position)));
        watch.vouch_for(&mut state);
    }
}

/// Keeps presses for the next tick. Those of a pause are for its menu.
pub(super) fn collect_input(
    mut actors: Query<(Ref<CharacterInput>, &mut Watch)>,
    frames: Res<Time<Virtual>>,
    physics: Clock,
) {
    let is_paused = is_paused(&frames, &physics);
    for (input, mut watch) in &mut actors {
        if is_paused {
            watch.controls = default();
        } else if input.is_changed() {
            watch.controls.set((*input).into());
        }
    }
}
