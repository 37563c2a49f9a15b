//! All that differs between Avian 0.7 and 0.8. Both keep the solver from acting on contacts that
//! are no longer, or not yet, real: the plan has already steered clear of those.

#[cfg(not(avian08))]
mod engine {
    use avian3d::prelude::SpeculativeMargin;
    use bevy::prelude::Bundle;

    /// How far ahead contacts are made, in metres: as far as in Rapier and Avian 0.8. Avian 0.7
    /// would look as far as the body moves, and trip over every seam on the way.
    const LOOK_AHEAD: f32 = 0.02;

    pub fn body_extras() -> impl Bundle {
        SpeculativeMargin(LOOK_AHEAD)
    }

    pub fn forget_contacts() {}
}

#[cfg(avian08)]
mod engine {
    use avian3d::prelude::ContactGraph;
    use bevy::prelude::{Bundle, ResMut};

    use crate::adapter::contacts::{Characters, involves};

    pub fn body_extras() -> impl Bundle {}

    /// Avian 0.8 reuses a contact until the pair has drifted 5 cm, and the stale plane of an edge
    /// then stops a slow or small character for good.
    pub fn forget_contacts(mut graph: ResMut<ContactGraph>, characters: Characters) {
        for pair in graph.iter_active_mut().filter(|pair| involves(pair, &characters)) {
            pair.recycling_cache = None;
        }
    }
}

pub(super) use engine::*;
