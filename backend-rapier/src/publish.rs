//! Makes new and moved colliders visible to casts. Rapier would wait for the next step, and a
//! step of no length would fire the game's collision events where it cannot hear them.

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::*;

use crate::RapierSets;

/// A collider that was found to lie within its leaf of the broad phase's tree.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Checked {
    handle: ColliderHandle,
    pose: Pose,
    shape_address: usize,
    leaf: Aabb,
}

/// Remembers what was checked, because the bounds of a hull cost a pass over its points.
/// It only saves work: forgetting it changes no result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Publisher {
    checked: Vec<Option<Checked>>,
}

impl Publisher {
    pub fn publish_all(&mut self, sets: &mut RapierSets<'_>) {
        sets.bodies.propagate_modified_body_positions_to_colliders(sets.colliders);
        let mut stale = Vec::new();
        let tree = sets.query().tree;
        for (handle, collider) in sets.colliders.iter_enabled() {
            let index = handle.into_raw_parts().0;
            let leaf = tree.leaf_node(index).map(|leaf| leaf.aabb());
            if !leaf.is_some_and(|leaf| self.fits(handle, collider, leaf)) {
                stale.push(handle);
            }
        }
        for handle in stale {
            publish(sets, handle);
        }
    }

    fn fits(&mut self, handle: ColliderHandle, collider: &Collider, leaf: Aabb) -> bool {
        let index = handle.into_raw_parts().0 as usize;
        if index >= self.checked.len() {
            self.checked.resize(index + 1, None);
        }
        let shape_address = std::ptr::from_ref(collider.shape()).addr();
        let now = Some(Checked { handle, pose: *collider.position(), shape_address, leaf });
        // A simple shape may have been resized where it lies, and its bounds are cheap.
        let costly = matches!(
            collider.shape().shape_type(),
            ShapeType::ConvexPolyhedron | ShapeType::RoundConvexPolyhedron
        );
        let fits = (costly && self.checked[index] == now) || leaf.contains(&collider.compute_aabb());
        if costly && fits {
            self.checked[index] = now;
        }
        fits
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
