//! Finds the edge of a ledge to hang from.

use super::super::{body_velocity, is_firm, is_sheer};
use crate::{MarkKind, Ray, Result, Situation, Surface, Sweep, Vector};

// In radii.
/// How far below the top the face is felt, and how far behind the face the top.
const FINGER: f32 = 0.1;
/// How much higher or lower the edge may be than where it is looked for.
const SLACK: f32 = 0.4;
/// How far from the axis a face may be.
const ARM: f32 = 2.0;
/// The size of the sphere that is let down to catch a ledge, and its distance from the axis.
const HAND: f32 = 0.3;
const AHEAD: f32 = 1.35;

/// A place on the edge of a ledge.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    pub point: Vector,
    /// Horizontal, and out of the face below it.
    pub normal: Vector,
    pub surface: Surface,
}

impl Grip {
    /// The edge in the horizontal direction `way` whose height above the feet is between `lowest` and `highest`.
    pub fn catch(now: &Situation<'_>, way: Vector, [lowest, highest]: [f32; 2]) -> Result<Option<Self>> {
        let above = now.feet + way * (AHEAD * now.radius) + now.up * (highest + HAND * now.radius);
        let hand = Sweep::sphere(Ray::new(above, -now.up, highest - lowest), HAND * now.radius);
        let Some(top) = now.cast_shape(hand)?.filter(|top| top.distance > 0.0) else { return Ok(None) };
        Self::ahead(now, now.feet + now.up * (top.point - now.feet).dot(&now.up), way)
    }

    /// The edge along `way` from `from`, which is in the open and about level with it.
    pub fn ahead(now: &Situation<'_>, from: Vector, way: Vector) -> Result<Option<Self>> {
        let (finger, slack) = (FINGER * now.radius, SLACK * now.radius);
        let cast = |from: Vector, way: Vector, length: f32| {
            Ok(now.cast_ray(Ray::new(from, way, length))?.filter(|hit| hit.distance > 0.0))
        };
        // A chamfer or a falling edge has its face further down.
        let face_at = |depth: f32| {
            let face = cast(from - now.up * depth, way, ARM * now.radius)?;
            Ok(face.filter(|face| is_sheer(now, face.normal, &face.surface)))
        };
        let face = match face_at(finger)? {
            None => face_at(slack)?,
            face => face,
        };
        let Some((face, normal)) = face.and_then(|face| Some((face, now.direction(face.normal)?))) else {
            return Ok(None);
        };
        let above = from + way * face.distance - normal * finger + now.up * slack;
        let top = cast(above, -now.up, 2.0 * slack)?.filter(|top| {
            now.is_walkable(top.normal)
                && is_firm(now, &top.surface)
                && top.surface.mark.kind != MarkKind::Unwalkable
        });
        let Some(top) = top else { return Ok(None) };
        // A mesh has no inside, so a shelf behind a wall would pass for a ledge.
        let is_walled = now.cast_ray(Ray::new(above + normal * now.radius, -normal, now.radius))?.is_some();
        Ok((!is_walled).then_some(Self { point: top.point + normal * finger, normal, surface: top.surface }))
    }

    /// The edge just round the outer corner at which this one ends in the direction `along`.
    pub fn round_corner(&self, now: &Situation<'_>, along: Vector) -> Result<Option<Self>> {
        Self::ahead(now, self.point + along * now.radius - self.normal * (2.0 * FINGER * now.radius), -along)
    }

    pub fn velocity_at(&self, now: &Situation<'_>, point: Vector) -> Vector {
        body_velocity(now, &self.surface, point)
    }
}
