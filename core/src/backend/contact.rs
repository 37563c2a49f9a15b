//! What is near a capsule, and what the last step did to a body.

use core::ops::Deref;

use arrayvec::ArrayVec;

use crate::error::{Result, check_finite, check_not_negative};
use crate::{BodyId, BodyKind, Feature, Hit, Ray, Surface, Sweep, Vector, math};

/// A point this near to a plane lies in it, in radii.
const IN_PLANE: f32 = 1e-3;

/// A backend's name for a collider. What the bits mean is the backend's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId(pub u64);

/// A whole body, or one collider. Either id converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BodyOrCollider {
    Body(BodyId),
    Collider(ColliderId),
}

impl From<BodyId> for BodyOrCollider {
    fn from(body: BodyId) -> Self {
        Self::Body(body)
    }
}

impl From<ColliderId> for BodyOrCollider {
    fn from(collider: ColliderId) -> Self {
        Self::Collider(collider)
    }
}

/// A capsule at rest, and how far around it to look.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactQuery {
    /// The capsule's centre.
    pub center: Vector,
    /// Its radius.
    pub radius: f32,
    /// From its centre to the centre of one of its ends; zero for a sphere.
    pub half_axis: Vector,
    /// The widest gap that is of interest, in metres.
    pub margin: f32,
    /// As [`Ray::caster`].
    pub caster: Option<BodyId>,
    /// As [`Ray::dt`].
    pub dt: Option<f32>,
    /// As [`Ray::skips_one_way`].
    pub skips_one_way: bool,
}

impl ContactQuery {
    /// A query with no caster.
    pub fn new(center: impl Into<Vector>, radius: f32, half_axis: impl Into<Vector>, margin: f32) -> Self {
        let (center, half_axis) = (center.into(), half_axis.into());
        Self { center, radius, half_axis, margin, caster: None, dt: None, skips_one_way: false }
    }

    /// Returns the query made on behalf of `body`, which it then cannot find.
    #[must_use]
    pub fn with_caster(self, body: BodyId) -> Self {
        Self { caster: Some(body), ..self }
    }

    /// A ray from the centre that skips what the query skips, so that one filter can serve both.
    pub fn ray(&self, direction: Vector, length: f32) -> Ray {
        let Self { center: origin, caster, dt, skips_one_way, .. } = *self;
        Ray { origin, direction, length, caster, dt, skips_one_way }
    }

    /// The lowest and the highest corner of a box that holds the capsule and its margin.
    #[inline]
    pub fn bounds(&self) -> [Vector; 2] {
        let reach = self.half_axis.abs().add_scalar(self.radius + self.margin);
        [self.center - reach, self.center + reach]
    }

    /// The default [`find_contacts`](crate::PhysicsQuery::find_contacts), for a backend that falls
    /// back to it only at times.
    ///
    /// # Errors
    /// What [`validate`](Self::validate) or `cast_shape` gives.
    pub fn find_with_sweeps(
        &self,
        cast_shape: impl Fn(&Sweep) -> Result<Option<Hit>>,
    ) -> Result<ContactList> {
        super::sweep_contacts::find(&cast_shape, self)
    }

    /// Checks that an engine can answer this query.
    ///
    /// # Errors
    /// [`Error::InvalidValue`](crate::Error::InvalidValue), naming the first bad field.
    #[inline]
    pub fn validate(&self) -> Result<()> {
        check_finite("contact query center", self.center)?;
        check_not_negative("contact query radius", self.radius)?;
        check_finite("contact query half axis", self.half_axis)?;
        check_not_negative("contact query margin", self.margin)
    }
}

/// The place where one convex piece of the world, such as a box or a triangle, is nearest to a capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CapsuleContact {
    /// The point on the obstacle.
    pub point: Vector,
    /// From there towards the capsule's axis, of length 1: at an edge it is not a face's.
    pub normal: Vector,
    /// The distance to the capsule's surface in metres; negative in an overlap.
    pub gap: f32,
    /// The collider, if the backend can tell.
    pub collider: Option<ColliderId>,
    /// The obstacle.
    pub surface: Surface,
    /// The part of it that is nearest.
    pub feature: Feature,
}

impl CapsuleContact {
    /// A contact with scenery that belongs to no body.
    #[inline]
    pub fn new(point: impl Into<Vector>, normal: impl Into<Vector>, gap: f32) -> Self {
        let (point, normal) = (point.into(), normal.into());
        Self { point, normal, gap, collider: None, surface: Surface::default(), feature: Feature::Unknown }
    }

