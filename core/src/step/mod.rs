//! A step for characters' bodies that needs no engine. [`Solo`](crate::Solo) and the built-in world both take it.
//!
//! A tick's plan already keeps clear of scenery, so most steps only add the velocity. The rest is solved as an engine would
//! solve it: each contact limits the velocity, and an overlap is undone by a push that leaves no speed behind.

mod solver;

pub use crate::math::turn::{turn_between, turn_by};
pub use solver::{Limit, Particle, solve};

use arrayvec::ArrayVec;

use crate::error::check_finite;
use crate::sense::CONTACT_RANGE;
use crate::{
    BodyId, BodyKind, BodyState, CapsuleBody, CapsuleContact, ContactList, ContactQuery, PhysicsQuery,
    Result, StepReport, Surface, Sweep, Vector, math,
};

/// The default [`PhysicsQuery::contact_range`].
pub const USUAL_CONTACT_RANGE: f32 = 0.02;
/// A move that no tick has planned is swept this often at most: into a wall, along it, and along a crease.
const SWEEPS: usize = 3;
/// An overlap that is shallower than this, in radii, is left alone.
const SLOP: f32 = 2.5e-3;
/// That of a body which is the game's for now.
const FRICTION: f32 = 0.5;

/// All that can limit one body in a step.
pub type Limits = ArrayVec<Limit, { ContactList::CAPACITY + SWEEPS }>;

/// A character's body in a world that steps it by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its shape, and where it is.
    pub capsule: CapsuleBody,
    /// As [`PhysicsControl::set_solid`](crate::PhysicsControl::set_solid).
    pub is_solid: bool,
    /// As [`PhysicsControl::release_capsule`](crate::PhysicsControl::release_capsule). It falls and slides, but stays upright.
    pub is_released: bool,
    /// As [`PhysicsQuery::contact_range`], for the world that it is to move as in.
    pub contact_range: f32,
    velocity: Vector,
    /// Whether a tick has planned the coming step, and then whether it has found nothing near.
    is_clear: Option<bool>,
    contact_delta_v: Vector,
}

impl Body {
    /// A body at rest.
    ///
    /// # Errors
    /// What [`CapsuleBody::validate`] gives.
    pub fn new(capsule: &CapsuleBody) -> Result<Self> {
        capsule.validate()?;
        let (velocity, contact_delta_v) = Default::default();
        let capsule = CapsuleBody { up: capsule.up.normalize(), ..*capsule };
        Ok(Self {
            capsule,
            is_solid: true,
            is_released: false,
            contact_range: 0.0,
            velocity,
            is_clear: None,
            contact_delta_v,
        })
    }

    /// Where it is and how it moves.
    #[inline]
    pub fn state(&self) -> BodyState {
        BodyState::new(self.capsule.position, self.velocity)
    }

    /// What the latest step did to it.
    pub fn report(&self) -> StepReport {
        StepReport::new(self.contact_delta_v)
    }

    /// # Errors
    /// If `velocity` is not finite.
    #[inline]
    pub fn set_velocity(&mut self, velocity: Vector) -> Result<()> {
        check_finite("velocity", velocity).map(|()| (self.velocity, self.is_clear) = (velocity, None))
    }

    /// # Errors
    /// If `position` is not finite.
    pub fn set_position(&mut self, position: Vector) -> Result<()> {
        check_finite("position", position).map(|()| (self.capsule.position, self.is_clear) = (position, None))
    }

    /// # Errors
    /// What [`CapsuleBody::validate`] gives.
    pub fn set_capsule(&mut self, capsule: &CapsuleBody) -> Result<()> {
        (self.capsule, self.is_released, self.is_clear) = (Self::new(capsule)?.capsule, false, None);
        Ok(())
    }

    /// Makes it the game's.
    pub fn release(&mut self) {
        (self.is_released, self.capsule.passes_one_way, self.is_clear) = (true, false, None);
    }

    /// As [`PhysicsControl::note_move`](crate::PhysicsControl::note_move).
    #[inline]
    pub fn note_move(&mut self, is_clear: bool) {
        self.is_clear = Some(is_clear);
    }

    /// Whether scenery that has not changed since its tick is sure to leave it alone.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.is_clear == Some(true)
    }

    /// The search for what is within `margin` of its collider.
    #[inline]
    pub fn query(&self, margin: f32) -> ContactQuery {
        let CapsuleBody { position, up, radius, cylinder_height, offset, passes_one_way, .. } = self.capsule;
        let query = ContactQuery::new(position + up * offset, radius, up * (cylinder_height / 2.0), margin);
        ContactQuery { skips_one_way: passes_one_way, ..query }
    }

    /// The search for its contacts.
    #[inline]
    pub fn contact_query(&self) -> ContactQuery {
        self.query(CONTACT_RANGE)
    }

    /// It as the solver takes it, at the start of a step of `dt`.
    #[inline]
    pub fn particle(&self, gravity: Vector, dt: f32) -> Particle {
        let (pull, friction) =
            if self.is_released { (gravity * dt, FRICTION) } else { (Vector::zeros(), 0.0) };
        Particle::new(self.velocity + pull, self.capsule.mass, self.capsule.radius, friction)
    }

    /// What limits the body `id` in a step of `dt`, in which it is the first particle. There is nothing if its plan holds as it is.
    ///
    /// # Errors
    /// What the world's casts give.
    pub fn limits(&self, world: &dyn PhysicsQuery, id: BodyId, start: Particle, dt: f32) -> Result<Limits> {
        let mut limits = Limits::new();
        if !self.is_solid {
            return Ok(limits);
        }
        let query = ContactQuery { caster: Some(id), dt: Some(dt), ..self.contact_query() };
        let slop = SLOP * query.radius + math::rounding(query.center);
        let limit = |point, normal: Vector, gap: f32, surface: &Surface| {
            let gap = if gap < 0.0 { (gap + slop).min(0.0) } else { gap };
            Limit::new(surface, normal, gap, surface.velocity_at(point))
        };
        let contacts = world.find_contacts(&query)?;
        let is_planned = self.is_clear.is_some() && !self.is_released;
        let is_left_alone =
            |near: &CapsuleContact| near.surface.kind == BodyKind::Static && near.gap >= -slop;
        let range =
            if is_planned && contacts.iter().all(is_left_alone) { self.contact_range } else { f32::MAX };
        let held = contacts.iter().filter(|near| range > 0.0 && near.gap < range);
        limits.extend(held.map(|near| limit(near.point, near.normal, near.gap, &near.surface)));
        for _ in (0..SWEEPS).filter(|_| !is_planned) {
            let mut alone = [start];
            solve(&mut alone, &mut limits, dt);
            let Some((way, length)) = math::split(alone[0].velocity * dt) else { break };
            // A thinner capsule does not meet again what it slides along.
            let sweep = Sweep::capsule(query.ray(way, length), query.radius - 2.0 * slop, query.half_axis);
            let Some(hit) = world.cast_shape(&sweep)?.filter(|hit| hit.distance > 0.0) else { break };
            let gap = (-hit.distance * way.dot(&hit.normal) - 2.0 * slop).max(0.0);
            limits.push(limit(hit.point, hit.normal, gap, &hit.surface));
        }
        Ok(limits)
    }

    /// Ends a step of `dt` that the solver has taken from `start` to `end`.
    #[inline]
    pub fn advance(&mut self, start: &Particle, end: &Particle, dt: f32) {
        self.capsule.position += (end.velocity + end.push) * dt;
        (self.velocity, self.contact_delta_v) = (end.velocity, end.velocity - start.velocity);
        self.is_clear = None;
    }
}
