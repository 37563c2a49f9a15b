//! Banks: slopes that are too steep to walk on. A walk follows the line at their foot, or else their contour.

use arrayvec::ArrayVec;

use super::Walk;
use crate::Vector;
use crate::math::{self, HalfSpace, nearest};
use crate::motion::obstacle::{Obstacle, Role, sideways};
use crate::motion::route::{MAX_OBSTACLES, Route};
use crate::sense::{Metrics, Support, SupportKind};

/// A path that keeps this share of the lateral move is worth leaving the ground for, if the one that keeps
/// to the ground makes less than the second share of that.
const GOOD_PATH: f32 = 0.4;
const HELD_BACK: f32 = 0.25;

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
    pub(super) fn aim(&self, m: &Metrics, obstacles: &[Obstacle], limits: &[HalfSpace]) -> Vector {
        let has_bank = obstacles.iter().any(|bank| bank.is_bank(m));
        let Some((_, length)) = math::split(self.lateral).filter(|_| has_bank) else { return self.lateral };
        let blocked = (self.lateral - nearest(self.lateral, limits)).norm() / length;
        self.lateral.lerp(&self.along_contours(m, obstacles), blocked.min(1.0) / 2.0)
    }
}

/// Where `ground` at the end of `path` is lower than the ground at its start led on to, a bank comes out
/// of it sooner. Going on would leave the character on the bank, to slide back in the next tick.
pub(super) fn limit_to_slope_feet(route: &mut Route<'_>, path: Vector, ground: &Support) {
    let (m, lateral) = (route.sensor.metrics, route.sensor.metrics.flat(path));
    let gradient = ground.tangent(m);
    for index in
        (0..route.obstacles.len()).filter(|_| matches!(ground.kind, SupportKind::Face | SupportKind::Edge))
    {
        let (bank, height) = (route.obstacles[index], ground.rest - gradient.dot(&lateral));
        let tilt = m.rise(bank.normal);
        let limit = sideways(
            m.flat(bank.normal) + gradient * tilt,
            (bank.least - tilt * height).min(0.0),
            Vector::zeros(),
        );
        if let Some(limit) =
            limit.filter(|limit| bank.is_bank(m) && limit.shortfall(lateral) > route.sensor.noise())
        {
            route.add_slope_foot(bank, limit);
        }
    }
}
