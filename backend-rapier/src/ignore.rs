//! What each character passes through. Rapier's solver can only learn of single pairs from a hook.
//!
//! The list is in the world, so that whatever copies, stores or rolls back a world takes it along. Rapier has no place for
//! data of any length but a shape, so it is the spare vertices of a disabled sensor on the character's body.

use std::collections::BTreeSet;

use rapier3d::prelude::*;
use surefoot_core::{BodyId, BodyOrCollider, ColliderId, Error, Result};

use crate::convert::{body_handle, body_id, collider_handle, collider_id};
use crate::flags::{FILTERS_FOR_US, LIST, main_collider};
use crate::sets::RapierSets;

/// Each coordinate of a vertex holds this many bits of an id, which an `f32` does exactly.
const BITS: u32 = 22;

fn to_vertex(other: BodyOrCollider) -> Vector {
    let bits = match other {
        BodyOrCollider::Body(BodyId(id)) => u128::from(id),
        BodyOrCollider::Collider(ColliderId(id)) => 1 << 64 | u128::from(id),
    };
    Vector::from_array([2, 1, 0].map(|place| ((bits >> (place * BITS)) % (1 << BITS)) as f32))
}

fn from_vertex(vertex: Vector) -> BodyOrCollider {
    let bits = vertex.to_array().into_iter().fold(0, |bits, part| bits << BITS | u128::from(part as u32));
    if bits >> 64 == 0 { BodyId(bits as u64).into() } else { ColliderId(bits as u64).into() }
}

fn is_list(collider: &Collider) -> bool {
    collider.active_hooks().contains(LIST)
}

/// What one character ignores, in order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ignored<'a>(&'a [Vector]);

impl<'a> Ignored<'a> {
    #[inline]
    pub fn by(body: &RigidBody, colliders: &'a ColliderSet) -> Self {
        // Most have their capsule alone.
        if body.colliders().len() < 2 { Self::default() } else { Self::with_handle(body, colliders).0 }
    }

    fn with_handle(body: &RigidBody, colliders: &'a ColliderSet) -> (Self, Option<ColliderHandle>) {
        let list = body.colliders().iter().find_map(|&own| {
            let line = colliders.get(own).filter(|own| is_list(own))?.shape().as_polyline()?;
            Some((Self(line.vertices().get(1..)?), Some(own)))
        });
        list.unwrap_or_default()
    }

    /// Whether it passes through `collider`, which is on `body`.
    #[inline]
    pub fn has(self, collider: ColliderHandle, body: Option<RigidBodyHandle>) -> bool {
        !self.0.is_empty()
            && (self.lists(collider_id(collider).into())
                || body.is_some_and(|body| self.lists(body_id(body).into())))
    }

    fn lists(self, other: BodyOrCollider) -> bool {
        self.0.binary_search_by_key(&other, |&vertex| from_vertex(vertex)).is_ok()
    }
}

/// The colliders that were made to hold lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists(BTreeSet<ColliderId>);

impl Lists {
    pub fn set(
        &mut self,
        sets: &mut RapierSets<'_>,
        character: BodyId,
        other: BodyOrCollider,
        is_ignored: bool,
    ) -> Result<()> {
        let handle = body_handle(character);
        let body = sets.bodies.get(handle).ok_or(Error::UnknownBody(character))?;
        let (ignored, list) = Ignored::with_handle(body, sets.colliders);
        let mut filters = list.is_some();
        if ignored.lists(other) != is_ignored {
            let is_there = |thing: &BodyOrCollider| match *thing {
                BodyOrCollider::Body(body) => sets.bodies.contains(body_handle(body)),
                BodyOrCollider::Collider(collider) => sets.colliders.contains(collider_handle(collider)),
            };
            let kept = ignored.0.iter().copied().map(from_vertex).filter(|&old| old != other);
            let mut all: Vec<_> = kept.chain(is_ignored.then_some(other)).filter(is_there).collect();
            all.sort();
            filters = !all.is_empty();
            self.write(sets, handle, list, &all);
        }
        for &own in sets.bodies[handle].colliders() {
            let Some(own) = sets.colliders.get_mut(own).filter(|own| !is_list(own)) else { continue };
            let (hooks, ours) = (own.active_hooks(), ActiveHooks::FILTER_CONTACT_PAIRS | FILTERS_FOR_US);
            if filters && !hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS) {
                own.set_active_hooks(hooks | ours);
            } else if !filters && hooks.contains(FILTERS_FOR_US) {
                own.set_active_hooks(hooks.difference(ours));
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        sets: &mut RapierSets<'_>,
        body: RigidBodyHandle,
        list: Option<ColliderHandle>,
        all: &[BodyOrCollider],
    ) {
        let vertices = [Vector::ZERO].into_iter().chain(all.iter().copied().map(to_vertex));
        let point = SharedShape::polyline(vertices.collect(), Some(vec![[0, 0]]));
        match list {
            Some(list) if all.is_empty() => sets.remove_collider(list),
            Some(list) => sets.colliders[list].set_shape(point),
            None if all.is_empty() => {}
            None => {
                // A game that maps colliders to its own objects finds the character.
                let owner = main_collider(sets.colliders, &sets.bodies[body]).map_or(0, |own| own.user_data);
                let list = ColliderBuilder::new(point).sensor(true).enabled(false).mass(0.0);
                let list = list.active_hooks(LIST).user_data(owner);
                self.0.insert(collider_id(sets.colliders.insert_with_parent(list, body, sets.bodies)));
            }
        }
    }

    /// Removes the lists of bodies that were removed without their colliders.
    pub fn remove_orphans(&mut self, sets: &mut RapierSets<'_>) {
        self.0.retain(|&id| {
            let list = sets.colliders.get(collider_handle(id)).filter(|list| is_list(list));
            let has_body = list.map(|list| list.parent().is_some());
            if has_body == Some(false) {
                sets.remove_collider(collider_handle(id));
            }
            has_body == Some(true)
        });
    }
}
