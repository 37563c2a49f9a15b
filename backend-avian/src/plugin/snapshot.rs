//! Saves a character and puts it back, for rollback and for saved games.

use bevy::prelude::*;
use surefoot_core::{Character, Config, Error, Result, Snapshot, SnapshotWith};

use super::{CharacterController, CharacterGround, CharacterMoves, CharacterState, SharedMoves};
use crate::adapter::{AvianControl, AvianQuery, body_id, to_bevy, write_transform};

/// The character on `entity` as it is now: see [`Character::snapshot`].
///
/// # Errors
/// If the entity is no character, or has not had a tick yet.
pub fn snapshot_character(world: &World, entity: Entity) -> Result<Snapshot> {
    let character = world.get::<CharacterState>(entity).and_then(CharacterState::character);
    character.ok_or(Error::UnknownBody(body_id(entity)))?.snapshot(&AvianQuery::new(world))
}

/// Makes the character on `entity`, which may be newly spawned, what `snapshot` was taken of:
/// see [`Character::restore`].
///
/// # Errors
/// If the entity is no character, or its settings or the snapshot are bad.
pub fn restore_character(world: &mut World, entity: Entity, snapshot: &Snapshot) -> Result<()> {
    snapshot.validate()?;
    let (body, physics) = (body_id(entity), &mut AvianControl(world));
    let parts = physics.0.get::<CharacterController>(entity).zip(physics.0.get::<CharacterState>(entity));
    let (&settings, state) = parts.ok_or(Error::UnknownBody(body))?;
    let started = state.character.clone();
    let mut character =
        started.map_or_else(|| Character::attach(physics, Config::from(settings), body), Ok)?;
    character.restore(physics, snapshot)?;

    write_transform(world, entity);
    let mut parts = world.query::<(&mut CharacterState, &mut CharacterGround)>();
    let (mut state, mut ground) = parts.get_mut(world, entity).map_err(|_| Error::UnknownBody(body))?;
    // Presses that no tick has seen belong to the time that is undone.
    state.controls = default();
    ground.0 = character.ground();
    (state.watch.is_running, state.watch.velocity) = (true, to_bevy(snapshot.velocity));
    state.character = Some(character);
    Ok(())
}

const NO_MOVES: Error = Error::Backend("the entity has no `CharacterMoves` of that type");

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
