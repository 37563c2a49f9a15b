//! A game's own moves on a character.

use bevy::ecs::entity::MapEntities;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::{CharacterWith, MoveSet};

use super::CharacterState;
use super::events::News;
use super::jobs::{Finish, Jobs, MovesType, Registry, plan_each};
use super::taps::Taps;
use super::ticking::is_paused;
use super::watch::Watch;
use crate::clock::Clock;
use crate::ecs::{body_entity, body_id, collider_entity, collider_id, from_bevy};

/// A [`MoveSet`] that can be in a component. Any is, if it is `Clone` and all its types are thread-safe.
pub trait SharedMoves:
    MoveSet<State: Send + Sync, Input: Send + Sync, Events: Send + Sync> + Clone + Send + Sync + 'static
{
}

impl<M> SharedMoves for M where
    M: MoveSet<State: Send + Sync, Input: Send + Sync, Events: Send + Sync> + Clone + Send + Sync + 'static
{
}

/// Gives a character moves of your own: one [`CharacterMove`](surefoot_core::CharacterMove), or a tuple. An
/// entity has one such set, and the app needs a [`CharacterMovesPlugin`] of the same type.
///
/// It can be compared, reflected and serialised if the moves, their input and their state can. Its entities are mapped by
/// [`CharacterMove::map_ids`](surefoot_core::CharacterMove::map_ids).
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[component(on_add = check_for_plugin::<Set>, map_entities)]
#[require(Taps<Set>)]
#[reflect(Component)]
#[serde(bound(
    serialize = "Set: Serialize, Set::Input: Serialize, Set::State: Serialize",
    deserialize = "Set: Deserialize<'de>, Set::Input: Deserialize<'de>, Set::State: Deserialize<'de>"
))]
#[non_exhaustive]
pub struct CharacterMoves<Set: SharedMoves> {
    /// The moves, with their settings.
    pub moves: Set,
    /// What they are told in each tick, until you change it. Write it in any schedule: a press that lasts one frame
    /// reaches exactly one tick.
    pub input: Set::Input,
    /// What they remember, as of the latest tick.
    pub state: Set::State,
}

impl<M: SharedMoves> CharacterMoves<M> {
    /// `moves` with their default input and state.
    pub fn new(moves: M) -> Self {
        Self { moves, input: default(), state: default() }
    }
}

impl<M: SharedMoves> MapEntities for CharacterMoves<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let mapper = std::cell::RefCell::new(mapper);
        self.state = self.moves.mapped(
            self.state,
            |id| body_id(mapper.borrow_mut().get_mapped(body_entity(id))),
            |id| collider_id(mapper.borrow_mut().get_mapped(collider_entity(id))),
        );
    }
}

/// What a character's moves emitted in a tick, if they did. Observe it, or read it with a `MessageReader`.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterMovesEvent<M: SharedMoves> {
    /// The character.
    pub entity: Entity,
    /// The events of each move.
    pub events: M::Events,
    /// Whether they have also emitted events when the same tick was played before a rollback.
    pub is_repeat: bool,
}

/// Runs the [`CharacterMoves`] of one type, within the tick of the [`CharacterPlugin`](super::CharacterPlugin).
#[derive(Debug)]
pub struct CharacterMovesPlugin<M>(std::marker::PhantomData<M>);

impl<M> Default for CharacterMovesPlugin<M> {
    fn default() -> Self {
        Self(std::marker::PhantomData)
    }
}

impl<M: SharedMoves> Plugin for CharacterMovesPlugin<M> {
    fn build(&self, app: &mut App) {
        app.add_message::<CharacterMovesEvent<M>>().add_systems(Last, collect_taps::<M>);
        app.world_mut().get_resource_or_init::<Registry>().0.push(MovesType {
            take_input: |world| world.run_system_cached(take_taps::<M>).unwrap_or_default(),
            plan: plan::<M>,
            shift: shift::<M>,
            forget_taps: |world, entity| {
                world.get_mut::<Taps<M>>(entity).map_or((), |mut taps| taps.forget())
            },
        });
    }
}

type Tapped<'a, M> = (&'a CharacterMoves<M>, &'a mut Taps<M>);

/// Keeps taps for the next tick. Those of a pause are for its menu.
fn collect_taps<M: SharedMoves>(
    mut characters: Query<Tapped<'_, M>>,
    frames: Res<Time<Virtual>>,
    physics: Clock,
) {
    let is_paused = is_paused(&frames, &physics);
    for (moves, mut taps) in &mut characters {
        if is_paused { taps.forget() } else { taps.set(moves.input) }
    }
}

fn take_taps<M: SharedMoves>(mut characters: Query<Tapped<'_, M>>) {
    for (moves, mut taps) in &mut characters {
        taps.take(moves.input);
    }
}

fn shift<M: SharedMoves>(world: &mut World, offset: Vec3) {
    for mut moves in world.query::<&mut CharacterMoves<M>>().iter_mut(world) {
        moves.state = moves.moves.shifted(moves.state, from_bevy(offset));
    }
}

fn plan<M: SharedMoves>(world: &World, jobs: &mut Jobs, dt: f32) -> Finish {
    let outcomes = plan_each(world, jobs, |job, character, query, slot| {
        let CharacterMoves { moves, input, state } = world.get::<CharacterMoves<M>>(job.entity)?;
        let input = world.get::<Taps<M>>(job.entity).map_or(input, |taps| &taps.given);
        let character = CharacterWith::from_parts(character.clone(), moves.clone(), *state);
        let plan = character.plan_with(query, job.policy(), &job.input, *input, dt);
        *slot = Some(plan.as_ref().map(|plan| plan.plan).map_err(|&error| error));
        plan.ok().map(|plan| (plan.state, plan.events))
    });
    Box::new(move |world, jobs| {
        let committed =
            jobs.list().iter().map(|(job, _)| job).zip(outcomes).filter(|(job, _)| job.is_committed);
        for (entity, (state, events)) in committed.filter_map(|(job, outcome)| Some((job.entity, outcome?))) {
            if let Some(mut moves) = world.get_mut::<CharacterMoves<M>>(entity) {
                moves.reborrow().map_unchanged(|moves| &mut moves.state).set_if_neq(state);
            }
            if events != default() {
                let tick = world.get::<CharacterState>(entity).map_or(0, CharacterState::ticks);
                let is_repeat = world
                    .get_mut::<Watch>(entity)
                    .is_some_and(|mut watch| watch.told.tell(News::Moves, tick));
                let event = CharacterMovesEvent::<M> { entity, events, is_repeat };
                world.write_message(event.clone());
                world.commands().trigger(event);
            }
        }
    })
}

fn check_for_plugin<M: SharedMoves>(world: DeferredWorld<'_>, _: HookContext) {
    if !world.contains_resource::<Messages<CharacterMovesEvent<M>>>() {
        let name = std::any::type_name::<M>();
        error_once!(
            "these moves do nothing until you add `CharacterMovesPlugin::<{name}>::default()` to the app"
        );
    }
}
