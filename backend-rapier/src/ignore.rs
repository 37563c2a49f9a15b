//! What each character passes through. Rapier's solver can only learn of single pairs from a hook.

use std::collections::BTreeSet;

use rapier3d::prelude::*;
use surefoot_core::{BodyId, BodyOrCollider, Error, Result};

use crate::RapierSets;
use crate::convert::{body_handle, body_id, collider_handle, collider_id};
use crate::hooks::FILTERS_FOR_US;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ignored(BTreeSet<(BodyId, BodyOrCollider)>);

impl Ignored {
    pub fn set(
        &mut self,
        sets: &mut RapierSets<'_>,
        character: BodyId,
        other: BodyOrCollider,
        is_ignored: bool,
    ) -> Result<()> {
        let body = sets.bodies.get(body_handle(character)).ok_or(Error::UnknownBody(character))?;
        if is_ignored {
            self.0.insert((character, other));
        } else {
            self.0.remove(&(character, other));
        }
        let filters = self.0.iter().any(|&(who, _)| who == character);
        for &own in body.colliders() {
            let Some(own) = sets.colliders.get_mut(own) else { continue };
            let (hooks, ours) = (own.active_hooks(), ActiveHooks::FILTER_CONTACT_PAIRS | FILTERS_FOR_US);
            if filters && !hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS) {
                own.set_active_hooks(hooks | ours);
            } else if !filters && hooks.contains(FILTERS_FOR_US) {
                own.set_active_hooks(hooks.difference(ours));
            }
        }
        Ok(())
    }

    /// Forgets what is no longer in the world.
    pub fn prune(&mut self, sets: &RapierSets<'_>) {
        let is_there = |thing: BodyOrCollider| match thing {
            BodyOrCollider::Body(body) => sets.bodies.contains(body_handle(body)),
            BodyOrCollider::Collider(collider) => sets.colliders.contains(collider_handle(collider)),
        };
        self.0.retain(|&(character, other)| is_there(character.into()) && is_there(other));
    }

    /// Whether `character` passes through `collider`, which is on `body`.
    pub fn has(
        &self,
        character: Option<RigidBodyHandle>,
        collider: ColliderHandle,
        body: Option<RigidBodyHandle>,
    ) -> bool {
        let Some(character) = character.map(body_id).filter(|_| !self.0.is_empty()) else { return false };
        let has = |other: BodyOrCollider| self.0.contains(&(character, other));
        has(collider_id(collider).into()) || body.is_some_and(|body| has(body_id(body).into()))
    }
}
