//! The one place where the controller casts. It works relative to the feet, so that the rest of
//! the arithmetic stays precise far from the origin, and it drops answers that make no sense.

use crate::metrics::Metrics;
use crate::{BodyId, Feature, Hit, PhysicsQuery, Ray, Result, Surface, Sweep, Vector, math};

/// A ray's normal within 3° of a sweep's shows that the sweep met a face and not an edge.
const FACE_COS: f32 = 0.9986;
/// The tangent of the slant at which that ray looks. On an edge some engines answer with the ray's
/// own direction, which must not pass for the normal.
const SLANT: f32 = 0.2;
/// The thickness of the collider's axis when it is swept, in radii: enough not to slip past an edge.
const SPINE: f32 = 0.1;
/// How many units in the last place a position may be off after a step.
const POSITION_ULPS: f32 = 4.0;

/// A sweep's hit, checked against a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    pub distance: f32,
    pub point: Vector,
    pub normal: Vector,
    /// Whether `normal` is the surface's own. At an edge it only points at the shape.
    pub on_face: bool,
    pub surface: Surface,
}

impl Touch {
    pub fn new(hit: Hit, on_face: bool) -> Self {
        let Hit { distance, point, normal, surface, .. } = hit;
        Self { distance, point, normal, on_face, surface }
    }
}

/// A character's view of the world for one tick. Every point in or out is relative to `feet`.
pub(crate) struct Sensor<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub metrics: &'a Metrics,
    pub caster: BodyId,
    pub feet: Vector,
    pub mass: f32,
    /// 0 outside a tick.
    pub dt: f32,
}

impl Sensor<'_> {
    /// The length below which a difference in position is noise.
    pub fn noise(&self) -> f32 {
        self.metrics.gap / 8.0 + POSITION_ULPS * f32::EPSILON * self.feet.amax()
    }

    /// The first surface along a ray. A ray that starts inside a solid finds nothing.
    pub fn ray(&self, from: Vector, direction: Vector, length: f32) -> Result<Option<Hit>> {
        let hit = self.world.cast_ray(&self.path(from, direction, length))?;
        Ok(hit.filter(|hit| hit.distance > 0.0).and_then(|hit| self.accept(hit)))
    }

    /// What a sphere meets.
    pub fn sphere(&self, from: Vector, radius: f32, direction: Vector, length: f32) -> Result<Option<Touch>> {
        self.sweep(&Sweep::sphere(self.path(from, direction, length), radius))
    }

    /// What the slimmed collider meets, starting with the feet at `from`.
    pub fn body(&self, from: Vector, direction: Vector, length: f32) -> Result<Option<Touch>> {
        let radius = self.metrics.collider_radius() - self.metrics.slim;
        self.sweep(&self.capsule(from, radius, direction, length))
    }

    /// Whether anything lies straight out from the collider's axis along `direction`, within
    /// `gap` of its surface, with the feet at `from`.
    pub fn is_near_axis(&self, from: Vector, direction: Vector, gap: f32) -> Result<bool> {
        let radius = self.metrics.collider_radius();
        let sweep = self.capsule(from, SPINE * radius, direction, (1.0 - SPINE) * radius + gap);
        Ok(self.world.cast_shape(&sweep)?.is_some())
    }

    fn capsule(&self, from: Vector, radius: f32, direction: Vector, length: f32) -> Sweep {
        let ([low, high], up) = (self.metrics.collider_ends(), self.metrics.up);
        let path = self.path(from + up * ((low + high) / 2.0), direction, length);
        Sweep::capsule(path, radius, up * ((high - low) / 2.0))
    }

    /// Most sweeps are iterative and rough, and rays are exact: on a face the ray's answer is taken.
    fn sweep(&self, sweep: &Sweep) -> Result<Option<Touch>> {
        let Some(hit) = self.world.cast_shape(sweep)?.and_then(|hit| self.accept(hit)) else {
            return Ok(None);
        };
        if hit.feature != Feature::Unknown {
            return Ok(Some(Touch::new(hit, hit.feature == Feature::Face)));
        }
        let stand_off = sweep.radius / 2.0;
        let back = (hit.normal + math::perpendicular(hit.normal) * SLANT).normalize();
        let face = self.ray(hit.point + back * stand_off, -back, stand_off + self.metrics.near)?;
        let face = face.filter(|face| {
            face.normal.dot(&hit.normal) >= FACE_COS && face.distance >= stand_off - self.metrics.near
        });
        Ok(Some(match face {
            Some(face) => Touch::new(Hit { distance: hit.distance, ..face }, true),
            None => Touch::new(hit, false),
        }))
    }

    fn path(&self, from: Vector, direction: Vector, length: f32) -> Ray {
        let dt = (self.dt > 0.0).then_some(self.dt);
        Ray { origin: self.feet + from, direction, length, caster: Some(self.caster), dt }
    }

    fn accept(&self, hit: Hit) -> Option<Hit> {
        let Surface { center, linear_velocity, angular_velocity, mass, .. } = hit.surface;
        let finite = [hit.point, center, linear_velocity, angular_velocity].into_iter().all(math::is_finite);
        (finite && hit.distance >= 0.0 && hit.distance.is_finite() && mass >= 0.0).then_some(Hit {
            point: hit.point - self.feet,
            normal: math::unit(hit.normal)?,
            surface: Surface { center: center - self.feet, ..hit.surface },
            ..hit
        })
    }
}
