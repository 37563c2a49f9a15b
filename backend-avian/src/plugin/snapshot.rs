//! Saves a character and puts it back, for rollback and for saved games.

use bevy::prelude::*;
use surefoot_core::{Character, Config, Error, Result, Snapshot, SnapshotWith};

use super::restore::note_restore;
use super::watch::edit;
use super::{CharacterController, CharacterMoves, CharacterState, SharedMoves};
use crate::ecs::{body_id, to_bevy};
use crate::engine;

/// The character on `entity` as it is now: see [`Character::snapshot`].
///
/// # Errors
/// If the entity is no character, or has not had a tick yet.
pub fn snapshot_character(world: &World, entity: Entity) -> Result<Snapshot> {
    let character = world.get::<CharacterState>(entity).and_then(CharacterState::character);
    character.ok_or(Error::UnknownBody(body_id(entity)))?.snapshot(&engine::Queries::new(world).of(entity))
}

/// Makes the character on `entity`, which may be newly spawned, what `snapshot` was taken of:
/// see [`Character::restore`].
///
/// # Errors
/// If the entity is no character, or its settings or the snapshot are bad.
pub fn restore_character(world: &mut World, entity: Entity, snapshot: &Snapshot) -> Result<()> {
    put_back(world, entity, snapshot).map(|()| note_restore(world, entity))
}

/// Restores the character and its body, and nothing around them.
pub(super) fn put_back(world: &mut World, entity: Entity, snapshot: &Snapshot) -> Result<()> {
    snapshot.validate()?;
    let body = body_id(entity);
    let parts = world.get::<CharacterController>(entity).zip(world.get::<CharacterState>(entity));
    let (&settings, state) = parts.ok_or(Error::UnknownBody(body))?;
    let started = state.character.clone().filter(|character| character.body() == body);
    engine::add_new_bodies(world, entity);
    let physics = &mut engine::control(world, entity);
    let mut character =
        started.map_or_else(|| Character::attach(physics, Config::from(settings), body), Ok)?;
    character.restore(physics, snapshot)?;

    engine::write_transform(world, entity);
    edit(world, entity, |state, _| {
        state.orders = default();
        (state.step.is_running, state.step.velocity) = (true, Some(to_bevy(snapshot.velocity)));
        (state.step.contact_delta_v, state.character) = (Some(Vec3::ZERO), Some(character));
    });
    Ok(())
}

pub(super) const NO_MOVES: Error = Error::Backend("the entity has no `CharacterMoves` of that type");

/// [`snapshot_character`], with the state of its [`CharacterMoves`].
///
/// # Errors
/// As that, or if the entity has no moves of type `M`.
pub fn snapshot_character_with<M: SharedMoves>(
    world: &World,
    entity: Entity,
) -> Result<SnapshotWith<M::State>> {
    let character = snapshot_character(world, entity)?;
    Ok(SnapshotWith { character, moves: world.get::<CharacterMoves<M>>(entity).ok_or(NO_MOVES)?.state })
}

/// [`restore_character`], with the state of its [`CharacterMoves`].
///
/// # Errors
/// As that, or if the entity has no moves of type `M`.
pub fn restore_character_with<M: SharedMoves>(
    world: &mut World,
    entity: Entity,
    snapshot: &SnapshotWith<M::State>,
) -> Result<()> {
    world.get::<CharacterMoves<M>>(entity).ok_or(NO_MOVES)?;
    restore_character(world, entity, &snapshot.character)?;
    world.get_mut::<CharacterMoves<M>>(entity).map(|mut moves| moves.state = snapshot.moves).ok_or(NO_MOVES)
}
