//! A move along the ground: over slopes and steps, along walls, and down to the next support.
//!
//! Walls decide where it goes, and the ground there decides the height. A wall never lifts it.

mod banks;
mod guarded;
mod legs;
mod slide;
mod steps;
mod walls;

pub(crate) use slide::Slide;

use super::obstacle::{Obstacle, Role};
use super::route::Route;
use crate::sense::{
    Metrics, Probed, Sensor, StepBase, Support, SupportKind, probe, probe_near, support_in_contacts_within,
};
use crate::{Hit, Result, Vector};
use banks::limit_to_slope_feet;

/// How often a move is solved again for what the foot finds at its end.
const MAX_RETRIES: usize = 3;
/// A move of over this many radii is long. Engines sweep a body themselves that moves so far in a step.
const LONG_MOVE: f32 = 0.5;

/// A wish to walk. Lengths are relative to the feet and move with the ground.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    /// The horizontal move that is wanted.
    pub lateral: Vector,
    pub support: &'a Support,
    /// The velocity of the ground.
    pub platform: Vector,
    pub base: &'a StepBase,
    /// How far the character would drop in this tick with nothing under it.
    pub free_drop: f32,
    /// Whether the feet keep to the ground itself, and are not held above it or swept along.
    pub is_planted: bool,
    /// Whether a step may lift the feet as fast as it must, and does not slow them down.
    pub is_exact: bool,
    /// The deepest drop that it walks down, if there is a limit.
    pub max_drop: Option<f32>,
    pub slide: &'a Slide,
}

/// Where a walk ends.
pub(crate) struct Walked {
    pub motion: Vector,
    /// As seen from the end of the move.
    pub support: Support,
}

