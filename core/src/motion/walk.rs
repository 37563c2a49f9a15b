//! A move along the ground: over slopes and steps, along walls, and down to the next support.
//!
//! Walls decide where it goes, and the ground there decides the height. A wall never lifts it.

use arrayvec::ArrayVec;

use super::RECOVERY_RATE;
use super::obstacle::{Obstacle, Role, SQUARE, headroom, legroom, sideways, wedges};
use super::route::{MAX_LIMITS, MAX_OBSTACLES, Route, Solver};
use crate::math::{self, HalfSpace, nearest};
use crate::sense::{
    CONTACT_RANGE, Metrics, Probed, Sensor, StepBase, Support, SupportKind, Touch, crease_normal,
    has_ground_below, lodged_within, probe, probe_near, tread,
};
use crate::{BodyKind, Result, Vector};

/// How often a move is solved again for what the foot finds at its end.
const MAX_RETRIES: usize = 3;
/// A way that keeps this share of the stride is worth leaving the ground for, if the way that keeps to
/// the ground makes less than the second share of it.
const GOOD_WAY: f32 = 0.4;
const HELD_BACK: f32 = 0.25;
/// Engines sweep a body themselves that moves by more than this many radii in a step.
const LONG_MOVE: f32 = 0.5;

/// A wish to walk. Lengths are relative to the feet and move with the ground.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    /// The horizontal move that is wanted.
    pub stride: Vector,
    pub support: &'a Support,
    /// The velocity of the ground.
    pub platform: Vector,
    pub base: &'a StepBase,
    /// How far the character would drop in this tick with nothing under it.
    pub free_drop: f32,
    /// Whether the feet are on the ground itself, and not held above it.
    pub is_planted: bool,
}

/// Where a walk ends.
pub(crate) struct Walked {
    pub motion: Vector,
    /// As seen from the end of the move.
    pub support: Support,
}

impl Solver for Walk<'_> {
    fn role(&self, sensor: &Sensor<'_>, touch: &Touch) -> Result<Role> {
        let m = sensor.metrics;
        if m.is_walkable(touch.normal) {
            let is_low = touch.on_face || m.rise(touch.point) <= self.base.highest_step(sensor, touch.point);
            return Ok(if is_low { Role::Floor } else { Role::Wall });
        }
        let tread = if m.rise(touch.normal) >= -SQUARE { tread(sensor, touch, self.base)? } else { None };
        Ok(tread.map_or(Role::Wall, |tread| Role::Step { height: tread.height }))
    }

    fn solve(&self, sensor: &Sensor<'_>, obstacles: &[Obstacle]) -> Vector {
        let (m, gradient) = (sensor.metrics, self.support.gradient(sensor.metrics));
        if obstacles.is_empty() {
            return self.stride + m.up * gradient.dot(&self.stride);
        }
        let mut limits = self.wall_limits(m, obstacles);
        let aim = self.aim(m, obstacles, &limits);
        let goal = nearest(aim, &limits);
        let needed =
            obstacles.iter().filter_map(|obstacle| self.rest_on(m, obstacle, goal)).fold(f32::MIN, f32::max);
        let most = self.pitch_limit(m).min(headroom(m, obstacles, goal).max(0.0));
        let mut stride = goal;
        if needed > most {
            // It rises as fast as it may, and goes as far onto each step as that allows.
            limits.extend(obstacles.iter().filter_map(|step| self.step_limit(m, step, most)));
            stride = nearest(aim, &limits);
        }
        stride
            + m.up * needed.min(most).max(gradient.dot(&stride)).max(legroom(m, obstacles, stride).min(0.0))
    }
}

