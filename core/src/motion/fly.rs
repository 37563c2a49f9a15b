//! A move through the air: off ceilings, down steep faces, and onto the ground.

use arrayvec::ArrayVec;

use super::obstacle::{Obstacle, Role, headroom, legroom, sideways, wedges};
use super::route::{MAX_LIMITS, MAX_OBSTACLES, Route, Solver};
use super::{Guard, RECOVERY_RATE, Surf};
use crate::math::FACING_COS;
use crate::math::{HalfSpace, nearest};
use crate::sense::{
    Metrics, Sensor, StepBase, Support, SupportKind, has_ground_below, probe, probe_in_flight,
    support_in_contacts,
};
use crate::{BodyKind, Hit, Result, Vector};

/// A wall that leans back by less than this sine carries nothing.
const UPRIGHT: f32 = 1e-3;
/// The sine of a fall that is steep enough for the collider's sweep to find the landing in time.
const STEEP_FALL: f32 = 0.3;

/// A wish to move through the air, in the world's frame.
pub(crate) struct Flight {
    /// The horizontal move that the character asks for. It never gains height from a wall.
    pub lateral: Vector,
    /// The move that momentum and gravity make.
    pub drift: Vector,
    /// The velocity of that momentum at the end of the tick.
    pub momentum: Vector,
    /// Whether something holds it up, so that a rise is no jump.
    pub is_held: bool,
    pub surf: Option<Surf>,
}

/// Where a flight ends.
pub(crate) struct Flown {
    pub motion: Vector,
    /// What the obstacles leave of the momentum.
    pub momentum: Vector,
    /// The ground within the margin, as seen from the end of the move.
    pub support: Option<Support>,
    pub landed: bool,
    pub hit_head: bool,
}

impl Solver for Flight {
    fn role(&self, sensor: &Sensor<'_>, touch: &Hit) -> Result<Role> {
        let m = sensor.metrics;
        // An edge that is clipped on the way up neither ends the jump nor adds to it.
        let is_rising =
            !self.is_held && m.rise(self.drift) > m.rise(touch.surface.velocity_at(touch.point)) * sensor.dt;
        let slides_up = |surf: Surf| {
            surf.slides_up(m, touch.normal, self.momentum - touch.surface.velocity_at(touch.point))
        };
        let is_floor = if touch.is_on_face() { !self.surf.is_some_and(slides_up) } else { !is_rising };
        Ok(if is_floor && m.is_ground(touch.normal, &touch.surface) { Role::Floor } else { Role::Wall })
    }

    /// In the air the foot may brush an edge, which lets a jump just make a ledge.
    fn gap_to(&self, m: &Metrics, touch: &Hit) -> f32 {
        (if touch.is_on_face() { Metrics::gap_to } else { Metrics::collider_gap })(
            m,
            touch.point,
            touch.normal,
        )
    }

    #[inline]
    fn unhindered(&self, _: &Metrics) -> Vector {
        self.drift + self.lateral
    }

    fn solve(&self, sensor: &Sensor<'_>, obstacles: &[Obstacle]) -> Vector {
        let m = sensor.metrics;
        let wanted = self.free_drift(m, obstacles) + self.free_lateral(m, obstacles);
        // A floor stops a fall where it is, with no slide downhill.
        let rise_at = |lateral| {
            let floors = obstacles.iter().filter(|floor| floor.role == Role::Floor);
            floors.filter_map(|floor| floor.rise_at(m, lateral)).fold(m.rise(wanted), f32::max)
        };
        let limits: ArrayVec<_, MAX_OBSTACLES> = obstacles.iter().map(Obstacle::on_motion).collect();
        let rise = rise_at(m.flat(wanted));
        let motion = nearest(m.flat(wanted) + m.up * rise, &limits);
        // Walls can hold it back to where a sloping floor is lower.
        let lower = rise_at(m.flat(motion));
        if lower < rise.min(m.rise(motion)) - sensor.noise() {
            nearest(m.flat(motion) + m.up * lower, &limits)
        } else {
            motion
        }
    }
}

impl Flight {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn plan(&self, route: &mut Route<'_>, guard: Option<&Guard>) -> Result<Flown> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        let mut path = route.find(self)?;
        if let Some(guard) = guard {
            let held = guard.hold(route, (path, ()), |route| Ok((route.find(self)?, ())))?;
            path = held.map_or(m.up * m.rise(path) - guard.drift, |(path, ())| path);
        }
        // A shallow flight can bring the feet to the ground while the collider's way is clear.
        let is_blind = route.coasts && (m.rise(path) > 0.0 || -m.rise(path) > STEEP_FALL * path.norm());
        let support = if is_blind { None } else { ground_at(route, path)? };
        if let Some(support) = support
            && self.lands_on(route, path, &support)?
        {
            let carried = m.rise(support.carry(path, sensor.dt)) * sensor.dt;
            let most = m.rise(path).max(carried) + RECOVERY_RATE * m.radius * sensor.dt;
            let least = legroom(m, &route.obstacles, m.flat(path)).min(m.rise(path));
            let most = most.min(headroom(m, &route.obstacles, m.flat(path)).max(m.rise(path)));
            let motion = m.flat(path) + m.up * support.rest.min(most).max(least);
            let support = Some(support.after(m, motion));
            return Ok(Flown { motion, momentum: self.momentum, support, landed: true, hit_head: false });
        }
        let support =
            support.map(|support| support.after(m, path)).filter(|support| support.rest >= -m.margin);
        let (momentum, hit_head) =
            if route.is_open() { (self.momentum, false) } else { self.against_walls(route, path) };
        Ok(Flown { motion: path, momentum, support, landed: false, hit_head })
    }

