//! The controller's casts as plain data, for debug overlays.

use core::cell::RefCell;

use crate::{BodyId, BodyState, Hit, PhysicsQuery, Ray, Result, Sweep, Vector};

/// One cast and its answer. A ray is a sweep of radius 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// What was cast.
    pub sweep: Sweep,
    /// What it met.
    pub hit: Option<Hit>,
}

impl Cast {
    /// Where the centre of the shape stopped.
    pub fn end(&self) -> Vector {
        self.sweep.path.point_at(self.hit.map_or(self.sweep.path.length, |hit| hit.distance))
    }
}

/// A view of a world that hands every cast to a closure. Plan with it in place of the world.
///
/// ```
/// # use surefoot_core::*;
/// # fn overlay(character: &Character, physics: &impl PhysicsQuery) -> Result<()> {
/// let mut casts = Vec::new();
/// let recorder = CastRecorder::new(physics, |cast| casts.push(cast));
/// let plan = character.plan(&recorder, &Input::new(), 1.0 / 60.0)?;
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct CastRecorder<'a, Q: ?Sized, F> {
    world: &'a Q,
    record: RefCell<F>,
}

impl<'a, Q: PhysicsQuery + ?Sized, F: FnMut(Cast)> CastRecorder<'a, Q, F> {
    /// Wraps `world`.
    pub fn new(world: &'a Q, record: F) -> Self {
        Self { world, record: RefCell::new(record) }
    }

    fn note(&self, sweep: Sweep, hit: Option<Hit>) -> Option<Hit> {
        if let Ok(mut record) = self.record.try_borrow_mut() {
            record(Cast { sweep, hit });
        }
        hit
    }
}

impl<Q: PhysicsQuery + ?Sized, F: FnMut(Cast)> PhysicsQuery for CastRecorder<'_, Q, F> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.world.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        Ok(self.note(Sweep::sphere(*ray, 0.0), self.world.cast_ray(ray)?))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        Ok(self.note(*sweep, self.world.cast_shape(sweep)?))
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }
}
