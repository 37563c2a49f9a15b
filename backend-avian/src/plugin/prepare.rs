//! Keeps each character's body in line with its settings, unless the body is the game's for now.

use std::sync::Arc;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot_core::{CapsuleSize, Character, Config, PhysicsControl, PhysicsQuery, Result};

use super::body::is_teleported;
use super::watch::{Problem, conclude, edit};
use super::{CharacterController, CharacterDisabled, CharacterState};
use crate::ecs::Body;
use crate::ecs::{body_entity, body_id, to_bevy};
use crate::engine;

#[derive(QueryData)]
pub(super) struct Watched {
    entity: Entity,
    settings: Ref<'static, CharacterController>,
    state: &'static CharacterState,
    is_disabled: Has<CharacterDisabled>,
}

impl WatchedItem<'_, '_> {
    fn is_the_games(&self, body: &Body) -> bool {
        self.is_disabled || body.is_disabled
    }

    fn has_new_settings(&self, body: &Body) -> bool {
        let tried = self.state.settings.as_deref();
        tried.is_none() || ((self.settings.is_changed() || !body.is_held) && tried != Some(&*self.settings))
    }

    fn has_work(&self, body: &Body) -> bool {
        match &self.state.character {
            None => self.has_new_settings(body),
            Some(_) if self.is_the_games(body) => body.is_held,
            Some(character) if character.is_disabled() => self.has_new_settings(body),
            Some(character) => !body.is_held || self.has_new_settings(body) || body.is_tilted(character),
        }
    }
}

pub(super) fn prepare(world: &mut World, characters: &mut QueryState<(Watched, engine::BodyData)>) {
    let with_work = |(one, data): (WatchedItem<'_, '_>, _)| {
        engine::body_in(world, data).is_some_and(|body| one.has_work(&body)).then_some(one.entity)
    };
    let busy: Vec<_> = characters.iter(world).filter_map(with_work).collect();
    for entity in busy {
        engine::follow_transform(world, entity);
        let Some(((one, _), body)) = characters.get(world, entity).ok().zip(engine::body(world, entity))
        else {
            continue;
        };
        let (character, is_the_games) = (one.state.character.clone(), one.is_the_games(&body));
        let settings = one.has_new_settings(&body).then_some(*one.settings);
        if let Some(character) =
            character.as_ref().filter(|character| !is_the_games && !character.is_disabled())
        {
            // If its body is gone, the tick says so.
            let _ = match body.is_held {
                true => stand_up(world, character),
                false => take_back(world, character, body.is_tilted(character)),
            };
        }
        if let Some(settings) = settings.filter(|_| !is_the_games || character.is_none()) {
            let attach = |world: &mut World| attach(world, entity, settings.into(), body.rotation);
            let result = match character {
                Some(character) => configure(world, character, settings.into()),
                // One that starts out disabled gets its capsule, and keeps the way that the game has set its body up.
                None if is_the_games => engine::keeping_set_up(world, entity, attach),
                None => attach(world),
            };
            let error = result.as_ref().err().copied();
            conclude(world, entity, result.ok(), Problem::Settings, error);
            edit(world, entity, |state, _| {
                state.settings = Some(Arc::new(settings));
                state.step.velocity.get_or_insert(Vec3::ZERO);
            });
        }
        if is_the_games {
            engine::let_go(world, entity);
        }
    }
}

fn attach(world: &mut World, entity: Entity, config: Config, rotation: Quat) -> Result<Character> {
    let mut character = Character::attach(&mut engine::control(world, entity), config, body_id(entity))?;
    character.set_facing((rotation * Vec3::NEG_Z).to_array()).map(|()| character)
}

/// A new size keeps the feet in place. With a teleport, it keeps the centre where the game has put it.
fn configure(world: &mut World, mut character: Character, config: Config) -> Result<Character> {
    let (physics, body, pose) =
        (&mut engine::control(world, body_entity(character.body())), character.body(), character.pose(1.0));
    let center = physics.body_state(body)?.position;
    if character.is_disabled() || !is_teleported(&character, to_bevy(center)) {
        return character.set_config(physics, config).map(|()| character);
    }
    let growth = config
        .validate()
        .map(|()| config.capsule.total_height() - character.config().capsule.total_height())?;
    physics.set_position(body, center - pose.up * (growth / 2.0))?;
    let result = character.set_config(physics, config);
    physics.set_position(body, center)?;
    // The tick has yet to notice the teleport.
    result.and(character.sync_to(pose.center)).map(|()| character)
}

fn stand_up(world: &mut World, character: &Character) -> Result<()> {
    let physics = &mut engine::control(world, body_entity(character.body()));
    let position = physics.body_state(character.body())?.position;
    physics.set_capsule(character.body(), &character.capsule_at(position))
}

/// Makes a body that was the game's the character's again: upright, and where there is room if there is any near.
fn take_back(world: &mut World, character: &Character, is_tilted: bool) -> Result<()> {
    engine::refresh(world);
    let (physics, body, pose) =
        (&mut engine::control(world, body_entity(character.body())), character.body(), character.pose(1.0));
    let (center, to_center) = (physics.body_state(body)?.position, pose.center - character.feet());
    let size = CapsuleSize::from_total_height(
        character.config().capsule.radius().min(pose.height / 2.0),
        pose.height,
    );
    let fits = character.fits(physics, center - to_center, size).unwrap_or(true);
    let room = if fits { None } else { character.find_room(physics, center, size)? };
    if is_tilted {
        physics.set_upright(body, pose.up)?;
    }
    physics.set_capsule(body, &character.capsule_at(room.map_or(center, |feet| feet + to_center)))
}

/// Leaves a body whose controller is removed with friction and weight.
pub(super) fn on_removed(mut world: DeferredWorld<'_>, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        let is_held = engine::body(world, context.entity).is_some_and(|body| body.is_held);
        if is_held && world.get::<CharacterController>(context.entity).is_none() {
            engine::abandon(world, context.entity);
        }
    });
}
