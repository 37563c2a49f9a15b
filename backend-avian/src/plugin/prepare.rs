//! Keeps each character's body in line with its settings, unless the body is the game's for now.

use avian3d::prelude::*;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot_core::{CapsuleSize, Character, Config, PhysicsControl, PhysicsQuery, Result};

use super::watch::{Problem, TOLERANCE, describe};
use super::{CharacterController, CharacterDisabled, CharacterState};
use crate::adapter::{AvianControl, CharacterBody, body_id, follow_transform, let_go, refresh, to_bevy};

#[derive(QueryData)]
pub(super) struct Watched {
    entity: Entity,
    settings: Ref<'static, CharacterController>,
    state: &'static CharacterState,
    rotation: &'static Rotation,
    collider: Option<&'static Collider>,
    is_held: Has<CharacterBody>,
    is_disabled: Has<CharacterDisabled>,
    is_body_disabled: Has<RigidBodyDisabled>,
}

impl WatchedItem<'_, '_> {
    fn is_the_games(&self) -> bool {
        self.is_disabled || self.is_body_disabled
    }

    fn has_new_settings(&self) -> bool {
        let tried = self.state.watch.settings.as_deref();
        tried.is_none() || ((self.settings.is_changed() || !self.is_held) && tried != Some(&*self.settings))
    }

    fn has_work(&self) -> bool {
        match &self.state.character {
            None => self.has_new_settings(),
            Some(_) if self.is_the_games() => self.is_held,
            Some(character) if character.is_disabled() => self.has_new_settings(),
            Some(character) => !self.is_held || self.has_new_settings() || self.is_tilted(character),
        }
    }

    /// Whether the game has turned the entity so that its collider no longer stands along `up`.
    fn is_tilted(&self, character: &Character) -> bool {
        let Some(capsule) = self.collider.and_then(|collider| collider.shape().as_capsule()) else {
            return false;
        };
        let [low, high] = [capsule.segment.a, capsule.segment.b]
            .map(|end| self.rotation.0 * Vec3::from_array(end.to_array()));
        let (up, axis) = (to_bevy(character.pose(1.0).up), high - low);
        axis.dot(up) < 0.0 || axis.cross(up).length() > TOLERANCE || low.cross(up).length() > TOLERANCE
    }
}

pub(super) fn prepare(world: &mut World, characters: &mut QueryState<Watched>) {
    let busy: Vec<_> = characters.iter(world).filter(WatchedItem::has_work).map(|one| one.entity).collect();
    for entity in busy {
        follow_transform(world, entity);
        let Ok(one) = characters.get(world, entity) else { continue };
        let (character, is_the_games, is_held) =
            (one.state.character.clone(), one.is_the_games(), one.is_held);
        let is_tilted = character.as_ref().is_some_and(|character| one.is_tilted(character));
        let settings = one.has_new_settings().then_some(*one.settings);
        if let Some(character) =
            character.as_ref().filter(|character| !is_the_games && !character.is_disabled())
        {
            // If its body is gone, the tick says so.
            let _ = if is_held { stand_up(world, character) } else { take_back(world, character, is_tilted) };
        }
        if let Some(settings) = settings.filter(|_| !is_the_games || character.is_none()) {
            let result = match character {
                Some(character) => configure(world, character, settings.into()),
                None => attach(world, entity, settings.into(), is_the_games),
            };
            let name = world.get::<Name>(entity).cloned();
            let Some(mut state) = world.get_mut::<CharacterState>(entity) else { continue };
            state.watch.settings = Some(Box::new(settings));
            state.watch.report(describe(entity, name.as_ref()), Problem::Settings, result.as_ref().err());
            state.character = result.ok().or(state.character.take());
        }
        if is_the_games && let Ok(mut body) = world.get_entity_mut(entity) {
            let_go(&mut body);
        }
    }
}

/// One that starts out disabled gets its capsule, and keeps the way that the game has set its body up.
fn attach(world: &mut World, entity: Entity, config: Config, is_the_games: bool) -> Result<Character> {
    let physics = &mut AvianControl(world);
    let body = physics.body(body_id(entity))?;
    let facing = body.get::<Rotation>().map_or(Vec3::NEG_Z, |rotation| rotation.0 * Vec3::NEG_Z);
    let set_up = body.get_components::<(&RigidBody, &GravityScale, &LockedAxes)>().ok();
    let set_up = set_up.filter(|_| is_the_games).map(|(&kind, &gravity, &locks)| (kind, gravity, locks));
    let mut character = Character::attach(physics, config, body_id(entity))?;
    if let Some(set_up) = set_up {
        physics.body(body_id(entity))?.insert(set_up);
    }
    character.set_facing(facing).map(|()| character)
}

/// A new size keeps the feet in place. With a teleport, it keeps the centre where the game has put it.
fn configure(world: &mut World, mut character: Character, config: Config) -> Result<Character> {
    let (physics, body, pose) = (&mut AvianControl(world), character.body(), character.pose(1.0));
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

/// Whether a body at `position` is too far from its character to have been pushed there.
pub(super) fn is_teleported(character: &Character, position: Vec3) -> bool {
    position.distance(to_bevy(character.pose(1.0).center)) > character.config().capsule.radius()
}

fn stand_up(world: &mut World, character: &Character) -> Result<()> {
    let physics = &mut AvianControl(world);
    let position = physics.body_state(character.body())?.position;
    physics.set_capsule(character.body(), &character.capsule_at(position))
}

/// Makes a body that was the game's the character's again: upright, and where there is room if there is any near.
fn take_back(world: &mut World, character: &Character, is_tilted: bool) -> Result<()> {
    refresh(world);
    let (physics, body, pose) = (&mut AvianControl(world), character.body(), character.pose(1.0));
    let (center, to_center) = (physics.body_state(body)?.position, pose.center - pose.feet);
    let size = CapsuleSize::from_total_height(character.config().capsule.radius(), pose.height);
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
        if let Ok(mut body) = world.get_entity_mut(context.entity)
            && body.contains::<CharacterBody>()
            && !body.contains::<CharacterController>()
        {
            let_go(&mut body).remove::<SleepingDisabled>();
            body.get_mut::<GravityScale>()
                .filter(|scale| scale.0 == 0.0)
                .into_iter()
                .for_each(|mut scale| scale.0 = 1.0);
        }
    });
}
