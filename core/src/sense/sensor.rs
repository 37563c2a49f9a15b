//! The one place where the controller casts. It works relative to the feet, so that the rest of
//! the arithmetic stays precise far from the origin, and it drops answers that make no sense.

use crate::sense::Metrics;
use crate::{BodyId, Feature, Hit, Mark, MarkKind, PhysicsQuery, Ray, Result, Surface, Sweep, Vector, math};

/// A ray's normal within 3° of a sweep's shows that the sweep met a face and not an edge.
const FACE_COS: f32 = 0.9986;
/// How far beside the contact that ray lands, in radii, slantwise across any edge. Right on an edge,
/// engines answer with the ray's own direction or with the normal of a rounding.
const ASIDE: f32 = 0.03;
/// The thickness of the collider's axis when it is swept, in radii: enough not to slip past an edge.
const SPINE: f32 = 0.1;
/// No real surface is faster, in m/s or rad/s; and a body of this many kg is as good as fixed.
const FASTEST_SURFACE: f32 = 1e5;
const HEAVIEST: f32 = 1e11;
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
#[derive(Clone, Copy)]
pub(crate) struct Sensor<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub metrics: &'a Metrics,
    pub caster: BodyId,
    pub feet: Vector,
    pub mass: f32,
    /// 0 outside a tick.
    pub dt: f32,
    /// Whether grip, conveyors and one-way platforms count.
    pub heeds_marks: bool,
    /// Whether it is on its way down through a one-way platform.
    pub is_dropping: bool,
}

impl Sensor<'_> {
    /// The length below which a difference in position is noise.
    pub fn noise(&self) -> f32 {
        self.metrics.gap / 8.0 + POSITION_ULPS * f32::EPSILON * self.feet.amax()
    }

    /// The first surface along a ray. A ray that starts inside a solid finds nothing.
    pub fn ray(&self, from: Vector, direction: Vector, length: f32) -> Result<Option<Hit>> {
        let hit = self.solid(self.path(from, direction, length), |path| self.world.cast_ray(&path))?;
        Ok(hit.filter(|hit| hit.distance > 0.0))
    }

    /// The first collider of one kind along a ray, which may start inside it.
    pub fn marked(
        &self,
        from: Vector,
        direction: Vector,
        length: f32,
        kind: MarkKind,
    ) -> Result<Option<Hit>> {
        let path = self.path(from, direction, length);
        Ok(self.world.cast_marked(&path, kind)?.and_then(|hit| self.accept(&path, hit)))
    }

    /// What `cast` meets along `path`, past one-way platforms that the feet are not on top of.
    fn solid(&self, path: Ray, cast: impl Fn(Ray) -> Result<Option<Hit>>) -> Result<Option<Hit>> {
        let m = self.metrics;
        let meet = |path: Ray| Ok(cast(path)?.and_then(|hit| self.accept(&path, hit)));
        let Some(mut hit) = meet(path)? else { return Ok(None) };
        if !self.heeds_marks {
            hit.surface.mark = Mark::default();
        }
        let foot_is_above = (m.up * m.radius - hit.point).dot(&hit.normal) >= m.radius - m.near;
        let holds =
            foot_is_above && m.rise(hit.normal) >= m.edge_cos() && hit.distance > 0.0 && !self.is_dropping;
        if hit.surface.mark.kind != MarkKind::OneWay || holds {
            Ok(Some(hit))
        } else {
            meet(Ray { skips_one_way: true, ..path })
        }
    }

    /// What a sphere meets.
    pub fn sphere(&self, from: Vector, radius: f32, direction: Vector, length: f32) -> Result<Option<Touch>> {
        self.sweep(&Sweep::sphere(self.path(from, direction, length), radius))
    }

    /// What the slimmed collider meets, starting with the feet at `from`.
    pub fn body(&self, from: Vector, direction: Vector, length: f32) -> Result<Option<Touch>> {
        let radius = self.metrics.collider_radius() - self.metrics.inset;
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
        let Some(hit) = self.solid(sweep.path, |path| self.world.cast_shape(&Sweep { path, ..*sweep }))?
        else {
            return Ok(None);
        };
        if hit.feature != Feature::Unknown {
            return Ok(Some(Touch::new(hit, hit.feature == Feature::Face)));
        }
        let stand_off = sweep.radius / 2.0;
        let uphill =
            math::unit(math::across(self.metrics.up, hit.normal)).unwrap_or(math::perpendicular(hit.normal));
        let aside = (uphill + uphill.cross(&hit.normal)) * (ASIDE * self.metrics.radius);
        let face =
            self.ray(hit.point + aside + hit.normal * stand_off, -hit.normal, stand_off + self.metrics.near)?;
        let face = face.filter(|face| {
            face.normal.dot(&hit.normal) >= FACE_COS && face.distance >= stand_off - self.metrics.near
        });
        Ok(Some(match face {
            Some(face) => Touch::new(
                Hit { distance: hit.distance, point: face.point - math::across(aside, face.normal), ..face },
                true,
            ),
            None => Touch::new(hit, false),
        }))
    }

    fn path(&self, from: Vector, direction: Vector, length: f32) -> Ray {
        let dt = (self.dt > 0.0).then_some(self.dt);
        Ray {
            origin: self.feet + from,
            direction,
            length,
            caster: Some(self.caster),
            dt,
            skips_one_way: false,
        }
    }

    /// The hit relative to the feet, unless it is nonsense.
    fn accept(&self, path: &Ray, hit: Hit) -> Option<Hit> {
        let Surface { center, linear_velocity, angular_velocity, mass, mark, .. } = hit.surface;
        let (point, reach) = (hit.point - self.feet, path.length + self.metrics.height + self.noise());
        let is_near = (0.0..=reach).contains(&hit.distance) && (hit.point - path.origin).norm() <= reach;
        let speed = (linear_velocity.abs() + angular_velocity.abs()).sum();
        let is_sane = speed <= FASTEST_SURFACE && math::is_finite(center) && mass >= 0.0;
        let mark = if mark.validate().is_ok() { mark } else { Mark::new(mark.kind) };
        let surface = Surface { center: center - self.feet, mass: mass.min(HEAVIEST), mark, ..hit.surface };
        (is_near && is_sane).then_some(Hit { point, normal: math::unit(hit.normal)?, surface, ..hit })
    }
}
