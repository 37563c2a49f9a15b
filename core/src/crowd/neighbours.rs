//! What a character knows of its crowd, and what comes of two that are near each other.

use alloc::sync::Arc;

use arrayvec::ArrayVec;

use super::{CrowdRule, Meeting, Rules};
use crate::math::FACING_COS;
use crate::{BodyId, Character, Vector, math};

/// Two that overlap part at this many times the depth a second, and as if they were this many radii deeper, so that it ends.
const SEPARATION_RATE: f32 = 6.0;
const SEPARATION_LEAD: f32 = 0.05;
/// In radii a second: the fastest drift in a throng, that off a head, and the speed from which two are passing each other.
const FASTEST_DRIFT: f32 = 5.0;
const OFF_A_HEAD: f32 = 4.0;
const PASSING: f32 = 2.0;
/// Two are near if they can touch within this many seconds, or are this many radii apart.
const NEAR_TIME: f32 = 0.1;
const NEAR_RADII: f32 = 2.0;

/// [`Crowd::update`](super::Crowd::update) writes it anew before each tick, so a snapshot has none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Neighbours {
    pub rules: Option<Arc<Rules>>,
    /// The velocity that takes it out of others. It is not kept.
    pub drift: Vector,
    /// Those that go its way, while one of the two is wedged. It may push them, whatever its rule and its force.
    pub(super) jostled: ArrayVec<BodyId, 6>,
}

impl Neighbours {
    pub(super) fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Some(rules.clone()), ..Self::default() }
    }

    fn rule(&self, own: Option<BodyId>, other: Option<BodyId>) -> CrowdRule {
        let rule = |(rules, (own, other)): (&Rules, _)| rules.between(own, other);
        self.rules.as_deref().zip(own.zip(other)).map(rule).unwrap_or_default()
    }

    #[inline(never)]
    pub fn is_blocked_by(&self, own: Option<BodyId>, other: Option<BodyId>) -> bool {
        self.rule(own, other).meeting == Meeting::Block && !self.jostles(other)
    }

    pub fn jostles(&self, other: Option<BodyId>) -> bool {
        self.jostled.iter().any(|&it| Some(it) == other)
    }

    #[inline(never)]
    pub fn slides_off(&self, own: Option<BodyId>, other: Option<BodyId>) -> bool {
        !self.rule(own, other).stands_on_heads
    }

    pub(super) fn limit_drift(&mut self, radius: f32) {
        self.drift = self.drift.cap_magnitude(FASTEST_DRIFT * radius);
    }
}

/// A character as the others find it at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    /// Its place in the list of this update.
    pub index: usize,
    pub body: BodyId,
    pub center: Vector,
    /// How far from `center` it can meet something soon.
    pub reach: f32,
    pub radius: f32,
    up: Vector,
    height: f32,
    mass: f32,
    /// That of its own, without any drift.
    velocity: Vector,
    /// The way that it is trying to go, if any.
    heading: Option<Vector>,
    is_jammed: bool,
}

impl Figure {
    pub fn of(index: usize, character: &Character, origin: Vector, velocity: Vector) -> Self {
        let (state, config) = (character.raw_state(), character.config());
        let (m, speed) = (state.metrics(config), velocity.norm().max(state.velocity.own.norm()));
        Self {
            index,
            body: character.body(),
            center: origin - m.to_origin() + m.up * (m.height / 2.0),
            reach: m.height / 2.0 + NEAR_RADII * m.radius + NEAR_TIME * speed,
            radius: m.radius,
            up: m.up,
            height: m.height,
            mass: config.mass,
            velocity: m.flat(state.velocity.own),
            heading: (state.report.is_blocked || m.flat(state.velocity.own) != Vector::zeros())
                .then_some(state.facing),
            is_jammed: state.jam_time > 0.0,
        }
    }

    /// Adds what `other` does to it under `rule` to its `neighbours`.
    pub fn meet(&self, other: &Self, rule: CrowdRule, neighbours: &mut Neighbours) {
        let (apart, radii) = (self.center - other.center, self.radius + other.radius);
        let (rise, aside) = (apart.dot(&self.up), math::across(apart, self.up));
        let past_the_axes = (rise.abs() - (self.height + other.height) / 2.0 + radii).max(0.0);
        let depth = radii - libm::hypotf(aside.norm(), past_the_axes);
        let away = || math::unit(aside).unwrap_or_else(|| self.tie_with(other));
        if rule.meeting == Meeting::Separate && depth > 0.0 {
            let share = other.mass / (self.mass + other.mass);
            neighbours.drift +=
                self.past(other, away()) * (share * SEPARATION_RATE * (depth + SEPARATION_LEAD * radii));
        }
        let is_touching = depth > -self.radius / 2.0;
        let is_on_top = is_touching && rise > 0.0 && past_the_axes > aside.norm();
        if rule.meeting.is_solid() && !rule.stands_on_heads && is_on_top {
            neighbours.drift += away() * (OFF_A_HEAD * self.radius);
        }
        let go_together =
            self.heading.zip(other.heading).is_some_and(|(own, its)| own.dot(&its) > -FACING_COS);
        if rule.meeting.is_solid() && is_touching && go_together && (self.is_jammed || other.is_jammed) {
            let _ = neighbours.jostled.try_push(other.body);
        }
    }

    /// The way to part from `other`. Two that are passing each other step aside, or one would be driven ahead of the other.
    fn past(&self, other: &Self, away: Vector) -> Vector {
        let Some((along, speed)) = math::split(self.velocity - other.velocity) else { return away };
        let side = math::unit(math::across(away, along)).unwrap_or_else(|| self.up.cross(&along));
        math::unit(away.lerp(&side, (speed / (PASSING * self.radius)).min(1.0))).unwrap_or(side)
    }

    /// The way out of one that is on the same spot, which takes the opposite way.
    fn tie_with(&self, other: &Self) -> Vector {
        let way = math::spread(self.up, self.body.0.wrapping_add(other.body.0));
        if self.body < other.body { way } else { -way }
    }
}
