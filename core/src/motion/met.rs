//! What a move has met, once its route is found.

use arrayvec::ArrayVec;

use super::obstacle::{Near, Obstacle, Role, sideways};
use super::route::{MAX_OBSTACLES, Route};
use crate::math::nearest;
use crate::{BodyKind, Vector};

impl Route<'_> {
    /// Whether another character was found on or near the way.
    pub(super) fn is_among_characters(&self) -> bool {
        self.obstacles.iter().any(|other| other.kind == BodyKind::Character)
    }

    /// Whether a loose body or a character was found on or near the way.
    #[inline]
    pub fn meets_body(&self) -> bool {
        self.obstacles.iter().any(|other| matches!(other.kind, BodyKind::Dynamic | BodyKind::Character))
    }

    /// Whether `motion` ends within reach of anything but a floor.
    #[inline]
    pub fn ends_near_wall(&self, motion: Vector) -> bool {
        let m = self.sensor.metrics;
        let is_near = |wall: &Obstacle| m.gap_to(wall.point - motion, wall.normal) <= m.near;
        self.obstacles.iter().any(|wall| matches!(wall.role, Role::Wall | Role::Step { .. }) && is_near(wall))
    }

    /// The edges of drops that `motion` ends at.
    pub fn ledges_met(&self, motion: Vector) -> impl Iterator<Item = Vector> {
        let is_met = move |ledge: &&Obstacle| {
            ledge.role == Role::Ledge && ledge.is_met_by(self.sensor.metrics, motion)
        };
        self.obstacles.iter().filter(is_met).map(|ledge| ledge.normal)
    }

    /// The walls that `motion` ends against.
    pub(super) fn walls_met(&self, motion: Vector) -> impl Iterator<Item = &Obstacle> {
        let m = self.sensor.metrics;
        self.obstacles.iter().filter(move |wall| wall.role == Role::Wall && wall.is_met_by(m, motion))
    }

    /// What was found, as seen from the end of `motion`, by a character that wanted to move at `wanted`. Its time runs at
    /// `scale`, and it is carried at `ride`.
    pub fn near(
        &self,
        motion: Vector,
        wanted: Vector,
        ride: Vector,
        scale: f32,
    ) -> impl Iterator<Item = Near> {
        self.obstacles.iter().filter(|obstacle| !matches!(obstacle.role, Role::SlopeFoot | Role::Ledge)).map(
            move |obstacle| {
                let Obstacle { body, collider, point, normal, approach, .. } = *obstacle;
                // What has run into the character is seen a tick late, by how hard it pushed.
                let pushed = if approach > 0.0 { self.start.push.resistance.dot(&normal) } else { 0.0 };
                let carried = (ride - self.frame).dot(&normal);
                let closing_speed =
                    ((approach - carried) * scale + carried - wanted.dot(&normal)).max(pushed).max(0.0);
                Near {
                    body,
                    collider,
                    point: point - motion,
                    normal,
                    is_floor: obstacle.lifts(),
                    closing_speed,
                }
            },
        )
    }

    /// What the walls at the end of `motion` leave of a horizontal `velocity` that is relative to
    /// `frame`. They only block: a wall that moves does not hand on its speed.
    #[inline]
    pub fn clip(&self, motion: Vector, velocity: Vector, frame: Vector) -> Vector {
        if self.is_open() || velocity == Vector::zeros() {
            velocity
        } else {
            self.clip_by_walls(motion, velocity, frame)
        }
    }

    fn clip_by_walls(&self, motion: Vector, velocity: Vector, frame: Vector) -> Vector {
        let m = self.sensor.metrics;
        let limits = self.walls_met(motion).filter_map(|wall| {
            let speed = wall.speed + (self.frame - frame).dot(&wall.normal);
            sideways(m.flat(wall.normal), speed.min(0.0), velocity)
        });
        let limits =
            limits.chain(self.ledges_met(motion).filter_map(|normal| sideways(normal, 0.0, velocity)));
        nearest(velocity, &limits.collect::<ArrayVec<_, MAX_OBSTACLES>>())
    }
}
