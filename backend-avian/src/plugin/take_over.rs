//! The components and calls with which a game takes a character into its own hands.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::{CapsuleBody, Character, Error, PhysicsControl, Result};

use super::jobs::Registry;
use super::restore::adopt_written_states;
use super::smooth::Shown;
use super::watch::{Problem, TOLERANCE, conclude, edit};
use super::{CharacterController, CharacterDisabled, CharacterGround, CharacterState};
use crate::ecs::{from_bevy, shift_poses, to_bevy};
use crate::engine;

/// Hands a character's body to you, for a ragdoll, a seat or a cutscene: it falls, slides and tumbles as any other.
/// Once this is removed, the character stands up as soon as there is room. See [`Character::disable`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct CharacterRagdoll;

/// Keeps a character in the upright plane that has this normal: see [`Character::lock_to_plane`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(from = "[f32; 3]", into = "[f32; 3]")]
pub struct CharacterPlane(pub Vec3);

impl From<[f32; 3]> for CharacterPlane {
    fn from(normal: [f32; 3]) -> Self {
        Self(normal.into())
    }
}

impl From<CharacterPlane> for [f32; 3] {
    fn from(plane: CharacterPlane) -> Self {
        plane.0.into()
    }
}

/// Gives a character a child with a sensor that is a little larger than it and reaches its soles. The engine's collision
/// events then fire for all that it touches, walls, floors and thin sensors too, with the character as the body.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterTouchSensor {
    /// The child, and the capsule and the rotation that it was shaped for.
    child: Option<(Entity, CapsuleBody, Quat)>,
}

/// Marks that child.
#[derive(Component)]
pub(super) struct TouchSensor;

type Wishes<'a> =
    (Entity, &'a CharacterState, Has<CharacterRagdoll>, Has<CharacterDisabled>, Option<&'a CharacterPlane>);

/// Brings each character in line with its [`CharacterRagdoll`] and [`CharacterPlane`].
pub(super) fn apply(
    world: &mut World,
    characters: &mut QueryState<Wishes<'static>, With<CharacterController>>,
) {
    let mut changed = Vec::new();
    for (entity, state, is_released, is_disabled, plane) in characters.iter(world) {
        let Some(character) = state.character() else { continue };
        let (is_released, normal) =
            (is_released || (is_disabled && character.is_disabled()), plane.map(|plane| plane.0));
        let is_new_plane = match (normal, character.plane_normal()) {
            (Some(wanted), Some(held)) => !wanted.normalize().abs_diff_eq(to_bevy(held), TOLERANCE),
            (wanted, held) => wanted.is_some() != held.is_some(),
        };
        if character.is_disabled() != is_released || is_new_plane {
            changed.push((entity, character.clone(), state.orders, is_released, normal, is_new_plane));
        }
    }
    if !changed.is_empty() {
        changed.iter().for_each(|&(entity, ..)| engine::follow_transform(world, entity));
        engine::refresh(world);
    }
    for (entity, mut character, orders, is_released, normal, is_new_plane) in changed {
        let physics = &mut engine::control(world, entity);
        let locked = match normal {
            _ if !is_new_plane => Ok(()),
            Some(normal) => character.lock_to_plane(from_bevy(normal)),
            None => {
                character.unlock_from_plane();
                Ok(())
            }
        };
        let handed = match (is_released, character.is_disabled()) {
            (true, _) => character.disable(physics),
            (false, true) => character.resume(physics).and_then(|()| orders.repeat(&mut character)),
            (false, false) => Ok(()),
        };
        let problem = locked.and(handed).err().filter(|&error| error != Error::NoRoom);
        conclude(world, entity, Some(character), Problem::TakeOver, problem);
    }
}

pub(super) fn shape_sensors(
    world: &mut World,
    characters: &mut QueryState<(Entity, &CharacterState, &CharacterTouchSensor)>,
    sensors: &mut QueryState<(Entity, &ChildOf), With<TouchSensor>>,
) {
    let is_orphan = |&(sensor, of): &(Entity, &ChildOf)| {
        world
            .get::<CharacterTouchSensor>(of.parent())
            .and_then(|wanted| wanted.child)
            .is_none_or(|child| child.0 != sensor)
    };
    for orphan in sensors.iter(world).filter(is_orphan).map(|(sensor, _)| sensor).collect::<Vec<_>>() {
        world.despawn(orphan);
    }
    let outdated = characters.iter(world).filter_map(|(entity, state, sensor)| {
        let character = state.character().filter(|character| !character.is_disabled())?;
        let (capsule, rotation) =
            (character.capsule_at([0.0; 3]).touch_sensor(), engine::body(world, entity)?.rotation);
        let child = sensor.child.filter(|child| world.get::<TouchSensor>(child.0).is_some());
        let is_outdated = child.is_none_or(|(_, shaped, turned)| (shaped, turned) != (capsule, rotation));
        is_outdated.then(|| (entity, child.map(|child| child.0), capsule, rotation))
    });
    for (entity, child, capsule, rotation) in outdated.collect::<Vec<_>>() {
        let child =
            child.unwrap_or_else(|| world.spawn((TouchSensor, Transform::default(), ChildOf(entity))).id());
        let parts = engine::sensor(world, entity, &capsule, rotation);
        world.entity_mut(child).insert(parts);
        world.entity_mut(entity).insert(CharacterTouchSensor { child: Some((child, capsule, rotation)) });
    }
}

/// Moves the whole world by `offset`: every `Transform` that has no parent, every body, and every character in
/// mid-jump or mid-move. Call it outside the fixed schedules, or before physics in one.
///
/// # Errors
/// [`Error::InvalidValue`] if it is not finite; nothing is moved then.
pub fn shift_origin(world: &mut World, offset: Vec3) -> Result<()> {
    Error::check_shift(from_bevy(offset))?;
    for (mut shown, mut transform) in world.query::<(&mut Shown, &mut Transform)>().iter_mut(world) {
        shown.take_back(&mut transform);
    }
    world.run_system_cached(adopt_written_states).unwrap_or_default();
    let mut characters = world.query::<(Entity, &CharacterState)>();
    let characters: Vec<(Entity, Character)> = characters
        .iter(world)
        .filter_map(|(entity, state)| Some((entity, state.character()?.clone())))
        .collect();
    characters.iter().for_each(|&(entity, _)| engine::follow_transform(world, entity));

    for mut transform in world.query_filtered::<&mut Transform, Without<ChildOf>>().iter_mut(world) {
        transform.translation += offset;
    }
    engine::shift_bodies(world, offset);
    shift_poses(world, offset);
    for (entity, mut character) in characters {
        let Some(body) = engine::body(world, entity) else { continue };
        // After a teleport that no tick has seen, the character cannot tell that its body has been moved already.
        let physics = &mut engine::control(world, entity);
        let shifted = character.shift_origin(physics, from_bevy(offset));
        if shifted.and_then(|()| physics.set_position(character.body(), from_bevy(body.position))).is_ok() {
            world.entity_mut(entity).insert(CharacterGround(character.ground()));
            edit(world, entity, |state, watch| (state.character, watch.parent) = (Some(character), None));
        }
    }
    Registry::types(world).into_iter().for_each(|moves| (moves.shift)(world, offset));
    Ok(())
}
