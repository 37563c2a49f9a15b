//! Walls that stop the body somewhere other than at its upright capsule: at its trunk, or at a collider that the game has added.
//! The move is handed each one as a wall at the same gap from that capsule.

use arrayvec::ArrayVec;

use super::attribute::Attributed;
use super::observe::Observed;
use super::trunk::Trunk;
use super::{Contacts, Context};
use crate::math::{self, FACING_COS, PARALLEL_COS};
use crate::motion::MOST_OUTER_WALLS;
use crate::sense::Metrics;
use crate::{BodyKind, Hit, Load, Result, Vector};

/// How fast it goes on pressing on a wall that only the engine feels, in radii a second. It would not know when that ends otherwise.
const FEELING: f32 = 0.15;
/// How far from its capsule it looks for that wall, in its heights.
const FURTHEST: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct OuterWall {
    /// Where it really is.
    pub touch: Hit,
    pub normal: Vector,
    pub gap: f32,
    /// Whether the engine has a contact with it, and so pushes it if it is loose.
    pub is_pushed: bool,
}

#[derive(Default)]
pub(super) struct Outer {
    /// The nearest walls, as the upright capsule would touch them.
    pub walls: ArrayVec<Hit, MOST_OUTER_WALLS>,
    /// Where each really is.
    points: ArrayVec<Vector, MOST_OUTER_WALLS>,
    pub trunk: Trunk,
    /// The force of the trunk on a prop.
    pub push: Option<Load>,
}

impl Outer {
    pub fn add(&mut self, m: &Metrics, OuterWall { touch, normal, gap, is_pushed }: OuterWall) {
        let end = if m.rise(normal) > 0.0 { m.radius } else { m.height - m.radius };
        let (mut point, mut surface) = (m.up * end - normal * (m.radius + gap), touch.surface);
        if gap < 0.0 {
            // The move measures an overlap from the collider, which is thinner than the capsule of one that lies down.
            point += normal * (m.collider_gap(point, normal) - gap);
        }
        if surface.is_dynamic() {
            // A loose body can spin fast: only its own points move as it does.
            surface = surface.with_motion(point, surface.velocity_at(touch.point), Vector::zeros());
            surface.kind = if is_pushed { surface.kind } else { BodyKind::Kinematic };
        }
        let new = Hit { distance: gap, point, normal, surface, ..touch }.judged(true);
        let is_twin = |old: &Hit| old.normal.dot(&normal) > PARALLEL_COS && old.surface.body == surface.body;
        let furthest =
            (0..self.walls.len()).max_by(|&a, &b| self.walls[a].distance.total_cmp(&self.walls[b].distance));
        match self.walls.iter().position(is_twin).or(furthest.filter(|_| self.walls.is_full())) {
            Some(place) if gap < self.walls[place].distance => {
                (self.walls[place], self.points[place]) = (new, touch.point)
            }
            Some(_) => {}
            None => {
                self.walls.push(new);
                self.points.push(touch.point);
            }
        }
    }

    /// Adds what has pushed the body in the last step and is nowhere near its capsule.
    #[cold]
    pub fn feel(
        &mut self,
        context: &Context<'_>,
        observed: &Observed<'_>,
        attributed: &Attributed,
    ) -> Result<()> {
        let (sensor, m) = (&context.sensor, context.sensor.metrics);
        let mut push = attributed.report.contact_delta_v;
        for touch in observed.contacts.into_iter().flatten().filter(|touch| !m.is_walkable(touch.normal)) {
            push -= touch.normal * push.dot(&touch.normal).max(0.0);
        }
        let is_wall = |&(normal, _): &(Vector, f32)| normal.dot(&push) > FACING_COS * push.norm();
        let least = FEELING * m.radius / 4.0;
        let Some((normal, _)) = math::split(m.flat(push)).filter(is_wall).filter(|&(_, size)| size > least)
        else {
            return Ok(());
        };
        let found = sensor
            .body(Vector::zeros(), -normal, FURTHEST * m.height)?
            .filter(|hit| hit.normal.dot(&normal) > FACING_COS);
        let touch = found.unwrap_or(Hit::new(0.0, m.up * (m.height / 2.0) - normal * m.radius, normal));
        let is_pushed = touch.surface.is_dynamic();
        let gap = if is_pushed { 0.0 } else { m.gap + FEELING * m.radius * sensor.dt };
        self.add(m, OuterWall { touch, normal, gap, is_pushed });
        Ok(())
    }

    /// Puts the `touches` of its walls where they really are, for feet that were at `feet`.
    #[cold]
    pub fn place(&self, feet: Vector, touches: &mut Contacts) {
        for contact in touches.iter_mut() {
            let is_its = |(wall, _): &(&Hit, &Vector)| {
                (wall.normal, wall.collider) == (contact.normal, contact.collider)
            };
            if let Some((_, point)) = self.walls.iter().zip(&self.points).find(is_its) {
                contact.point = feet + point;
            }
        }
    }
}
