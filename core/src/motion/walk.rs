//! A move along the ground: over slopes and steps, along walls, and down to the next support.

use arrayvec::ArrayVec;

use super::RECOVERY_RATE;
use super::half_space::{HalfSpace, nearest};
use super::obstacle::{Obstacle, Role, headroom, sideways};
use super::route::{MAX_OBSTACLES, Route};
use crate::sense::Metrics;
use crate::sense::{Sensor, Touch};
use crate::sense::{StepBase, Support, SupportKind, has_ground_below, probe, probe_near, tread};
use crate::{Result, Vector, math};

/// One limit for each obstacle, and one for each pair of a floor and a ceiling.
const MAX_LIMITS: usize = MAX_OBSTACLES + MAX_OBSTACLES * MAX_OBSTACLES / 4;
/// A step that is met more than 60° from upright is only begun if it can be finished, since the
/// foot cannot rest part of the way up.
const TALL_STEP_COS: f32 = 0.5;
/// How much room the top of a tall step needs, in radii.
const LANDING_DEPTH: f32 = 0.3;

/// A wish to walk. Lengths are relative to the feet and move with the ground.
pub(crate) struct Walk {
    /// The horizontal move that is wanted.
    pub stride: Vector,
    pub support: Support,
    pub level: StepBase,
    /// How far the character would drop in this tick with nothing under it.
    pub free_drop: f32,
    pub touches: [Option<Touch>; 2],
}

/// Where a walk ends.
pub(crate) struct Walked {
    pub motion: Vector,
    /// As seen from the end of the move.
    pub support: Support,
}

impl Walk {
    /// The move, or `None` if the ground does not go on.
    pub fn plan(&self, route: &mut Route<'_>) -> Result<Option<Walked>> {
        let sensor = route.sensor;
        let m = sensor.metrics;
        let find = |route: &mut Route<'_>, known: &[Option<Touch>]| {
            route.find(known, |touch| self.role(sensor, touch), |found| self.solve(m, found))
        };
        let mut path = find(route, &self.touches)?;
        let mut found = self.support_at(route, path)?;
        // The collider's skin lets the foot get a little way onto a steep face, to slide back from it.
        let is_bank = |steep: &Support, path: Vector| {
            !steep.is_standable() && steep.rest >= m.rise(path) && m.flat(steep.normal).dot(&path) < 0.0
        };
        if let Some(bank) = found.filter(|steep| is_bank(steep, path)) {
            route.fence(bank.point, m.flat(bank.normal).normalize());
            path = find(route, &[])?;
            found = self.support_at(route, path)?;
            if found.is_some_and(|steep| !steep.is_standable() && steep.rest >= m.rise(path)) {
                return Ok(Some(Walked { motion: Vector::zeros(), support: self.support }));
            }
        }
        let Some(support) = found.filter(Support::is_standable) else { return Ok(None) };
        let Some(rise) = self.settle(route, path, &support)? else { return Ok(None) };
        let motion = m.flat(path) + m.up * rise;
        Ok(Some(Walked { motion, support: support.after(m, motion) }))
    }

    /// The most height that this tick may gain or lose on a step.
    fn pitch_limit(&self, m: &Metrics) -> f32 {
        m.pitch() * self.stride.norm()
    }

    fn role(&self, sensor: &Sensor<'_>, touch: &Touch) -> Result<Role> {
        let m = sensor.metrics;
        if m.is_walkable(touch.normal) {
            return Ok(Role::Floor);
        }
        let Some(tread) = tread(sensor, touch, self.level)? else { return Ok(Role::Wall) };
        let height = m.rise(tread.point).max(0.0);
        if m.rise(touch.normal) < TALL_STEP_COS && !has_room_on_step(sensor, touch, height)? {
            return Ok(Role::Wall);
        }
        Ok(Role::Step { lift: height.min(self.pitch_limit(m)) })
    }

    /// The move nearest to the stride that clears every obstacle.
    fn solve(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        let stride = nearest(self.stride, &self.limits(m, obstacles));
        let lifts = obstacles.iter().filter_map(|obstacle| match obstacle.role {
            Role::Step { lift } if self.is_climbing(m, obstacle, stride) => Some(lift),
            Role::Step { lift } => obstacle.rise_at(m, stride).map(|rise| rise.min(lift)),
            Role::Floor => obstacle.rise_at(m, stride),
            Role::Wall => None,
        });
        let along_ground = self.support.gradient(m).dot(&stride);
        let rise = lifts.fold(along_ground, f32::max).min(headroom(m, obstacles, stride).max(along_ground));
        stride + m.up * rise
    }

    /// The obstacles as limits on the stride alone, given that the ground decides the height.
    fn limits(&self, m: &Metrics, obstacles: &[Obstacle]) -> ArrayVec<HalfSpace, MAX_LIMITS> {
        let mut limits = ArrayVec::new();
        let mut add = |normal, least| limits.extend(sideways(normal, least, self.stride));
        for obstacle in obstacles {
            let (flat, tilt) = (m.flat(obstacle.normal), m.rise(obstacle.normal));
            match obstacle.role {
                Role::Floor => {}
                Role::Step { lift } => add(flat, obstacle.least - tilt * lift),
                Role::Wall => add(flat + self.support.gradient(m) * tilt, obstacle.least),
            }
            if obstacle.is_ceiling(m) {
                // Where a floor rises to meet this ceiling, the two make a wall.
                for floor in obstacles.iter().filter(|floor| floor.role != Role::Wall) {
                    let lift = m.rise(floor.normal).max(0.0);
                    add(
                        flat * lift - m.flat(floor.normal) * tilt,
                        obstacle.least * lift - floor.least * tilt,
                    );
                }
            }
        }
        limits
    }

    /// Whether `step` holds the stride back although the character rises as fast as it may.
    fn is_climbing(&self, m: &Metrics, step: &Obstacle, stride: Vector) -> bool {
        let Role::Step { lift } = step.role else { return false };
        step.on_motion().shortfall(self.stride + m.up * lift) > 0.0 && step.is_met_by(m, stride + m.up * lift)
    }

    /// The ground under the end of `path`, where it will be after the step.
    fn support_at(&self, route: &Route<'_>, path: Vector) -> Result<Option<Support>> {
        let sensor = route.sensor;
        let m = sensor.metrics;
        let stride = m.flat(path);
        if route.coasts && self.support.kind == SupportKind::Face {
            return Ok(Some(Support {
                point: self.support.point + path,
                rest: self.support.rest + m.rise(path),
                ..self.support
            }));
        }
        let mut found = if route.is_open() { probe_near(sensor, path, &self.support)? } else { None };
        if found.is_none() {
            let reach = m.rise(path).max(0.0) + m.hold() + stride.norm() * m.slope_tan;
            found = probe(sensor, path, reach, self.level)?;
        }
        Ok(found.and_then(|support| {
            let downhill = self.support.gradient(m).dot(&stride).min(support.gradient(m).dot(&stride));
            let is_near = support.rest >= downhill.min(0.0) - m.hold();
            let is_other_body = support.surface.body != self.support.surface.body;
            let drift =
                if is_other_body { m.rise(support.carry(path, sensor.dt) - route.frame) } else { 0.0 };
            is_near.then(|| support.after(m, m.up * (-drift * sensor.dt)))
        }))
    }

    /// The rise with which `path` ends on `support`, or `None` if the foot slips off it.
    fn settle(&self, route: &Route<'_>, path: Vector, support: &Support) -> Result<Option<f32>> {
        let sensor = route.sensor;
        let m = sensor.metrics;
        let (stride, swept) = (m.flat(path), m.rise(path));
        if route.obstacles.iter().any(|step| self.is_climbing(m, step, stride)) && swept > support.rest {
            return Ok(Some(swept));
        }
        // Chasing small differences would jitter a character at rest between two supports.
        let is_resting = stride.norm() <= sensor.noise();
        let is_exact = !is_resting || (support.kind == SupportKind::Face && support.rest > swept);
        let slack = if is_exact {
            0.0
        } else if support.kind == SupportKind::Face {
            m.gap
        } else {
            m.inset
        };
        if (support.rest - swept).abs() <= slack + sensor.noise() {
            return Ok(Some(swept));
        }
        if support.rest > swept {
            let most = self.pitch_limit(m).max(RECOVERY_RATE * m.radius * sensor.dt);
            let most = most.min(route.headroom(stride).max(0.0));
            return Ok(Some(support.rest.min(most).max(swept)));
        }
        let over_drop =
            !support.is_planar() && support.rest < 0.0 && !has_ground_below(sensor, stride, support)?;
        if over_drop && support.kind == SupportKind::Step {
            return Ok(None);
        }
        // Off a ledge it falls in an arc, and is not pulled round the edge.
        let most_drop = if over_drop { self.free_drop } else { self.free_drop.max(self.pitch_limit(m)) };
        Ok(Some(lowest_clear(route, path, support, support.rest.max(-most_drop))?.min(swept)))
    }
}

