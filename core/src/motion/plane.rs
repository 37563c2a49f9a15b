//! The plane of a 2.5D game. To a move it is a corridor that is exactly as wide as the character.
//!
//! An engine's own lock of an axis is not used: its solver shoots a body away that is pressed along that axis.

use super::obstacle::{Obstacle, Role};
use crate::math::HalfSpace;
use crate::sense::Sensor;
use crate::stored::plain;
use crate::{BodyKind, Vector, math};

/// Its walls are said to be touched this many radii out, so that they hide nothing and are no contact.
const FAR: f32 = 100.0;
/// A surface whose normal lies in the plane by less than this sine is alongside it, and limits no move.
pub(crate) const ALONGSIDE: f32 = 0.05;
/// Unless it is parallel within this sine, a face of scenery still stops a character that it would push out of the plane.
const PARALLEL: f32 = 0.005;
/// A slanted surface drives the character along the plane by at most this multiple of its own advance.
const MOST_LEVERAGE: f32 = 2.0;
/// The furthest that it goes back in one tick, in radii. Any more could take it through what has pushed it out.
const LONGEST_RETURN: f32 = 0.5;

plain! {
    pub(crate) struct Plane {
        pub normal: Vector,
        /// Its distance from the world's origin, along the normal.
        pub offset: f32,
    }
}

impl Plane {
    pub fn through(point: Vector, normal: Vector) -> Self {
        Self { normal, offset: point.dot(&normal) }
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vector) -> Vector {
        point + self.normal * (self.offset - point.dot(&self.normal))
    }

    /// Where a character of `radius` at `point` is drawn: in the plane, unless it cannot get back in one tick.
    pub fn shown(&self, point: Vector, radius: f32) -> Vector {
        point + (self.nearest(point) - point).cap_magnitude(LONGEST_RETURN * radius)
    }

    /// `velocity` with the part along the normal that takes the feet onto the plane in this tick.
    pub fn steer(&self, sensor: &Sensor<'_>, velocity: Vector) -> Vector {
        math::across(velocity, self.normal) + self.normal * (self.error(sensor) / sensor.dt)
    }

    /// The corridor, for a move that is relative to `frame`.
    pub(super) fn walls(&self, sensor: &Sensor<'_>, frame: Vector) -> [Obstacle; 2] {
        [1.0, -1.0].map(|side| {
            let (normal, m) = (self.normal * side, sensor.metrics);
            let speed = -frame.dot(&normal);
            let least = side * self.error(sensor) + speed * sensor.dt - m.gap / 8.0;
            Obstacle::limit(Role::Wall, HalfSpace { normal, least }, normal * (-FAR * m.radius), speed)
        })
    }

    /// `obstacle` with a limit that a move within the plane can keep to, relative to `frame`.
    pub(super) fn ease(&self, sensor: &Sensor<'_>, frame: Vector, obstacle: Obstacle) -> Obstacle {
        let in_plane = math::across(obstacle.normal, self.normal).norm();
        if (PARALLEL..ALONGSIDE).contains(&in_plane) && obstacle.on_face && obstacle.kind == BodyKind::Static
        {
            let (m, normal) = (sensor.metrics, math::across(obstacle.normal, self.normal) / in_plane);
            let gap = m.gap_to(obstacle.point - self.normal * self.error(sensor), obstacle.normal);
            return Obstacle { normal, speed: 0.0, least: -(gap + m.near).max(0.0) / in_plane, ..obstacle };
        }
        if in_plane < ALONGSIDE {
            return Obstacle { speed: -FAR / sensor.dt, least: -FAR, ..obstacle };
        }
        let (share, across) = ((MOST_LEVERAGE * in_plane).min(1.0), obstacle.normal.dot(&self.normal));
        let eased = |limit: f32, given: f32| limit.min(given + (limit - given) * share);
        let speed = -frame.dot(&self.normal) * across;
        let least = eased(obstacle.least, speed * sensor.dt + self.error(sensor) * across);
        Obstacle { speed: eased(obstacle.speed, speed), least, ..obstacle }
    }

    /// How far the feet go towards the plane in this tick.
    fn error(&self, sensor: &Sensor<'_>) -> f32 {
        let error = self.offset - sensor.feet.dot(&self.normal);
        let most = LONGEST_RETURN * sensor.metrics.radius;
        if error.abs() > math::rounding(sensor.feet) { error.clamp(-most, most) } else { 0.0 }
    }
}
