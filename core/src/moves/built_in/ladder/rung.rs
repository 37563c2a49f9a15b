//! Feels for a ladder.

use super::super::{body_velocity, pressed_wall, pressure};
use crate::{Hit, MarkKind, Ray, Result, Situation, Vector};

// In radii.
/// How far from its axis the character takes hold of a ladder, and how far it keeps hold.
const GRAB: f32 = 1.3;
const HOLD: f32 = 1.5;
/// How far to each side a hand reaches.
const SPAN: f32 = 0.5;

/// Input takes hold of a ladder if it points into it by at least this cosine.
const GRAB_COS: f32 = 0.5;

/// The place where a character has hold of a ladder.
#[derive(Clone, Copy)]
pub(in super::super) struct Rung {
    /// Out of the ladder's face, which may lean.
    pub normal: Vector,
    /// From the character's axis to that face.
    pub distance: f32,
    pub velocity: Vector,
}

/// The heights above the feet of the knees and the hands.
fn limbs(now: &Situation<'_>) -> [f32; 2] {
    [now.radius, now.height - now.radius]
}

/// The ladder along `direction` from the feet moved by `offset`. One that lies flat enough to walk on is none.
fn feel(now: &Situation<'_>, offset: Vector, direction: Vector, reach: f32) -> Result<Option<Hit>> {
    let ray = Ray::new(now.feet + offset, direction, reach * now.radius);
    let is_steep = |hit: &Hit| !now.is_walkable(hit.normal) && !now.is_walkable(-hit.normal);
    Ok(now.cast_marked(ray, MarkKind::Ladder)?.filter(is_steep))
}

impl Rung {
    /// The ladder that faces along `normal`, at one of `heights`, in front of the axis or within a hand's reach of that.
    fn facing(now: &Situation<'_>, normal: Vector, heights: &[f32], reach: f32) -> Result<Option<Self>> {
        let aside = now.direction(normal).unwrap_or_default().cross(&now.up) * (SPAN * now.radius);
        for side in [0.0, 1.0, -1.0] {
            for &height in heights {
                let offset = aside * side + now.up * height;
                if let Some(hit) = feel(now, offset, -normal, reach)? {
                    // From inside it, a ray cannot tell which way it faces.
                    let normal = if hit.distance > 0.0 { hit.normal } else { normal };
                    let velocity = body_velocity(now, &hit.surface, now.feet + offset);
                    return Ok(Some(Self { normal, distance: hit.distance, velocity }));
                }
            }
        }
        Ok(None)
    }

    /// The ladder that it was on, which faced along `normal`. At the top, only the feet reach down to it.
    pub fn held(now: &Situation<'_>, normal: Vector) -> Result<Option<Self>> {
        let [knees, hands] = limbs(now);
        Self::facing(now, normal, &[knees, hands, 0.0, -now.radius], HOLD)
    }

    /// The ladder that the input points at, in reach of a character that is on it.
    pub fn ahead(now: &Situation<'_>) -> Result<Option<Self>> {
        let Some(way) = now.direction(now.input.movement) else { return Ok(None) };
        // The input can point past a narrow one, which the character has turned to face.
        let rung = match Self::seen(now, way, &limbs(now), HOLD)? {
            None => Self::facing(now, -now.facing, &limbs(now), HOLD)?.filter(|rung| rung.distance > 0.0),
            seen => seen,
        };
        Ok(rung.filter(|rung| pressure(now, rung.normal).is_some()))
    }

    /// The ladder that a look along `way` finds, if it is within `reach` straight in front of it.
    fn seen(now: &Situation<'_>, way: Vector, heights: &[f32], reach: f32) -> Result<Option<Self>> {
        for &height in heights {
            if let Some(hit) = feel(now, now.up * height, way, reach / GRAB_COS)? {
                return Self::facing(now, if hit.distance > 0.0 { hit.normal } else { -way }, heights, reach);
            }
        }
        Ok(None)
    }

    /// The ladder to take hold of from the front, on the way along `way`.
    pub fn in_front(now: &Situation<'_>, way: Vector) -> Result<Option<Self>> {
        let mut found = Self::seen(now, way, &limbs(now), GRAB)?;
        if found.is_none()
            && let Some(wall) = pressed_wall(now)?
        {
            found = Self::facing(now, wall.normal, &limbs(now), GRAB)?;
        }
        let Some(rung) = found.filter(|rung| rung.is_faced(now, way)) else { return Ok(None) };
        Ok((!rung.is_behind_wall(now)? && !rung.stands_out_from_roof(now)?).then_some(rung))
    }

    /// The ladder that hangs from the edge which it walks off along `way`.
    pub fn below_edge(now: &Situation<'_>, way: Vector) -> Result<Option<Self>> {
        let found = Self::seen(now, -way, &[-now.radius], GRAB)?.filter(|rung| rung.is_faced(now, -way));
        Ok(if found.is_some() && is_over_drop(now)? { found } else { None })
    }

    /// Whether the knees or the hands would still have it with the feet `rise` higher.
    pub fn goes_on(&self, now: &Situation<'_>, rise: f32) -> Result<bool> {
        let lean = self.upward(now) / self.upward(now).dot(&now.up);
        let higher = moved(now, lean * rise);
        Ok(Self::facing(&higher, self.normal, &limbs(now), HOLD)?.is_some())
    }

    /// Whether its middle would still be in front of it after the move `aside`.
    pub fn is_wide_enough(&self, now: &Situation<'_>, aside: Vector) -> Result<bool> {
        let [knees, hands] = limbs(now).map(|height| aside + now.up * height);
        Ok(feel(now, knees, -self.normal, HOLD)?.is_some() || feel(now, hands, -self.normal, HOLD)?.is_some())
    }

    /// The direction up its face.
    pub fn upward(&self, now: &Situation<'_>) -> Vector {
        (now.up - self.normal * self.normal.dot(&now.up)).normalize()
    }

    fn is_faced(&self, now: &Situation<'_>, way: Vector) -> bool {
        now.direction(self.normal).is_some_and(|outward| -outward.dot(&way) >= GRAB_COS)
    }

    fn is_behind_wall(&self, now: &Situation<'_>) -> Result<bool> {
        // One that is sunk into its wall a little is still in front of it.
        let length = (self.distance - 0.1 * now.radius).max(0.0);
        let hides = |height: f32| {
            let wall = now.cast_ray(Ray::new(now.feet + now.up * height, -self.normal, length))?;
            Ok(wall.is_some_and(|wall| wall.surface.mark.kind != MarkKind::Ladder))
        };
        let [knees, hands] = limbs(now);
        Ok(hides(knees)? && hides(hands)?)
    }

    /// Whether this is the back of a ladder's last stretch, which is there to walk through and climb down.
    fn stands_out_from_roof(&self, now: &Situation<'_>) -> Result<bool> {
        let has = |height: f32| Ok(Self::facing(now, self.normal, &[height], HOLD)?.is_some());
        Ok(now.is_grounded() && has(-2.0 * now.radius)? && !has(now.height)?)
    }
}

/// Whether there is no floor under the character's axis to step down to.
pub(super) fn is_over_drop(now: &Situation<'_>) -> Result<bool> {
    let length = 2.0 * now.radius + now.config.resolved_step_height();
    let floor = now.cast_ray(Ray::new(now.feet + now.up * now.radius, -now.up, length))?;
    Ok(!floor.is_some_and(|floor| now.is_walkable(floor.normal)))
}

fn moved<'a>(now: &Situation<'a>, by: Vector) -> Situation<'a> {
    let mut moved = *now;
    moved.feet += by;
    moved
}
