//! A collider's [`Mark`], in the upper half of its `user_data`. The lower half stays the game's.

use rapier3d::prelude::{ActiveEvents, Collider, Group};
use surefoot_core::{Mark, MarkKind, Result, Vector};

/// The solver group of one-way platforms. A character that heeds surfaces leaves it out.
pub const ONE_WAY_GROUP: Group = Group::GROUP_32;

/// The first byte of a mark is this plus the kind. The grip and the conveyor follow.
const TAG: u8 = 0xb4;
const KINDS: [MarkKind; 6] = [
    MarkKind::Solid,
    MarkKind::OneWay,
    MarkKind::Water,
    MarkKind::Ladder,
    MarkKind::Unwalkable,
    MarkKind::Climbable,
];
/// The steps in which grip and conveyor speed (in m/s) are stored.
const GRIP_STEPS: f32 = 250.0;
const SPEED_STEPS: f32 = 500.0;
/// Names no event. It confirms a mark whose bytes alone could be a hash or a UUID of the game's.
const HAS_MARK: ActiveEvents = ActiveEvents::from_bits_retain(1 << 31);

/// Whether two or more of the grip and the conveyor's three speeds are at their defaults. With the tag, that is so of
/// 5 in a billion random numbers.
fn speaks_for_itself(bytes: &[u8; 16]) -> bool {
    let still = bytes[2..8].chunks_exact(2).filter(|speed| *speed == [0, 0]).count();
    still + usize::from(bytes[1] == GRIP_STEPS as u8) >= 2
}

/// Marks a collider as ice, a conveyor, a one-way platform, water, a ladder, unwalkable or climbable.
///
/// The mark takes the upper 64 bits of its `user_data`, with the grip rounded to 0.004 and the
/// conveyor to 2 mm/s. Water becomes a sensor, and is solid again with another mark. A one-way platform becomes a member of the solver
/// group [`ONE_WAY_GROUP`] alone, so that it stays solid to everything but characters.
///
/// # Errors
/// What [`Mark::validate`] gives; the collider is unchanged then.
pub fn set_mark(collider: &mut Collider, mark: Mark) -> Result<()> {
    mark.validate()?;
    let old = kind(collider);
    let mut bytes = collider.user_data.to_be_bytes();
    bytes[0] = TAG + KINDS.iter().position(|&kind| kind == mark.kind).unwrap_or(0) as u8;
    bytes[1] = (mark.grip * GRIP_STEPS).round() as u8;
    for (pair, speed) in bytes[2..8].chunks_exact_mut(2).zip(&mark.conveyor) {
        pair.copy_from_slice(&((speed * SPEED_STEPS).round() as i16).to_be_bytes());
    }
    collider.user_data = u128::from_be_bytes(bytes);
    let mut events = collider.active_events();
    events.set(HAS_MARK, !speaks_for_itself(&bytes));
    collider.set_active_events(events);
    let groups = collider.solver_groups();
    match mark.kind {
        MarkKind::OneWay => collider.set_solver_groups(groups.with_memberships(ONE_WAY_GROUP)),
        _ if old == Some(MarkKind::OneWay) => collider.set_solver_groups(groups.with_memberships(Group::ALL)),
        _ => {}
    }
    if mark.kind == MarkKind::Water || old == Some(MarkKind::Water) {
        collider.set_sensor(mark.kind == MarkKind::Water);
    }
    Ok(())
}

/// The kind of the collider's mark, if it has one.
#[inline]
pub(crate) fn kind(collider: &Collider) -> Option<MarkKind> {
    let bytes = collider.user_data.to_be_bytes();
    let kind = KINDS.get(usize::from(bytes[0].wrapping_sub(TAG))).copied()?;
    (speaks_for_itself(&bytes) || collider.active_events().contains(HAS_MARK)).then_some(kind)
}

/// The collider's mark, or the default if it has none.
pub fn mark(collider: &Collider) -> Mark {
    let bytes = collider.user_data.to_be_bytes();
    let Some(kind) = kind(collider) else { return Mark::default() };
    let speed = |axis: usize, _| {
        f32::from(i16::from_be_bytes([bytes[2 + 2 * axis], bytes[3 + 2 * axis]])) / SPEED_STEPS
    };
    Mark::new(kind).with_grip(f32::from(bytes[1]) / GRIP_STEPS).with_conveyor(Vector::from_fn(speed))
}
