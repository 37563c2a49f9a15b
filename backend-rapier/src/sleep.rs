//! Lets idle characters sleep, and wakes them in time.
//!
//! Rapier asks no hook about a sleeper, and not every change to it or to its joints wakes it. One that a contact wakes has, for
//! that step, only its contacts with dynamic bodies that were awake. So a character sleeps only while nothing acts on it,
//! and is woken before a kinematic body or a changed collider reaches it.

use rapier3d::prelude::*;

use crate::flags::{FILTERS_FOR_US, is_character, main_collider};
use crate::publish::{publish_changes, take_in_changes};
use crate::sets::RapierSets;
use crate::shapes::{for_each_leaf_in, to_aabb};

/// A character falls asleep after so many seconds below this speed, in m/s.
const DROWSY: f32 = 0.2;
const STILL: f32 = 1e-4;

/// Gets these characters ready for a step. None sleeps through one whose contacts have a new reach.
pub(crate) fn tend(
    sets: &mut RapierSets<'_>,
    characters: impl Iterator<Item = RigidBodyHandle>,
    has_new_reach: bool,
) {
    let mut has_sleeper = false;
    for handle in characters {
        let Some(body) = sets.bodies.get(handle) else { continue };
        let is_idle =
            !has_new_reach && is_at_rest(sets, handle, body) && (body.is_sleeping() || is_alone(sets, body));
        let could_sleep = body.activation().normalized_linear_threshold >= 0.0;
        has_sleeper |= is_idle && body.is_sleeping();
        // The game can have taken the body back since the update.
        if is_idle != could_sleep && is_characters(sets, body) {
            let body = &mut sets.bodies[handle];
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

fn is_characters(sets: &RapierSets<'_>, body: &RigidBody) -> bool {
    main_collider(sets.colliders, body).is_some_and(is_character)
}

/// Whether it has no velocity, and neither a force nor a joint can give it one.
fn is_at_rest(sets: &RapierSets<'_>, handle: RigidBodyHandle, body: &RigidBody) -> bool {
    (body.linvel(), body.user_force(), body.gravity_scale()) == (Vector::ZERO, Vector::ZERO, 0.0)
        && sets.impulse_joints.attached_joints(handle).next().is_none()
        && sets.multibody_joints.rigid_body_link(handle).is_none()
}

/// Whether it has no contact, and no pair that the game's hooks are asked about.
fn is_alone(sets: &RapierSets<'_>, body: &RigidBody) -> bool {
    let has_hook = |collider| {
        let hooks = sets.colliders.get(collider).map_or(ActiveHooks::empty(), Collider::active_hooks);
        let ours = if hooks.contains(FILTERS_FOR_US) {
            ActiveHooks::FILTER_CONTACT_PAIRS
        } else {
            ActiveHooks::empty()
        };
        hooks.intersects(ActiveHooks::all() - ours)
    };
    let pairs = &sets.narrow_phase;
    !body.colliders().iter().any(|&own| {
        let is_busy = |pair: &ContactPair| {
            pair.has_any_active_contact() || has_hook(pair.collider1) || has_hook(pair.collider2)
        };
        has_hook(own)
            || pairs.contact_pairs_with(own).any(is_busy)
            || pairs.intersection_pairs_with(own).any(|(a, b, _)| has_hook(a) || has_hook(b))
    })
}

fn wake_near_movers(sets: &mut RapierSets<'_>) {
    let (reach, mut sleepers) = (sets.integration_parameters.prediction_distance(), Vec::new());
    let changed = take_in_changes(sets);
    publish_changes(sets, &changed);
    let awake = sets.islands.active_bodies().filter_map(|body| sets.bodies.get(body));
    let movers = awake.filter(|body| body.is_kinematic()).flat_map(RigidBody::colliders).chain(&changed);
    let is_sleeper = |&body: &RigidBodyHandle| {
        sets.bodies.get(body).is_some_and(|body| body.is_sleeping() && is_characters(sets, body))
    };
    for mover in movers.filter_map(|&mover| sets.colliders.get(mover)) {
        let bounds = to_aabb(mover.compute_collision_aabb(reach));
        for_each_leaf_in(sets.tree(), bounds, |leaf, _| {
            sleepers.extend(
                sets.colliders.get_unknown_gen(leaf).and_then(|(other, _)| other.parent()).filter(is_sleeper),
            );
        });
    }
    sleepers.into_iter().for_each(|sleeper| sets.bodies[sleeper].wake_up(true));
}
