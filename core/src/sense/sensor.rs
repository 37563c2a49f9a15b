//! The one place where the controller casts. It works relative to the feet, so that the rest of
//! the arithmetic stays precise far from the origin, and it drops answers that make no sense.

use arrayvec::ArrayVec;

use super::Metrics;
use super::one_way::first_solid;
use crate::crowd::Neighbours;
use crate::math::PARALLEL_COS;
use crate::{
    BodyId, BodyKind, Config, ContactList, ContactQuery, Feature, Hit, Mark, MarkKind, Overlap, PhysicsQuery,
    Ray, Result, Surface, Sweep, Vector, math,
};

/// How far beside the contact that ray lands, in radii, slantwise across any edge. Right on an edge,
/// engines answer with the ray's own direction or with the normal of a rounding.
const ASIDE: f32 = 0.03;
/// A dynamic body below this share of the character's mass is pushed aside, not climbed.
const LIGHT_SHARE: f32 = 0.1;
/// No real surface is faster, in m/s or rad/s; and a body of this many kg is as good as fixed.
const FASTEST_SURFACE: f32 = 1e5;
const HEAVIEST: f32 = 1e11;

/// What is near the capsule. Each one's distance is its gap.
pub(crate) type NearbyHits = ArrayVec<Hit, { ContactList::CAPACITY }>;

/// A character's view of the world for one tick. Every point in or out is relative to `feet`.
#[derive(Clone, Copy)]
pub(crate) struct Sensor<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub metrics: &'a Metrics,
    pub caster: Option<BodyId>,
    pub neighbours: Option<&'a Neighbours>,
    pub feet: Vector,
    pub mass: f32,
    /// 0 outside a tick.
    pub dt: f32,
    /// Whether grip, conveyors and one-way platforms count.
    pub heeds_marks: bool,
    /// Whether it is on its way down through a one-way platform.
    pub is_dropping: bool,
    /// The upward speed of what carries it.
    pub carried_rise: f32,
    /// The normal of the plane that it is locked to.
    pub locked: Option<&'a Vector>,
}

impl<'a> Sensor<'a> {
    /// The view of a character at rest that has no body.
    pub fn new(
        world: &'a dyn PhysicsQuery,
        config: &Config,
        metrics: &'a Metrics,
        feet: Vector,
        dt: f32,
    ) -> Self {
        let (mass, heeds_marks) = (config.mass, config.surfaces.is_some());
        Self {
            world,
            metrics,
            caster: None,
            neighbours: None,
            feet,
            mass,
            dt,
            heeds_marks,
            is_dropping: false,
            carried_rise: 0.0,
            locked: None,
        }
    }

    /// The length below which a difference in position is noise.
    #[inline]
    pub fn noise(&self) -> f32 {
        self.metrics.gap / 8.0 + math::rounding(self.feet)
    }

    /// The first surface along a ray. A ray that starts inside a solid finds nothing.
    pub fn ray(&self, from: Vector, direction: Vector, length: f32) -> Result<Option<Hit>> {
        let ray = self.path(from, direction, length);
        let mut found = if self.heeds_marks {
            self.past_one_ways(&Sweep::sphere(ray, 0.0), &|path| self.world.cast_ray(&path))
        } else {
            self.world.cast_ray(&ray)
        };
        if let Ok(Some(hit)) = &mut found
            && !(hit.distance > 0.0 && self.take_in(&ray, hit))
        {
            found = Ok(None);
        }
        found
    }

    /// The solid that `point` is inside, if the engine can tell.
    pub fn solid_at(&self, point: Vector) -> Result<Option<Hit>> {
        let ray =
            Ray { skips_one_way: self.heeds_marks, ..self.path(point, self.metrics.up, self.metrics.gap) };
        Ok(self.world.cast_ray(&ray)?.and_then(|hit| self.accept(&ray, hit)))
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
        Ok(self
            .world
            .cast_marked(&path, kind)?
            .and_then(|hit| Self { heeds_marks: true, ..*self }.accept(&path, hit)))
    }

    /// What `cast` meets along the path of `sweep`, past one-way platforms that the feet are not on top of.
    #[inline(never)]
    fn past_one_ways(&self, sweep: &Sweep, cast: &dyn Fn(Ray) -> Result<Option<Hit>>) -> Result<Option<Hit>> {
        first_solid(self, sweep, cast, |hit| self.is_held_by(hit))
    }

    /// What a sphere meets.
    #[inline]
    pub fn sphere(&self, from: Vector, radius: f32, direction: Vector, length: f32) -> Result<Option<Hit>> {
        self.sweep(&Sweep::sphere(self.path(from, direction, length), radius))
    }

