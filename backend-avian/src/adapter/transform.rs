//! Keeps a body's `Position` and its `Transform` in line, at times when Avian does not.

use avian3d::physics_transform::PhysicsTransformConfig;
use avian3d::prelude::*;
use avian3d::schedule::LastPhysicsTick;
use bevy::prelude::*;

use crate::ecs::parents_transform;

/// How far apart the two may be through rounding, in metres and in radians.
const TOLERANCE: f32 = 1e-3;

/// Puts the `Transform` at the `Position`. Avian takes a new body's place from its `Transform`, and any body's after a
/// step that the game ran by hand.
pub(crate) fn write_transform(world: &mut World, entity: Entity) {
    let to_local = parents_transform(world, entity).affine().inverse();
    let place = world.get::<Position>(entity).map(|position| to_local.transform_point3(position.0));
    if let Some((place, transform)) = place.zip(world.get_mut::<Transform>(entity)) {
        transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(place);
    }
}

/// Takes over what the game has done to the `Transform`, as Avian will before the step. A change to the body that was
/// made from its old place would undo that.
pub(crate) fn follow_transform(world: &mut World, entity: Entity) {
    let is_followed =
        world.get_resource::<PhysicsTransformConfig>().is_some_and(|config| config.transform_to_position);
    let Some(&own) = world.get::<Transform>(entity).filter(|_| is_followed) else { return };
    let (_, turn, place) = (parents_transform(world, entity) * own).to_scale_rotation_translation();
    let (now, stepped) = (world.change_tick(), world.get_resource::<LastPhysicsTick>().map(|last| last.0));
    // What the game has written to the body itself wins.
    let is_as_stepped = |changed: bevy::ecs::change_detection::Tick| {
        stepped.is_some_and(|stepped| !changed.is_newer_than(stepped, now))
    };
    if let Some(mut position) = world.get_mut::<Position>(entity)
        && is_as_stepped(position.last_changed())
        && position.distance(place) > TOLERANCE
    {
        position.0 = place;
    }
    if let Some(mut rotation) = world.get_mut::<Rotation>(entity)
        && is_as_stepped(rotation.last_changed())
        && rotation.0.angle_between(turn) > TOLERANCE
    {
        rotation.0 = turn;
    }
}
