//! The friction and the acceleration of Quake.

use super::{grip, is_on_foot, take_off_uphill};
use crate::{Intent, QuakeConfig, Situation};

pub(crate) fn steer(config: &QuakeConfig, now: &Situation<'_>, intent: &mut Intent) {
    intent.is_inertial = true;
    let wished = now.input.movement.norm() * now.speed;
    // The tick of a jump has no friction, which is all that a bunny hop is.
    let (limit, rate) = if is_on_foot(now, intent) {
        let horizontal = now.horizontal(intent.velocity);
        let lost = horizontal.norm().max(config.stop_speed) * config.friction * grip(now) * now.dt;
        intent.velocity -= horizontal.cap_magnitude(lost);
        (wished, config.acceleration * grip(now))
    } else {
        take_off_uphill(now, intent);
        (wished.min(config.air_speed), config.air_acceleration)
    };
    if let Some(way) = now.direction(now.input.movement) {
        intent.velocity += way * (limit - intent.velocity.dot(&way)).clamp(0.0, rate * wished * now.dt);
    }
}
