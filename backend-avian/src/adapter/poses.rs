//! Where bodies are, for casts. Avian puts a platform that the game moves by its `Transform` at
//! its new pose at once and gives it no velocity. Casts show it where the last step left it,
//! moving to that pose, so that riders arrive with it.

use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

/// A body that the game moved further than this between two steps, in metres, was teleported.
const LONGEST_GLIDE: f32 = 2.0;

#[derive(Resource, Default)]
pub(super) struct Poses {
    /// Where the last step left each body that is not dynamic.
    stepped: EntityHashMap<Isometry3d>,
    /// The entries of `stepped` that the game has moved since.
    moved: EntityHashMap<Isometry3d>,
    /// The furthest that any point of those has moved: how stale the trees' bounds can be.
    pub slack: f32,
}

impl Poses {
    /// The pose that the game has moved `body` away from, if it has.
    pub fn before_move(&self, body: Entity) -> Option<Isometry3d> {
        self.moved.get(&body).copied()
    }
}

/// Notes that the whole world has moved by `offset`, which is no platform's motion.
pub(crate) fn shift_poses(world: &mut World, offset: Vec3) {
    if let Some(poses) = world.get_resource_mut::<Poses>().map(Mut::into_inner) {
        let all = poses.stepped.values_mut().chain(poses.moved.values_mut());
        all.for_each(|pose| pose.translation += Vec3A::from(offset));
    }
}

pub(super) fn pose_of(position: &Position, rotation: &Rotation) -> Isometry3d {
    Isometry3d::new(position.0, rotation.0)
}

type Moved = Or<(Changed<Position>, Changed<Rotation>)>;

pub(super) fn remember(
    mut poses: ResMut<Poses>,
    bodies: Query<(Entity, &RigidBody, &Position, &Rotation), Moved>,
) {
    poses.moved.clear();
    poses.slack = 0.0;
    for (entity, body, position, rotation) in &bodies {
        if body.is_dynamic() {
            poses.stepped.remove(&entity);
        } else {
            poses.stepped.insert(entity, pose_of(position, rotation));
        }
    }
}

pub(super) fn forget_removed(mut poses: ResMut<Poses>, mut removed: RemovedComponents<RigidBody>) {
    for entity in removed.read() {
        poses.stepped.remove(&entity);
    }
}

pub(super) fn find_moved(
    mut poses: ResMut<Poses>,
    bodies: Query<(Entity, &Position, &Rotation, &RigidBodyColliders), Moved>,
    bounds: Query<&ColliderAabb>,
) {
    for (entity, position, rotation, colliders) in &bodies {
        let Some(&before) = poses.stepped.get(&entity) else { continue };
        let shift = position.distance(before.translation.into());
        if before == pose_of(position, rotation) || shift > LONGEST_GLIDE {
            poses.moved.remove(&entity);
            continue;
        }
        let reach = |bounds: &ColliderAabb| {
            (bounds.min - position.0).abs().max((bounds.max - position.0).abs()).length()
        };
        let reach =
            colliders.iter().filter_map(|collider| bounds.get(collider).ok()).map(reach).fold(0.0, f32::max);
        let turn = (rotation.0 * before.rotation.inverse()).xyz().length() * 2.0;
        poses.slack = poses.slack.max(shift + turn * reach);
        poses.moved.insert(entity, before);
    }
}

/// Avian only moves a child collider after its body at the start of the next step.
pub(super) fn place_children(
    mut children: Query<(&ColliderOf, &ColliderTransform, &mut Position, &mut Rotation), Without<RigidBody>>,
    bodies: Query<(&Position, &Rotation), (With<RigidBody>, Moved)>,
) {
    for (of, offset, mut position, mut rotation) in &mut children {
        if let Ok((body_position, body_rotation)) = bodies.get(of.body) {
            let pose = pose_of(body_position, body_rotation) * offset_of(offset);
            (position.0, rotation.0) = (pose.translation.into(), pose.rotation);
        }
    }
}

#[cfg_attr(not(avian08), expect(clippy::useless_conversion, reason = "it is a `Quat` in Avian 0.8"))]
pub(super) fn offset_of(collider: &ColliderTransform) -> Isometry3d {
    Isometry3d::new(collider.translation, Rotation::from(collider.rotation).0)
}
