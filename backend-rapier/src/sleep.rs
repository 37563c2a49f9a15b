//! Lets idle characters sleep, and wakes them in time.
//!
//! A body that Rapier wakes by a contact has, for that step, only its contacts with dynamic bodies that were awake. So a
//! character sleeps only while it has no contact, and is woken before a kinematic body or a changed collider reaches it.

use rapier3d::prelude::*;

use crate::RapierSets;
use crate::body::{is_character, main_collider};
use crate::convert::from_rapier;
use crate::publish::publish_changes;
use crate::query::exact::for_each_leaf;

/// A character falls asleep after so many seconds below this speed, in m/s.
const DROWSY: f32 = 0.2;
const STILL: f32 = 1e-4;

/// Gets these characters ready for a step.
pub(crate) fn tend(sets: &mut RapierSets<'_>, characters: impl Iterator<Item = RigidBodyHandle>) {
    let mut has_sleeper = false;
    for handle in characters {
        let Some(body) = sets.bodies.get(handle) else { continue };
        let pairs = || body.colliders().iter().flat_map(|&own| sets.narrow_phase.contact_pairs_with(own));
        let is_idle = body.linvel() == Vector::ZERO
            && body.user_force() == Vector::ZERO
            && (body.is_sleeping() || !pairs().any(ContactPair::has_any_active_contact));
        let could_sleep = body.activation().normalized_linear_threshold >= 0.0;
        has_sleeper |= is_idle && body.is_sleeping();
        // The game can have taken the body back since the update.
        if is_idle != could_sleep && main_collider(sets, body).is_some_and(is_character) {
            let body = &mut sets.bodies[handle];
            // A game can push a body without waking it.
            body.wake_up(true);
            let (activation, threshold) = (body.activation_mut(), if is_idle { STILL } else { -1.0 });
            (activation.normalized_linear_threshold, activation.angular_threshold) = (threshold, threshold);
            activation.time_until_sleep = DROWSY;
        }
    }
    if has_sleeper {
        wake_near_movers(sets);
    }
}

fn wake_near_movers(sets: &mut RapierSets<'_>) {
    let (reach, mut sleepers) = (sets.integration_parameters.prediction_distance(), Vec::new());
    let changed = publish_changes(sets);
    let awake = sets.islands.active_bodies().filter_map(|body| sets.bodies.get(body));
    let movers = awake.filter(|body| body.is_kinematic()).flat_map(RigidBody::colliders).chain(&changed);
    for mover in movers.filter_map(|&mover| sets.colliders.get(mover)).filter(|mover| !mover.is_sensor()) {
        let bounds = mover.compute_collision_aabb(reach);
        for_each_leaf(sets.query().tree, [bounds.mins, bounds.maxs].map(from_rapier), &mut |leaf| {
            let character = sets.colliders.get_unknown_gen(leaf).filter(|(other, _)| is_character(other));
            let body = character
                .and_then(|(character, _)| character.parent())
                .filter(|&body| Some(body) != mover.parent());
            sleepers.extend(body.filter(|&body| sets.bodies.get(body).is_some_and(RigidBody::is_sleeping)));
        });
    }
    sleepers.into_iter().for_each(|sleeper| sets.bodies[sleeper].wake_up(true));
}
