//! Keeps a body's pose and its `Transform` in line, at times when bevy_rapier does not.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_core::PhysicsControl;

use super::Control;
use super::context::Context;
use crate::ecs::{body_id, from_bevy, parents_transform};

/// How far apart the two may be through rounding, in metres.
const TOLERANCE: f32 = 1e-3;

fn pose_of(world: &World, entity: Entity) -> Option<(Vec3, Quat)> {
    let body = Context::around(world, entity)?.bodies.get(world.get::<RapierRigidBodyHandle>(entity)?.0)?;
    Some((body.translation(), *body.rotation()))
}

/// Puts the `Transform` where the body is.
pub(crate) fn write_transform(world: &mut World, entity: Entity) {
    let parent = parents_transform(world, entity);
    if let Some(((place, turn), mut transform)) =
        pose_of(world, entity).zip(world.get_mut::<Transform>(entity))
    {
        let translation = parent.affine().inverse().transform_point3(place);
        let rotation = parent.rotation().inverse() * turn;
        transform.set_if_neq(Transform { translation, rotation, ..*transform });
    }
}

/// Takes over a teleport that the game has made since the last tick, as bevy_rapier will before the next.
pub(crate) fn follow_transform(world: &mut World, entity: Entity) {
    let Some((&own, (place, _))) = world.get::<Transform>(entity).zip(pose_of(world, entity)) else { return };
    let wanted = (parents_transform(world, entity) * own).translation();
    if wanted.distance(place) > TOLERANCE {
        let _ = Control::new(world, entity)
            .change(body_id(entity), |physics, raw| physics.set_position(raw, from_bevy(wanted)));
    }
}
