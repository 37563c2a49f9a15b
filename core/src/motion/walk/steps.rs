//! Steps: how far a walk gets onto one, and how high it ends: on the ground, part of the way up a step, or in an arc off a ledge.

use super::{LONG_MOVE, Walk};
use crate::math::HalfSpace;
use crate::motion::RECOVERY_RATE;
use crate::motion::obstacle::{Edge, Obstacle, Role, headroom, legroom, sideways};
use crate::motion::route::Route;
use crate::sense::{CONTACT_RANGE, Metrics, Support, SupportKind, has_ground_within};
use crate::{BodyKind, Result, Vector, math};

impl Walk<'_> {
    /// The most height that this tick may gain or lose on a step.
    pub(super) fn pitch_limit(&self, m: &Metrics) -> f32 {
        m.pitch() * self.lateral.norm()
    }

    /// The most that it may gain.
    pub(super) fn climb_limit(&self, m: &Metrics) -> f32 {
        self.pitch_limit(m).max(if self.is_exact { m.step } else { 0.0 })
    }

    /// The height at which the feet rest on a floor or a step after `lateral`, if they reach it.
    pub(super) fn rest_on(&self, m: &Metrics, obstacle: &Obstacle, lateral: Vector) -> Option<f32> {
        match (obstacle.role, obstacle.edge(m)) {
            (Role::Wall | Role::SlopeFoot | Role::Ledge, _) => None,
            (_, Some(edge)) => edge.rest_after(m, lateral),
            (Role::Floor, None) => obstacle.rise_at(m, lateral),
            (Role::Step { .. }, None) => obstacle.rise_at(m, lateral).map(|rise| rise.min(m.hold())),
        }
    }

    /// The limit that `step` sets on a lateral move with which the feet rise by `rise`.
    pub(super) fn step_limit(&self, m: &Metrics, step: &Obstacle, rise: f32) -> Option<HalfSpace> {
        let HalfSpace { normal, least } = match (step.role, step.edge(m)) {
            (Role::Floor | Role::Wall | Role::SlopeFoot | Role::Ledge, _) => return None,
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

    /// The rise with which `path` ends on `support`, or `None` if the foot slips off it.
    pub(super) fn rise_onto(
        &self,
        route: &Route<'_>,
        path: Vector,
        support: &Support,
    ) -> Result<Option<f32>> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let (lateral, swept) = (m.flat(path), m.rise(path));
        let rest =
            if route.is_open() { support.rest } else { support.rest.max(self.climb(route, path, support)) };
        // Chasing small differences would jitter a character at rest between two supports.
        let slack = match support.kind {
            _ if lateral.norm() > sensor.noise() => 0.0,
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
            let most = self.climb_limit(m).max(recovery).min(headroom(m, &route.obstacles, lateral).max(0.0));
            return Ok(Some(rest.min(most).max(swept)));
        }
        let over_drop =
            !support.is_planar() && rest < 0.0 && !has_ground_within(sensor, lateral, support, m.snap())?;
        if over_drop && support.kind == SupportKind::Step {
            return Ok(None);
        }
        // Off a ledge it falls in an arc, and is not pulled round the edge. It does follow one that runs downhill.
        let pull =
            if over_drop { self.free_drop + m.rise(self.support.point - support.point) } else { f32::MAX };
        let most_drop = self.free_drop.max(pull.min(self.pitch_limit(m)));
        Ok(Some(rest.max(-most_drop).max(legroom(m, &route.obstacles, lateral)).min(swept)))
    }

    /// The height to keep for steps that the foot is on, while a probe, which is thinner, gets past
    /// them to `support`.
    #[inline(never)]
    fn climb(&self, route: &Route<'_>, path: Vector, support: &Support) -> f32 {
        let m = route.sensor.metrics;
        let mut steps =
            route.obstacles.iter().filter(|step| matches!(step.role, Role::Step { .. })).peekable();
        if steps.peek().is_none() {
            return f32::MIN;
        }
        // A slide along a wall can lead onto a step that the input only runs beside.
        let goal = self.along_walls(m, &route.obstacles);
        let is_out = |step: &&Obstacle| match step.edge(m) {
            _ if step.kind == BodyKind::Dynamic => true,
            Some(edge) => {
                let (distance, probe) = (edge.distance_after(path), m.radius - m.inset);
                let probed = edge.height + math::other_leg(probe, distance) - probe;
                (distance > m.radius - m.near || probed <= support.rest + m.gap)
                    && edge.distance_after(goal) < m.radius
            }
            None => step.is_met_by(m, path),
        };
        let rests = steps.filter(is_out).filter_map(|step| self.rest_on(m, step, goal));
        rests.fold(f32::MIN, f32::max).min(m.rise(path))
    }

    /// The rise, from `rise` up, with which a straight move does not cut the corner of an edge that the
    /// engine would notice: one that it touches already, or any on a move that is long enough for its
    /// continuous collision detection. The engine would throw the move off course, or stop it short.
    #[inline(never)]
    pub(super) fn clear_of_edges(&self, route: &mut Route<'_>, path: Vector, rise: f32) -> Result<f32> {
        let (m, lateral) = (route.sensor.metrics, route.sensor.metrics.flat(path));
        let is_long = (lateral + m.up * rise).norm() > LONG_MOVE * m.radius;
        // The way down the far side of a ridge starts in the near side.
        let over_face = |point: Vector, normal: Vector| {
            ((m.gap - m.collider_gap(point - lateral, normal)) / m.rise(normal)).min(m.rise(path))
        };
        let Support { kind, point, normal, .. } = *self.support;
        let is_touched = kind == SupportKind::Face && m.collider_gap(point, normal) < CONTACT_RANGE;
        let mut least = if self.is_exact && is_touched { over_face(point, normal) } else { f32::MIN };
        if is_long
            && rise < m.rise(path) - m.skin
            && let Some(touch) = route.hit_by(lateral + m.up * rise)?
        {
            route.add(self, &touch)?;
            if touch.is_on_face() && m.is_walkable(touch.normal) {
                least = least.max(over_face(touch.point, touch.normal));
            }
        }
        let is_noticed = |edge: &&Obstacle| {
            edge.lifts() && (is_long || m.collider_gap(edge.point, edge.normal) < CONTACT_RANGE)
        };
        let needed = route.obstacles.iter().filter(is_noticed).filter_map(|edge| edge.edge(m)).map(|edge| {
            edge.clearing_rise(m, lateral)
                .min(rise + m.skin.max(if is_long { lateral.dot(&edge.outward).abs() } else { 0.0 }))
                .max(if self.is_exact || edge.is_skew(route.sensor) {
                    edge.unhindered_rise(m, lateral)
                } else {
                    f32::MIN
                })
        });
        // The edge that it starts on is among the obstacles only if a wall has had the contacts listed.
        let start =
            (self.is_exact && !self.support.is_planar()).then(|| Edge::new(m, point, normal, m.rise(point)));
        let needed = needed.chain(start.map(|edge| edge.unhindered_rise(m, lateral)));
        let most = self.climb_limit(m).min(headroom(m, &route.obstacles, lateral));
        Ok(needed.fold(least, f32::max).min(most).max(rise))
    }
}
