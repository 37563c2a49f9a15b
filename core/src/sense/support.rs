//! What the feet rest on, as plain geometry relative to the feet.

use crate::sense::Metrics;
use crate::sense::Touch;
use crate::stored::plain;
use crate::{Surface, Vector, math};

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
    }
}

impl Support {
    /// The foot, coming straight down through `at`, resting on `touch`; not yet judged.
    /// The touch may be a thinner sphere's: the height is worked out for the whole foot.
    pub fn resting_on(m: &Metrics, touch: &Touch, at: Vector) -> Self {
        let center = m.flat(at) + m.up * m.radius;
        let (rest, normal, point) = if touch.on_face {
            let depth = m.radius - (center - touch.point).dot(&touch.normal);
            let rest = depth / m.rise(touch.normal).max(LEAST_RISE);
            (rest, touch.normal, center + m.up * rest - touch.normal * m.radius)
        } else {
            let aside = m.flat(center - touch.point);
            let above = libm::sqrtf((m.radius * m.radius - aside.norm_squared()).max(0.0));
            let normal = (aside + m.up * above).normalize();
            (m.rise(touch.point) + above - m.radius, normal, touch.point)
        };
        Self { kind: SupportKind::Steep, rest, point, normal, slope: normal, surface: touch.surface }
    }

    pub fn is_standable(&self) -> bool {
        self.kind != SupportKind::Steep
    }

    /// Whether the support goes on as a plane, so that walking can follow it.
    pub fn is_planar(&self) -> bool {
        matches!(self.kind, SupportKind::Face | SupportKind::Crease)
    }

    /// See [`math::gradient`]; level for an edge.
    pub fn gradient(&self, m: &Metrics) -> Vector {
        if self.is_planar() { math::gradient(self.normal, m.up) } else { Vector::zeros() }
    }

    /// The velocity with which the support carries a character whose feet are at `feet`.
    pub fn carry(&self, feet: Vector, dt: f32) -> Vector {
        // A loose body may be small and spin fast: only its own points move as it does.
        self.surface.carry(if self.surface.is_dynamic() { self.point } else { feet }, dt)
    }

    /// The support as seen after the feet have moved by `motion` relative to it.
    pub fn after(&self, m: &Metrics, motion: Vector) -> Self {
        let surface = Surface { center: self.surface.center - motion, ..self.surface };
        Self { rest: self.rest - m.rise(motion), point: self.point - motion, surface, ..*self }
    }
}

plain! {
    /// The plane from which the height of a step is measured: the last firm support. Feet that are
    /// halfway up one step would make the next look lower than it is.
    pub(crate) struct StepBase {
        pub height: f32,
        pub gradient: Vector,
    }
}

impl StepBase {
    /// The horizontal plane at `height`.
    pub fn flat(height: f32) -> Self {
        Self { height, gradient: Vector::zeros() }
    }

    pub fn height_at(&self, point: Vector) -> f32 {
        self.height + self.gradient.dot(&point)
    }

    /// The level after the feet have moved by `motion` onto `support`, as seen from there.
    pub fn after(&self, m: &Metrics, motion: Vector, support: &Support) -> Self {
        if support.kind == SupportKind::Step {
            let highest_firm_contact = m.radius * (1.0 - m.edge_cos());
            let height = (self.height_at(motion) - m.rise(motion)).min(highest_firm_contact);
            return Self { height, ..*self };
        }
        let gradient = support.gradient(m);
        Self { height: m.rise(support.point) - gradient.dot(&support.point), gradient }
    }
}
