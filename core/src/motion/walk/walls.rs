//! Where a walk goes: what walls leave of the lateral move. `banks` and `steps` add to that.

use arrayvec::ArrayVec;

use super::Walk;
use crate::math::{self, HalfSpace, nearest};
use crate::motion::obstacle::{Obstacle, Role, SQUARE, headroom, legroom, sideways, wedges};
use crate::motion::route::{MAX_LIMITS, Solver};
use crate::sense::{Metrics, Sensor, SupportKind, crease_normal, tread};
use crate::{BodyKind, Hit, Result, Vector};

impl Solver for Walk<'_> {
    fn role(&self, sensor: &Sensor<'_>, touch: &Hit) -> Result<Role> {
        let m = sensor.metrics;
        if m.is_ground(touch.normal, &touch.surface) {
            let is_low =
                touch.is_on_face() || m.rise(touch.point) <= self.base.highest_step(sensor, touch.point);
            return Ok(if is_low { Role::Floor } else { Role::Wall });
        }
        let tread = if m.rise(touch.normal) >= -SQUARE { tread(sensor, touch, self.base)? } else { None };
        Ok(tread.map_or(Role::Wall, |tread| Role::Step { height: tread.height }))
    }

    #[inline]
    fn unhindered(&self, m: &Metrics) -> Vector {
        self.lateral + m.up * self.support.gradient(m).dot(&self.lateral)
    }

    fn solve(&self, sensor: &Sensor<'_>, obstacles: &[Obstacle]) -> Vector {
        let (m, gradient) = (sensor.metrics, self.support.gradient(sensor.metrics));
        let mut limits = self.wall_limits(m, obstacles);
        let aim = self.aim(m, obstacles, &limits);
        let goal = nearest(aim, &limits);
        let needed =
            obstacles.iter().filter_map(|obstacle| self.rest_on(m, obstacle, goal)).fold(f32::MIN, f32::max);
        // It climbs by as much as the walls let it go on.
        let climb = Self { lateral: goal.cap_magnitude(self.lateral.norm()), ..*self }.climb_limit(m);
        let most = climb.min(headroom(m, obstacles, goal).max(0.0));
        let mut lateral = goal;
        if needed > most {
            // It rises as fast as it may, and goes as far onto each step as that allows.
            limits.extend(obstacles.iter().filter_map(|step| self.step_limit(m, step, most)));
            lateral = nearest(aim, &limits);
        }
        if sensor.locked.is_some() && needed > 0.0 {
            let steps = obstacles.iter().filter(|step| step.step_height().is_some());
            let edges = steps.filter_map(|step| step.edge(m)).filter(|edge| edge.is_skew(sensor));
            limits.extend(
                edges
                    .filter_map(|edge| edge.unhindered_limit(m, needed.min(most)))
                    .take(limits.remaining_capacity()),
            );
            lateral = nearest(aim, &limits);
        }
        lateral
            + m.up * needed.min(most).max(gradient.dot(&lateral)).max(legroom(m, obstacles, lateral).min(0.0))
    }
}

impl Walk<'_> {
    /// What the walls leave of the lateral move, before any step slows it.
    pub(super) fn along_walls(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        let limits = self.wall_limits(m, obstacles);
        nearest(self.aim(m, obstacles, &limits), &limits)
    }

    /// The walls as limits on the lateral move alone, given that the ground decides the height.
    fn wall_limits(&self, m: &Metrics, obstacles: &[Obstacle]) -> ArrayVec<HalfSpace, MAX_LIMITS> {
        let gradient = if self.is_planted { self.tangent(m, obstacles) } else { Vector::zeros() };
        let is_pushing = obstacles.iter().any(|body| {
            body.kind == BodyKind::Dynamic && body.role == Role::Wall && body.normal.dot(&self.lateral) < 0.0
        });
        let steps = obstacles.iter().filter(|step| step.step_height().is_some());
        let rest =
            steps.filter_map(|step| self.rest_on(m, step, self.lateral)).fold(self.support.rest, f32::max);
        let hover = (-rest - m.gap).max(0.0);
        let walls = obstacles.iter().filter(|wall| !wall.lifts()).map(|wall| {
            let (flat, tilt) = (m.flat(wall.normal), m.rise(wall.normal));
            if wall.is_ceiling(m) {
                return (flat + self.support.gradient(m) * tilt, wall.least);
            }
            // Feet that a bank holds above the ground slide down it, but not the last bit against the input,
            // only to walk back up. In a push the solver lifts them anew in each step, which is undone at once.
            let left_out = if self.lateral.dot(&flat) < 0.0 { m.inset } else { 0.0 };
            let drop = if is_pushing { hover } else { (hover - left_out).clamp(0.0, self.free_drop) };
            (flat + gradient * tilt, wall.least + tilt * drop)
        });
        walls
            .chain(wedges(m, obstacles))
            .filter_map(|(normal, least)| sideways(normal, least, self.lateral))
            .collect()
    }

    /// The gradient of the feet's path. That of a crease has to fit its sides exactly, or they would close it.
    fn tangent(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        // In a pit, it follows the crease of those that it does not walk away from.
        let is_left = |side: &Obstacle| side.normal.dot(&self.lateral) > self.lateral.norm() / 2.0;
        let sides = obstacles
            .iter()
            .filter(|side| side.role == Role::Wall && side.is_met_by(m, Vector::zeros()) && !is_left(side));
        let normal = (self.support.kind == SupportKind::Crease)
            .then(|| crease_normal(m, sides.map(|side| side.normal)));
        normal.flatten().map_or(self.support.tangent(m), |normal| math::gradient(normal, m.up))
    }
}
