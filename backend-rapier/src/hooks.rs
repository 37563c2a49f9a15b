//! The game's hooks, with ours added.

use rapier3d::prelude::*;

use crate::culling::{Culled, Moves};
use crate::flags::FILTERS_FOR_US;
use crate::ignore::Ignored;
use crate::nearby::Surroundings;

/// They leave out what characters ignore, and scenery that is out of their reach.
pub(crate) struct Hooks<'a> {
    pub surroundings: &'a Surroundings,
    pub moves: &'a Moves,
    pub games: &'a dyn PhysicsHooks,
}

/// One collider of a pair.
struct Side<'a> {
    handle: ColliderHandle,
    collider: &'a Collider,
    body: Option<RigidBodyHandle>,
    culled: Option<Culled>,
}

impl Side<'_> {
    /// Whether it asks for the pair filter in any step.
    fn always_asks(&self) -> bool {
        self.collider.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS)
            && !self.culled.is_some_and(|culled| culled.asks_for_this)
    }

    fn asks_the_game(&self) -> bool {
        self.always_asks() && !self.collider.active_hooks().contains(FILTERS_FOR_US)
    }

    fn ignores(&self, other: &Self, pair: &PairFilterContext<'_>) -> bool {
        let own = self.body.and_then(|own| pair.bodies.get(own));
        own.is_some_and(|own| Ignored::by(own, pair.colliders).has(other.handle, other.body))
    }
}

impl Hooks<'_> {
    /// Whether `other` is scenery that Rapier would find no contact of the capsule `own` with.
    #[inline]
    fn is_out_of_reach(&self, own: &Side<'_>, other: &Side<'_>, bodies: &RigidBodySet) -> Option<bool> {
        // Continuous collision detection asks the filter too, about the whole of a fast move.
        let looks_ahead = |body: &RigidBody| body.is_ccd_active() || body.soft_ccd_prediction() > 0.0;
        let is_scenery = other
            .body
            .map(|other| &bodies[other])
            .is_none_or(|other| other.is_fixed() && !looks_ahead(other));
        let (body, own, other) = (own.body?, own.collider, other.collider);
        Some(
            is_scenery
                && !(looks_ahead(&bodies[body]) || other.is_sensor() || own.is_sensor())
                && other.deformable_mesh_ref().is_none()
                && self.surroundings.is_beyond(body, own, other, self.moves.reach?),
        )
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let side = |handle, body| {
            Some(Side {
                handle,
                collider: pair.colliders.get(handle)?,
                body,
                culled: self.moves.culled(body, handle),
            })
        };
        let (a, b) = (&side(pair.collider1, pair.rigid_body1)?, &side(pair.collider2, pair.rigid_body2)?);
        let mut flags = SolverFlags::COMPUTE_RIGID_IMPULSES;
        if a.always_asks() || b.always_asks() {
            if a.ignores(b, pair) || b.ignores(a, pair) {
                return None;
            }
            if a.asks_the_game() || b.asks_the_game() {
                flags = self.games.filter_contact_pair(pair)?;
            }
        }
        let (own, other) = if a.culled.is_some() { (a, b) } else { (b, a) };
        (own.culled.is_none() || self.is_out_of_reach(own, other, pair.bodies) != Some(true)).then_some(flags)
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext<'_>) -> bool {
        self.games.filter_intersection_pair(pair)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        self.games.modify_solver_contacts(context);
    }
}
