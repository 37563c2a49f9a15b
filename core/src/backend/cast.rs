//! Casts and their answers.

use crate::error::{Result, check_direction, check_finite, check_not_negative};
use crate::{BodyId, ColliderId, Surface, Vector, math};

/// A line to look along.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vector,
    /// Where it goes, of length 1.
    pub direction: Vector,
    /// How far it goes, in metres.
    pub length: f32,
    /// The body on whose behalf it is cast, if any.
    pub caster: Option<BodyId>,
    /// The length of the coming step, if known. A backend needs it to give the velocity of a
    /// platform that the game moves by setting its next pose.
    pub dt: Option<f32>,
    /// Whether it passes through colliders that are marked one-way. It is only true on a backend
    /// that has marks.
    pub skips_one_way: bool,
}

impl Ray {
    /// A ray with no caster. `direction` may have any length.
    pub fn new(origin: impl Into<Vector>, direction: impl Into<Vector>, length: f32) -> Self {
        let direction = direction.into();
        let direction = math::unit(direction).unwrap_or(direction);
        Self { origin: origin.into(), direction, length, caster: None, dt: None, skips_one_way: false }
    }

    /// Returns the ray cast on behalf of `body`, which it then cannot hit.
    #[must_use]
    pub fn with_caster(self, body: BodyId) -> Self {
        Self { caster: Some(body), ..self }
    }

    /// The point `distance` metres along the ray.
    pub fn point_at(&self, distance: f32) -> Vector {
        self.origin + self.direction * distance
    }

    /// Checks that an engine can cast this ray.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    #[inline]
    pub fn validate(&self) -> Result<()> {
        let sum = (self.origin.sum() + self.length) * 0.0 + self.direction.norm_squared();
        if (0.5..2.0).contains(&sum) && self.length >= 0.0 { Ok(()) } else { self.validate_each() }
    }

    #[cold]
    fn validate_each(&self) -> Result<()> {
        check_finite("ray origin", self.origin)?;
        check_direction("ray direction", self.direction)?;
        check_not_negative("ray length", self.length)
    }
}

/// A sphere or a capsule whose centre travels along a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The path of the shape's centre.
    pub path: Ray,
    /// The shape's radius.
    pub radius: f32,
    /// From the shape's centre to the centre of one of its ends; zero for a sphere.
    pub half_axis: Vector,
}

impl Sweep {
    /// A sphere that travels along `path`.
    #[inline]
    pub fn sphere(path: Ray, radius: f32) -> Self {
        Self::capsule(path, radius, Vector::zeros())
    }

    /// A capsule that travels along `path`.
    #[inline]
    pub fn capsule(path: Ray, radius: f32, half_axis: impl Into<Vector>) -> Self {
        Self { path, radius, half_axis: half_axis.into() }
    }

    /// Whether the shape has no straight part.
    pub fn is_sphere(&self) -> bool {
        self.half_axis == Vector::zeros()
    }

    /// The default [`cast_shape`](crate::PhysicsQuery::cast_shape), for a backend that falls back to
    /// it only at times.
    ///
    /// # Errors
    /// What [`validate`](Self::validate) or `cast_ray` gives.
    pub fn cast_with_rays(&self, cast_ray: impl Fn(&Ray) -> Result<Option<Hit>>) -> Result<Option<Hit>> {
        super::ray_sweep::cast(&cast_ray, self)
    }

    /// Checks that an engine can cast this shape.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    #[inline]
    pub fn validate(&self) -> Result<()> {
        self.path.validate()?;
        check_not_negative("sweep radius", self.radius)?;
        check_finite("sweep half axis", self.half_axis)
    }
}

/// The part of an obstacle that a sweep touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// The backend cannot tell, or its answer is rough. The controller checks it with a ray.
    #[default]
    Unknown,
    /// A face, flat or gently curved: the point and the normal are exact, and the normal is the face's own.
    Face,
    /// An edge or a corner: the point is exact.
    Edge,
}

/// What a cast met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far the cast went, in metres.
    pub distance: f32,
    /// Where it touched.
    pub point: Vector,
    /// The direction out of the obstacle there, of length 1.
    pub normal: Vector,
    /// The obstacle.
    pub surface: Surface,
    /// The collider, if the backend can tell.
    pub collider: Option<ColliderId>,
    /// The part of it that a sweep touched. It is ignored for a ray.
    pub feature: Feature,
}

impl Hit {
    /// A hit on scenery that belongs to no body.
    #[inline]
    pub fn new(distance: f32, point: impl Into<Vector>, normal: impl Into<Vector>) -> Self {
        Self {
            distance,
            point: point.into(),
            normal: normal.into(),
            surface: Surface::default(),
            collider: None,
            feature: Feature::Unknown,
        }
    }

    /// Returns the hit with [`feature`](Self::feature) changed.
    #[must_use]
    #[inline]
    pub fn with_feature(self, feature: Feature) -> Self {
        Self { feature, ..self }
    }

    /// The hit, once it is known whether its normal is the surface's own. At an edge that only points at the shape.
    #[inline]
    pub(crate) fn judged(self, is_on_face: bool) -> Self {
        self.with_feature(if is_on_face { Feature::Face } else { Feature::Edge })
    }

    #[inline]
    pub(crate) fn is_on_face(&self) -> bool {
        self.feature == Feature::Face
    }

    /// Returns the hit with its collider named.
    #[must_use]
    #[inline]
    pub fn with_collider(self, collider: ColliderId) -> Self {
        Self { collider: Some(collider), ..self }
    }

    /// Returns the hit with its obstacle described.
    #[must_use]
    #[inline]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }
}
