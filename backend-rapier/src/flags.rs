//! The spare bits of `ActiveHooks` that the adapter takes. None names a hook. They are in the world, and not in the
//! adapter, because a world that is stored or rolled back without its adapter has to keep what they say.

use rapier3d::prelude::{ActiveHooks, Collider, ColliderSet, RigidBody};

/// It marks a character's capsule. Rapier reuses a contact until the pair has drifted 5 cm, and the stale plane of an edge
/// then stops a slow or small character for good. A collider with any hook flag is exempt.
pub(crate) const FRESH_CONTACTS: ActiveHooks = ActiveHooks::from_bits_retain(1 << 31);
/// The sensor that takes the capsule's shape.
pub(crate) const TOUCH_SENSOR: ActiveHooks = ActiveHooks::from_bits_retain(1 << 30);
/// A collider that asks for the pair filter only for what it ignores, and not for the game.
pub(crate) const FILTERS_FOR_US: ActiveHooks = ActiveHooks::from_bits_retain(1 << 29);
/// A solid collider that is a sensor while its character passes through everything.
pub(crate) const GHOST: ActiveHooks = ActiveHooks::from_bits_retain(1 << 28);
/// The collider that holds the list of what a character ignores.
pub(crate) const LIST: ActiveHooks = ActiveHooks::from_bits_retain(1 << 27);

#[inline]
pub(crate) fn is_character(collider: &Collider) -> bool {
    collider.active_hooks().contains(FRESH_CONTACTS)
}

/// Whether a character's own collider is solid, or will be again.
#[inline]
pub(crate) fn is_solid(collider: &Collider) -> bool {
    !collider.is_sensor() || collider.active_hooks().contains(GHOST)
}

/// The collider that is, or will be, a character's capsule.
#[inline]
pub(crate) fn main_collider<'a>(colliders: &'a ColliderSet, body: &RigidBody) -> Option<&'a Collider> {
    body.colliders().iter().filter_map(|&own| colliders.get(own)).find(|own| is_solid(own))
}
