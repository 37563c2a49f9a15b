//! Feels for a ladder.

use super::super::nearby::placed;
use super::super::{PRESS_COS, body_velocity, pressed_wall};
use crate::{Hit, MarkKind, Ray, Result, Situation, Vector};

// Lengths are in radii.
/// How far in front of its axis, and to which sides of that, the character feels for a ladder.
struct Reach {
    ahead: f32,
    sides: &'static [f32],
}

/// It keeps hold further out than it takes hold.
const GRAB: Reach = Reach { ahead: 1.3, sides: &[0.0, 0.5, -0.5] };
const HOLD: Reach = Reach { ahead: 1.5, sides: &[0.0, 0.5, -0.5, 0.75, -0.75] };
/// A face that is narrower than this, on a ladder that goes back further than the second, is the ladder's side.
const NARROWEST: f32 = 0.4;
const DEEPEST: f32 = 0.6;

/// A face that is turned by over 45° from the one that it holds is another.
const SAME_FACE_COS: f32 = 0.7;
/// Input takes hold of a ladder if it points into it by at least this cosine.
const GRAB_COS: f32 = 0.5;

/// The place where a character has hold of a ladder.
#[derive(Clone, Copy)]
pub(in super::super) struct Rung {
    point: Vector,
    /// Out of the ladder's face, which may lean.
    pub normal: Vector,
    /// From the character's axis to that face.
    pub distance: f32,
    /// What a jump off it keeps, and the rest of its velocity.
    pub velocity: Vector,
    pub catch_up: Vector,
}

/// The heights above the feet of the knees and the hands.
fn limbs(now: &Situation<'_>) -> [f32; 2] {
    [now.radius, now.height - now.radius]
}

/// One radius, level and along a face with this `normal`.
fn across(now: &Situation<'_>, normal: Vector) -> Vector {
    now.direction(normal).unwrap_or_default().cross(&now.up) * now.radius
}

/// The ladder along `direction` from the feet moved by `offset`. One that lies flat enough to walk on is none.
fn feel(now: &Situation<'_>, offset: Vector, direction: Vector, reach: f32) -> Result<Option<Hit>> {
    let ray = Ray::new(now.feet + offset, direction, reach * now.radius);
    let is_steep = |hit: &Hit| !now.is_walkable(hit.normal) && !now.is_walkable(-hit.normal);
    Ok(now.cast_marked(ray, MarkKind::Ladder)?.filter(is_steep))
}

impl Rung {
    /// The ladder that faces along `normal`, at one of `heights`, within `reach`.
    fn facing(now: &Situation<'_>, normal: Vector, heights: &[f32], reach: &Reach) -> Result<Option<Self>> {
        for side in reach.sides {
            for &height in heights {
                let offset = across(now, normal) * *side + now.up * height;
                // From inside it, a ray cannot tell which way it faces.
                let hit = feel(now, offset, -normal, reach.ahead)?;
                let face = hit.map(|hit| (hit, if hit.distance > 0.0 { hit.normal } else { normal }));
                if let Some((Hit { point, distance, surface, .. }, normal)) =
                    face.filter(|face| face.1.dot(&normal) >= SAME_FACE_COS)
                {
                    let catch_up = surface.catch_up;
                    let velocity = body_velocity(now, &surface, now.feet + offset) - catch_up;
                    return Ok(Some(Self { point, normal, distance, velocity, catch_up }));
                }
            }
        }
        Ok(None)
    }

    /// The ladder that it was on, which faced along `normal`. At the top, only the feet reach down to it.
    pub fn held(now: &Situation<'_>, normal: Vector) -> Result<Option<Self>> {
        let [knees, hands] = limbs(now);
        Self::facing(now, normal, &[knees, hands, 0.0, -now.radius], &HOLD)
    }

    /// The ladder that the input points at, in reach of a character that is on it.
    pub fn ahead(now: &Situation<'_>) -> Result<Option<Self>> {
        let Some(way) = now.direction(now.input.movement + now.facing * now.input.vertical) else {
            return Ok(None);
        };
        // The input can point past a narrow one, which the character has turned to face.
        let rung = match Self::seen(now, way, &limbs(now), &HOLD)? {
            None => Self::facing(now, -now.facing, &limbs(now), &HOLD)?.filter(|rung| rung.distance > 0.0),
            seen => seen,
        };
        Ok(rung
            .filter(|rung| now.direction(rung.normal).is_some_and(|outward| -outward.dot(&way) >= PRESS_COS)))
    }

