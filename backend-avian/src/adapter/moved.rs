//! Finds the colliders that the game has moved by their own pose or by their body's, since the last step.

use avian3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot_core::Vector;

use super::cast;
use super::frames::Frames;
use super::glide::Glide;

/// What the game moved further than this between two steps, in metres and beyond its speed in a slow frame, was teleported.
const LONGEST_GLIDE: f32 = 2.0;

#[derive(Resource, Default)]
pub(crate) struct Poses {
    /// Where the last step left each body that is not dynamic, and each child collider on its body.
    bodies: EntityHashMap<Isometry3d>,
    offsets: EntityHashMap<(Entity, Isometry3d)>,
    pub(super) glides: EntityHashMap<Glide>,
    /// The gliding colliders by where casts see them. Avian's trees have them where they will be.
    tree: Bvh,
    leaves: Vec<Entity>,
}

impl Poses {
    /// Whether the game moves `collider` once a frame.
    pub fn is_by_frame(&self, collider: Entity) -> bool {
        self.glides.get(&collider).is_some_and(|glide| glide.is_by_frame)
    }

    /// Calls `visit` with each gliding collider that may lie in a box.
    pub fn for_each_gliding(&self, corners: [Vector; 2], visit: &mut dyn FnMut(Entity)) {
        if !self.leaves.is_empty() {
            cast::for_each_leaf(&self.tree, corners, &mut |index| visit(self.leaves[index as usize]));
        }
    }
}

/// Notes that the whole world has moved by `offset`, which is no platform's motion.
pub(crate) fn shift_poses(world: &mut World, offset: Vec3) {
    if let Some(mut poses) = world.get_resource_mut::<Poses>() {
        poses.bodies.values_mut().for_each(|pose| pose.translation += Vec3A::from(offset));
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
    frames: Res<Frames>,
    time: Res<Time<Physics>>,
) {
    poses.glides.retain(|_, glide| glide.step(&frames, time.delta_secs()));
    for (entity, body, position, rotation) in &bodies {
        if body.is_dynamic() {
            poses.bodies.remove(&entity);
        } else {
            poses.bodies.insert(entity, pose_of(position, rotation));
        }
    }
    poses.offsets.extend(children.iter().map(|(entity, of, offset)| (entity, (of.body, offset_of(offset)))));
}

pub(super) fn forget_removed(
    mut poses: ResMut<Poses>,
    mut bodies: RemovedComponents<RigidBody>,
    mut colliders: RemovedComponents<Collider>,
) {
    bodies.read().for_each(|entity| _ = poses.bodies.remove(&entity));
    colliders.read().for_each(|entity| _ = poses.offsets.remove(&entity));
}

type Part<'a> = (&'a Collider, &'a ColliderOf, &'a ColliderTransform, Option<&'a CollisionMargin>);
type Whole<'a> =
    (Ref<'a, Position>, Ref<'a, Rotation>, &'a ComputedCenterOfMass, Option<&'a CollisionMargin>);

#[derive(SystemParam)]
pub(super) struct Scenery<'w, 's> {
    colliders: Query<'w, 's, Part<'static>>,
    bodies: Query<'w, 's, Whole<'static>>,
    transforms: Query<'w, 's, Ref<'static, Transform>>,
    parents: Query<'w, 's, &'static ChildOf>,
    frames: Res<'w, Frames>,
}

impl Scenery<'_, '_> {
    /// The collider's glide and its bounds at the start of that, unless it is at rest or was teleported.
    fn glide(&self, poses: &Poses, entity: Entity) -> Option<(Glide, avian3d::parry::bounding_volume::Aabb)> {
        let (shape, of, offset, margin) = self.colliders.get(entity).ok()?;
        let (position, rotation, center, bodys_margin) = self.bodies.get(of.body).ok()?;
        let body = pose_of(&position, &rotation);
        let offset = if entity == of.body { Isometry3d::IDENTITY } else { offset_of(offset) };
        let old_body = poses.bodies.get(&of.body).copied().unwrap_or(body);
        let old_offset =
            poses.offsets.get(&entity).filter(|old| old.0 == of.body).map_or(offset, |old| old.1);
        let shifts = [body.translation - old_body.translation, offset.translation - old_offset.translation];
        let (from, to) = (old_body * old_offset, body * offset);
        let mut glide = poses.glides.get(&entity).copied().or((from != to).then(Glide::default))?;
        if from != to {
            let lineage = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
            let transforms =
                lineage.filter_map(|entity| Some(self.transforms.get(entity).ok()?.last_changed()));
            let mut changes = transforms.chain([position.last_changed(), rotation.last_changed()]);
            glide.is_by_frame = changes.any(|change| self.frames.is_by_frame(change));
        }
        let pivot = if offset == old_offset { old_body * center.0 } else { from.translation.into() };
        (glide.from, glide.to, glide.pivot) = (from, to, pivot);
        let bounds = cast::bounds(shape.shape_scaled().as_ref(), from, margin_of(margin, bodys_margin));
        let longest = LONGEST_GLIDE + glide.expected(&self.frames);
        shifts.iter().all(|shift| shift.length() <= longest).then_some((glide, bounds))
    }
}

pub(super) fn find_glides(
    mut poses: ResMut<Poses>,
    moved: Query<(Entity, &Position, &Rotation, &RigidBodyColliders), Moved>,
    shifted: Query<Entity, Shifted>,
    scenery: Scenery,
) {
    let moved = moved.iter().filter(|&(body, position, rotation, _)| {
        poses.bodies.get(&body).is_some_and(|&old| old != pose_of(position, rotation))
    });
    let moved = moved.flat_map(|(.., colliders)| colliders.iter());
    let mut leaves: Vec<_> = moved.chain(&shifted).chain(poses.glides.keys().copied()).collect();
    leaves.sort_unstable();
    leaves.dedup();
    let (mut glides, mut bounds) = (EntityHashMap::default(), Vec::new());
    leaves.retain(|&entity| {
        let Some((glide, leaf)) = scenery.glide(&poses, entity) else { return false };
        glides.insert(entity, glide);
        bounds.push(leaf);
        true
    });
    (poses.tree, poses.leaves, poses.glides) =
        (Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), leaves, glides);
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
