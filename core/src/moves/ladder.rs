//! Climbing ladders.

use super::mantle::Climb;
use crate::sense::Sensor;
use crate::settings::settings;
use crate::{Hit, Intent, JumpState, MarkKind, Mode, Result, Situation, Vector, math};

/// How far from its axis the character finds a ladder, in radii.
const REACH: f32 = 1.3;
/// Input takes hold of a ladder if it points into it by at least this cosine.
const GRAB_COS: f32 = 0.5;

settings! {
    /// Climbing what is marked as a ladder. Input towards it takes hold and climbs, input away from
    /// it descends, and a jump lets go.
    LadderConfig in "ladder." {
        /// How fast it climbs, in m/s. Default: 3. Too high, and the climb is a lift.
        speed: f32 = 3.0, Positive, with_speed;
        /// The speed away from the ladder with which a jump leaves it, in m/s. Default: 4.
        /// Too low, and it takes hold again at once.
        push_speed: f32 = 4.0, NotNegative, with_push_speed;
    }
}

/// Takes hold or climbs on. `way` is horizontal, towards the ladder that it is on.
pub(super) fn steer(
    sensor: &Sensor<'_>,
    now: &Situation<'_>,
    way: &mut Vector,
    intent: &mut Intent,
) -> Result<bool> {
    let (m, movement, is_on) = (sensor.metrics, now.input.movement, now.mode == Mode::Ladder);
    let look = if is_on { Some(*way) } else { math::unit(movement) };
    let Some((config, look)) = now.config.ladder.zip(look) else { return Ok(false) };
    let Some(rung) = find(sensor, look, 0.0)? else { return Ok(false) };
    let Some(inward) = math::unit(-m.flat(rung.normal)) else { return Ok(false) };
    let climb = movement.dot(&inward);
    let lets_go =
        if is_on { climb < 0.0 && now.state == JumpState::Grounded } else { look.dot(&inward) < GRAB_COS };
    if lets_go {
        return Ok(false);
    }
    // Where there is no ledge to get off onto, it stops at the top.
    let has_next = climb <= 0.0 || find(sensor, inward, config.speed * now.dt)?.is_some();
    let along = math::unit(math::across(m.up, rung.normal)).unwrap_or(m.up);
    *way = inward;
    intent.velocity =
        (along * if has_next { climb } else { 0.0 } + math::across(movement, inward)) * config.speed;
    (intent.gravity_scale, intent.frame) = (0.0, Some(rung.surface.carry(Vector::zeros(), now.dt)));
    Ok(true)
}

pub(super) fn way_off(sensor: &Sensor<'_>, now: &Situation<'_>, inward: Vector) -> Option<Climb> {
    let config = now.config.ladder.filter(|_| now.input.movement.dot(&inward) > 0.0)?;
    Some(Climb { direction: inward, reach: sensor.metrics.height / 2.0, speed: config.speed })
}

pub(super) fn push_off(now: &Situation<'_>, inward: Vector) -> Vector {
    inward * -now.config.ladder.map_or(0.0, |config| config.push_speed)
}

/// The ladder at the knees or else at the hands, with the feet raised by `rise`.
fn find(sensor: &Sensor<'_>, direction: Vector, rise: f32) -> Result<Option<Hit>> {
    let m = sensor.metrics;
    for height in [m.radius, m.height - m.radius] {
        let hit = sensor.marked(m.up * (height + rise), direction, REACH * m.radius, MarkKind::Ladder)?;
        if hit.is_some() {
            return Ok(hit);
        }
    }
    Ok(None)
}
