//! Climbing onto a ledge: straight up until the feet are level with it, then forward.
//! Getting out of water and off the top of a ladder are mantles too.

use super::wall::Wall;
use crate::sense::Sensor;
use crate::settings::settings;
use crate::stored::plain;
use crate::{Hit, Intent, JumpState, Result, Situation, Vector};

/// How far past the edge the centre ends up, in radii. The ledge has to be that deep.
const LANDING_DEPTH: f32 = 0.6;
/// A mantle is given up after this many times the time that it should take.
const PATIENCE: f32 = 2.0;
/// A surface that opposes a move by more than this cosine is in its way.
const BLOCKING_COS: f32 = 0.2;

settings! {
    /// Climbing onto a ledge that the character presses on while in the air, if there is room on it.
    MantleConfig in "mantle." {
        /// The highest ledge above the feet, as a share of the character's height. Default: 0.9.
        /// Too high, and it grabs what its hands could not reach.
        reach: f32 = 0.9, Positive, with_reach;
        /// How fast it climbs, in m/s. Default: 4. Too low, and it feels stuck.
        speed: f32 = 4.0, Positive, with_speed;
    }
}

/// A wish to mantle.
#[derive(Clone, Copy)]
pub(crate) struct Climb {
    /// Horizontal, into the wall.
    pub direction: Vector,
    /// In metres above the feet.
    pub reach: f32,
    pub speed: f32,
}

pub(super) fn way_up(now: &Situation<'_>, wall: &Wall) -> Option<Climb> {
    let config = now.config.mantle.filter(|_| now.state != JumpState::Grounded)?;
    let reach = config.reach * now.config.capsule.total_height();
    Some(Climb { direction: wall.pressed(now)?, reach, speed: config.speed })
}

plain! {
    pub(crate) struct Mantle {
        pub height: f32,
        pub speed: f32,
        pub time_left: f32,
    }
}

impl Mantle {
    /// Starts if there is a ledge with room to stand, and room on the way to it. `ahead` then leads
    /// from the feet to the landing place, in the ledge's frame.
    pub fn begin(&mut self, sensor: &Sensor<'_>, climb: Climb, ahead: &mut Vector) -> Result<bool> {
        let (m, Climb { direction, reach, speed }) = (sensor.metrics, climb);
        let distance = (1.0 + LANDING_DEPTH) * m.radius;
        let Some(ledge) = ledge_at(sensor, direction * distance, reach)? else { return Ok(false) };
        let height = standing_height(sensor, &ledge);
        let is_blocked = |from: Vector, direction: Vector, length: f32| {
            Ok(sensor
                .body(from, direction, length + m.inset)?
                .is_some_and(|hit| hit.normal.dot(&direction) < -BLOCKING_COS))
        };
        if height <= m.near
            || is_blocked(Vector::zeros(), m.up, height)?
            || is_blocked(m.up * height, direction, distance)?
        {
            return Ok(false);
        }
        *ahead = direction * distance;
        *self = Self { height, speed, time_left: PATIENCE * (height + distance) / speed };
        Ok(true)
    }

    /// Goes on with the mantle, unless it is over or the ledge has gone.
    pub fn steer(
        &mut self,
        sensor: &Sensor<'_>,
        now: &Situation<'_>,
        ahead: &mut Vector,
        intent: &mut Intent,
    ) -> Result<bool> {
        let m = sensor.metrics;
        let ledge = ledge_at(sensor, *ahead, self.height + m.radius)?;
        let Some(ledge) = ledge.filter(|_| self.time_left > 0.0 && ahead.norm() > m.gap) else {
            return Ok(false);
        };
        let (height, most) = (standing_height(sensor, &ledge), self.speed * now.dt);
        let rise = height.clamp(-most, most);
        let lateral = ahead.cap_magnitude(most - rise.abs());
        let spin = ledge.surface.angular_velocity * now.dt;
        *ahead = m.flat(*ahead - lateral + spin.cross(ahead));
        (self.height, self.time_left) = (height - rise, self.time_left - now.dt);
        // It is at rest on the ledge between ticks, so that an end leaves no speed over.
        (intent.velocity, intent.lag) = (Vector::zeros(), (lateral + m.up * rise) / now.dt);
        (intent.gravity_scale, intent.frame) = (0.0, Some(ledge.surface.carry(Vector::zeros(), now.dt)));
        Ok(true)
    }
}

fn ledge_at(sensor: &Sensor<'_>, ahead: Vector, reach: f32) -> Result<Option<Hit>> {
    let m = sensor.metrics;
    let hit = sensor.ray(ahead + m.up * reach, -m.up, reach + m.radius)?;
    Ok(hit.filter(|hit| m.is_walkable(hit.normal)))
}

/// How far the feet must rise to stand on `ledge`, with a little to spare.
fn standing_height(sensor: &Sensor<'_>, ledge: &Hit) -> f32 {
    let m = sensor.metrics;
    m.rise(ledge.point) + m.radius * (1.0 / m.rise(ledge.normal) - 1.0) + m.gap
}
