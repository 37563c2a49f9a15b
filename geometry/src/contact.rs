//! Finds where a shape is nearest to a capsule at rest.

use surefoot_core::{CapsuleContact, ContactQuery, Feature, Vector};

use crate::aabb::is_below;
use crate::closest::{self, Pair, Segment, Triangle};
use crate::sweep::{TOUCHING, feature, round_feature};
use crate::{Aabb, Mesh, Region, convex};

/// A capsule at rest and its margin, in the frame of an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proximity {
    pub center: Vector,
    pub half_axis: Vector,
    pub radius: f32,
    pub margin: f32,
}

impl From<&ContactQuery> for Proximity {
    #[inline]
    fn from(&ContactQuery { center, half_axis, radius, margin, .. }: &ContactQuery) -> Self {
        Self { center, half_axis, radius, margin }
    }
}

/// The geometry of a [`CapsuleContact`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearness {
    pub point: Vector,
    pub normal: Vector,
    pub gap: f32,
    pub feature: Feature,
}

impl Nearness {
    #[inline]
    pub fn contact(self) -> CapsuleContact {
        CapsuleContact::new(self.point, self.normal, self.gap).with_feature(self.feature)
    }
}

impl Proximity {
    #[inline]
    pub fn axis(&self) -> Segment {
        [self.center - self.half_axis, self.center + self.half_axis]
    }

    #[inline]
    pub fn region(&self) -> Region {
        Region::new(Aabb::around(self.center, self.half_axis.abs()), self.radius + self.margin)
    }

    /// The contact for a closest pair, with a shape that is grown by `rounding`. Where the axis is
    /// inside the shape, `way_out` gives a point on its surface and the normal there.
    fn contact(
        &self,
        (on_axis, point): Pair,
        rounding: f32,
        way_out: impl FnOnce() -> Pair,
    ) -> Option<Nearness> {
        let (apart, reach) = ((on_axis - point).norm(), self.radius + rounding);
        if apart > reach + self.margin {
            return None;
        }
        let (point, normal) =
            if apart > TOUCHING * reach { (point, (on_axis - point) / apart) } else { way_out() };
        let gap = (self.center - point).dot(&normal) - self.half_axis.dot(&normal).abs() - reach;
        Some(Nearness { point: point + normal * rounding, normal, gap, feature: Feature::Unknown })
    }

    #[inline]
    pub fn with_box(&self, center: Vector, half_extents: Vector) -> Option<Nearness> {
        let local = Self { center: self.center - center, ..*self };
        let reach = (half_extents + self.half_axis.abs()).add_scalar(self.radius + self.margin);
        let near = is_below(local.center.abs(), reach).then(|| local.with_centered_box(half_extents))??;
        Some(Nearness { point: near.point + center, ..near })
    }

    #[inline(never)]
    fn with_centered_box(&self, half_extents: Vector) -> Option<Nearness> {
        let way_out = || closest::out_of_box(self.center, self.half_axis, half_extents);
        let near = self.contact(closest::to_box(self.axis(), half_extents), 0.0, way_out)?;
        Some(Nearness { feature: feature(near.normal.amax()), ..near })
    }

    /// Its contact with a capsule, or with a ball if the two ends are the same.
    #[inline(never)]
    pub fn with_capsule(&self, ends: [Vector; 2], radius: f32) -> Option<Nearness> {
        let (pair, axis) = (closest::to_segment(self.axis(), ends), self.half_axis);
        let aside = || axis.cross(&Vector::ith(axis.iamin(), 1.0)).try_normalize(0.0).unwrap_or(Vector::x());
        let near = self.contact(pair, radius, || (pair.1, aside()))?;
        Some(Nearness { feature: round_feature(radius, self.radius), ..near })
    }

    /// Its contact with a convex shape whose furthest point in a direction is `support`.
    #[inline(never)]
    pub fn with_convex(
        &self,
        support: &dyn Fn(Vector) -> Vector,
        way_out: impl FnOnce() -> Pair,
    ) -> Option<Nearness> {
        let Some(convex::Closest { point, normal, apart, feature }) = convex::closest(self.axis(), support)
        else {
            return self.contact((self.center, self.center), 0.0, way_out);
        };
        let gap = apart - self.radius;
        (gap <= self.margin).then_some(Nearness { point, normal, gap, feature })
    }

    /// Its contact with all that is behind the plane through the origin that has this `normal`.
    pub fn with_half_space(&self, normal: Vector) -> Option<Nearness> {
        let lowest = self.axis()[usize::from(self.half_axis.dot(&normal) < 0.0)];
        let height = lowest.dot(&normal);
        let (point, gap) = (lowest - normal * height, height - self.radius);
        (gap <= self.margin).then_some(Nearness { point, normal, gap, feature: Feature::Face })
    }

    /// Its contact with either side of a triangle.
    #[inline]
    pub fn with_triangle(&self, corners: [Vector; 3]) -> Option<Nearness> {
        let triangle = Triangle::new(corners)?;
        let height = triangle.height_of(self.center);
        if height.abs() - self.half_axis.dot(&triangle.normal).abs() > self.radius + self.margin {
            return None;
        }
        let pair = triangle.closest(self.axis());
        let near = self.contact(pair, 0.0, || (pair.1, triangle.normal * height.signum()))?;
        Some(Nearness { feature: feature(near.normal.dot(&triangle.normal).abs()), ..near })
    }

    #[inline(never)]
    pub fn with_mesh(&self, mesh: &dyn Mesh, found: &mut dyn FnMut(Nearness)) {
        let region = self.region();
        mesh.for_each(&region, &mut |index, &corners| {
            let near =
                region.touches(&Aabb::of_triangle(corners)).then(|| self.with_triangle(corners)).flatten();
            if let Some(near) = near.filter(|near| mesh.is_solid_towards(index, near.normal)) {
                found(near);
            }
        });
    }
}
