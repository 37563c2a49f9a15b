//! Spares Rapier's step the contacts with scenery that is out of a character's reach.
//!
//! Rapier makes a step's contacts from where bodies are at its start, whatever their velocities. So a pair that is further
//! apart than its contacts reach can be dropped with no change to the result, even under a blast.

use rapier3d::prelude::*;

use crate::flags::is_character;
use crate::publish::change_unlisted;
use crate::sets::RapierSets;
use crate::sleep;
use crate::slots::Slots;

/// A capsule whose move is clear, for the length of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Culled {
    collider: ColliderHandle,
    /// Whether it asks for the pair filter only for this.
    pub asks_for_this: bool,
}

/// The characters of the latest round of updates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    /// Each body, and whether its move is clear.
    noted: Vec<(RigidBodyHandle, bool)>,
    /// Whether a step has come since. A game can take several for each update.
    is_stepped: bool,
    culled: Slots<Option<Culled>>,
    /// The bodies that have an entry in that.
    marked: Vec<RigidBodyHandle>,
    /// How far contacts reach, once a step has been begun here.
    pub reach: Option<f32>,
}

impl Moves {
    #[inline]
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
            let Some(body) = sets.bodies.get(handle).filter(|body| is_clear && !body.is_sleeping()) else {
                continue;
            };
            let own = body.colliders().iter().find(|&&own| sets.colliders.get(own).is_some_and(is_character));
            if let (Some(&collider), culled @ None) = (own, self.culled.entry(handle)) {
                let own = &mut sets.colliders[collider];
                let asks_for_this = !own.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS);
                own.set_active_hooks(own.active_hooks() | ActiveHooks::FILTER_CONTACT_PAIRS);
                *culled = Some(Culled { collider, asks_for_this });
                self.marked.push(handle);
            }
        }
    }

    pub fn end_step(&mut self, colliders: &mut ColliderSet) {
        if !self.marked.is_empty() {
            let culled = self.marked.drain(..).filter_map(|body| self.culled.entry(body).take());
            change_unlisted(
                colliders,
                culled.filter(|own| own.asks_for_this).map(|own| own.collider),
                |own| {
                    own.set_active_hooks(own.active_hooks().difference(ActiveHooks::FILTER_CONTACT_PAIRS));
                },
            );
        }
    }

    #[inline]
    pub fn culled(&self, body: Option<RigidBodyHandle>, collider: ColliderHandle) -> Option<Culled> {
        self.culled.get(body?)?.filter(|culled| culled.collider == collider)
    }
}