    /// What a slightly thinner collider meets, starting with the feet at `from`.
    pub fn body(&self, from: Vector, direction: Vector, length: f32) -> Result<Option<Hit>> {
        self.sweep(&self.capsule(from, -self.metrics.inset, 0.0, direction, length))
    }

    /// What the collider meets from where it is, when it is `growth` wider and its bottom is `lift` higher.
    #[inline]
    pub fn upper_body(&self, growth: f32, lift: f32, direction: Vector, length: f32) -> Result<Option<Hit>> {
        self.sweep(&self.capsule(Vector::zeros(), growth, lift, direction, length))
    }

    /// All that is within `margin` of the whole capsule, with the feet at `at`. One-way platforms are
    /// never in its way: only the foot finds those.
    pub fn contacts(&self, at: Vector, margin: f32) -> Result<NearbyHits> {
        self.contacts_above(0.0, at, margin)
    }

    /// [`contacts`](Self::contacts) with the capsule's bottom raised by `lift`.
    pub fn contacts_above(&self, lift: f32, at: Vector, margin: f32) -> Result<NearbyHits> {
        let m = self.metrics;
        let half_axis = ((m.height - lift) / 2.0 - m.radius).max(0.0);
        let center = at + m.up * (m.height - m.radius - half_axis);
        self.contacts_round(center, m.up * half_axis, m.radius, margin, |touch| {
            m.gap_to(touch.point - at, touch.normal)
        })
    }

    /// [`contacts`](Self::contacts) for any other capsule.
    pub fn contacts_of(&self, [from, to]: [Vector; 2], radius: f32, margin: f32) -> Result<NearbyHits> {
        self.contacts_round((from + to) / 2.0, (to - from) / 2.0, radius, margin, |touch| {
            (from - touch.point).dot(&touch.normal).min((to - touch.point).dot(&touch.normal)) - radius
        })
    }

    #[inline]
    fn contacts_round(
        &self,
        center: Vector,
        half_axis: Vector,
        radius: f32,
        margin: f32,
        gap_to: impl Fn(&Hit) -> f32,
    ) -> Result<NearbyHits> {
        let path = self.path(center, self.metrics.up, margin + 2.0 * (half_axis.norm() + radius));
        let shape = ContactQuery::new(path.origin, radius, half_axis, margin);
        let query =
            ContactQuery { caster: path.caster, dt: path.dt, skips_one_way: self.heeds_marks, ..shape };
        let mut contacts = NearbyHits::new();
        for contact in self.world.find_contacts(&query)?.iter() {
            let hit = Hit {
                collider: contact.collider,
                ..Hit::new(0.0, contact.point, contact.normal).with_surface(contact.surface)
            };
            if let Some(hit) = self.accept(&path, hit.with_feature(contact.feature)) {
                let touch = self.confirm(self.break_tie(hit), radius)?;
                contacts.push(Hit { distance: gap_to(&touch), ..touch });
            }
        }
        Ok(contacts)
    }

    /// Calls `found` with what is not scenery, and is within a skin of the collider if that were `taller`.
    #[inline]
    pub fn overlaps(&self, taller: f32, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        let (m, Sweep { path, radius, half_axis }) =
            (self.metrics, self.capsule(Vector::zeros(), 0.0, 0.0, self.metrics.up, 0.0));
        let half = m.up * (taller / 2.0);
        let shape = ContactQuery::new(path.origin + half, radius, half_axis + half, m.skin);
        self.world.find_overlaps(
            &ContactQuery { caster: path.caster, dt: path.dt, skips_one_way: self.heeds_marks, ..shape },
            found,
        )
    }

    /// Characters on one spot would all get the same way out of each other. Each takes one of its own.
    fn break_tie(&self, hit: Hit) -> Hit {
        let m = self.metrics;
        if hit.surface.kind != BodyKind::Character || m.flat(hit.surface.center).norm() > self.noise() {
            return hit;
        }
        let normal = math::spread(m.up, self.caster.map_or(0, |body| body.0));
        Hit { normal, point: normal * m.radius + m.up * m.rise(hit.point), ..hit }
    }

    /// Whether `surface` is another character, that neither pushes this one nor is pushed by it.
    pub fn is_blocked_by(&self, surface: &Surface) -> bool {
        self.neighbours.is_some_and(|it| {
            surface.kind == BodyKind::Character && it.is_blocked_by(self.caster, surface.body)
        })
    }

    /// Whether `surface` is a character of its crowd that it is wedged with.
    pub fn jostles(&self, surface: &Surface) -> bool {
        self.neighbours.is_some_and(|it| it.jostles(surface.body))
    }

