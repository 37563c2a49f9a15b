//! Finds the edges of ledges. Seen from a little above, an edge is the nearest part of its ledge, however thin that
//! is, and whether the face below it leans, has cracks or turns a corner.

use super::super::is_firm;
use super::super::nearby::ball;
use crate::{CapsuleContact, Hit, MarkKind, Ray, Result, Situation, Surface, Sweep, Vector};

/// The gradient of the line from an edge up to the point from which it is looked for. It is steeper than the normal
/// of any sheer face.
const SIGHT: f32 = 0.5;
/// The size of the ball about that point, as a share of its distance from the edge. It is large, since a backend may
/// find contacts by moving it about.
const BALL: f32 = 0.9;
/// A top that turns away from the line of sight by less than this sine has no edge there.
const LEAST_TURN: f32 = 0.25;

// In radii.
/// The size of the sphere that feels for the top, and how far above and before the edge it sets out.
const FINGER: f32 = 0.1;
const LIFT: f32 = 0.5;
/// How far in it is let down: just past the edge, or else past a chamfer.
const DEPTHS: [f32; 2] = [0.05, 0.4];

/// A place on the edge of a ledge.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// It is level with the top.
    pub point: Vector,
    /// How much higher the edge is abreast of the character. One that slopes is nearest a little way uphill.
    pub rise: f32,
    /// Horizontal, and away from the ledge. Round a corner it turns with the place that it is seen from.
    pub normal: Vector,
    pub surface: Surface,
}

impl Edge {
    /// Calls `visit` with each edge within `range` of `axis`, which is expected to be level with it and `distance` away.
    pub fn for_each_near(
        now: &Situation<'_>,
        axis: Vector,
        distance: f32,
        range: f32,
        mut visit: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let distance = distance.max(now.radius);
        let ball = ball(now, axis + now.up * (SIGHT * distance), BALL * distance);
        for contact in ball.find_contacts((range + SIGHT * distance - ball.radius).max(0.0))? {
            Self::at(now, &contact, axis)?.map_or(Ok(()), &mut visit)?;
        }
        Ok(())
    }

    /// What there is to hold at the edge that was at `point`.
    pub fn surface_at(now: &Situation<'_>, point: Vector, normal: Vector) -> Result<Option<Surface>> {
        // A ray gets past what a finger only just got past.
        Ok(top_behind(now, point, normal, |way_in| now.cast_ray(way_in))?.map(|top| top.surface))
    }

    /// The edge that `contact` is on, for a character at `axis`, if there is a top behind it for a hand.
    fn at(now: &Situation<'_>, contact: &CapsuleContact, axis: Vector) -> Result<Option<Self>> {
        let Some(outward) = now.direction(contact.normal).filter(|_| is_firm(now, &contact.surface)) else {
            return Ok(None);
        };
        let Some(top) = top_behind(now, contact.point, outward, |way_in| feel(now, way_in))? else {
            return Ok(None);
        };
        // Both normals are at right angles to the edge, which may rise.
        let along = top.normal.cross(&contact.normal);
        let run = now.horizontal(along);
        let Some(normal) = now.direction(run.cross(&now.up)) else { return Ok(None) };
        if run.norm() < LEAST_TURN || normal.dot(&outward) <= 0.0 {
            return Ok(None);
        }
        let point = contact.point + now.up * (top.point - contact.point).dot(&now.up);
        let rise = along.dot(&now.up) * (axis - top.point).dot(&run) / run.norm_squared();
        Ok(Some(Self { point, rise, normal, surface: top.surface }))
    }
}

/// What a finger meets along `path`.
fn feel(now: &Situation<'_>, path: Ray) -> Result<Option<Hit>> {
    now.cast_shape(Sweep::sphere(path, FINGER * now.radius))
}

/// The top behind `edge` that a finger can rest on, as far as `cast` finds the way to it clear. A mesh has no inside, so
/// a shelf behind a wall would otherwise pass for a ledge.
fn top_behind(
    now: &Situation<'_>,
    edge: Vector,
    outward: Vector,
    cast: impl Fn(Ray) -> Result<Option<Hit>>,
) -> Result<Option<Hit>> {
    for depth in DEPTHS {
        let way_in =
            Ray::new(edge + (now.up + outward) * (LIFT * now.radius), -outward, (LIFT + depth) * now.radius);
        if cast(way_in)?.is_some() {
            break;
        }
        let way_down = Ray::new(way_in.point_at(way_in.length), -now.up, way_in.length);
        let top = feel(now, way_down)?.filter(|top| {
            top.distance > 0.0
                && now.is_walkable(top.normal)
                && is_firm(now, &top.surface)
                && top.surface.mark.kind != MarkKind::Unwalkable
        });
        if top.is_some() {
            return Ok(top);
        }
    }
    Ok(None)
}
