//! One body's share of [`Poses`], as a component that can be rolled back.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::ColliderId;
use surefoot_geometry::{Glide, Isometry, Stride, isometry};

use super::convert::{body_id, collider_entity, collider_id};
use super::poses::Poses;

/// Where the last tick left a platform that you move by its pose, and how it got there. That is how its riders know its
/// speed. For rollback, put one on the rigid body of each such platform, and save it with the rest. A platform that moves
/// by its velocity needs none.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[component(map_entities)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlatformState {
    pose: Option<Placing>,
    colliders: Vec<Kept>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Kept {
    collider: ColliderId,
    offset: Option<Placing>,
    /// The start, the end and the length of its last two moves, if it is under way.
    strides: Option<[(Placing, Placing, f32); 2]>,
    is_by_frame: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Placing {
    translation: [f32; 3],
    rotation: [f32; 4],
}

impl From<Isometry> for Placing {
    fn from(pose: Isometry) -> Self {
        Self { translation: pose.translation.vector.into(), rotation: pose.rotation.coords.into() }
    }
}

impl From<Placing> for Isometry {
    fn from(Placing { translation, rotation }: Placing) -> Self {
        isometry(translation, rotation)
    }
}

impl PlatformState {
    /// What `poses` has of `body` and its `colliders`.
    pub(crate) fn of(poses: &Poses, body: Entity, colliders: impl Iterator<Item = Entity>) -> Self {
        let keep = |collider| Kept {
            collider,
            offset: poses.offsets.get(&collider).map(|&(_, offset)| offset.into()),
            strides: (poses.glides.get(&collider))
                .map(|glide| glide.past.map(|Stride { from, to, span }| (from.into(), to.into(), span))),
            is_by_frame: poses.is_by_frame(collider),
        };
        Self {
            pose: poses.bodies.get(&body_id(body)).map(|&pose| pose.into()),
            colliders: colliders.map(collider_id).map(keep).collect(),
        }
    }

    /// Makes `poses` have this of `body` and its `colliders`.
    pub(crate) fn write_to(&self, poses: &mut Poses, body: Entity, colliders: impl Iterator<Item = Entity>) {
        let body = body_id(body);
        poses.bodies.remove(&body);
        poses.bodies.extend(self.pose.map(|pose| (body, pose.into())));
        for collider in colliders.map(collider_id) {
            poses.offsets.remove(&collider);
            poses.glides.remove(&collider);
        }
        for &Kept { collider, offset, strides, is_by_frame } in &self.colliders {
            let stride =
                |(from, to, span): (Placing, Placing, f32)| Stride { from: from.into(), to: to.into(), span };
            poses.offsets.extend(offset.map(|offset| (collider, (body, offset.into()))));
            poses.glides.extend(
                strides.map(|past| (collider, Glide { past: past.map(stride), is_by_frame, ..default() })),
            );
        }
    }
}

/// Notes that the whole world has moved by `offset`, which is no platform's motion.
pub(crate) fn shift_poses(world: &mut World, offset: Vec3) {
    if let Some(mut poses) = world.get_resource_mut::<Poses>() {
        poses.shift(offset);
    }
    for mut state in world.query::<&mut PlatformState>().iter_mut(world) {
        if let Some(pose) = &mut state.pose {
            pose.translation = (Vec3::from(pose.translation) + offset).into();
        }
    }
}

impl MapEntities for PlatformState {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for kept in &mut self.colliders {
            kept.collider = collider_id(mapper.get_mapped(collider_entity(kept.collider)));
        }
    }
}
