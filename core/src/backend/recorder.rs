//! The controller's casts as plain data, for debug overlays.

use core::cell::RefCell;

use crate::{
    BodyId, BodyState, ContactList, ContactQuery, Hit, MarkKind, Overlap, PhysicsQuery, Ray, Result,
    StepReport, Sweep, Vector, math,
};

/// Lines in half a circle of an outline.
const ARC_LINES: u8 = 12;

/// One cast and its answer. A ray is a sweep of radius 0, and a contact is one of length 0.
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

    /// Lines that draw the shape where it stopped: two upright loops, or none for a ray.
    pub fn outline(&self) -> impl Iterator<Item = (Vector, Vector)> + use<> {
        let (center, Sweep { path, radius, half_axis }) = (self.end(), self.sweep);
        let axis = math::unit(half_axis).unwrap_or(path.direction);
        let side = math::perpendicular(axis);
        let corner = move |side: Vector, index: u8| {
            // Each half turn has a corner at both of its ends, and the straight parts join them.
            let (half, along) = (index / (ARC_LINES + 1), index % (ARC_LINES + 1));
            let angle = core::f32::consts::PI * f32::from(along) / f32::from(ARC_LINES);
            let offset = half_axis + (side * libm::cosf(angle) + axis * libm::sinf(angle)) * radius;
            center + if half.is_multiple_of(2) { offset } else { -offset }
        };
        let lines = if radius > 0.0 { 2 * (ARC_LINES + 1) } else { 0 };
        let upright = move |side| (0..lines).map(move |index| (corner(side, index), corner(side, index + 1)));
        [side, axis.cross(&side)].into_iter().flat_map(upright)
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

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        Ok(self.note(Sweep::sphere(*ray, 0.0), self.world.cast_marked(ray, kind)?))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let contacts = self.world.find_contacts(query)?;
        for contact in contacts.iter() {
            let hit = Hit::new(0.0, contact.point, contact.normal).with_surface(contact.surface);
            let sweep = Sweep::capsule(query.ray(-contact.normal, 0.0), query.radius, query.half_axis);
            self.note(sweep, Some(hit.with_feature(contact.feature)));
        }
        Ok(contacts)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        self.world.find_overlaps(query, found)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.world.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }
}