    /// The ladder that a look along `way` finds, if it is within `reach` straight in front of it.
    fn seen(now: &Situation<'_>, way: Vector, heights: &[f32], reach: &Reach) -> Result<Option<Self>> {
        for &height in heights {
            if let Some(hit) = feel(now, now.up * height, way, reach.ahead / GRAB_COS)? {
                return Self::facing(now, if hit.distance > 0.0 { hit.normal } else { -way }, heights, reach);
            }
        }
        Ok(None)
    }

    /// The ladder to take hold of from the front, on the way along `way`.
    pub fn in_front(now: &Situation<'_>, way: Vector) -> Result<Option<Self>> {
        let mut found = Self::seen(now, way, &limbs(now), &GRAB)?;
        if found.is_none()
            && let Some(wall) = pressed_wall(now)?
        {
            // At a corner, the normal is not yet that of a face.
            let face = Self::facing(now, wall.normal, &limbs(now), &GRAB)?;
            found = face.map_or(Ok(None), |face| Self::facing(now, face.normal, &limbs(now), &GRAB))?;
        }
        let Some(rung) = found.filter(|rung| rung.is_faced(now, way)) else { return Ok(None) };
        let is_unfit =
            rung.is_side(now)? || rung.is_behind_wall(now, &limbs(now))? || rung.stands_out_from_roof(now)?;
        Ok((!is_unfit).then_some(rung))
    }

    /// The ladder that hangs from the edge which it walks off along `way`.
    pub fn below_edge(now: &Situation<'_>, way: Vector) -> Result<Option<Self>> {
        let found = Self::seen(now, -way, &[-now.radius], &GRAB)?.filter(|rung| rung.is_faced(now, -way));
        let Some(rung) = found else { return Ok(None) };
        Ok((is_over_drop(now)? && !rung.is_behind_wall(now, &[-now.radius])?).then_some(rung))
    }

    /// Whether the knees or the hands would still have it with the feet `rise` higher.
    pub fn goes_on(&self, now: &Situation<'_>, rise: f32) -> Result<bool> {
        let lean = self.upward(now) / self.upward(now).dot(&now.up);
        let higher = placed(now, now.feet + lean * rise);
        Ok(Self::facing(&higher, self.normal, &limbs(now), &HOLD)?.is_some())
    }

    /// Whether its middle would still be in front of it after the move `aside`.
    pub fn is_wide_enough(&self, now: &Situation<'_>, aside: Vector) -> Result<bool> {
        let [knees, hands] = limbs(now).map(|height| aside + now.up * height);
        Ok(feel(now, knees, -self.normal, HOLD.ahead)?.is_some()
            || feel(now, hands, -self.normal, HOLD.ahead)?.is_some())
    }

    /// The direction up its face.
    pub fn upward(&self, now: &Situation<'_>) -> Vector {
        (now.up - self.normal * self.normal.dot(&now.up)).normalize()
    }

    fn is_faced(&self, now: &Situation<'_>, way: Vector) -> bool {
        now.direction(self.normal).is_some_and(|outward| -outward.dot(&way) >= GRAB_COS)
    }

    fn is_side(&self, now: &Situation<'_>) -> Result<bool> {
        let (face, aside) = (self.point - now.feet, across(now, self.normal));
        let is_wide = |side: f32| {
            let from = face + aside * (side * NARROWEST) + self.normal * now.radius;
            Ok(feel(now, from, -self.normal, 1.0 + NARROWEST)?.is_some())
        };
        let behind = face - self.normal * (DEEPEST * now.radius) + aside;
        Ok(!is_wide(1.0)? && !is_wide(-1.0)? && feel(now, behind, -aside, 2.0)?.is_some())
    }

    fn is_behind_wall(&self, now: &Situation<'_>, heights: &[f32]) -> Result<bool> {
        // One that is sunk into its wall a little is still in front of it.
        let length = (self.distance - 0.1 * now.radius).max(0.0);
        for &height in heights {
            let wall = now.cast_ray(Ray::new(now.feet + now.up * height, -self.normal, length))?;
            if wall.is_none_or(|wall| wall.surface.mark.kind == MarkKind::Ladder) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether this is the back of a ladder's last stretch, which is there to walk through and climb down.
    fn stands_out_from_roof(&self, now: &Situation<'_>) -> Result<bool> {
        let has = |height: f32| Ok(Self::facing(now, self.normal, &[height], &HOLD)?.is_some());
        Ok(now.is_grounded() && has(-2.0 * now.radius)? && !has(now.height)?)
    }
}

/// Whether there is no floor under the character's axis to step down to.
pub(super) fn is_over_drop(now: &Situation<'_>) -> Result<bool> {
    let length = 2.0 * now.radius + now.config.resolved_step_height();
    let floor = now.cast_ray(Ray::new(now.feet + now.up * now.radius, -now.up, length))?;
    Ok(!floor.is_some_and(|floor| now.is_walkable(floor.normal)))
}
