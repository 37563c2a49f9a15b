//! Goes on from a [`CharacterState`] that the game has written back, or that has come from elsewhere.

use std::sync::Arc;

use bevy::prelude::*;
use surefoot_core::{Character, Config, PhysicsControl, Result};

use super::jobs::Registry;
use super::watch::{Problem, Watch, conclude, edit};
use super::{CharacterController, CharacterDisabled, CharacterGround, CharacterRagdoll, CharacterState};
use crate::ecs::{Body, Poses, body_id, from_bevy};
use crate::engine;

type Held<'a> = (Entity, &'a CharacterState, &'a Watch, &'a CharacterController);

pub(super) fn adopt_written_states(world: &mut World, characters: &mut QueryState<Held<'static>>) {
    let written = characters.iter(world).filter(|(_, state, watch, _)| state.stamp != watch.stamp);
    let written: Vec<_> =
        written.map(|(entity, state, _, &settings)| (entity, state.clone(), settings)).collect();
    for (entity, state, settings) in written {
        engine::follow_transform(world, entity);
        let Some(body) = engine::body(world, entity) else { continue };
        // Bad settings are tried again, and reported, as any others are.
        let good =
            Some(settings).filter(|&settings| Config::from(settings).validate().is_ok()).unwrap_or_default();
        let result = rebuild(&state, entity, &body, good.into()).and_then(|character| {
            fit_body(world, entity, &body, character.as_ref(), state.step.is_running).map(|()| character)
        });
        let (error, character) = (result.as_ref().err().copied(), result.unwrap_or_default());
        edit(world, entity, |state, _| {
            state.step.velocity.get_or_insert(body.velocity);
            let tried = character.as_ref().map(|_| state.settings.take().unwrap_or_else(|| Arc::new(good)));
            (state.character, state.settings) = (character, tried);
        });
        conclude(world, entity, None, Problem::TakeOver, error);
        engine::write_transform(world, entity);
        note_restore(world, entity);
    }
}

/// The character of `state` on the body of `entity`. One that has tried no settings gets `config`.
fn rebuild(state: &CharacterState, entity: Entity, body: &Body, config: Config) -> Result<Option<Character>> {
    let Some((old, mut snapshot)) = state.character().zip(state.snapshot()) else { return Ok(None) };
    if state.step.velocity.is_none() {
        snapshot = snapshot.compact().expand(from_bevy(body.position), from_bevy(body.velocity));
    }
    Ok(Some(match state.settings {
        Some(_) => {
            Character::from_snapshot(body_id(entity), *old.config(), &snapshot)?.with_smoothing_of(old)
        }
        None => Character::from_snapshot(body_id(entity), config, &snapshot)?,
    }))
}

/// Makes the body that of `character`. If the controller was not running, the body was the game's.
fn fit_body(
    world: &mut World,
    entity: Entity,
    body: &Body,
    character: Option<&Character>,
    is_running: bool,
) -> Result<()> {
    let is_given_up =
        world.get::<CharacterDisabled>(entity).is_some() || world.get::<CharacterRagdoll>(entity).is_some();
    let physics = &mut engine::control(world, entity);
    match character {
        None => physics.set_solid(body_id(entity), true),
        Some(character) if character.is_disabled() => {
            character.rebuild_body(physics)?;
            if body.is_held { physics.release_capsule(character.body()) } else { Ok(()) }
        }
        // The game takes the body over in this very tick, and may have given it a spin or a weight already.
        Some(character) if is_running && is_given_up => engine::keeping_set_up(world, entity, |world| {
            character.rebuild_body(&mut engine::control(world, entity))
        }),
        Some(character) if is_running => character.rebuild_body(physics),
        Some(_) => {
            engine::let_go(world, entity);
            Ok(())
        }
    }
}

/// Brings all that follows from the state on `entity` in line with it, once that is restored.
pub(super) fn note_restore(world: &mut World, entity: Entity) {
    world.get_resource_or_init::<Poses>().is_rewound = true;
    Registry::types(world).into_iter().for_each(|moves| (moves.forget_taps)(world, entity));
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    type Parts<'a> =
        (&'a CharacterState, &'a mut Watch, &'a mut CharacterGround, &'a mut CharacterController);
    if let Ok((state, mut watch, mut ground, mut settings)) = entity.get_components_mut::<Parts<'_>>() {
        // Presses that no tick has seen belong to the time that is undone.
        watch.controls = default();
        ground.0 = state.character().map(Character::ground).unwrap_or_default();
        if state.settings.as_deref() != Some(&*settings) {
            settings.set_changed();
        }
    }
}
