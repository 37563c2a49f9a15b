//! The game's hooks, with ours added.

use rapier3d::prelude::*;

use crate::ignore::Ignored;
use crate::nearby::Surroundings;
use crate::spare::is_out_of_reach;

/// Names no hook. It notes that a collider asks for the pair filter only for us, and not for the game.
pub(crate) const FILTERS_FOR_US: ActiveHooks = ActiveHooks::from_bits_retain(1 << 29);

/// They leave out what characters ignore, and scenery that is out of their reach.
pub(crate) struct Hooks<'a> {
    pub ignored: &'a Ignored,
    pub surroundings: &'a Surroundings,
    /// How far contacts reach.
    pub reach: Option<f32>,
    pub games: &'a dyn PhysicsHooks,
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let &PairFilterContext { collider1, collider2, rigid_body1, rigid_body2, .. } = pair;
        if self.ignored.has(rigid_body1, collider2, rigid_body2)
            || self.ignored.has(rigid_body2, collider1, rigid_body1)
        {
            return None;
        }
        let game_asks = |collider| {
            let hooks = pair.colliders.get(collider).map_or(ActiveHooks::empty(), Collider::active_hooks);
            hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS) && !hooks.contains(FILTERS_FOR_US)
        };
        let flags = if game_asks(collider1) || game_asks(collider2) {
            self.games.filter_contact_pair(pair)
        } else {
            Some(SolverFlags::COMPUTE_RIGID_IMPULSES)
        };
        flags.filter(|_| !self.reach.is_some_and(|reach| is_out_of_reach(pair, reach, self.surroundings)))
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext<'_>) -> bool {
        self.games.filter_intersection_pair(pair)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        self.games.modify_solver_contacts(context);
    }
}
