//! The ground detector: what is under the feet, and whether they can stand on it.

use super::{Metrics, Sensor, StepBase, Support, probe};
use crate::{BodyId, ColliderId, Config, Error, PhysicsQuery, Result, Surface, Vector};

/// What kind of ground is at the feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    /// Ground that can be stood on lies within the margin.
    Grounded,
    /// What lies within the margin is steeper than the slope limit.
    TooSteep,
    /// Nothing lies within the margin.
    #[default]
    Airborne,
}

/// What the ground detector found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// What kind of ground it is.
    pub footing: Footing,
    /// The details, unless airborne.
    pub contact: Option<GroundContact>,
}

/// Where the feet meet the ground, or will if they go straight down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundContact {
    /// The point of contact. On a slope or a ledge it is not under the centre.
    pub point: Vector,
    /// The normal of the surface that is stood on, also at its edge.
    pub normal: Vector,
    /// How far the character can sink before it touches; negative if it is in the ground.
    pub distance: f32,
    /// The body underfoot.
    pub surface: Surface,
    /// The collider underfoot, if the backend can tell: the one to pick a footstep's sound by.
    pub collider: Option<ColliderId>,
    /// The velocity of that body at `point`.
    pub velocity: Vector,
}

impl Ground {
    /// The report on `support`, which is relative to `feet`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn new(support: Option<&Support>, feet: Vector, up: Vector) -> Self {
        let Some(support) = support else { return Self::default() };
        // A foot that is a hair into a wall would rest on it metres higher, but it touches where it is.
        let climb = if support.is_standable() { 0.0 } else { support.rest.max(0.0) };
        let point = support.point - up * climb;
        Self {
            footing: if support.is_standable() { Footing::Grounded } else { Footing::TooSteep },
            contact: Some(GroundContact {
                point: feet + point,
                normal: support.slope,
                distance: -support.rest,
                surface: Surface { center: feet + support.surface.center, ..support.surface },
                collider: support.collider,
                velocity: support.surface.velocity_at(point),
            }),
        }
    }
}

/// Finds the ground under a capsule.
///
/// It feels with the whole foot, so it keeps the ground on steep slopes, ledges, gaps and beams,
/// where a ray from the centre loses it. A [`Character`](crate::Character) has one built in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundDetector {
    metrics: Metrics,
    mass: f32,
}

impl GroundDetector {
    /// A detector for the capsule, `up`, slope limit, step height, margin and mass of `config`.
    ///
    /// # Errors
    /// What [`Config::validate`] gives.
    pub fn new(config: &Config) -> Result<Self> {
        config.validate().map(|()| Self { metrics: Metrics::standing(config), mass: config.mass })
    }

    /// The ground under `body`, whose origin is the capsule's centre.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed, or whatever else the backend gives.
    pub fn detect<Q: PhysicsQuery + ?Sized>(&self, world: &Q, body: BodyId) -> Result<Ground> {
        let center = world.body_state(body)?.position;
        Error::check_vector("the body's position", center)?;
        let (metrics, mass) = (&self.metrics, self.mass);
        let feet = center - metrics.to_origin();
        let sensor = Sensor {
            neighbours: None,
            world: &world,
            metrics,
            caster: Some(body),
            feet,
            mass,
            dt: 0.0,
            heeds_marks: false,
            is_dropping: false,
            carried_rise: 0.0,
            locked: None,
        };
        let support = probe(&sensor, Vector::zeros(), metrics.margin, &StepBase::default())?.support;
        Ok(Ground::new(support.as_ref(), feet, metrics.up))
    }
}
