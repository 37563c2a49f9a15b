//! The plane of a 2.5D game. To a move it is a corridor that is exactly as wide as the character.

use super::obstacle::{Obstacle, Role};
use crate::sense::Sensor;
use crate::stored::plain;
use crate::{BodyKind, Vector, math};

/// Its walls are said to be touched this many radii out, so that they hide nothing and are no contact.
const FAR: f32 = 100.0;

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

    /// The axis of the world that its normal is, if it is one.
    pub fn axis(&self) -> Option<usize> {
        let axis = self.normal.iamax();
        math::is_rounding(math::across(self.normal, Vector::ith(axis, 1.0)), self.normal).then_some(axis)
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
            Obstacle {
                role: Role::Wall,
                kind: BodyKind::Static,
                body: None,
                collider: None,
                on_face: true,
                point: normal * (-FAR * m.radius),
                normal,
                approach: speed,
                speed,
                least: side * self.error(sensor) + speed * sensor.dt - m.gap / 8.0,
            }
        })
    }

    /// How far the plane is from the feet, unless that is only rounding.
    fn error(&self, sensor: &Sensor<'_>) -> f32 {
        let error = self.offset - sensor.feet.dot(&self.normal);
        if error.abs() > math::rounding(sensor.feet) { error } else { 0.0 }
    }
}
