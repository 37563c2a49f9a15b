//! The lengths and limits that follow from a config. Every tolerance scales with the capsule.

use crate::{CapsuleBody, CapsuleSize, Config, Result, Surface, Vector, math};

// Shares of the capsule's radius.
/// How far the collider's bottom is raised, so that floors and their seams never touch it.
const SKIN: f32 = 0.06;
/// The most skin that a small character gets, in its attempt to clear [`CONTACT_RANGE`].
const THICKEST_SKIN: f32 = 0.3;
/// How far a short look goes: for what touches the body, or for the face behind a sweep's hit.
const NEAR: f32 = 0.06;
/// How much thinner a cast shape is than the body, so that it starts clear of what the body touches.
const INSET: f32 = 0.02;
/// The space that a planned move leaves between the collider and an obstacle.
const GAP: f32 = 0.005;

/// Engines make contacts within 2 cm, whatever the size of the body. Within that range, in metres,
/// a seam in the floor can trip a fast character.
pub(crate) const CONTACT_RANGE: f32 = 0.022;
/// Lets a slope that is modelled at exactly the limit count as ground, in degrees.
const SLOPE_ALLOWANCE: f32 = 0.1;
/// No limit makes a vertical face into ground: its height would be undefined.
const STEEPEST_GROUND: f32 = 89.0;
/// Height gained for each metre walked, at most, on a step. Ordinary stairs need just under this.
const STEP_PITCH: f32 = 1.5;

/// How the engine's collider fits the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Fit {
    /// It stops a skin above the feet.
    #[default]
    Usual,
    /// It reaches the floor, which so holds it from the first step of a blow.
    ToSoles,
    /// Its bottom is only so many gaps above the feet, to reach a flat sensor. The lower it is, the more the floor's seams trip it.
    Lowered(u8),
    /// It is a skin thinner all round, so that walls and their seams are out of the solver's reach too.
    Inset,
    /// It is not solid, since a press has left it next to no room, or its floor has snapped up into it.
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Metrics {
    pub up: Vector,
    pub radius: f32,
    pub height: f32,
    /// The height of the body's origin, which a crouch does not change.
    pub origin: f32,
    pub skin: f32,
    pub near: f32,
    pub inset: f32,
    pub gap: f32,
    pub step: f32,
    pub margin: f32,
    snap: Option<f32>,
    pub has_flat_foot: bool,
    /// Cosine and tangent of the slope limit.
    pub slope_cos: f32,
    pub slope_tan: f32,
}

impl Metrics {
    /// For a valid `config`, upright and not crouching.
    pub fn standing(config: &Config) -> Self {
        Self::new(config, config.up.normalize(), config.capsule)
    }

    #[inline]
    pub fn new(config: &Config, up: Vector, size: CapsuleSize) -> Self {
        let (radius, height) = (size.radius(), size.total_height());
        let limit = (config.max_slope_degrees + SLOPE_ALLOWANCE).min(STEEPEST_GROUND).to_radians();
        let (slope_sin, slope_cos) = libm::sincosf(limit);
        let skin = CONTACT_RANGE.max(SKIN * radius).min(THICKEST_SKIN * radius);
        Self {
            up,
            radius,
            height,
            origin: config.capsule.total_height() / 2.0,
            skin: config.clearance.map_or(skin, |clearance| clearance.min(skin)),
            near: NEAR * radius,
            inset: INSET * radius,
            gap: GAP * radius,
            step: config.resolved_step_height(),
            margin: config.resolved_ground_margin(),
            snap: config.snap_distance,
            has_flat_foot: config.flat_foot,
            slope_cos,
            slope_tan: slope_sin / slope_cos,
        }
    }

    /// The vertical part of `vector`, as a signed length.
    #[inline]
    pub fn rise(&self, vector: Vector) -> f32 {
        vector.dot(&self.up)
    }

    /// The horizontal part of `vector`.
    #[inline]
    pub fn flat(&self, vector: Vector) -> Vector {
        math::across(vector, self.up)
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vector) -> bool {
        self.rise(normal) >= self.slope_cos
    }