impl Walk<'_> {
    /// The move, or `None` if the ground does not go on.
    pub fn plan(&self, route: &mut Route<'_>) -> Result<Option<Walked>> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let (mut path, mut found) = self.find(route)?;
        if self.is_planted && self.is_cornered(m, &route.obstacles, path) {
            route.obstacles.retain(|obstacle| obstacle.role != Role::Fence);
            (path, found) = Self { is_planted: false, ..*self }.find(route)?;
        }
        let Some(support) = self.reachable(sensor, found, path) else { return Ok(None) };
        let Some(rise) = self.settle(route, path, &support)? else { return Ok(None) };
        let motion = m.flat(path) + m.up * self.clear_of_edges(route, path, rise)?;
        Ok(Some(Walked { motion, support: support.after(m, motion) }))
    }

    /// Whether `path` is held back by keeping to the ground alone, while there is a good way along the
    /// side of a bank. It then takes that way, and slides down as it goes.
    fn is_cornered(&self, m: &Metrics, obstacles: &[Obstacle], path: Vector) -> bool {
        obstacles.iter().any(|bank| bank.is_bank(m)) && {
            let along = self.along_contours(m, obstacles).norm();
            along > GOOD_WAY * self.stride.norm() && m.flat(path).norm() < HELD_BACK * along
        }
    }

    /// What the walls leave of the stride if it is level.
    fn along_contours(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        let walls = obstacles.iter().filter(|wall| wall.role == Role::Wall);
        let contours =
            walls.filter_map(|wall| sideways(m.flat(wall.normal), wall.least.min(0.0), self.stride));
        nearest(self.stride, &contours.collect::<ArrayVec<_, MAX_OBSTACLES>>())
    }

    /// A clear move, and what is under its end.
    fn find(&self, route: &mut Route<'_>) -> Result<(Vector, Option<Support>)> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let mut path = route.find(self)?;
        let mut found = self.ground_at(route, path)?;
        for _ in 0..MAX_RETRIES {
            let known = route.obstacles.len();
            // The foot is lower than the swept shape, and can find what that passed over.
            if let Some(touch) = self.unforeseen(sensor, &found, path) {
                route.add(self, &touch)?;
            }
            found.support.filter(|_| self.is_planted).inspect(|support| fence_banks(route, path, support));
            if route.obstacles.len() == known {
                break;
            }
            let tried = core::mem::replace(&mut path, route.find(self)?);
            if m.flat(path - tried).norm() <= sensor.noise() {
                break;
            }
            found = self.ground_at(route, path)?;
        }
        Ok((path, found.support))
    }

    /// The most height that this tick may gain or lose on a step.
    fn pitch_limit(&self, m: &Metrics) -> f32 {
        m.pitch() * self.stride.norm()
    }

    /// Where a bank stands on a slope, the line at its foot is not its contour. Input that is square to
    /// that line still has a way along the contour, so the more it is blocked, the more it follows that.
    fn aim(&self, m: &Metrics, obstacles: &[Obstacle], limits: &[HalfSpace]) -> Vector {
        let has_bank = obstacles.iter().any(|bank| bank.is_bank(m));
        let Some((_, length)) = math::split(self.stride).filter(|_| has_bank) else { return self.stride };
        let blocked = (self.stride - nearest(self.stride, limits)).norm() / length;
        self.stride.lerp(&self.along_contours(m, obstacles), blocked.min(1.0) / 2.0)
    }

    /// The walls as limits on the stride alone, given that the ground decides the height.
    fn wall_limits(&self, m: &Metrics, obstacles: &[Obstacle]) -> ArrayVec<HalfSpace, MAX_LIMITS> {
        let gradient = if self.is_planted { self.tangent(m, obstacles) } else { Vector::zeros() };
        let is_pushing = obstacles.iter().any(|body| {
            body.kind == BodyKind::Dynamic && body.role == Role::Wall && body.normal.dot(&self.stride) < 0.0
        });
        let hover = (-self.support.rest - m.gap).max(0.0);
        let walls = obstacles.iter().filter(|wall| !wall.lifts()).map(|wall| {
            let (flat, tilt) = (m.flat(wall.normal), m.rise(wall.normal));
            if wall.is_ceiling(m) {
                return (flat + self.support.gradient(m) * tilt, wall.least);
            }
            // Feet that a bank holds above the ground slide down it: the last bit not against the stride, only
            // to walk back up. A push has the solver lift them anew in each step, and that is undone at once.
            let spared = if self.stride.dot(&flat) < 0.0 { m.inset } else { 0.0 };
            let drop = if is_pushing { hover } else { (hover - spared).clamp(0.0, self.free_drop) };
            (flat + gradient * tilt, wall.least + tilt * drop)
        });
        walls
            .chain(wedges(m, obstacles))
            .filter_map(|(normal, least)| sideways(normal, least, self.stride))
            .collect()
    }

    /// The gradient of the feet's path. That of a crease has to fit its sides exactly, or they would close it.
    fn tangent(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        // In a pit, it follows the crease of those that it does not walk away from.
        let is_left = |side: &Obstacle| side.normal.dot(&self.stride) > self.stride.norm() / 2.0;
        let sides = obstacles
            .iter()
            .filter(|side| side.role == Role::Wall && side.is_met_by(m, Vector::zeros()) && !is_left(side));
        let normal = (self.support.kind == SupportKind::Crease)
            .then(|| crease_normal(m, sides.map(|side| side.normal)));
        normal.flatten().map_or(self.support.tangent(m), |normal| math::gradient(normal, m.up))
    }

    /// The height at which the feet rest on a floor or a step after `stride`, if they reach it.
    fn rest_on(&self, m: &Metrics, obstacle: &Obstacle, stride: Vector) -> Option<f32> {
        match (obstacle.role, obstacle.edge(m)) {
            (Role::Wall | Role::Fence, _) => None,
            (_, Some(edge)) => edge.rest_after(m, stride),
            (Role::Floor, None) => obstacle.rise_at(m, stride),
            (Role::Step { .. }, None) => obstacle.rise_at(m, stride).map(|rise| rise.min(m.hold())),
        }
    }

    /// The limit that `step` sets on a stride with which the feet rise by `rise`.
    fn step_limit(&self, m: &Metrics, step: &Obstacle, rise: f32) -> Option<HalfSpace> {
        let HalfSpace { normal, least } = match (step.role, step.edge(m)) {
            (Role::Floor | Role::Wall | Role::Fence, _) => return None,
            (_, Some(edge)) => edge.limit(m, rise)?,
            (_, None) => {
                HalfSpace { normal: m.flat(step.normal), least: step.least - m.rise(step.normal) * rise }
            }
        };
        // Only what nothing can stop drives the character before it.
        sideways(
            normal,
            least.min(if step.kind == BodyKind::Kinematic { step.least.max(0.0) } else { 0.0 }),
            self.stride,
        )
    }

    /// What the foot finds under the end of `path`.
    fn ground_at(&self, route: &Route<'_>, path: Vector) -> Result<Probed> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        if route.coasts && self.support.kind == SupportKind::Face {
            let Support { point, rest, .. } = *self.support;
            return Ok(Support { point: point + path, rest: rest + m.rise(path), ..*self.support }.into());
        }
        let is_even = |floor: &Obstacle| floor.role == Role::Wall || floor.normal == self.support.normal;
        if route
            .obstacles
            .iter()
            .all(|obstacle| is_even(obstacle) && obstacle.edge(m).is_none_or(|edge| edge.height >= m.radius))
            && let Some(support) = probe_near(sensor, path, self.support)?
        {
            return Ok(support.into());
        }
        let reach = m.rise(path).max(0.0) + m.hold() + m.flat(path).norm() * m.slope_tan;
        let mut found = probe(sensor, path, reach, self.base)?;
        // The probe is thinner than the foot, and gets further down between steep things.
        let is_hemmed_in = self.support.kind == SupportKind::Crease || route.walls_met(path).nth(1).is_some();
        let is_hidden = |support: Support| {
            !support.is_standable()
                || (is_hemmed_in && (!support.is_firm() || support.rest < m.rise(path) - m.gap))
        };
        if found.support.map_or(is_hemmed_in, is_hidden) {
            // Feet that a bank holds above the floor do not lose it from one tick to the next.
            let margin =
                (m.near - self.support.rest.min(0.0) + self.pitch_limit(m)).min(m.hold().max(m.near));
            found.support = lodged_within(sensor, path, self.base, margin)?.or(found.support);
        }
        Ok(found)
    }

    /// What in `found` stands in the way of a move along `path`, or of the drop at its end.
    fn unforeseen(&self, sensor: &Sensor<'_>, found: &Probed, path: Vector) -> Option<Touch> {
        let (m, support) = (sensor.metrics, found.support?);
        let is_firm = support.kind != SupportKind::Step
            && (support.is_planar()
                || m.rise(support.point) <= self.base.highest_step(sensor, support.point));
        let is_in_the_way = support.rest > m.rise(path) + sensor.noise() && !is_firm;
        found.first.filter(|_| found.is_steep || is_in_the_way)
    }

    /// `support` where it will be after the step, if the feet can keep to it at the end of `path`.
    fn reachable(&self, sensor: &Sensor<'_>, support: Option<Support>, path: Vector) -> Option<Support> {
        let (m, support) = (sensor.metrics, support.filter(Support::is_standable)?);
        let downhill = self.support.gradient(m).dot(&path).min(support.gradient(m).dot(&path));
        let is_other_body = support.surface.body != self.support.surface.body;
        let drift = if is_other_body { m.rise(support.carry(path, sensor.dt) - self.platform) } else { 0.0 };
        (support.rest >= downhill.min(0.0) - m.hold()).then(|| support.after(m, m.up * (-drift * sensor.dt)))
    }

    /// The rise with which `path` ends on `support`, or `None` if the foot slips off it.
    fn settle(&self, route: &Route<'_>, path: Vector, support: &Support) -> Result<Option<f32>> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let (stride, swept) = (m.flat(path), m.rise(path));
        let rest = support.rest.max(self.climb(route, path, support));
        // Chasing small differences would jitter a character at rest between two supports.
        let slack = match support.kind {
            _ if stride.norm() > sensor.noise() => 0.0,
            SupportKind::Face if rest > swept => 0.0,
            SupportKind::Face => m.gap,
            _ => m.inset,
        };
        if (rest - swept).abs() <= slack + sensor.noise() {
            return Ok(Some(swept));
        }
        if rest > swept {
            let recovery =
                if support.kind == SupportKind::Step { 0.0 } else { RECOVERY_RATE * m.radius * sensor.dt };
            let most = self.pitch_limit(m).max(recovery).min(headroom(m, &route.obstacles, stride).max(0.0));
            return Ok(Some(rest.min(most).max(swept)));
        }
        let over_drop = !support.is_planar() && rest < 0.0 && !has_ground_below(sensor, stride, support)?;
        if over_drop && support.kind == SupportKind::Step {
            return Ok(None);
        }
        // Off a ledge it falls in an arc, and is not pulled round the edge. It does follow one that runs downhill.
        let pull =
            if over_drop { self.free_drop + m.rise(self.support.point - support.point) } else { f32::MAX };
        let most_drop = self.free_drop.max(pull.min(self.pitch_limit(m)));
        Ok(Some(rest.max(-most_drop).max(legroom(m, &route.obstacles, stride)).min(swept)))
    }

    /// The height to keep for steps that the foot is on, while a probe, which is thinner, gets past
    /// them to `support`.
    fn climb(&self, route: &Route<'_>, path: Vector, support: &Support) -> f32 {
        let m = route.sensor.metrics;
        let steps = route.obstacles.iter().filter(|step| matches!(step.role, Role::Step { .. }));
        let is_out = |step: &&Obstacle| match step.edge(m) {
            _ if step.kind == BodyKind::Dynamic => true,
            Some(edge) => {
                let (distance, probe) = (edge.distance_after(path), m.radius - m.inset);
                let probed = edge.height + math::other_leg(probe, distance) - probe;
                (distance > m.radius - m.near || probed <= support.rest + m.gap)
                    && edge.distance_after(self.stride) < m.radius
            }
            None => step.is_met_by(m, path),
        };
        let rests = steps.filter(is_out).filter_map(|step| self.rest_on(m, step, self.stride));
        rests.fold(f32::MIN, f32::max).min(m.rise(path))
    }

    /// The rise, from `rise` up, with which a straight move does not cut the corner of an edge that the
    /// engine would notice: one that it touches already, or any on a move that is long enough for its
    /// continuous collision detection. The engine would throw the move off course, or stop it short.
    fn clear_of_edges(&self, route: &mut Route<'_>, path: Vector, rise: f32) -> Result<f32> {
        let (m, stride) = (route.sensor.metrics, route.sensor.metrics.flat(path));
        let is_long = (stride + m.up * rise).norm() > LONG_MOVE * m.radius;
        if is_long
            && rise < m.rise(path) - m.skin
            && let Some(touch) = route.hit_by(stride + m.up * rise)?
        {
            route.add(self, &touch)?;
        }
        let is_noticed = |edge: &&Obstacle| {
            edge.lifts() && (is_long || m.collider_gap(edge.point, edge.normal) < CONTACT_RANGE)
        };
        let needed = route.obstacles.iter().filter(is_noticed).filter_map(|edge| edge.edge(m)).map(|edge| {
            edge.clearing_rise(m, stride)
                .min(rise + m.skin.max(if is_long { stride.dot(&edge.outward).abs() } else { 0.0 }))
        });
        let most = self.pitch_limit(m).min(headroom(m, &route.obstacles, stride));
        Ok(needed.fold(f32::MIN, f32::max).min(most).max(rise))
    }
}

/// Where `ground` at the end of `path` is lower than the ground at its start led on to, a bank comes out
/// of it sooner. Going on would leave the character on the bank, to slide back in the next tick.
fn fence_banks(route: &mut Route<'_>, path: Vector, ground: &Support) {
    let (m, stride) = (route.sensor.metrics, route.sensor.metrics.flat(path));
    let gradient = ground.tangent(m);
    for index in
        (0..route.obstacles.len()).filter(|_| matches!(ground.kind, SupportKind::Face | SupportKind::Edge))
    {
        let (bank, height) = (route.obstacles[index], ground.rest - gradient.dot(&stride));
        let tilt = m.rise(bank.normal);
        let fence = sideways(
            m.flat(bank.normal) + gradient * tilt,
            (bank.least - tilt * height).min(0.0),
            Vector::zeros(),
        );
        if let Some(fence) =
            fence.filter(|fence| bank.is_bank(m) && fence.shortfall(stride) > route.sensor.noise())
        {
            route.fence(bank, fence);
        }
    }
}