    /// Returns the contact with [`feature`](Self::feature) changed.
    #[must_use]
    #[inline]
    pub fn with_feature(self, feature: Feature) -> Self {
        Self { feature, ..self }
    }

    /// Returns the contact with its collider named.
    #[must_use]
    #[inline]
    pub fn with_collider(self, collider: ColliderId) -> Self {
        Self { collider: Some(collider), ..self }
    }

    /// Returns the contact with its obstacle described.
    #[must_use]
    #[inline]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }
}

/// What [`find_overlaps`](crate::PhysicsQuery::find_overlaps) finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// Where it is nearest.
    pub contact: CapsuleContact,
    /// Whether it is a sensor, and not solid.
    pub is_sensor: bool,
}

/// The contacts that a [`ContactQuery`] found, nearest first. It reads as a slice, and allocates nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct ContactList {
    contacts: ArrayVec<CapsuleContact, { Self::CAPACITY }>,
    margin: f32,
    tolerance: f32,
}

impl ContactList {
    /// The most contacts that a list holds. Of more, it keeps the nearest.
    pub const CAPACITY: usize = 10;

    /// An empty answer to `query`.
    #[inline]
    pub fn new(query: &ContactQuery) -> Self {
        let tolerance = IN_PLANE * query.radius + math::rounding(query.center);
        Self { contacts: ArrayVec::new(), margin: query.margin, tolerance }
    }

    /// Offers a contact. Offer every one, in any order: the list drops those beyond the margin, and
    /// those that lie in or behind the plane of a nearer one, as the inner edges of a mesh do.
    pub fn add(&mut self, new: CapsuleContact) {
        let tolerance = self.tolerance;
        let hides = |near: &CapsuleContact, far: &CapsuleContact| {
            let (a, b) = (&near.surface, &far.surface);
            let is_scenery = a.kind == BodyKind::Static && b.kind == BodyKind::Static;
            (far.point - near.point).dot(&near.normal) <= tolerance
                && near.normal.dot(&far.normal) > 0.0
                && (is_scenery || a.body == b.body)
                && a.mark.kind == b.mark.kind
        };
        let place = self.contacts.partition_point(|old| old.gap <= new.gap);
        let is_wanted = new.gap <= self.margin && place < Self::CAPACITY;
        if is_wanted && !self.contacts[..place].iter().any(|old| hides(old, &new)) {
            self.contacts.retain(|old| old.gap <= new.gap || !hides(&new, old));
            self.contacts.truncate(Self::CAPACITY - 1);
            self.contacts.insert(place, new);
        }
    }

    /// Returns the list with each contact's collider and surface replaced, for a backend that wraps another.
    #[must_use]
    #[doc(hidden)]
    pub fn map_obstacles(
        mut self,
        mut map: impl FnMut(&CapsuleContact) -> (Option<ColliderId>, Surface),
    ) -> Self {
        for contact in &mut self.contacts {
            (contact.collider, contact.surface) = map(contact);
        }
        self
    }
}

impl Deref for ContactList {
    type Target = [CapsuleContact];

    fn deref(&self) -> &[CapsuleContact] {
        &self.contacts
    }
}

/// What the engine's solver did to a character's body in the latest step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepReport {
    /// The change of its velocity that contacts made, in m/s: the sum of their impulses over its mass.
    pub contact_delta_v: Vector,
    /// Whether a joint is attached to it.
    pub has_joint: bool,
    /// The speed that the engine cuts every body down to, in m/s, if it does.
    pub speed_limit: Option<f32>,
    /// Whether the game has given the body a solid collider besides its capsule. What stops that one then counts as a wall.
    pub has_extra_collider: bool,
}

impl StepReport {
    /// The report on a body with no joint.
    pub fn new(contact_delta_v: impl Into<Vector>) -> Self {
        Self { contact_delta_v: contact_delta_v.into(), ..Self::default() }
    }

    /// Returns the report with [`has_extra_collider`](Self::has_extra_collider) changed.
    #[must_use]
    pub fn with_extra_collider(self, has_extra_collider: bool) -> Self {
        Self { has_extra_collider, ..self }
    }

    /// Returns the report with [`speed_limit`](Self::speed_limit) changed.
    #[must_use]
    pub fn with_speed_limit(self, speed_limit: f32) -> Self {
        Self { speed_limit: Some(speed_limit), ..self }
    }

    /// Returns the report with [`has_joint`](Self::has_joint) changed.
    #[must_use]
    pub fn with_joint(self, has_joint: bool) -> Self {
        Self { has_joint, ..self }
    }
}