    /// Whether `surface` can be stood on where it has this `normal`.
    #[inline]
    pub fn is_ground(&self, normal: Vector, surface: &Surface) -> bool {
        self.is_walkable(normal) && !surface.is_unwalkable()
    }

    /// The cosine of the steepest contact at which an edge alone carries the character.
    /// A strict slope limit should not tip it off every ledge.
    pub fn edge_cos(&self) -> f32 {
        self.slope_cos.min(core::f32::consts::FRAC_1_SQRT_2)
    }

    /// The most height that is gained or lost for each metre walked.
    #[inline]
    pub fn pitch(&self) -> f32 {
        self.slope_tan.max(STEP_PITCH)
    }

    /// How far below the feet a walking character looks for the ground.
    #[inline]
    pub fn hold(&self) -> f32 {
        self.step.max(self.margin).max(self.skin).max(self.snap.unwrap_or(0.0)) + self.gap
    }

    /// How far down it follows the ground.
    #[inline]
    pub fn snap(&self) -> f32 {
        self.snap.map_or(self.hold(), |snap| snap.max(self.skin) + self.gap)
    }

    /// From the feet to the body's origin.
    #[inline]
    pub fn to_origin(self) -> Vector {
        self.up * self.origin
    }

    /// The collider's radius: the capsule's, unless the skin leaves a ball no room for it.
    #[inline]
    pub fn collider_radius(&self) -> f32 {
        self.radius.min((self.height - self.skin) / 2.0)
    }

    /// The heights above the feet of the centres of the collider's two ends.
    #[inline]
    pub fn collider_ends(&self) -> [f32; 2] {
        let low = self.skin + self.collider_radius();
        [low, (self.height - self.collider_radius()).max(low)]
    }

    /// The distance from the whole capsule to a plane, with both relative to the feet.
    #[inline]
    pub fn gap_to(&self, point: Vector, normal: Vector) -> f32 {
        let end = if self.rise(normal) > 0.0 { self.radius } else { self.height - self.radius };
        (self.up * end - point).dot(&normal) - self.radius
    }

    /// The distance from the collider to a plane, with both relative to the feet.
    pub fn collider_gap(&self, point: Vector, normal: Vector) -> f32 {
        let [low, high] = self.collider_ends().map(|end| (self.up * end - point).dot(&normal));
        low.min(high) - self.collider_radius()
    }

    /// The engine's collider. Its bottom may be higher than that of the one that moves are planned for.
    pub fn body(&self, config: &Config, fit: Fit, position: Vector) -> CapsuleBody {
        let skin = config.clearance.map_or(self.skin, |clearance| clearance.min(self.radius));
        let fitted = match fit {
            Fit::Usual | Fit::Absent => Self { skin, ..*self },
            Fit::ToSoles => Self { skin: skin.min(self.gap / 4.0), ..*self },
            Fit::Lowered(gaps) => Self { skin: skin.min(self.gap * (f32::from(gaps) + 0.25)), ..*self },
            Fit::Inset => {
                Self { skin, radius: self.radius - self.skin, height: self.height - self.skin, ..*self }
            }
        };
        let [low, high] = fitted.collider_ends();
        CapsuleBody {
            position,
            up: self.up,
            radius: fitted.collider_radius(),
            cylinder_height: high - low,
            offset: (low + high) / 2.0 - self.origin,
            clearance: fitted.skin,
            mass: config.mass,
            passes_one_way: config.surfaces.is_some(),
        }
    }
}

impl Config {
    /// The rigid body that a character with these settings needs, centred on `center`.
    ///
    /// # Errors
    /// As [`validate`](Self::validate), or if `center` is not finite.
    pub fn body(&self, center: impl Into<Vector>) -> Result<CapsuleBody> {
        self.validate()?;
        let body = Metrics::standing(self).body(self, Fit::Usual, center.into());
        body.validate().map(|()| body)
    }
}
