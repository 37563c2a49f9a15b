//! Swimming.

use super::mantle::Climb;
use super::wall::Wall;
use crate::sense::Sensor;
use crate::settings::settings;
use crate::{Intent, JumpState, MarkKind, Mode, Result, Situation};

/// How long it takes to settle at the surface, in seconds. It closes in and never overshoots.
const SETTLE_TIME: f32 = 0.25;
/// It floats up at this share of its swimming speed.
const FLOAT_SHARE: f32 = 0.5;
/// A swimmer with ground underfoot walks again at this share of the floating depth, and one
/// without falls at the second. The gap to 1 keeps it from changing its mind on every ripple.
const WADING: f32 = 0.95;
const STRANDED: f32 = 0.5;
/// How high a bank it climbs out onto, above the water, as a share of its height.
const BANK_SHARE: f32 = 0.4;

settings! {
    /// Swimming in what is marked as water. It floats, dives while [`Input::crouch`](crate::Input::crouch)
    /// is held, rises faster while jump is, and climbs out at an edge that it presses on.
    SwimConfig in "swim." {
        /// How fast it swims, in m/s. Default: 3. Below a current's speed, it cannot swim upstream.
        speed: f32 = 3.0, Positive, with_speed;
        /// How fast it gathers and loses speed, in m/s². Default: 15.
        /// Too low, and a fall takes it to the bottom.
        acceleration: f32 = 15.0, Positive, with_acceleration;
        /// The share of its height that is under water when it floats; shallower water is waded.
        /// Default: 0.7. Above 0.8, the default eye is under water.
        depth: f32 = 0.7, Share, with_depth;
    }
}

pub(super) fn steer(sensor: &Sensor<'_>, now: &Situation<'_>, intent: &mut Intent) -> Result<bool> {
    let Some(config) = now.config.swim else { return Ok(false) };
    let (m, height) = (sensor.metrics, now.config.capsule.total_height());
    let floating = config.depth * height;
    let Some((depth, current)) = water(sensor, floating, floating + config.speed * SETTLE_TIME)? else {
        return Ok(false);
    };
    let least = match (now.mode, now.state) {
        (Mode::Swim, JumpState::Grounded) => WADING,
        (Mode::Swim, _) => STRANDED,
        _ => 1.0,
    };
    if depth < least * floating {
        return Ok(false);
    }
    let fastest_rise = config.speed * if now.input.jump { 1.0 } else { FLOAT_SHARE };
    let to_surface = ((depth - floating) / SETTLE_TIME.max(now.dt)).clamp(-config.speed, fastest_rise);
    let goal =
        now.input.movement * config.speed + m.up * if now.input.crouch { -config.speed } else { to_surface };
    intent.accelerate(goal - intent.velocity, config.acceleration, now.dt);
    (intent.gravity_scale, intent.frame) = (0.0, Some(current));
    Ok(true)
}

/// How deep the feet are, up to `most`, and the velocity of the water.
fn water(sensor: &Sensor<'_>, floating: f32, most: f32) -> Result<Option<(f32, crate::Vector)>> {
    let up = sensor.metrics.up;
    let hit = sensor.marked(up * most, -up, most - STRANDED * floating, MarkKind::Water)?;
    Ok(hit.map(|hit| (most - hit.distance, hit.surface.carry(hit.point, sensor.dt))))
}

pub(super) fn way_out(now: &Situation<'_>, wall: &Wall) -> Option<Climb> {
    let config = now.config.swim.filter(|_| !now.input.crouch)?;
    let reach = (config.depth + BANK_SHARE) * now.config.capsule.total_height();
    Some(Climb { direction: wall.pressed(now)?, reach, speed: config.speed })
}
