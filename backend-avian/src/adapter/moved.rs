//! Finds the colliders that the game has moved by their own pose or by their body's, since the last step.

use std::collections::BTreeMap;

use avian3d::parry::bounding_volume::{Aabb as ParryAabb, BoundingVolume};
use avian3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot_geometry::{Aabb, Glide, Placement};

use super::shapes;
use crate::ecs::{
    Frames, PlatformState, Poses, body_id, collider_entity, collider_id, from_bevy, to_isometry,
};

/// The gliding colliders by where casts see them. Avian's trees have them where they will be.
#[derive(Resource, Default)]
pub(super) struct Gliders {
    tree: Bvh,
    leaves: Vec<Entity>,
}

impl Gliders {
    /// Calls `visit` with each one that may lie in a box.
    pub fn for_each(&self, bounds: &Aabb, mut visit: impl FnMut(Entity, Aabb)) {
        if !self.leaves.is_empty() {
            shapes::for_each_leaf_in(&self.tree, *bounds, |index, own| {
                visit(self.leaves[index as usize], own)
            });
        }
    }
}

pub(super) fn pose_of(position: &Position, rotation: &Rotation) -> Isometry3d {
    Isometry3d::new(position.0, rotation.0)
}

/// A collider's margin is its own, or else its body's.
pub(super) fn margin_of(own: Option<&CollisionMargin>, bodys: Option<&CollisionMargin>) -> f32 {
    own.or(bodys).map_or(0.0, |margin| margin.0.max(0.0))
}

type Moved = Or<(Changed<Position>, Changed<Rotation>)>;
type MovedOrNew = Or<(Moved, Changed<RigidBody>)>;
type Shifted = (Or<(Changed<ColliderTransform>, Changed<ColliderOf>)>, Without<RigidBody>);

pub(super) fn remember(
    mut poses: ResMut<Poses>,
    bodies: Query<(Entity, &RigidBody, &Position, &Rotation), MovedOrNew>,
    children: Query<(Entity, &ColliderOf, &ColliderTransform), Shifted>,
    mut platforms: Query<(Entity, &mut PlatformState, &RigidBodyColliders)>,
    frames: Res<Frames>,
    time: Res<Time<Physics>>,
) {
    poses.step(&frames, time.delta_secs());
    for (entity, body, position, rotation) in &bodies {
        if body.is_dynamic() {
            poses.bodies.remove(&body_id(entity));
        } else {
            poses.bodies.insert(body_id(entity), to_isometry(pose_of(position, rotation)));
        }
    }
    poses.offsets.extend(children.iter().map(|(entity, of, offset)| {
        (collider_id(entity), (body_id(of.body), to_isometry(offset_of(offset))))
    }));
    for (body, mut state, colliders) in &mut platforms {
        state.set_if_neq(PlatformState::of(&poses, body, colliders.iter()));
    }
}

pub(super) fn forget_removed(
    mut poses: ResMut<Poses>,
    mut bodies: RemovedComponents<RigidBody>,
    mut colliders: RemovedComponents<Collider>,
) {
    bodies.read().for_each(|entity| _ = poses.bodies.remove(&body_id(entity)));
    colliders.read().for_each(|entity| _ = poses.offsets.remove(&collider_id(entity)));
}

type Shape<'a> = (&'a Collider, &'a ColliderOf, &'a ColliderTransform, Option<&'a CollisionMargin>);
type Whole<'a> = (
    Ref<'a, Position>,
    Ref<'a, Rotation>,
    &'a ComputedCenterOfMass,
    Option<&'a CollisionMargin>,
    Has<PlatformState>,
);

#[derive(SystemParam)]
pub(super) struct Scenery<'w, 's> {
    colliders: Query<'w, 's, Shape<'static>>,
    bodies: Query<'w, 's, Whole<'static>>,
    transforms: Query<'w, 's, Ref<'static, Transform>>,
    parents: Query<'w, 's, &'static ChildOf>,
    frames: Res<'w, Frames>,
}

impl Scenery<'_, '_> {
    /// The collider's glide and its bounds at the start of that, unless it is at rest or was teleported.
    fn glide(&self, poses: &Poses, entity: Entity) -> Option<(Glide, ParryAabb)> {
        let (shape, of, offset, margin) = self.colliders.get(entity).ok()?;
        let (position, rotation, center, bodys_margin, has_state) = self.bodies.get(of.body).ok()?;
        let offset = if entity == of.body { Isometry3d::IDENTITY } else { offset_of(offset) };
        let now = Placement {
            collider: collider_id(entity),
            body: body_id(of.body),
            pose: to_isometry(pose_of(&position, &rotation)),
            offset: to_isometry(offset),
            center: from_bevy(center.0),
        };
        let glide = poses.glide(&now, has_state, &self.frames, || {
            let lineage = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
            let transforms =
                lineage.filter_map(|entity| Some(self.transforms.get(entity).ok()?.last_changed()));
            let mut changes = transforms.chain([position.last_changed(), rotation.last_changed()]);
            changes.any(|change| self.frames.is_by_frame(change))
        })?;
        Some((
            glide,
            shapes::bounds(shape.shape_scaled().as_ref(), &glide.from)
                .loosened(margin_of(margin, bodys_margin)),
        ))
    }
}

pub(super) fn find_glides(
    mut poses: ResMut<Poses>,
    mut gliders: ResMut<Gliders>,
    platforms: Query<(Entity, &PlatformState, &RigidBodyColliders)>,
    moved: Query<(Entity, &Position, &Rotation, &RigidBodyColliders), Moved>,
    shifted: Query<Entity, Shifted>,
    scenery: Scenery,
) {
    platforms.iter().for_each(|(body, state, colliders)| state.write_to(&mut poses, body, colliders.iter()));
    let moved = moved.iter().filter(|&(body, position, rotation, _)| {
        poses.has_moved(body_id(body), &to_isometry(pose_of(position, rotation)))
    });
    let bodies =
        moved.map(|(.., colliders)| colliders).chain(platforms.iter().map(|(.., colliders)| colliders));
    let moved = bodies.flat_map(|colliders| colliders.iter());
    let mut leaves: Vec<_> =
        moved.chain(&shifted).chain(poses.glides.keys().copied().map(collider_entity)).collect();
    leaves.sort_unstable();
    leaves.dedup();
    let (mut glides, mut bounds) = (BTreeMap::new(), Vec::new());
    leaves.retain(|&entity| {
        let Some((glide, leaf)) = scenery.glide(&poses, entity) else { return false };
        glides.insert(collider_id(entity), glide);
        bounds.push(leaf);
        true
    });
    (poses.glides, *gliders) =
        (glides, Gliders { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), leaves });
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