    /// What the walls at the end of `path` leave of the momentum, and whether a ceiling has ended a rise.
    #[inline(never)]
    fn against_walls(&self, route: &Route<'_>, path: Vector) -> (Vector, bool) {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        // A wall that the character steers away from takes that much less of its momentum.
        let own = self.free_lateral(m, &route.obstacles) / sensor.dt;
        let limit = |wall: &Obstacle| HalfSpace {
            normal: wall.normal,
            least: wall.speed - own.dot(&wall.normal).max(0.0),
        };
        let limits: ArrayVec<_, MAX_OBSTACLES> = route.walls_met(path).map(limit).collect();
        let hit_head = route.walls_met(path).any(|wall| {
            let is_fixed = matches!(wall.kind, BodyKind::Static | BodyKind::Kinematic);
            is_fixed && is_overhead(m, wall) && limit(wall).shortfall(self.drift / sensor.dt) > 0.0
        });
        let ceilings = route.walls_met(path).filter(|ceiling| is_overhead(m, ceiling));
        let excess =
            ceilings.map(|ceiling| limit(ceiling).shortfall(self.momentum) / -m.rise(ceiling.normal));
        let lost = excess.fold(0.0, f32::max).min(m.rise(self.momentum).max(0.0));
        (nearest(self.momentum - m.up * lost, &limits), hit_head)
    }

    /// The drift, with as much of its rise as ceilings leave.
    fn free_drift(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        let ceilings = obstacles.iter().filter(|ceiling| is_overhead(m, ceiling));
        // A climber goes out along an overhang as it rises.
        let run = m.flat(self.drift) + if self.is_held { self.lateral } else { Vector::zeros() };
        let room = ceilings.filter_map(|ceiling| ceiling.rise_at(m, run)).fold(f32::MAX, f32::min);
        m.flat(self.drift) + m.up * m.rise(self.drift).min(room.max(0.0))
    }

    /// The lateral move may only use the room that the drift leaves, or it would climb steep faces.
    fn free_lateral(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        let drift = self.free_drift(m, obstacles);
        let walls = obstacles.iter().filter(|wall| wall.role == Role::Wall && !is_overhead(m, wall));
        let walls = walls.map(|wall| (m.flat(wall.normal), wall.on_motion().shortfall(drift)));
        let wedges = wedges(m, obstacles).map(|(normal, least)| (normal, least - drift.dot(&normal)));
        let limits =
            walls.chain(wedges).filter_map(|(normal, least)| sideways(normal, least.min(0.0), self.lateral));
        nearest(self.lateral, &limits.collect::<ArrayVec<_, MAX_LIMITS>>())
    }

    /// Whether the feet arrive on `support` in this tick.
    fn lands_on(&self, route: &Route<'_>, path: Vector, support: &Support) -> Result<bool> {
        let (sensor, m) = (route.sensor, route.sensor.metrics);
        // The plane that stops the fall can be a little above the place where the foot rests.
        let holds_up = |below: &Obstacle| m.rise(below.normal) > UPRIGHT && below.is_met_by(m, path);
        let slack = if route.obstacles.iter().any(holds_up) { m.near } else { 0.0 };
        if support.rest < m.rise(path) - slack - sensor.noise() {
            return Ok(false);
        }
        let carried = support.carry(path, sensor.dt);
        let velocity = if support.kind == SupportKind::Crease { path / sensor.dt } else { self.momentum };
        if self.surf.is_some_and(|surf| surf.slides_along(m, support, velocity - carried)) {
            return Ok(false);
        }
        let relative = m.flat(path) + m.up * m.rise(self.drift) - carried * sensor.dt;
        Ok(match support.kind {
            SupportKind::Face => relative.dot(&support.normal) <= 0.0,
            SupportKind::Edge | SupportKind::Crease => m.rise(relative) <= 0.0,
            SupportKind::Step => {
                // Casts see a vehicle where it is before the step.
                let ride = carried * sensor.dt;
                m.rise(relative) <= 0.0 && has_ground_below(sensor, path - ride, &support.after(m, ride))?
            }
            SupportKind::Steep => false,
        })
    }
}

fn is_overhead(m: &Metrics, obstacle: &Obstacle) -> bool {
    // What is overhead ends a rise, and does not turn it aside.
    m.rise(obstacle.normal) < -FACING_COS
}

/// The ground near the end of `path`, where it will be after the step.
fn ground_at(route: &Route<'_>, path: Vector) -> Result<Option<Support>> {
    let (sensor, m) = (route.sensor, route.sensor.metrics);
    let (probe, mut highest) = (if route.is_open() { probe_in_flight } else { probe }, None::<Support>);
    for frame in route.frames() {
        let at = path - frame * sensor.dt;
        let base = StepBase::level(at);
        let mut found = probe(sensor, at, m.margin.max(m.skin), &base)?.support;
        let is_held =
            |support: &Support| support.rest >= m.rise(at) - m.near && support.kind != SupportKind::Step;
        if route.walls_met(path).nth(1).is_some() && !found.as_ref().is_some_and(is_held) {
            found = support_in_contacts(sensor, at, &base)?.or(found);
        }
        let Some(support) = found else { continue };
        let velocity = support.carry(at, sensor.dt);
        // What it does not move with the frame is made up for as if it were a plane.
        let slip = (velocity - frame) * sensor.dt;
        let support =
            support.after(m, m.up * (support.gradient(m).dot(&slip) - m.rise(slip)) - frame * sensor.dt);
        if route.belongs_to(frame, velocity) && highest.is_none_or(|highest| support.rest > highest.rest) {
            highest = Some(support);
        }
    }
    Ok(highest)
}
