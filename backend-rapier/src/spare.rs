//! Spares Rapier's step the work that comes to nothing: contacts with scenery that is out of reach, and bodies at rest.
//!
//! Rapier makes a step's contacts from where bodies are at its start, whatever their velocities. So a pair that is further
//! apart than its contacts reach can be dropped with no change to the result, even under a blast.

use rapier3d::prelude::*;

use crate::hooks::FILTERS_FOR_US;
use crate::nearby::Surroundings;
use crate::publish::change_unlisted;
use crate::query::exact::Solid;
use crate::query::skin;

/// Names no hook. For the length of a step, it marks a capsule whose move is clear.
const CLEAR: ActiveHooks = ActiveHooks::from_bits_retain(1 << 27);

/// A character falls asleep after so many seconds below this speed, in m/s.
const DROWSY: f32 = 0.2;
const STILL: f32 = 1e-4;

/// The characters that were updated since the last step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    /// Each body, and whether its move is clear.
    noted: Vec<(RigidBodyHandle, bool)>,
    /// The colliders that are marked, and the hooks that they had.
    marked: Vec<(ColliderHandle, ActiveHooks)>,
    /// How far contacts reach in this step.
    pub reach: f32,
}

impl Moves {
    pub fn note(&mut self, bodies: &RigidBodySet, body: RigidBodyHandle, is_clear: bool) {
        // A game that steps the world itself never empties the list.
        if self.noted.len() >= bodies.len() {
            self.noted.clear();
        }
        self.noted.push((body, is_clear));
    }

    /// Only a step that has our hooks may ask for the pair filter: in any other, the game's would be asked.
    pub fn begin_step(
        &mut self,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        parameters: &IntegrationParameters,
    ) {
        self.reach = parameters.prediction_distance();
        for (handle, is_clear) in self.noted.drain(..) {
            let Some(body) = tend_sleep(bodies, handle).filter(|body| is_clear && !body.is_sleeping()) else {
                continue;
            };
            for &own in body.colliders() {
                let Some(collider) = colliders.get_mut(own) else { continue };
                let hooks = collider.active_hooks();
                if !hooks.contains(CLEAR) {
                    let asks = ActiveHooks::FILTER_CONTACT_PAIRS;
                    collider.set_active_hooks(
                        hooks | CLEAR | if hooks.contains(asks) { asks } else { asks | FILTERS_FOR_US },
                    );
                    self.marked.push((own, hooks));
                }
            }
        }
    }

    pub fn end_step(&mut self, colliders: &mut ColliderSet) {
        change_unlisted(colliders, self.marked.drain(..), Collider::set_active_hooks);
    }
}

/// Lets a body at rest sleep, and wakes one that was pushed by a game that did not ask for that.
fn tend_sleep(bodies: &mut RigidBodySet, handle: RigidBodyHandle) -> Option<&RigidBody> {
    let body = bodies.get(handle)?;
    let is_at_rest = body.linvel() == Vector::ZERO && body.user_force() == Vector::ZERO;
    if is_at_rest && body.activation().normalized_linear_threshold < 0.0 {
        let activation = bodies.get_mut(handle)?.activation_mut();
        (activation.normalized_linear_threshold, activation.angular_threshold) = (STILL, STILL);
        activation.time_until_sleep = DROWSY;
    } else if !is_at_rest && body.is_sleeping() {
        bodies.get_mut(handle)?.wake_up(true);
    }
    bodies.get(handle)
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
    let (Some(capsule), body) = (own.shape().as_capsule(), &pair.bodies[handle]) else { return false };
    // Continuous collision detection asks the filter too, about the whole of a fast move.
    let looks_ahead = |body: &RigidBody| body.is_ccd_active() || body.soft_ccd_prediction() > 0.0;
    let is_scenery = others_body
        .map(|other| &pair.bodies[other])
        .is_none_or(|other| other.is_fixed() && !looks_ahead(other));
    let (margin, nearby) = (skin(own) + skin(other), surroundings.of(handle));
    own.active_hooks().contains(CLEAR)
        && is_scenery
        && !(looks_ahead(body)
            || other.is_sensor()
            || own.is_sensor()
            || other.deformable_mesh_ref().is_some())
        && Solid { shape: other.shape(), pose: other.position(), margin, nearby }.is_beyond(
            reach,
            capsule,
            own.position(),
        )
}
