//! Something in the way, as a plane that a move must not cross.

use super::ALONGSIDE;
use crate::math::{self, HalfSpace};
use crate::sense::{CONTACT_RANGE, Metrics, Sensor};
use crate::{BodyId, BodyKind, ColliderId, Hit, Vector};

/// A plane that is within this sine of level only limits height, and one as near upright only direction.
pub(super) const SQUARE: f32 = 0.02;
/// A wall met within 2° of head-on stops the character. Sliding would be noise: a slow creep.
const HEAD_ON_COS: f32 = 0.9994;
/// A slanted plane that moves pushes sideways at no more than this multiple of its own speed.
const MOST_LEVERAGE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Walkable: it lifts the character.
    Floor,
    /// Too steep to walk on, but it ends at `height`, and lifts a character that walks into it.
    Step { height: f32 },
    /// It stops the character. Steep faces, tall steps and ceilings are walls too.
    Wall,
    /// The line on the ground, further on, at which a steep face comes out of it.
    SlopeFoot,
    /// The edge of a drop that the character is not to walk off.
    Ledge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Obstacle {
    pub role: Role,
    pub kind: BodyKind,
    pub body: Option<BodyId>,
    pub collider: Option<ColliderId>,
    pub on_face: bool,
    /// Where the touched point will be after the step.
    pub point: Vector,
    pub normal: Vector,
    /// Its own velocity along `normal`.
    pub approach: f32,
    /// The least velocity along `normal` while touching it.
    pub speed: f32,
    /// The least displacement along `normal` in this tick.
    pub least: f32,
}

impl Obstacle {
    /// A limit on the move that is no collider's, such as a ledge or a side of a 2.5D plane.
    pub fn limit(role: Role, HalfSpace { normal, least }: HalfSpace, point: Vector, speed: f32) -> Self {
        let (kind, body, collider) = (BodyKind::Static, None, None);
        Self { role, kind, body, collider, on_face: true, point, normal, approach: speed, speed, least }
    }

    pub fn on_motion(&self) -> HalfSpace {
        HalfSpace { normal: self.normal, least: self.least }
    }

    /// The obstacle for a move that starts at `origin`.
    pub fn seen_from(&self, origin: Vector) -> Self {
        Self { point: self.point - origin, least: self.least - origin.dot(&self.normal), ..*self }
    }

    /// Whether `motion` ends against it.
    pub fn is_met_by(&self, m: &Metrics, motion: Vector) -> bool {
        self.on_motion().shortfall(motion) >= -m.gap
    }

    pub fn lifts(&self) -> bool {
        matches!(self.role, Role::Floor | Role::Step { .. })
    }

    /// Whether it is a body that a move has to go into to push it.
    pub fn is_pushed(&self) -> bool {
        self.role == Role::Wall && matches!(self.kind, BodyKind::Dynamic | BodyKind::Character)
    }

    pub fn is_pushed_body_of(&self, touch: &Hit) -> bool {
        self.is_pushed() && self.body == touch.surface.body
    }

    pub fn step_height(&self) -> Option<f32> {
        if let Role::Step { height } = self.role { Some(height) } else { None }
    }

    /// Whether it is a wall that leans away, so that there is more room higher up.
    pub fn is_bank(&self, m: &Metrics) -> bool {
        self.role == Role::Wall && m.rise(self.normal) > SQUARE
    }

    pub fn is_ceiling(&self, m: &Metrics) -> bool {
        self.role == Role::Wall && m.rise(self.normal) < -SQUARE
    }

    /// The rise with which the horizontal move `lateral` ends on the plane, unless it is vertical.
    pub fn rise_at(&self, m: &Metrics, lateral: Vector) -> Option<f32> {
        let tilt = m.rise(self.normal);
        (tilt.abs() > SQUARE).then(|| self.on_motion().shortfall(lateral) / tilt)
    }

    /// The edge that the foot rolls over to get onto it, unless it is a face that the foot slides up.
    pub fn edge(&self, m: &Metrics) -> Option<Edge> {
        let height = match self.role {
            Role::Step { height } if m.rise(self.normal) <= SQUARE => height,
            _ if self.on_face => return None,
            _ => m.rise(self.point),
        };
        Some(Edge::new(m, self.point, self.normal, height))
    }
}

/// Something that a move has ended near, relative to the feet there.
#[derive(Clone, Copy)]
pub(crate) struct Near {
    pub body: Option<BodyId>,
    pub collider: Option<ColliderId>,
    pub point: Vector,
    pub normal: Vector,
    pub is_floor: bool,
    pub closing_speed: f32,
}

/// A level edge, relative to the feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    /// Horizontal, from the edge towards the character.
    pub outward: Vector,
    pub distance: f32,
    pub height: f32,
}

impl Edge {
    /// The edge at `height` of what is touched at `point`.
    pub fn new(m: &Metrics, point: Vector, normal: Vector, height: f32) -> Self {
        let outward = math::unit(m.flat(normal)).unwrap_or_default();
        Self { outward, distance: -point.dot(&outward), height }
    }

    /// How far out from it the character's axis is after `lateral`.
    pub fn distance_after(&self, lateral: Vector) -> f32 {
        self.distance + lateral.dot(&self.outward)
    }

