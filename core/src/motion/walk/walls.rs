//! Where a walk goes: what walls, banks and steps leave of the lateral move.

use arrayvec::ArrayVec;

use super::Walk;
use crate::math::{self, HalfSpace, nearest};
use crate::motion::obstacle::{Obstacle, Role, SQUARE, headroom, legroom, sideways, wedges};
use crate::motion::route::{MAX_LIMITS, MAX_OBSTACLES, Route, Solver};
use crate::sense::{Metrics, Sensor, Support, SupportKind, crease_normal, tread};
use crate::{BodyKind, Hit, Result, Vector};

/// A path that keeps this share of the lateral move is worth leaving the ground for, if the one that keeps
/// to the ground makes less than the second share of that.
const GOOD_PATH: f32 = 0.4;
const HELD_BACK: f32 = 0.25;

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
    /// Whether `path` is held back by keeping to the ground alone, while there is a good one along the
    /// side of a bank. It then takes that, and slides down as it goes.
    pub(super) fn is_cornered(&self, m: &Metrics, obstacles: &[Obstacle], path: Vector) -> bool {
        obstacles.iter().any(|bank| bank.is_bank(m)) && {
            let along = self.along_contours(m, obstacles).norm();
            along > GOOD_PATH * self.lateral.norm() && m.flat(path).norm() < HELD_BACK * along
        }
    }

    /// What the walls leave of the lateral move if it is level.
    fn along_contours(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        let walls = obstacles.iter().filter(|wall| wall.role == Role::Wall);
        let contours =
            walls.filter_map(|wall| sideways(m.flat(wall.normal), wall.least.min(0.0), self.lateral));
        nearest(self.lateral, &contours.collect::<ArrayVec<_, MAX_OBSTACLES>>())
    }

    /// Where a bank stands on a slope, the line at its foot is not its contour. Input that is square to
    /// that line still has a way along the contour, so the more it is blocked, the more it follows that.
    fn aim(&self, m: &Metrics, obstacles: &[Obstacle], limits: &[HalfSpace]) -> Vector {
        let has_bank = obstacles.iter().any(|bank| bank.is_bank(m));
        let Some((_, length)) = math::split(self.lateral).filter(|_| has_bank) else { return self.lateral };
        let blocked = (self.lateral - nearest(self.lateral, limits)).norm() / length;
        self.lateral.lerp(&self.along_contours(m, obstacles), blocked.min(1.0) / 2.0)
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
            let spared = if self.lateral.dot(&flat) < 0.0 { m.inset } else { 0.0 };
            let drop = if is_pushing { hover } else { (hover - spared).clamp(0.0, self.free_drop) };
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

    /// The limit that `step` sets on a lateral move with which the feet rise by `rise`.
    fn step_limit(&self, m: &Metrics, step: &Obstacle, rise: f32) -> Option<HalfSpace> {
        let HalfSpace { normal, least } = match (step.role, step.edge(m)) {
            (Role::Floor | Role::Wall | Role::Fence | Role::Ledge, _) => return None,
            (_, Some(edge)) => edge.limit(m, rise)?,
            (_, None) => {
                HalfSpace { normal: m.flat(step.normal), least: step.least - m.rise(step.normal) * rise }
            }
        };
        // Only what nothing can stop drives the character before it.
        sideways(
            normal,
            least.min(if step.kind == BodyKind::Kinematic { step.least.max(0.0) } else { 0.0 }),
            self.lateral,
        )
    }
}

/// Where `ground` at the end of `path` is lower than the ground at its start led on to, a bank comes out
/// of it sooner. Going on would leave the character on the bank, to slide back in the next tick.
pub(super) fn fence_banks(route: &mut Route<'_>, path: Vector, ground: &Support) {
    let (m, lateral) = (route.sensor.metrics, route.sensor.metrics.flat(path));
    let gradient = ground.tangent(m);
    for index in
        (0..route.obstacles.len()).filter(|_| matches!(ground.kind, SupportKind::Face | SupportKind::Edge))
    {
        let (bank, height) = (route.obstacles[index], ground.rest - gradient.dot(&lateral));
        let tilt = m.rise(bank.normal);
        let fence = sideways(
            m.flat(bank.normal) + gradient * tilt,
            (bank.least - tilt * height).min(0.0),
            Vector::zeros(),
        );
        if let Some(fence) =
            fence.filter(|fence| bank.is_bank(m) && fence.shortfall(lateral) > route.sensor.noise())
        {
            route.fence(bank, fence);
        }
    }
}
