//! Plays one character again, with no step of the world.

use bevy::prelude::*;
use surefoot_core::{Character, CharacterWith, Error, Result, Snapshot, SnapshotWith, Solo};

use super::snapshot::{NO_MOVES, put_back};
use super::watch::edit;
use super::{CharacterGround, CharacterMoves, CharacterState, SharedMoves};
use crate::ecs::body_id;
use crate::engine::{self, Queries};

/// [`Character::replay`] for the character on `entity`. Call it between two ticks, as in `FixedPreUpdate`. It sends no events.
///
/// # Errors
/// As that, or if the entity is no character, or has not had a tick yet.
pub fn replay_character(
    world: &mut World,
    entity: Entity,
    from: &Snapshot,
    ticks: usize,
    dt: f32,
    tick: impl FnMut(&mut Character, &mut Solo<'_>, usize) -> Result<()>,
) -> Result<()> {
    let (twin, end) = engine::while_planning(world, |world| {
        character_on(world, entity)?.play_alone(&Queries::new(world).of(entity), from, ticks, dt, tick)
    })?;
    take_on(world, entity, &twin, &end)
}

/// [`replay_character`], with its [`CharacterMoves`].
///
/// # Errors
/// As that, or if the entity has no moves of type `M`.
pub fn replay_character_with<M: SharedMoves>(
    world: &mut World,
    entity: Entity,
    from: &SnapshotWith<M::State>,
    ticks: usize,
    dt: f32,
    tick: impl FnMut(&mut CharacterWith<M>, &mut Solo<'_>, usize) -> Result<()>,
) -> Result<()> {
    let (twin, end) = engine::while_planning(world, |world| {
        let CharacterMoves { moves, state, .. } = world.get::<CharacterMoves<M>>(entity).ok_or(NO_MOVES)?;
        let whole = CharacterWith::from_parts(character_on(world, entity)?.clone(), moves.clone(), *state);
        whole.play_alone(&Queries::new(world).of(entity), from, ticks, dt, tick)
    })?;
    take_on(world, entity, &twin, &end.character)?;
    world.get_mut::<CharacterMoves<M>>(entity).map(|mut moves| moves.state = end.moves).ok_or(NO_MOVES)
}

fn character_on(world: &World, entity: Entity) -> Result<&Character> {
    world
        .get::<CharacterState>(entity)
        .and_then(CharacterState::character)
        .ok_or(Error::UnknownBody(body_id(entity)))
}

/// A replay ends in the present, so that presses still wait for the next tick, and platforms keep their motion.
fn take_on(world: &mut World, entity: Entity, twin: &Character, end: &Snapshot) -> Result<()> {
    put_back(world, entity, end)?;
    edit(world, entity, |state, _| {
        state.character = state.character.take().map(|character| character.with_smoothing_of(twin));
    });
    world.entity_mut(entity).insert(CharacterGround(twin.ground()));
    Ok(())
}
