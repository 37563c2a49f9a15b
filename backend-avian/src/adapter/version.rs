//! All that differs between Avian 0.7 and 0.8. The aim is the same contacts in both: fresh ones,
//! with scenery only when it is near, and with loose bodies before they strike.

#[cfg(not(avian08))]
mod engine {
    pub use avian3d::dynamics::solver::joint_graph::JointGraph;
    use avian3d::prelude::{ContactPair, SpeculativeMargin, SweptCcd};

    /// How far ahead contacts are made, in metres: as far as in Rapier and Avian 0.8. Avian 0.7
    /// would look as far as the body moves, and trip over every seam on the way.
    const LOOK_AHEAD: f32 = 0.02;

    pub const WAKES_LATE: bool = false;

    pub type BodyExtras = SpeculativeMargin;

    pub fn body_extras() -> BodyExtras {
        SpeculativeMargin(LOOK_AHEAD)
    }

    pub type LookAhead = SpeculativeMargin;

    /// How far a character's contacts with scenery reach beside Avian's tolerance, unless that depends on its speed.
    pub fn reach(_: &ContactPair, own: Option<&LookAhead>) -> Option<f32> {
        own.map(|margin| margin.0).filter(|&margin| margin <= LOOK_AHEAD)
    }

    /// What a body has that is never swept.
    pub const UNSWEPT: Option<SweptCcd> = None;

    pub fn prepare_contacts() {}
}

#[cfg(avian08)]
mod engine {
    pub use avian3d::dynamics::joints::joint_graph::JointGraph;
    use avian3d::prelude::*;
    use bevy::prelude::*;

    use crate::adapter::contacts::{Characters, involves};

    /// A sleeper that is given a velocity only wakes at the end of the coming step.
    pub const WAKES_LATE: bool = true;

    pub type BodyExtras = ();

    pub fn body_extras() -> BodyExtras {}

    pub type LookAhead = SpeculativeCcd;

    /// How far a character's contacts with scenery reach beside Avian's tolerance, unless that depends on its speed.
    pub fn reach(pair: &ContactPair, own: Option<&LookAhead>) -> Option<f32> {
        (pair.speculative_distance == 0.0 && own.is_none_or(|ccd| ccd.max_distance == 0.0)).then_some(0.0)
    }

    /// Avian 0.8 sweeps every fast body unless told, and its sensors too.
    pub const UNSWEPT: Option<SweptCcd> = Some(SweptCcd { filter: CcdFilter::empty(), ..SweptCcd::new() });

    /// Avian 0.8 reuses a contact until the pair has drifted 5 cm, and the stale plane of an edge
    /// then stops a slow or small character for good. It also lets a loose body fly into a
    /// character before they meet, and the overlap would drive the character into the floor.
    pub fn prepare_contacts(
        mut graph: ResMut<ContactGraph>,
        characters: Characters,
        bodies: Query<(&RigidBody, &LinearVelocity)>,
        time: Res<Time>,
    ) {
        for pair in graph.iter_active_mut().filter(|pair| involves(pair, &characters)) {
            pair.recycling_cache = None;
            let other =
                [pair.body1, pair.body2].into_iter().flatten().find(|&body| !characters.contains(body));
            if let Some((RigidBody::Dynamic, velocity)) = other.and_then(|other| bodies.get(other).ok()) {
                pair.speculative_distance =
                    pair.speculative_distance.max(velocity.length() * time.delta_secs());
            }
        }
    }
}

pub(super) use engine::*;
