//! A move through the air: off ceilings, down steep faces, and onto the ground.

use arrayvec::ArrayVec;

use super::RECOVERY_RATE;
use super::half_space::nearest;
use super::obstacle::{Obstacle, Role, sideways};
use super::route::{MAX_OBSTACLES, Route};
use crate::sense::Metrics;
use crate::sense::{Sensor, Touch};
use crate::sense::{StepBase, Support, SupportKind, has_ground_below, probe, probe_in_flight};
use crate::{Result, Vector};

/// A surface that faces down by more than this cosine is overhead, not in front.
const OVERHEAD_COS: f32 = 0.5;

/// Clipping a ledge lifts a character by less than this many radii. More is a run up a sloping edge.
const HIGHEST_CLIP: f32 = 0.35;

/// The sine of a fall that is steep enough for the collider's sweep to find the landing in time.
const STEEP_FALL: f32 = 0.3;

/// A wish to move through the air, in the world's frame.
pub(crate) struct Flight {
    /// The horizontal move that the character asks for. It never gains height from a wall.
    pub stride: Vector,
    /// The move that momentum and gravity make.
    pub drift: Vector,
    /// The velocity of that momentum at the end of the tick.
    pub momentum: Vector,
    pub touches: [Option<Touch>; 2],
    /// How far edges have lifted the character in this flight.
    pub lifted: f32,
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

impl Flight {
    pub fn plan(&self, route: &mut Route<'_>) -> Result<Flown> {
        let sensor = route.sensor;
        let m = sensor.metrics;
        let role = |touch: &Touch| Ok(if m.is_walkable(touch.normal) { Role::Floor } else { Role::Wall });
        let path = route.find(&self.touches, role, |found| self.solve(m, found))?;
        // A shallow flight can bring the feet to the ground while the collider's way is clear.
        let is_blind = route.coasts && (m.rise(path) > 0.0 || -m.rise(path) > STEEP_FALL * path.norm());
        let support = if is_blind { None } else { support_at(sensor, path, route.is_open())? };
        if let Some(support) = support
            && self.lands_on(sensor, path, &support)?
        {
            let carried = m.rise(support.carry(path, sensor.dt)) * sensor.dt;
            let most = m.rise(path).max(carried) + RECOVERY_RATE * m.radius * sensor.dt;
            let motion = m.flat(path)
                + m.up * support.rest.min(most).min(route.headroom(m.flat(path)).max(m.rise(path)));
            let support = Some(support.after(m, motion));
            return Ok(Flown { motion, momentum: self.momentum, support, landed: true, hit_head: false });
        }
        let walls: ArrayVec<_, MAX_OBSTACLES> = route.walls_met(path).map(Obstacle::on_velocity).collect();
        let hit_head = walls
            .iter()
            .any(|wall| m.rise(wall.normal) < -OVERHEAD_COS && wall.shortfall(self.drift / sensor.dt) > 0.0);
        Ok(Flown {
            motion: path,
            momentum: nearest(self.momentum, &walls),
            support: support
                .map(|support| support.after(m, path))
                .filter(|support| support.rest >= -m.margin),
            landed: false,
            hit_head: hit_head && m.rise(self.drift) > 0.0,
        })
    }

    fn solve(&self, m: &Metrics, obstacles: &[Obstacle]) -> Vector {
        // The stride may only use the room that the drift leaves, or it would climb steep faces.
        let walls =
            obstacles.iter().filter(|wall| wall.role == Role::Wall && m.rise(wall.normal) >= -OVERHEAD_COS);
        let limits = walls.filter_map(|wall| {
            sideways(m.flat(wall.normal), wall.on_motion().shortfall(self.drift).min(0.0), self.stride)
        });
        let wanted = self.drift + nearest(self.stride, &limits.collect::<ArrayVec<_, MAX_OBSTACLES>>());
        // A floor stops a fall where it is, with no slide downhill.
        let floors = obstacles.iter().filter(|floor| floor.role == Role::Floor);
        let rise = floors.filter_map(|floor| floor.rise_at(m, m.flat(wanted))).fold(m.rise(wanted), f32::max);
        let limits: ArrayVec<_, MAX_OBSTACLES> = obstacles.iter().map(Obstacle::on_motion).collect();
        nearest(m.flat(wanted) + m.up * rise, &limits)
    }

    /// Whether the feet arrive on `support` in this tick.
    fn lands_on(&self, sensor: &Sensor<'_>, path: Vector, support: &Support) -> Result<bool> {
        let m = sensor.metrics;
        if support.rest < m.rise(path) - sensor.noise() {
            return Ok(false);
        }
        let relative = m.flat(path) + m.up * m.rise(self.drift) - support.carry(path, sensor.dt) * sensor.dt;
        Ok(match support.kind {
            SupportKind::Face => relative.dot(&support.normal) <= 0.0,
            // An edge that is clipped on the way up does not end the jump.
            SupportKind::Edge | SupportKind::Crease => {
                m.rise(relative) <= 0.0 || self.lifted > HIGHEST_CLIP * m.radius
            }
            SupportKind::Step => m.rise(relative) <= 0.0 && has_ground_below(sensor, path, support)?,
            SupportKind::Steep => false,
        })
    }
}

/// The ground near the end of `path`, where it will be after the step.
fn support_at(sensor: &Sensor<'_>, path: Vector, is_open: bool) -> Result<Option<Support>> {
    let m = sensor.metrics;
    let probe = if is_open { probe_in_flight } else { probe };
    let found = probe(sensor, path, m.margin.max(m.skin), StepBase::flat(m.rise(path)))?;
    Ok(found.map(|support| {
        let carried = support.carry(path, sensor.dt) * sensor.dt;
        let rise = m.rise(carried) - support.gradient(m).dot(&carried);
        support.after(m, m.up * -rise)
    }))
}