impl Walk<'_> {
    /// The move, or `None` if the ground does not go on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn plan(&self, route: &mut Route<'_>) -> Result<Option<Walked>> {
        let longest = LONG_MOVE * route.sensor.metrics.radius;
        let whole = self.plan_whole(route)?;
        if self.lateral.norm_squared() <= longest * longest {
            Ok(whole)
        } else {
            self.or_in_legs(route, whole)
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn plan_whole(&self, route: &mut Route<'_>) -> Result<Option<Walked>> {
        if let Some(max_drop) = self.max_drop {
            return self.plan_guarded(route, max_drop);
        }
        let (mut path, mut found) = self.find(route)?;
        let kept = |path| if self.turns_again(route, path) { Vector::zeros() } else { path };
        if !route.is_open()
            && self.is_planted
            && self.is_cornered(route.sensor.metrics, &route.obstacles, kept(path))
        {
            route.obstacles.retain(|obstacle| obstacle.role != Role::SlopeFoot);
            (path, found) = Self { is_planted: false, ..*self }.find(route)?;
        }
        if self.turns_again(route, path) {
            (path, found) = (Vector::zeros(), Some(*self.support));
        }
        self.end_on(route, path, found)
    }

    /// The move along `path`, if the feet keep to what was `found` under its end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn end_on(&self, route: &mut Route<'_>, path: Vector, found: Option<Support>) -> Result<Option<Walked>> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let Some(mut support) = found.filter(|found| self.reaches(m, found, path)) else { return Ok(None) };
        if support.surface.body != self.support.surface.body {
            // That is where it will be after the step.
            support =
                support.after(m, m.up * (m.rise(self.platform - support.carry(path, sensor.dt)) * sensor.dt));
        }
        let Some(mut rise) = self.rise_onto(route, path, &support)? else { return Ok(None) };
        if !route.is_open() || rise < m.rise(path) - m.skin {
            rise = self.clear_of_edges(route, path, rise)?;
        }
        let motion = m.flat(path) + m.up * rise;
        Ok(Some(Walked { motion, support: support.after(m, motion) }))
    }

    /// A clear move, and what is under its end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn find(&self, route: &mut Route<'_>) -> Result<(Vector, Option<Support>)> {
        let path = route.find(self)?;
        let found = self.ground_at(route, path)?;
        if route.is_open() && found.first.is_none() {
            return Ok((path, found.support));
        }
        self.find_again(route, path, found)
    }

    /// [`find`](Self::find), once the foot has `found` something at the end of `path`, or the way there is not open.
    #[inline(never)]
    fn find_again(
        &self,
        route: &mut Route<'_>,
        mut path: Vector,
        mut found: Probed,
    ) -> Result<(Vector, Option<Support>)> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        for _ in 0..MAX_RETRIES {
            let known = route.obstacles.len();
            // The foot is lower than the swept shape, and can find what that passed over.
            if let Some(touch) = self
                .unforeseen(sensor, &found, path)
                .filter(|touch| !route.obstacles.iter().any(|known| known.is_pushed_body_of(touch)))
            {
                route.add(self, &touch)?;
            }
            found
                .support
                .filter(|_| self.is_planted)
                .inspect(|support| limit_to_slope_feet(route, path, support));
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

    /// What the foot finds under the end of `path`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn ground_at(&self, route: &Route<'_>, path: Vector) -> Result<Probed> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        if route.coasts && self.support.kind == SupportKind::Face {
            return Ok(self.going_on(m, path).into());
        }
        let is_even = |floor: &Obstacle| floor.role == Role::Wall || floor.normal == self.support.normal;
        let is_plain =
            |obstacle| is_even(obstacle) && obstacle.edge(m).is_none_or(|edge| edge.height >= m.radius);
        if route.obstacles.iter().all(is_plain)
            && let Some(support) = probe_near(sensor, path, self.support)?
        {
            return Ok(support.into());
        }
        self.uneven_ground_at(route, path)
    }

    /// The support at the end of `path`, if it goes on as it is.
    fn going_on(&self, m: &Metrics, path: Vector) -> Support {
        Support { point: self.support.point + path, rest: self.support.rest + m.rise(path), ..*self.support }
    }

    #[inline(never)]
    fn uneven_ground_at(&self, route: &Route<'_>, path: Vector) -> Result<Probed> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let (rest, going_on) = (self.support.rest, self.going_on(m, path));
        let reach = m.rise(path).max(0.0) + m.hold() + m.flat(path).norm() * m.slope_tan;
        let mut found = probe(sensor, path, reach, self.base)?;
        // A fast push ends where the body was, which will have made way by then.
        let is_pushed = |top: &Support| {
            let is_other = top.surface.is_dynamic() && top.surface.body != self.support.surface.body;
            let is_body = |wall: &Obstacle| wall.role == Role::Wall && wall.body == top.surface.body;
            is_other && top.rest > m.rise(path) && route.obstacles.iter().any(is_body)
        };
        if self.support.kind == SupportKind::Face
            && found.support.filter(Support::is_standable).is_some_and(|top| is_pushed(&top))
        {
            return Ok(going_on.into());
        }
        // At the very limit of a step, a second look can call it too steep. Feet that stay where they are keep to it.
        let is_same = |again: Support| !again.is_standable() && (again.rest - rest).abs() <= m.gap;
        if self.support.kind == SupportKind::Step
            && path == Vector::zeros()
            && found.support.is_some_and(is_same)
        {
            return Ok(going_on.into());
        }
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
            found.support = support_in_contacts_within(sensor, path, self.base, margin)?.or(found.support);
        }
        Ok(found)
    }

    /// What in `found` stands in the way of a move along `path`, or of the drop at its end.
    fn unforeseen(&self, sensor: &Sensor<'_>, found: &Probed, path: Vector) -> Option<Hit> {
        let (m, support) = (sensor.metrics, found.support?);
        let is_firm = support.kind != SupportKind::Step
            && (support.is_planar()
                || m.rise(support.point) <= self.base.highest_step(sensor, support.point));
        let is_in_the_way = support.rest > m.rise(path) + sensor.noise() && !is_firm;
        found.first.filter(|_| found.is_steep || is_in_the_way)
    }

    /// Whether the feet can keep to `support` at the end of `path`.
    #[inline]
    fn reaches(&self, m: &Metrics, support: &Support, path: Vector) -> bool {
        support.is_standable()
            && (support.rest >= 0.0 || {
                let downhill = self.support.gradient(m).dot(&path).min(support.gradient(m).dot(&path));
                support.rest >= downhill.min(0.0) - m.snap().max(-self.support.rest).min(m.hold())
            })
    }
}
