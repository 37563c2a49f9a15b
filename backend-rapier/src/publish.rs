//! Makes new and moved colliders visible to casts. Rapier would wait for the next step, and a
//! step of no length would fire the game's collision events where it cannot hear them.

use std::sync::LazyLock;

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;

use crate::sets::RapierSets;

/// A collider that has been through a step, and so does not count as listed among the changed ones.
static UNLISTED: LazyLock<Collider> = LazyLock::new(|| {
    let mut world = PhysicsWorld::new();
    let handle = world.insert_collider(ColliderBuilder::ball(1.0), None);
    world.step();
    world.colliders[handle].clone()
});

/// Takes the list of the colliders that were added or changed since the last step. It cannot be read in place.
fn take_changed(colliders: &mut ColliderSet) -> Vec<ColliderHandle> {
    let mut handles = colliders.take_modified().to_vec();
    handles.retain(|&handle| colliders.contains(handle));
    handles
}

/// Gives the list back, which the step needs. Rapier lists a collider when one that is not yet listed is borrowed, so each
/// one's slot is borrowed while a stand-in is there.
fn put_back(colliders: &mut ColliderSet, handles: &[ColliderHandle]) {
    for &handle in handles {
        let real = std::mem::replace(&mut colliders[handle], UNLISTED.clone());
        colliders[handle] = real;
    }
}

/// Makes changes that need no work of the next step, nor of [`publish_changes`].
pub(crate) fn change_unlisted(
    colliders: &mut ColliderSet,
    handles: impl Iterator<Item = ColliderHandle>,
    change: impl Fn(&mut Collider),
) {
    let listed = take_changed(colliders);
    for handle in handles {
        let Some(mut copy) = colliders.get(handle).cloned() else { continue };
        change(&mut copy);
        colliders[handle] = copy;
    }
    colliders.take_modified();
    put_back(colliders, &listed);
}

/// Enables a collider that is only disabled because its body was, as the step will. Rapier does not tell it from one that the
/// game has disabled, but `set_enabled` changes only the latter.
fn enable_with_body(collider: &mut Collider) {
    let mut copy = collider.clone();
    copy.set_enabled(true);
    if !copy.is_enabled() {
        collider.set_enabled(false);
        collider.set_enabled(true);
    }
}

/// Puts all that was added, enabled, moved or reshaped since the last step in its place, and returns those colliders.
pub(crate) fn take_in_changes(sets: &mut RapierSets<'_>) -> Vec<ColliderHandle> {
    sets.bodies.propagate_modified_body_positions_to_colliders(sets.colliders);
    let changed = take_changed(sets.colliders);
    put_back(sets.colliders, &changed);
    for &handle in &changed {
        let collider = &mut sets.colliders[handle];
        let parent = collider.parent().and_then(|parent| sets.bodies.get(parent));
        if !collider.is_enabled() && parent.is_some_and(RigidBody::is_enabled) {
            enable_with_body(collider);
        }
        let pose = parent.zip(collider.position_wrt_parent()).map(|(body, offset)| body.position() * offset);
        if let Some(pose) = pose.filter(|pose| pose != collider.position()) {
            collider.set_position(pose);
        }
    }
    changed
}

/// Shows casts the colliders that have `changed`.
pub(crate) fn publish_changes(sets: &mut RapierSets<'_>, changed: &[ColliderHandle]) {
    for &handle in changed {
        let leaf = sets.tree().leaf_node(handle.into_raw_parts().0).map(|leaf| leaf.aabb());
        if !leaf.is_some_and(|leaf| leaf.contains(&sets.colliders[handle].compute_collision_aabb(0.0))) {
            publish(sets, handle);
        }
    }
}

/// Shows casts a collider both where it is and in the box `other`.
pub(crate) fn publish_also_at(sets: &mut RapierSets<'_>, handle: ColliderHandle, other: Aabb) {
    let bounds = sets.colliders[handle].compute_broad_phase_aabb(sets.integration_parameters, sets.bodies);
    if !other.contains(&bounds) && bounds.mins.is_finite() && bounds.maxs.is_finite() {
        sets.broad_phase.set_aabb(sets.integration_parameters, handle, bounds.merged(&other));
    }
}

/// Publishes the colliders of one body at its present pose.
pub(crate) fn publish_body(sets: &mut RapierSets<'_>, body: RigidBodyHandle) {
    let Some(body) = sets.bodies.get(body) else { return };
    let pose = *body.position();
    for handle in body.colliders().to_vec() {
        if let Some(collider) = sets.colliders.get_mut(handle) {
            collider.set_position(pose * collider.position_wrt_parent().copied().unwrap_or_default());
        }
        publish(sets, handle);
    }
}

fn publish(sets: &mut RapierSets<'_>, handle: ColliderHandle) {
    let Some(collider) = sets.colliders.get(handle).filter(|collider| collider.is_enabled()) else { return };
    let bounds = collider.compute_broad_phase_aabb(sets.integration_parameters, sets.bodies);
    // Rapier quarantines a body that is not finite; in the tree it would spoil every cast.
    if bounds.mins.is_finite() && bounds.maxs.is_finite() {
        sets.broad_phase.set_aabb(sets.integration_parameters, handle, bounds);
    }
}
