//! Spares Rapier's step the contacts with scenery that is out of a character's reach.
//!
//! Rapier makes a step's contacts from where bodies are at its start, whatever their velocities. So a pair that is further
//! apart than its contacts reach can be dropped with no change to the result, even under a blast.

use rapier3d::prelude::*;

use crate::body::is_character;
use crate::hooks::{FILTERS_FOR_A_STEP, FILTERS_FOR_US};
use crate::nearby::Surroundings;
use crate::publish::change_unlisted;
use crate::{RapierSets, sleep};

/// Names no hook. For the length of a step, it marks a capsule whose move is clear.
const CLEAR: ActiveHooks = ActiveHooks::from_bits_retain(1 << 27);

/// The characters of the latest round of updates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    /// Each body, and whether its move is clear.
    noted: Vec<(RigidBodyHandle, bool)>,
    /// Whether a step has come since. A game can take several for each update.
    is_stepped: bool,
    /// The colliders that are marked, and the hooks that they had.
    marked: Vec<(ColliderHandle, ActiveHooks)>,
    /// How far contacts reach, once a step has been begun here.
    pub reach: Option<f32>,
}

impl Moves {
    pub fn note(&mut self, bodies: &RigidBodySet, body: RigidBodyHandle, is_clear: bool) {
        // A game can take its steps without telling.
        if std::mem::take(&mut self.is_stepped) || self.noted.len() >= bodies.len() {
            self.noted.clear();
        }
        self.noted.push((body, is_clear));
    }

    /// Only a step that has our hooks may ask for the pair filter: in any other, the game's would be asked.
    pub fn begin_step(&mut self, sets: &mut RapierSets<'_>) {
        let reach = Some(sets.integration_parameters.prediction_distance());
        sleep::tend(sets, self.noted.iter().map(|&(body, _)| body), reach != self.reach);
        (self.reach, self.is_stepped) = (reach, true);
        for &(handle, is_clear) in &self.noted {
            let body = sets.bodies.get(handle).filter(|body| is_clear && !body.is_sleeping());
            let hooks =
                |&own| Some((own, sets.colliders.get(own).filter(|own| is_character(own))?.active_hooks()));
            let own = body.map_or(&[][..], RigidBody::colliders).iter().filter_map(hooks);
            self.marked.extend(own.filter(|(_, hooks)| !hooks.contains(CLEAR)));
        }
        change_unlisted(sets.colliders, self.marked.iter().copied(), |collider, hooks| {
            let asks = ActiveHooks::FILTER_CONTACT_PAIRS;
            collider.set_active_hooks(
                hooks
                    | CLEAR
                    | if hooks.contains(asks) { asks } else { asks | FILTERS_FOR_US | FILTERS_FOR_A_STEP },
            );
        });
    }

    pub fn end_step(&mut self, colliders: &mut ColliderSet) {
        change_unlisted(colliders, self.marked.drain(..), Collider::set_active_hooks);
    }
}

/// Whether `pair` is a marked capsule and scenery that Rapier would find no contact with, within `reach`.
pub(crate) fn is_out_of_reach(pair: &PairFilterContext<'_>, reach: f32, surroundings: &Surroundings) -> bool {
    let sides = [
        (&pair.colliders[pair.collider1], pair.rigid_body1),
        (&pair.colliders[pair.collider2], pair.rigid_body2),
    ];
    let own_side = usize::from(!sides[0].0.active_hooks().contains(CLEAR));
    let [(own, Some(handle)), (other, others_body)] = [sides[own_side], sides[1 - own_side]] else {
        return false;
    };

    // Continuous collision detection asks the filter too, about the whole of a fast move.
    let looks_ahead = |body: &RigidBody| body.is_ccd_active() || body.soft_ccd_prediction() > 0.0;
    let is_scenery = others_body
        .map(|other| &pair.bodies[other])
        .is_none_or(|other| other.is_fixed() && !looks_ahead(other));
    own.active_hooks().contains(CLEAR)
        && is_scenery
        && !(looks_ahead(&pair.bodies[handle])
            || other.is_sensor()
            || own.is_sensor()
            || other.deformable_mesh_ref().is_some())
        && surroundings.is_beyond(handle, own, other, reach)
}
