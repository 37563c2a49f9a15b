//! Asks for all that is near a place at once. A cast finds only the first thing, and a ray slips through a crack.

use super::{PRESS_COS, is_firm};
use crate::{CapsuleContact, Situation, Vector};

/// The gap that a character keeps to a wall that it hangs or runs on, in radii.
pub(super) const GAP: f32 = 0.02;

/// The character as it would be with its feet at `feet`.
pub(super) fn placed<'a>(now: &Situation<'a>, feet: Vector) -> Situation<'a> {
    let mut there = *now;
    there.feet = feet;
    there
}

/// A ball in the character's place, for [`find_contacts`](Situation::find_contacts).
pub(super) fn ball<'a>(now: &Situation<'a>, center: Vector, radius: f32) -> Situation<'a> {
    let mut ball = placed(now, center - now.up * radius);
    (ball.radius, ball.height) = (radius, 2.0 * radius);
    ball
}

/// How far the body can go against the horizontal `normal` before it is at its gap from `wall`, if that is in the way.
/// It is negative where the body has to back away.
pub(super) fn room_before(now: &Situation<'_>, wall: &CapsuleContact, normal: Vector) -> Option<f32> {
    let cos = wall.normal.dot(&normal);
    (cos >= PRESS_COS && is_firm(now, &wall.surface) && !now.is_walkable(wall.normal))
        .then(|| (wall.gap - GAP * now.radius) / cos)
}
