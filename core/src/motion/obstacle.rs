//! Something in the way, as a plane that a move must not cross.

use super::half_space::HalfSpace;
use crate::sense::Metrics;
use crate::{Vector, math};

/// A plane whose horizontal part is shorter than this limits height, not direction.
const LEVEL: f32 = 0.02;
/// A wall met within 2° of head-on stops the character. Sliding would be noise: a slow creep.
const HEAD_ON_COS: f32 = 0.9994;
/// A slanted plane that moves pushes sideways at no more than this multiple of its own speed.
const MOST_LEVERAGE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Walkable: it lifts the character.
    Floor,
    /// Too steep to walk on, but it lifts the character by up to `lift` in this tick.
    Step { lift: f32 },
    /// It stops the character. Steep faces, tall steps and ceilings are walls too.
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Obstacle {
    pub role: Role,
    pub is_loose: bool,
    pub point: Vector,
    pub normal: Vector,
    /// The least velocity along `normal` while touching it.
    pub speed: f32,
    /// The least displacement along `normal` in this tick.
    pub least: f32,
}

impl Obstacle {
    pub fn on_motion(&self) -> HalfSpace {
        HalfSpace { normal: self.normal, least: self.least }
    }

    pub fn on_velocity(&self) -> HalfSpace {
        HalfSpace { normal: self.normal, least: self.speed }
    }

    /// Whether `motion` ends against it.
    pub fn is_met_by(&self, m: &Metrics, motion: Vector) -> bool {
        self.on_motion().shortfall(motion) >= -m.gap
    }

    /// Whether `motion` keeps out of it, and so also away from `point`.
    pub fn shields(&self, m: &Metrics, motion: Vector, point: Vector) -> bool {
        (point - self.point).dot(&self.normal) <= m.gap && self.on_motion().shortfall(motion) <= m.gap
    }

    pub fn is_ceiling(&self, m: &Metrics) -> bool {
        self.role == Role::Wall && m.rise(self.normal) < -LEVEL
    }

    /// The rise with which the horizontal move `stride` ends on the plane, unless it is vertical.
    pub fn rise_at(&self, m: &Metrics, stride: Vector) -> Option<f32> {
        let tilt = m.rise(self.normal);
        (tilt.abs() > LEVEL).then(|| self.on_motion().shortfall(stride) / tilt)
    }
}

/// The limit `v · normal >= least` on a horizontal vector that would like to be `wanted`.
/// `normal` is horizontal, of length 1 or less.
pub(super) fn sideways(normal: Vector, least: f32, wanted: Vector) -> Option<HalfSpace> {
    let (normal, length) = math::split(normal).filter(|&(_, length)| length > LEVEL)?;
    let back = math::unit(-wanted).filter(|back| back.dot(&normal) >= HEAD_ON_COS);
    let least = (least / length).min(least.max(0.0) * MOST_LEVERAGE);
    Some(HalfSpace { normal: back.unwrap_or(normal), least })
}

/// The most that a move along `stride` can rise before the head meets a ceiling.
pub(super) fn headroom(m: &Metrics, obstacles: &[Obstacle], stride: Vector) -> f32 {
    let ceilings = obstacles.iter().filter(|obstacle| obstacle.is_ceiling(m));
    ceilings.filter_map(|ceiling| ceiling.rise_at(m, stride)).fold(f32::MAX, f32::min)
}
