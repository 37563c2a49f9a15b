//! The triangles around each character, which its casts look at in place of a whole mesh.

use rapier3d::prelude::RigidBodyHandle;

use crate::RapierSets;
use crate::convert::from_rapier;
use crate::query::exact::{Nearby, for_each_leaf};

/// By the index of the character's body.
#[derive(Debug, Default)]
pub(crate) struct Surroundings(Vec<Option<Box<Nearby>>>);

/// A copy starts empty, which changes no result.
impl Clone for Surroundings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

fn index(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl Surroundings {
    pub fn of(&self, body: RigidBodyHandle) -> Option<&Nearby> {
        self.0.get(index(body))?.as_deref()
    }

    /// Gathers anew, if the body has left the place where it last did.
    pub fn follow(&mut self, sets: &RapierSets<'_>, handle: RigidBodyHandle) {
        let Some(body) = sets.bodies.get(handle) else { return };
        let center = from_rapier(body.translation());
        if self.of(handle).is_some_and(|nearby| nearby.serves(center)) {
            return;
        }
        let Some(own) = crate::body::main_collider(sets, body) else { return };
        if self.0.len() <= index(handle) {
            self.0.resize_with(index(handle) + 1, || None);
        }
        self.0[index(handle)].get_or_insert_default().gather(center, own.compute_aabb(), |bounds, offer| {
            for_each_leaf(sets.query().tree, bounds, &mut |leaf| {
                // A soft body's mesh changes in every step.
                let other = sets
                    .colliders
                    .get_unknown_gen(leaf)
                    .filter(|(other, _)| other.deformable_mesh_ref().is_none());
                other.inspect(|(other, _)| offer(other.shared_shape(), other.position()));
            });
        });
    }

    pub fn forget(&mut self, body: RigidBodyHandle) {
        self.0.get_mut(index(body)).map(Option::take);
    }
}
