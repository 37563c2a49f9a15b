//! A walk that is long for the size of the foot, as in a long tick.
//!
//! Obstacles are planes, which holds only near them, and a step is measured from the last support. So a long walk that
//! meets anything is planned in legs. The body still goes in one straight line, to the furthest leg that it can reach so.

use arrayvec::ArrayVec;

use super::{Walk, Walked};
use crate::motion::ClearPath;
use crate::motion::obstacle::Obstacle;
use crate::motion::route::{MAX_OBSTACLES, MOST_OUTER_WALLS, Route, Start};
use crate::sense::{CONTACT_RANGE, Sensor, StepBase};
use crate::{BodyKind, Error, Hit, Result, Vector, math};

/// The length of a leg, in radii.
const LEG: f32 = 0.4;
const MAX_LEGS: f32 = 64.0;
/// How far above the ground the line may end, in step heights, to pass over the edges on its way.
const LIFTS: [f32; 6] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5];

impl Walk<'_> {
    /// The better of the `whole` walk, which `route` has found, and one in legs.
    #[cold]
    pub(super) fn or_in_legs(&self, route: &mut Route<'_>, whole: Option<Walked>) -> Result<Option<Walked>> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        if (whole.is_some() && route.is_open()) || route.obstacles.iter().any(is_pushed) {
            return Ok(whole);
        }
        let near = &sensor.contacts(Vector::zeros(), m.near)?;
        // No line out of an overlap is clear.
        if near.iter().any(|touch| m.collider_gap(touch.point, touch.normal) < -m.inset) {
            return Ok(whole);
        }
        let progress = |walked: &Walked| walked.motion.dot(&self.lateral) / self.lateral.norm();
        let is_sound = |whole: &Walked| {
            let is_low = -whole.support.rest <= LIFTS[LIFTS.len() - 1] * m.hold();
            Ok::<_, Error>(self.is_exact || (is_low && is_clear(route, near, whole.motion)?))
        };
        let to_beat = match &whole {
            Some(whole) if is_sound(whole)? => progress(whole) + m.gap,
            _ => 0.0,
        };
        if to_beat >= self.lateral.norm() {
            return Ok(whole);
        }
        match self.in_legs(route, near)? {
            // Legs that had to end early go on in the next tick, so it is their pace that counts.
            Some(Legs { walked, obstacles, base, share }) if progress(&walked) > share * to_beat + m.gap => {
                (route.obstacles, route.clear_path, route.step_base) =
                    (obstacles, ClearPath::default(), Some(base));
                Ok(Some(walked))
            }
            _ => Ok(whole),
        }
    }

    /// As many legs as the body can go in one line from among what is `near` it, or `None` if the ground does not go on.
    fn in_legs(&self, route: &Route<'_>, near: &[Hit]) -> Result<Option<Legs>> {
        let m = route.sensor.metrics;
        let count = libm::ceilf(self.lateral.norm() / (LEG * m.radius)).min(MAX_LEGS);
        // The last long walk may have ended above the ground.
        let is_lifted =
            self.support.rest < -m.gap && is_clear(route, &[], m.up * (self.support.rest + m.gap))?;
        let mut done = if is_lifted { m.up * self.support.rest } else { Vector::zeros() };
        let (mut support, mut base) =
            (self.support.after(m, done), self.base.after(m, done, &self.support.after(m, done)));
        let mut legs = None;
        for leg in 1..=count as u8 {
            let sensor = &Sensor { feet: route.sensor.feet + done, ..*route.sensor };
            let contacts = sensor.contacts(Vector::zeros(), m.near)?;
            let outer_walls =
                route.start.outer_walls.iter().map(|wall| Hit { point: wall.point - done, ..*wall });
            let outer_walls: &ArrayVec<_, MOST_OUTER_WALLS> = &outer_walls.collect();
            let start = Start {
                sensor,
                contacts: Some(&contacts),
                outer_walls,
                clear_path: ClearPath::default(),
                ..*route.start
            };
            let is_planted = self.max_drop.is_some() || support.rest >= -m.gap;
            let (lateral, free_drop) = (self.lateral / count, self.free_drop / count);
            let walk = Walk { lateral, free_drop, support: &support, base: &base, is_planted, ..*self };
            let mut way = Route::new(&start, self.platform);
            let Some(next) = walk.plan_whole(&mut way)? else { return Ok(None) };
            let motion = done + next.motion;
            let lift =
                if way.obstacles.iter().any(is_pushed) { None } else { lift_to_reach(route, near, motion)? };
            // The first leg is an ordinary walk.
            let Some(lift) = lift.or((leg == 1).then(Vector::zeros)) else { break };
            base = base.after(m, next.motion, &next.support);
            legs = Some(Legs {
                base: StepBase { point: base.point - lift, ..base },
                walked: Walked { motion: motion + lift, support: next.support.after(m, lift) },
                obstacles: way.obstacles.iter().map(|obstacle| obstacle.seen_from(-done)).collect(),
                share: f32::from(leg) / count,
            });
            (done, support) = (motion, next.support);
        }
        Ok(legs)
    }
}

struct Legs {
    walked: Walked,
    /// Those of the last leg.
    obstacles: ArrayVec<Obstacle, MAX_OBSTACLES>,
    base: StepBase,
    /// How much of the whole walk they are.
    share: f32,
}

/// A push is limited for the whole tick, so it cannot be split.
fn is_pushed(body: &Obstacle) -> bool {
    !body.lifts() && matches!(body.kind, BodyKind::Dynamic | BodyKind::Character)
}

/// Whether nothing is in the way of `motion`. An engine holds the body to the planes of what is `near` it at the start.
fn is_clear(route: &Route<'_>, near: &[Hit], motion: Vector) -> Result<bool> {
    let (sensor, m) = (route.sensor, route.sensor.metrics);
    let Some((direction, length)) = math::split(motion) else { return Ok(true) };
    let hinders = |touch: &Hit| {
        let gap = m.collider_gap(touch.point, touch.normal);
        touch.surface.kind == BodyKind::Static
            && gap < CONTACT_RANGE
            && -motion.dot(&touch.normal) > gap.max(0.0) + m.near
    };
    if near.iter().any(hinders) {
        return Ok(false);
    }
    // The swept shape is thinner than the body, so it goes lower, or the body would graze an edge.
    let hit = sensor.body(m.up * -(2.0 * m.inset).min(m.skin), direction, length)?;
    // What moves will be elsewhere by then, and the legs have allowed for that.
    let drift =
        |touch: Hit| (touch.surface.velocity_at(touch.point) - route.start.platform).norm() * sensor.dt;
    Ok(hit.is_none_or(|touch| touch.surface.kind != BodyKind::Static && drift(touch) > sensor.noise()))
}

/// What has to be added to `end` for the straight line there to be clear, if anything makes it so.
fn lift_to_reach(route: &Route<'_>, near: &[Hit], end: Vector) -> Result<Option<Vector>> {
    let m = route.sensor.metrics;
    for lift in LIFTS.map(|share| m.up * (share * m.hold())) {
        if is_clear(route, near, end + lift)? {
            return Ok(Some(lift));
        }
    }
    Ok(None)
}
