//! The triangles around each character, which its casts look at in place of a whole mesh.

use rapier3d::prelude::*;
use surefoot_core::ContactQuery;

use crate::convert::from_rapier;
use crate::flags::main_collider;
use crate::sets::RapierSets;
use crate::shapes::{Faces, MeshKey, Meshes, for_each_leaf_in, to_aabb, to_isometry, with_solid};
use crate::slots::Slots;

#[derive(Debug, Default)]
pub(crate) struct Surroundings(Slots<Meshes>);

/// A copy starts empty, which changes no result.
impl Clone for Surroundings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[inline]
pub(crate) fn skin(collider: &Collider) -> f32 {
    if collider.contact_skin() > 0.0 { collider.contact_skin() } else { 0.0 }
}

impl Surroundings {
    #[inline]
    pub fn of(&self, body: RigidBodyHandle) -> Option<&Meshes> {
        self.0.get(body)
    }

    /// Whether the capsule `own` of `body` is sure to be further from `other` than contacts `reach`.
    #[inline]
    pub fn is_beyond(&self, body: RigidBodyHandle, own: &Collider, other: &Collider, reach: f32) -> bool {
        let TypedShape::Capsule(&Capsule { segment, radius }) = own.shape().as_typed_shape() else {
            return false;
        };
        let (a, b) = (own.position() * segment.a, own.position() * segment.b);
        let query = ContactQuery::new(from_rapier((a + b) / 2.0), radius, from_rapier((b - a) / 2.0), reach);
        let (pose, mut is_beyond) = (&to_isometry(other.position()), false);
        with_solid(other.shape(), pose, skin(own) + skin(other), self.of(body), |solid| {
            is_beyond = solid.is_beyond(&query);
        });
        is_beyond
    }

    /// Gathers anew if the body has left the place where it last did.
    #[inline]
    pub fn follow(&mut self, sets: &RapierSets<'_>, handle: RigidBodyHandle) {
        let Some(body) = sets.bodies.get(handle) else { return };
        let meshes = self.0.entry(handle);
        if !meshes.serves(from_rapier(body.translation())) {
            gather(meshes, sets, body);
        }
    }

    pub fn forget(&mut self, body: RigidBodyHandle) {
        self.0.forget(body);
    }
}

#[inline(never)]
fn gather(meshes: &mut Meshes, sets: &RapierSets<'_>, body: &RigidBody) {
    let Some(own) = main_collider(sets.colliders, body) else { return };
    meshes.fill(from_rapier(body.translation()), to_aabb(own.compute_aabb()), |bounds, offer| {
        for_each_leaf_in(sets.tree(), *bounds, |leaf, _| {
            // A soft body's mesh changes in every step.
            if let Some((other, _)) = sets.colliders.get_unknown_gen(leaf)
                && let TypedShape::TriMesh(mesh) = other.shape().as_typed_shape()
                && other.deformable_mesh_ref().is_none()
            {
                offer(MeshKey::of(other.shared_shape()), &Faces(mesh), &to_isometry(other.position()));
            }
        });
    });
}
