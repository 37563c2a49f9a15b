//! The wall that a climber has hold of.

use super::super::nearby::{GAP, placed};
use super::super::{SAME_WALL_COS, is_firm};
use crate::{CapsuleContact, ClimbConfig, MarkKind, Result, Situation, Vector};

/// How far from the body a wall is still held, in radii.
const REACH: f32 = 1.0;
/// A wall that is turned away from the one that it holds by more than this cosine is behind its back.
const BEHIND_COS: f32 = -0.35;
/// A body of this many times the character's mass is climbed however it moves, as a giant is.
const GIANT: f32 = 10.0;

/// All that is within reach, as one surface.
#[derive(Clone, Copy)]
pub(super) struct Face {
    /// The mean of the normals, by how near each is. It turns smoothly through a corner, and over bumps.
    pub normal: Vector,
    pub nearest: CapsuleContact,
}

/// Whether `wall` is one to climb, if it may lean over by `overhang` degrees.
pub(super) fn can_hold(
    now: &Situation<'_>,
    config: &ClimbConfig,
    overhang: f32,
    wall: &CapsuleContact,
) -> bool {
    let (surface, kind) = (&wall.surface, wall.surface.mark.kind);
    (if config.only_marked { kind == MarkKind::Climbable } else { kind != MarkKind::Unwalkable })
        && !now.is_walkable(wall.normal)
        && wall.normal.dot(&now.up) >= -libm::sinf(overhang.to_radians())
        && (is_firm(now, surface) || surface.mass >= GIANT * now.config.mass)
}

impl Face {
    /// What a climber who last had the wall's `normal` holds with the feet at `feet`.
    pub fn at(
        now: &Situation<'_>,
        feet: Vector,
        normal: Vector,
        holds: impl Fn(&CapsuleContact) -> bool,
    ) -> Result<Option<Self>> {
        let (reach, there) = (REACH * now.radius, placed(now, feet));
        let (mut sum, mut nearest, mut bare) = (Vector::zeros(), None::<CapsuleContact>, f32::MAX);
        let level = |normal: Vector| now.direction(normal).unwrap_or_default();
        for wall in
            there.find_contacts(reach)?.filter(|wall| level(wall.normal).dot(&level(normal)) > BEHIND_COS)
        {
            if holds(&wall) {
                let nearness = (1.0 - (wall.gap - nearest.get_or_insert(wall).gap) / reach).max(0.0);
                sum += wall.normal * (nearness * nearness * nearness * nearness);
            } else if wall.normal.dot(&normal) > SAME_WALL_COS && !now.is_walkable(wall.normal) {
                bare = bare.min(wall.gap);
            }
        }
        // Where bare wall lies flush with what can be climbed, it goes no further than the border.
        let nearest =
            nearest.filter(|nearest| nearest.gap <= bare.max(0.0) + 2.0 * GAP * now.radius + reach / 4.0);
        Ok(nearest.map(|nearest| Self {
            normal: sum.try_normalize(f32::EPSILON).unwrap_or(nearest.normal),
            nearest,
        }))
    }

    /// The directions to the climber's right, and up the face.
    pub fn axes(&self, now: &Situation<'_>) -> [Vector; 2] {
        let right = now.direction(now.up.cross(&self.normal)).unwrap_or_default();
        [right, self.normal.cross(&right)]
    }

    /// The way to its gap from the wall.
    pub fn way_in(&self, now: &Situation<'_>) -> Vector {
        self.nearest.normal * (GAP * now.radius - self.nearest.gap).min(0.0)
    }
}
