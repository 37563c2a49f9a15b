//! Finds where a convex shape is nearest to a capsule at rest.

use surefoot_core::{CapsuleContact, ContactQuery, Feature, Vector};

use crate::closest::{self, Pair, Segment, Triangle};
use crate::convex;
use crate::sweep::{TOUCHING, feature, round_feature};

/// A capsule at rest and its margin, in the frame of an obstacle.
#[derive(Clone, Copy, Debug)]
pub struct Proximity(pub ContactQuery);

impl Proximity {
    fn axis(&self) -> Segment {
        [self.0.center - self.0.half_axis, self.0.center + self.0.half_axis]
    }

    /// The contact for a closest pair, with a shape that is grown by `rounding`. Where the axis is
    /// inside the shape, `way_out` gives a point on its surface and the normal there.
    fn contact(
        &self,
        (on_axis, point): Pair,
        rounding: f32,
        way_out: impl FnOnce() -> Pair,
    ) -> Option<CapsuleContact> {
        let ContactQuery { center, radius, half_axis, margin, .. } = self.0;
        let (apart, reach) = ((on_axis - point).norm(), radius + rounding);
        if apart > reach + margin {
            return None;
        }
        let (point, normal) =
            if apart > TOUCHING * reach { (point, (on_axis - point) / apart) } else { way_out() };
        let gap = (center - point).dot(&normal) - half_axis.dot(&normal).abs() - reach;
        Some(CapsuleContact::new(point + normal * rounding, normal, gap))
    }

    /// Its contact with a box about the origin.
    pub fn with_box(&self, half_extents: Vector) -> Option<CapsuleContact> {
        let way_out = || closest::out_of_box(self.0.center, self.0.half_axis, half_extents);
        let contact = self.contact(closest::to_box(self.axis(), half_extents), 0.0, way_out)?;
        Some(contact.with_feature(feature(contact.normal.amax())))
    }

    /// Its contact with a box about `center`.
    pub fn with_voxel(mut self, center: Vector, half_extents: Vector) -> Option<CapsuleContact> {
        self.0.center -= center;
        let mut contact = self.with_box(half_extents)?;
        contact.point += center;
        Some(contact)
    }

    /// Its contact with a capsule, or with a ball if the two ends are the same.
    pub fn with_capsule(&self, ends: [Vector; 2], radius: f32) -> Option<CapsuleContact> {
        let (pair, axis) = (closest::to_segment(self.axis(), ends), self.0.half_axis);
        let aside = || axis.cross(&Vector::ith(axis.iamin(), 1.0)).try_normalize(0.0).unwrap_or(Vector::x());
        Some(
            self.contact(pair, radius, || (pair.1, aside()))?
                .with_feature(round_feature(radius, self.0.radius)),
        )
    }

    /// Its contact with a convex shape: see [`Mover::against_convex`](crate::Mover::against_convex).
    pub fn with_convex(
        &self,
        support: &dyn Fn(Vector) -> Vector,
        way_out: impl FnOnce() -> Option<(Vector, Vector)>,
    ) -> Option<CapsuleContact> {
        let Some(near) = convex::closest(self.axis(), support) else {
            return way_out().and_then(|out| self.contact((out.0, out.0), 0.0, || out));
        };
        let gap = near.apart - self.0.radius;
        (gap <= self.0.margin)
            .then(|| CapsuleContact::new(near.point, near.normal, gap).with_feature(near.feature))
    }

    /// Its contact with all that is behind the plane through the origin that has this `normal`.
    pub fn with_half_space(&self, normal: Vector) -> Option<CapsuleContact> {
        let lowest = self.axis()[usize::from(self.0.half_axis.dot(&normal) < 0.0)];
        let height = lowest.dot(&normal);
        let contact = CapsuleContact::new(lowest - normal * height, normal, height - self.0.radius);
        (contact.gap <= self.0.margin).then(|| contact.with_feature(Feature::Face))
    }

    /// Its contact with either side of a triangle.
    #[inline]
    pub fn with_triangle(&self, corners: [Vector; 3]) -> Option<CapsuleContact> {
        let (ContactQuery { center, radius, half_axis, margin, .. }, triangle) =
            (self.0, Triangle::new(corners)?);
        let height = triangle.height_of(center);
        if height.abs() - half_axis.dot(&triangle.normal).abs() > radius + margin {
            return None;
        }
        let pair = triangle.closest(self.axis());
        let contact = self.contact(pair, 0.0, || (pair.1, triangle.normal * height.signum()))?;
        Some(contact.with_feature(feature(contact.normal.dot(&triangle.normal).abs())))
    }
}