    /// The height at which the feet rest on it after `lateral`, if they reach it.
    pub fn rest_after(&self, m: &Metrics, lateral: Vector) -> Option<f32> {
        let distance = self.distance_after(lateral).max(0.0);
        (distance < m.radius).then(|| self.height + math::other_leg(m.radius, distance) - m.radius)
    }

    /// The least rise with which a straight move along `lateral` takes the collider past it.
    pub fn clearing_rise(&self, m: &Metrics, lateral: Vector) -> f32 {
        // In the upright plane across the edge, the line from the centre of the collider's bottom has
        // to pass over a circle about the edge.
        let (approach, radius) = (-lateral.dot(&self.outward), m.collider_radius());
        let [ahead, above] = [self.distance * approach.signum(), self.height - m.collider_ends()[0]];
        let tangent = math::other_leg(libm::hypotf(ahead, above), radius);
        let [run, rise] = [ahead * tangent - above * radius, above * tangent + ahead * radius];
        let touches_after = tangent * run / (ahead * ahead + above * above);
        match () {
            () if approach.abs() <= touches_after => f32::MIN,
            () if run <= 0.0 => rise.signum() * f32::MAX,
            () => approach.abs() * rise / run,
        }
    }

    /// The least rise with which an engine leaves a move along `lateral` whole. Near the edge it has a contact, and
    /// holds the collider to that contact's plane.
    pub fn unhindered_rise(&self, m: &Metrics, lateral: Vector) -> f32 {
        let above = m.collider_ends()[0] - self.height;
        let apart = libm::hypotf(self.distance, above);
        let gap = apart - m.collider_radius();
        let rise = (-lateral.dot(&self.outward) * self.distance - gap * apart) / above;
        if gap < CONTACT_RANGE && above > 0.0 && self.distance > 0.0 { rise } else { f32::MIN }
    }

    /// The limit on a horizontal move that an engine leaves whole, if the feet rise by `rise`.
    pub fn unhindered_limit(&self, m: &Metrics, rise: f32) -> Option<HalfSpace> {
        let above = m.collider_ends()[0] - self.height;
        let apart = libm::hypotf(self.distance, above);
        let gap = apart - m.collider_radius();
        let least = -(gap * apart + rise * above).max(0.0) / self.distance;
        (gap < CONTACT_RANGE && self.distance > 0.0).then_some(HalfSpace { normal: self.outward, least })
    }

    /// Whether an engine that turned a move aside at it would push the character out of a plane that it is locked to.
    pub fn is_skew(&self, sensor: &Sensor<'_>) -> bool {
        sensor.locked.is_some_and(|normal| normal.dot(&self.outward).abs() > ALONGSIDE)
    }

    /// The limit on a horizontal move with which the feet rise by `rise`.
    pub fn limit(&self, m: &Metrics, rise: f32) -> Option<HalfSpace> {
        let distance = math::other_leg(m.radius, (m.radius + rise - self.height).max(0.0));
        (rise < self.height).then_some(HalfSpace { normal: self.outward, least: distance - self.distance })
    }
}

/// The limit `v · normal >= least` on a horizontal vector that would like to be `wanted`.
/// `normal` is horizontal, of any length.
pub(super) fn sideways(normal: Vector, least: f32, wanted: Vector) -> Option<HalfSpace> {
    let (normal, length) = math::split(normal).filter(|&(_, length)| length > SQUARE)?;
    let back = math::unit(-wanted).filter(|back| back.dot(&normal) >= HEAD_ON_COS);
    let least = (least / length).min(least.max(0.0) * MOST_LEVERAGE);
    Some(HalfSpace { normal: back.unwrap_or(normal), least })
}

/// Where a floor or a bank rises to meet a ceiling, the two make a wall: its horizontal normal, of any length,
/// and the least move along that.
pub(super) fn wedges(m: &Metrics, obstacles: &[Obstacle]) -> impl Iterator<Item = (Vector, f32)> {
    obstacles.iter().filter(|ceiling| ceiling.is_ceiling(m)).flat_map(move |ceiling| {
        obstacles.iter().filter(|floor| floor.lifts() || floor.is_bank(m)).map(move |floor| {
            let (lift, tilt) = (m.rise(floor.normal).max(0.0), m.rise(ceiling.normal));
            (
                m.flat(ceiling.normal) * lift - m.flat(floor.normal) * tilt,
                ceiling.least * lift - floor.least * tilt,
            )
        })
    })
}

/// The most that a move along `lateral` can rise before the head meets a ceiling.
pub(super) fn headroom(m: &Metrics, obstacles: &[Obstacle], lateral: Vector) -> f32 {
    let ceilings = obstacles.iter().filter(|obstacle| obstacle.is_ceiling(m));
    ceilings.filter_map(|ceiling| ceiling.rise_at(m, lateral)).fold(f32::MAX, f32::min)
}

/// The lowest that a move along `lateral` can end before the foot meets a steep bank.
pub(super) fn legroom(m: &Metrics, obstacles: &[Obstacle], lateral: Vector) -> f32 {
    let banks = obstacles.iter().filter(|obstacle| obstacle.is_bank(m));
    banks.filter_map(|bank| bank.rise_at(m, lateral)).fold(f32::MIN, f32::max)
}