/// How near to the height `goal` the body can come down at the end of `path`.
fn lowest_clear(route: &Route<'_>, path: Vector, support: &Support, goal: f32) -> Result<f32> {
    let m = route.sensor.metrics;
    // A straight move to a resting place can cut the corner of an edge on the way, and the solver
    // would then throw it off course. Ending up to a skin higher avoids that.
    let floors = route.obstacles.iter().filter(|obstacle| obstacle.role != Role::Wall);
    let needed = floors.filter_map(|floor| floor.rise_at(m, m.flat(path))).fold(f32::MIN, f32::max);
    let goal = goal.max(needed.min(support.rest + m.skin));
    let drop = m.rise(path) - goal;
    if route.is_open() || drop <= m.gap {
        return Ok(goal);
    }
    // The foot may have looked past a steep face that the collider cannot get past.
    let steep = route.sensor.body(path, -m.up, drop + m.near)?;
    let room = steep.map_or(drop, |touch| {
        m.clearance(touch.point - path, touch.normal) / m.rise(touch.normal).max(f32::EPSILON)
    });
    Ok(m.rise(path) - room.max(0.0).min(drop))
}

/// Whether the body can rise by `height` and then go forward over the edge of `step`.
fn has_room_on_step(sensor: &Sensor<'_>, step: &Touch, height: f32) -> Result<bool> {
    let m = sensor.metrics;
    let Some(inward) = math::unit(-m.flat(step.normal)) else { return Ok(true) };
    let opposes = |hit: Option<Touch>, direction: Vector| {
        hit.is_some_and(|hit| hit.normal.dot(&direction) < -core::f32::consts::FRAC_1_SQRT_2)
    };
    let to_edge = (m.flat(step.point).dot(&inward) - m.radius).max(0.0);
    Ok(!opposes(sensor.body(Vector::zeros(), m.up, height)?, m.up)
        && !opposes(sensor.body(m.up * height, inward, to_edge + LANDING_DEPTH * m.radius)?, inward))
}
