//! The components and calls with which a game takes a character into its own hands.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{CapsuleBody, Character, Error, Result};

use super::moves::Registry;
use super::smooth::Shown;
use super::watch::{Problem, describe};
use super::{CharacterController, CharacterDisabled, CharacterGround, CharacterState};
use crate::adapter::{AvianControl, follow_transform, from_bevy, refresh, to_bevy};

/// Hands a character's body to you, for a ragdoll, a seat or a cutscene: it falls, slides and tumbles as any other.
/// Once this is removed, the character stands up as soon as there is room. See [`Character::disable`].
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct CharacterReleased;

/// Keeps a character in the upright plane that has this normal: see [`Character::lock_to_plane`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct CharacterPlane(pub Vec3);

/// Gives a character a child with a sensor that is a little larger than it and reaches its soles. Avian's collision
/// events then fire for all that it touches, walls, floors and thin sensors too, with the character as the body.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterSensor {
    /// The child, and the capsule and the rotation that it was shaped for.
    child: Option<(Entity, CapsuleBody, Quat)>,
}

/// Marks that child.
#[derive(Component)]
pub(super) struct TouchSensor;

type Wishes<'a> =
    (Entity, &'a CharacterState, Has<CharacterReleased>, Has<CharacterDisabled>, Option<&'a CharacterPlane>);

/// Brings each character in line with its [`CharacterReleased`] and [`CharacterPlane`].
pub(super) fn apply(
    world: &mut World,
    characters: &mut QueryState<Wishes<'static>, With<CharacterController>>,
) {
    let mut changed = Vec::new();
    for (entity, state, is_released, is_disabled, plane) in characters.iter(world) {
        let Some(character) = state.character() else { continue };
        let (is_released, normal) =
            (is_released || (is_disabled && character.is_disabled()), plane.map(|plane| plane.0));
        if character.is_disabled() != is_released || state.watch.plane != normal {
            changed.push((entity, character.clone(), is_released, normal, state.watch.plane != normal));
        }
    }
    if !changed.is_empty() {
        changed.iter().for_each(|&(entity, ..)| follow_transform(world, entity));
        refresh(world);
    }
    for (entity, mut character, is_released, normal, is_new_plane) in changed {
        let physics = &mut AvianControl(world);
        let locked = match normal {
            _ if !is_new_plane => Ok(()),
            Some(normal) => character.lock_to_plane(from_bevy(normal)),
            None => {
                character.unlock_from_plane();
                Ok(())
            }
        };
        let handed = if is_released { character.disable(physics) } else { character.resume(physics) };
        let problem = locked.and(handed).err().filter(|&error| error != Error::NoRoom);
        let name = world.get::<Name>(entity).cloned();
        let Some(mut state) = world.get_mut::<CharacterState>(entity) else { continue };
        state.watch.report(describe(entity, name.as_ref()), Problem::TakeOver, problem);
        (state.watch.plane, state.character) = (normal, Some(character));
    }
}

pub(super) fn shape_sensors(
    mut commands: Commands,
    mut characters: Query<(
        Entity,
        &CharacterState,
        &mut CharacterSensor,
        &Rotation,
        Option<&CollisionLayers>,
    )>,
    sensors: Query<(Entity, &ChildOf), With<TouchSensor>>,
) {
    for (sensor, of) in &sensors {
        if !characters
            .get(of.parent())
            .is_ok_and(|(_, _, wanted, ..)| wanted.child.is_some_and(|child| child.0 == sensor))
        {
            commands.entity(sensor).despawn();
        }
    }
    for (entity, state, mut sensor, rotation, layers) in &mut characters {
        let Some(character) = state.character().filter(|character| !character.is_disabled()) else {
            continue;
        };
        let capsule = character.capsule_at([0.0; 3]).touch_sensor();
        let child = sensor.child.filter(|child| sensors.contains(child.0));
        if child.is_none_or(|(_, shaped, turned)| (shaped, turned) != (capsule, rotation.0)) {
            let parts = (TouchSensor, Sensor, CollisionEventsEnabled, Transform::default(), ChildOf(entity));
            let child = child.map_or_else(|| commands.spawn(parts).id(), |child| child.0);
            let [low, high] = capsule.segment().map(|end| rotation.0.inverse() * to_bevy(end));
            commands.entity(child).insert((
                Collider::capsule_endpoints(capsule.radius, low, high),
                layers.copied().unwrap_or_default(),
            ));
            sensor.child = Some((child, capsule, rotation.0));
        }
    }
}

/// Moves the whole world by `offset`: every `Transform` that has no parent, every `Position`, and every character in
/// mid-jump or mid-move. Call it outside the fixed schedules, or before physics in one.
///
/// # Errors
/// [`Error::InvalidValue`] if it is not finite; nothing is moved then.
pub fn shift_origin(world: &mut World, offset: Vec3) -> Result<()> {
    Error::check_shift(from_bevy(offset))?;
    let mut characters = world.query::<(Entity, &CharacterState)>();
    let mut characters: Vec<(Entity, Character)> = characters
        .iter(world)
        .filter_map(|(entity, state)| Some((entity, state.character()?.clone())))
        .collect();
    characters
        .iter_mut()
        .try_for_each(|(_, character)| character.shift_origin(&mut AvianControl(world), from_bevy(offset)))?;

    for (mut shown, mut transform) in world.query::<(&mut Shown, &mut Transform)>().iter_mut(world) {
        shown.take_back(&mut transform);
    }
    for mut transform in world.query_filtered::<&mut Transform, Without<ChildOf>>().iter_mut(world) {
        transform.translation += offset;
    }
    for (mut position, state) in world.query::<(&mut Position, Option<&CharacterState>)>().iter_mut(world) {
        if state.and_then(CharacterState::character).is_none() {
            position.0 += offset;
        }
    }
    let mut parts = world.query::<(&mut CharacterState, &mut CharacterGround)>();
    for (entity, character) in characters {
        if let Ok((mut state, mut ground)) = parts.get_mut(world, entity) {
            (ground.0, state.watch.parent) = (character.ground(), None);
            state.character = Some(character);
        }
    }
    let shifts = world.get_resource::<Registry>().map_or(Vec::new(), |registry| registry.shifts.clone());
    shifts.into_iter().for_each(|shift| shift(world, offset));
    crate::adapter::shift_poses(world, offset);
    Ok(())
}
