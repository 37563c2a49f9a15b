//! The triangles around each character, which its casts look at in place of a whole mesh.

use rapier3d::prelude::*;

use crate::RapierSets;
use crate::convert::from_rapier;
use crate::query::exact::{Nearby, Solid, for_each_leaf};
use crate::query::skin;

#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    /// By the index of a body, its place in `arounds`. Most bodies have none.
    places: Vec<Option<u32>>,
    arounds: Vec<Around>,
}

/// A copy starts empty, which changes no result.
impl Clone for Surroundings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Debug, Default)]
struct Around {
    nearby: Nearby,
    /// The collider of the first mesh in that.
    mesh: Option<ColliderHandle>,
    /// A placing in which the character is known to be out of that mesh's reach. The step will ask, but only once the
    /// triangles have left the cache.
    beyond: Option<Placing>,
}

/// All that decides whether a capsule is within the reach of a given shape.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Placing {
    poses: [Pose; 2],
    ends: [Vector; 2],
    radius: f32,
    margin: f32,
    reach: f32,
}

impl Placing {
    fn of(own: &Collider, other: &Collider, reach: f32) -> Option<Self> {
        let &Capsule { segment, radius } = own.shape().as_capsule()?;
        let (poses, margin) = ([*own.position(), *other.position()], skin(own) + skin(other));
        Some(Self { poses, ends: [segment.a, segment.b], radius, margin, reach })
    }

    fn is_beyond(&self, shape: &dyn Shape, nearby: Option<&Nearby>) -> bool {
        let Self { poses: [own, pose], ends: [a, b], radius, margin, reach } = self;
        Solid { shape, pose, margin: *margin, nearby }.is_beyond(*reach, &Capsule::new(*a, *b, *radius), own)
    }
}

fn index(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl Surroundings {
    fn around(&self, body: RigidBodyHandle) -> Option<&Around> {
        self.arounds.get((*self.places.get(index(body))?)? as usize)
    }

    fn around_mut(&mut self, body: RigidBodyHandle) -> &mut Around {
        self.places.resize(self.places.len().max(index(body) + 1), None);
        let place = *self.places[index(body)].get_or_insert_with(|| {
            self.arounds.push(Around::default());
            self.arounds.len() as u32 - 1
        });
        &mut self.arounds[place as usize]
    }

    pub fn of(&self, body: RigidBodyHandle) -> Option<&Nearby> {
        self.around(body).map(|around| &around.nearby)
    }

    /// Whether the capsule `own` of `body` is sure to be further from `other` than contacts `reach`.
    pub fn is_beyond(&self, body: RigidBodyHandle, own: &Collider, other: &Collider, reach: f32) -> bool {
        let (Some(placing), around) = (Placing::of(own, other, reach), self.around(body)) else {
            return false;
        };
        around
            .is_some_and(|around| around.nearby.starts_with(other.shape()) && around.beyond == Some(placing))
            || placing.is_beyond(other.shape(), self.of(body))
    }

    /// Gathers anew if the body has left the place where it last did, and gets ready for a step that will ask whether
    /// it is beyond this `reach`.
    pub fn follow(&mut self, sets: &RapierSets<'_>, handle: RigidBodyHandle, reach: Option<f32>) {
        let Some(body) = sets.bodies.get(handle).filter(|body| !body.is_sleeping()) else { return };
        let Some(own) = crate::body::main_collider(sets, body) else { return };
        let (around, center) = (self.around_mut(handle), from_rapier(body.translation()));
        if !around.nearby.serves(center) {
            around.gather(sets, center, own);
        }
        let mesh = around.mesh.and_then(|mesh| sets.colliders.get(mesh));
        around.beyond = mesh.filter(|mesh| around.nearby.starts_with(mesh.shape())).and_then(|mesh| {
            Placing::of(own, mesh, reach?)
                .filter(|placing| placing.is_beyond(mesh.shape(), Some(&around.nearby)))
        });
    }

    pub fn forget(&mut self, body: RigidBodyHandle) {
        if self.around(body).is_some() {
            *self.around_mut(body) = Around::default();
        }
    }
}

impl Around {
    fn gather(&mut self, sets: &RapierSets<'_>, center: surefoot_core::Vector, own: &Collider) {
        self.mesh = None;
        self.nearby.gather(center, own.compute_aabb(), |bounds, offer| {
            for_each_leaf(sets.query().tree, bounds, &mut |leaf| {
                // A soft body's mesh changes in every step.
                if let Some((other, handle)) = sets.colliders.get_unknown_gen(leaf)
                    && other.deformable_mesh_ref().is_none()
                {
                    offer(other.shared_shape(), other.position());
                    self.mesh = self.mesh.or(other.shape().as_trimesh().map(|_| handle));
                }
            });
        });
    }
}
