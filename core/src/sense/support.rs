//! What the feet rest on, as plain geometry relative to the feet.

use crate::sense::Metrics;
use crate::stored::plain;
use crate::{ColliderId, Hit, Surface, Vector, math};

/// Keeps the resting height on a face finite as the face nears vertical.
const LEAST_RISE: f32 = 0.01;

/// How the foot meets its support.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum SupportKind {
    /// On a walkable face.
    Face,
    /// In the crease between two steep faces, which acts as a face.
    Crease,
    /// On an edge that is well under the foot.
    Edge,
    /// On an edge or a bevel far out on the side of the foot: part of the way up or down a step.
    Step,
    /// On nothing that can carry it.
    #[default]
    Steep,
}

plain! {
    pub(crate) struct Support {
        pub kind: SupportKind,
        /// The height at which the feet rest on it.
        pub rest: f32,
        pub point: Vector,
        /// From `point` to the centre of the resting foot.
        pub normal: Vector,
        /// The normal of the surface itself.
        pub slope: Vector,
        pub surface: Surface,
        pub collider: Option<ColliderId>,
    }
}

impl Support {
    /// The foot, coming straight down through `at`, resting on `touch`; not yet judged.
    /// The touch may be a thinner sphere's: the height is worked out for the whole foot.
    #[inline]
    pub fn resting_on(m: &Metrics, touch: &Hit, at: Vector) -> Self {
        let center = m.flat(at) + m.up * m.radius;
        let (rest, normal, point) = if touch.is_on_face() {
            let depth = m.radius - (center - touch.point).dot(&touch.normal);
            let rest = depth / m.rise(touch.normal).max(LEAST_RISE);
            (rest, touch.normal, center + m.up * rest - touch.normal * m.radius)
        } else {
            let aside = m.flat(center - touch.point);
            let above = math::other_leg(m.radius, aside.norm());
            let normal = (aside + m.up * above).normalize();
            (m.rise(touch.point) + above - m.radius, normal, touch.point)
        };
        Self {
            kind: SupportKind::Steep,
            rest,
            point,
            normal,
            slope: normal,
            surface: touch.surface,
            collider: touch.collider,
        }
    }

    pub fn is_standable(&self) -> bool {
        self.kind != SupportKind::Steep
    }

    /// Whether it is well under the foot.
    pub fn is_firm(&self) -> bool {
        self.is_planar() || self.kind == SupportKind::Edge
    }

    /// Whether the support goes on as a plane, so that walking can follow it.
    pub fn is_planar(&self) -> bool {
        matches!(self.kind, SupportKind::Face | SupportKind::Crease)
    }

    /// See [`math::gradient`]; level for an edge.
    #[inline]
    pub fn gradient(&self, m: &Metrics) -> Vector {
        if self.is_planar() { math::gradient(self.normal, m.up) } else { Vector::zeros() }
    }

    /// As [`gradient`](Self::gradient), but for a firm edge that of the foot's path round it.
    #[inline]
    pub fn tangent(&self, m: &Metrics) -> Vector {
        if self.is_firm() { math::gradient(self.normal, m.up) } else { Vector::zeros() }
    }

    /// The velocity with which the support carries a character whose feet are at `feet`.
    #[inline]
    pub fn carry(&self, feet: Vector, dt: f32) -> Vector {
        // A dynamic body may be small and spin fast: only its own points move as it does.
        self.surface.carry(if self.surface.is_dynamic() { self.point } else { feet }, dt)
    }

    /// The support as seen after the feet have moved by `motion` relative to it.
    #[inline]
    pub fn after(&self, m: &Metrics, motion: Vector) -> Self {
        let surface = Surface { center: self.surface.center - motion, ..self.surface };
        Self { rest: self.rest - m.rise(motion), point: self.point - motion, surface, ..*self }
    }
}
