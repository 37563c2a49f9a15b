//! The game's hooks, with ours added.

use rapier3d::prelude::*;

use crate::ignore::Ignored;
use crate::nearby::Surroundings;
use crate::spare::is_out_of_reach;

/// Names no hook. It notes that a collider asks for the pair filter only for us, and not for the game.
pub(crate) const FILTERS_FOR_US: ActiveHooks = ActiveHooks::from_bits_retain(1 << 29);
/// Nor does this. It notes that a collider asks only while one step is spared its contacts, and so ignores nothing.
pub(crate) const FILTERS_FOR_A_STEP: ActiveHooks = ActiveHooks::from_bits_retain(1 << 25);

/// They leave out what characters ignore, and scenery that is out of their reach.
pub(crate) struct Hooks<'a> {
    pub surroundings: &'a Surroundings,
    /// How far contacts reach.
    pub reach: Option<f32>,
    pub games: &'a dyn PhysicsHooks,
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let &PairFilterContext { collider1, collider2, rigid_body1, rigid_body2, .. } = pair;
        let [hooks1, hooks2] = [collider1, collider2].map(|collider| {
            pair.colliders.get(collider).map_or(ActiveHooks::empty(), Collider::active_hooks)
        });
        let asks_without = |hooks: ActiveHooks, note| {
            hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS) && !hooks.contains(note)
        };
        let ignores = |hooks, own: Option<RigidBodyHandle>, collider, body| {
            let own =
                own.filter(|_| asks_without(hooks, FILTERS_FOR_A_STEP)).and_then(|own| pair.bodies.get(own));
            own.is_some_and(|own| Ignored::by(own, pair.colliders).has(collider, body))
        };
        if ignores(hooks1, rigid_body1, collider2, rigid_body2)
            || ignores(hooks2, rigid_body2, collider1, rigid_body1)
        {
            return None;
        }
        let flags = if asks_without(hooks1, FILTERS_FOR_US) || asks_without(hooks2, FILTERS_FOR_US) {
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