    /// Whether `surface` is a prop to be pushed aside, and not climbed.
    pub fn is_light(&self, surface: &Surface) -> bool {
        surface.is_dynamic() && surface.mass < LIGHT_SHARE * self.mass
    }

    #[inline]
    fn capsule(&self, from: Vector, growth: f32, lift: f32, direction: Vector, length: f32) -> Sweep {
        let (m, [low, high]) = (self.metrics, self.metrics.collider_ends());
        let low = (low + lift).min(high);
        let path = self.path(from + m.up * ((low + high) / 2.0), direction, length);
        Sweep::capsule(path, m.collider_radius() + growth, m.up * ((high - low) / 2.0))
    }

    fn sweep(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        let mut found = if self.heeds_marks {
            self.past_one_ways(sweep, &|path| self.world.cast_shape(&Sweep { path, ..*sweep }))
        } else {
            self.world.cast_shape(sweep)
        };
        if let Ok(Some(hit)) = &mut found {
            if !self.take_in(&sweep.path, hit) {
                found = Ok(None);
            } else if hit.feature == Feature::Unknown {
                *hit = self.confirm(*hit, sweep.radius)?;
            }
        }
        found
    }

    /// Most sweeps are iterative and rough, and rays are exact: on a face the ray's answer is taken.
    fn confirm(&self, hit: Hit, radius: f32) -> Result<Hit> {
        if hit.feature != Feature::Unknown {
            return Ok(hit);
        }
        let stand_off = radius / 2.0;
        let uphill =
            math::unit(math::across(self.metrics.up, hit.normal)).unwrap_or(math::perpendicular(hit.normal));
        let aside = (uphill + uphill.cross(&hit.normal)) * (ASIDE * self.metrics.radius);
        let face =
            self.ray(hit.point + aside + hit.normal * stand_off, -hit.normal, stand_off + self.metrics.near)?;
        let face = face.filter(|face| {
            // A ray's normal within 3° of a sweep's shows that the sweep met a face and not an edge.
            face.normal.dot(&hit.normal) >= PARALLEL_COS && face.distance >= stand_off - self.metrics.near
        });
        Ok(match face {
            Some(face) => {
                Hit { distance: hit.distance, point: face.point - math::across(aside, face.normal), ..face }
                    .judged(true)
            }
            None => hit.judged(false),
        })
    }

    #[inline]
    fn path(&self, from: Vector, direction: Vector, length: f32) -> Ray {
        self.own(Ray {
            origin: self.feet + from,
            direction,
            length,
            caster: None,
            dt: None,
            skips_one_way: false,
        })
    }

    /// `ray`, which is in world space, as cast by this character in this tick.
    #[inline]
    pub fn own(&self, ray: Ray) -> Ray {
        Ray { caster: self.caster, dt: (self.dt > 0.0).then_some(self.dt), ..ray }
    }

    /// The hit relative to the feet, unless it is nonsense.
    pub(super) fn accept(&self, path: &Ray, mut hit: Hit) -> Option<Hit> {
        self.take_in(path, &mut hit).then_some(hit)
    }

    /// Makes `hit` relative to the feet, and returns whether it makes sense.
    fn take_in(&self, path: &Ray, hit: &mut Hit) -> bool {
        let (surface, reach) = (&mut hit.surface, path.length + self.metrics.height + self.noise());
        let is_near = (0.0..=reach).contains(&hit.distance)
            && (hit.point - path.origin).norm_squared() <= reach * reach;
        let speed = (surface.linear_velocity.abs() + surface.angular_velocity.abs()).sum();
        let is_sane = speed <= FASTEST_SURFACE && math::is_finite(surface.center) && surface.mass >= 0.0;
        if !self.heeds_marks && !matches!(surface.mark.kind, MarkKind::Unwalkable | MarkKind::Climbable) {
            surface.mark = Mark::default();
        } else if !self.heeds_marks || surface.mark.validate().is_err() {
            surface.mark = Mark::new(surface.mark.kind);
        }
        if self
            .neighbours
            .is_some_and(|it| surface.kind == BodyKind::Character && it.slides_off(self.caster, surface.body))
        {
            surface.mark = Mark::new(MarkKind::Unwalkable);
        }
        if surface.mass > HEAVIEST {
            surface.mass = HEAVIEST;
        }
        (surface.center, hit.point) = (surface.center - self.feet, hit.point - self.feet);
        is_near && is_sane && math::unit(hit.normal).map(|normal| hit.normal = normal).is_some()
    }
}
