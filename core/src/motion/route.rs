//! Finds a straight move that is clear: sweep, add what is hit to the obstacles, solve again.

use arrayvec::ArrayVec;

use super::ClearPath;
use super::half_space::nearest;
use super::obstacle::{Obstacle, Role, headroom, sideways};
use crate::sense::{Sensor, Touch};
use crate::{BodyKind, Config, Result, Vector, math};

/// Obstacles that one move can respect.
pub(super) const MAX_OBSTACLES: usize = 6;
/// How far past its end a move is swept, in radii. The swept shape is slimmer than the body, so
/// it has to go further to meet a surface at a shallow angle.
pub(crate) const LOOK_AHEAD: f32 = 0.25;
/// The same while it touches something. In a corner it meets the other side at the shallowest angles.
const CORNER_LOOK_AHEAD: f32 = 1.5;
/// A character that would take more seconds than this to use up a lane keeps feeling for the ground.
const LONGEST_COAST: f32 = 0.1;
/// A move that changes by less than this share of its length needs no new sweep.
const SAME_MOVE: f32 = 0.01;

/// How far into a loose body a run may end, and from what depth pushing stops, in radii.
const DEEPEST_RAM: f32 = 0.11;
const DEEPEST_PUSH: f32 = 0.12;
/// The overlap with a body that is being pushed along, in radii.
const RESTING_OVERLAP: f32 = 0.02;
/// A fall onto a face that is tilted up by more than this cosine presses it into the ground.
const PINNING_COS: f32 = 0.3;
/// A character that is driven backward at its full speed presses with this multiple of its push force.
const MOST_HELD_BACK: f32 = 2.0;

/// The obstacles of one move. The move is relative to `frame`.
pub(crate) struct Route<'a> {
    pub(super) sensor: &'a Sensor<'a>,
    pub(super) obstacles: ArrayVec<Obstacle, MAX_OBSTACLES>,
    /// The velocity of the ground that is walked on; zero in the air.
    pub(super) frame: Vector,
    /// The body's velocity in the world before this tick.
    velocity: Vector,
    /// The velocity that it would like, relative to `frame`.
    wish: Vector,
    config: &'a Config,
    /// What is known to be clear.
    pub lane: ClearPath,
    /// Whether the move is a brisk one within the lane, so that it needs no cast at all.
    pub(super) coasts: bool,
}

impl<'a> Route<'a> {
    pub fn new(
        sensor: &'a Sensor<'a>,
        frame: Vector,
        velocity: Vector,
        wish: Vector,
        config: &'a Config,
        lane: ClearPath,
    ) -> Self {
        Self { sensor, obstacles: ArrayVec::new(), frame, velocity, wish, config, lane, coasts: false }
    }

    /// Whether nothing was found on or near the way.
    pub fn is_open(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// Whether a loose body is among the obstacles.
    pub fn is_pushing(&self) -> bool {
        self.obstacles.iter().any(|obstacle| obstacle.is_loose)
    }

    /// The move that `solve` makes of the obstacles, once a sweep finds no more of them.
    /// `known` are contacts that are already there, whichever way the character goes.
    pub(super) fn find(
        &mut self,
        known: &[Option<Touch>],
        role_of: impl Fn(&Touch) -> Result<Role>,
        solve: impl Fn(&[Obstacle]) -> Vector,
    ) -> Result<Vector> {
        let m = self.sensor.metrics;
        for touch in known.iter().flatten() {
            self.obstacles.push(self.obstacle(touch, role_of(touch)?));
        }
        let beyond = m.radius * if self.is_open() { LOOK_AHEAD } else { CORNER_LOOK_AHEAD };
        let mut motion = solve(&self.obstacles);
        if self.is_open() && self.lane.holds(m, motion) {
            self.coasts = motion.norm() * LONGEST_COAST >= self.config.sweep_interval * self.sensor.dt;
            return Ok(motion);
        }
        (self.lane, self.coasts) = (ClearPath::default(), false);
        while let Some((direction, length)) = math::split(motion) {
            let trusted = if self.is_open() { self.config.sweep_interval } else { 0.0 };
            let touch = self.sensor.body(Vector::zeros(), direction, (length + beyond).max(trusted))?;
            let clear = touch.map_or(trusted, |touch| trusted.min(touch.distance - LOOK_AHEAD * m.radius));
            if clear > length {
                self.lane = ClearPath::new(direction, clear);
            }
            let Some(touch) = touch.filter(|_| clear <= length) else { break };
            if touch.distance >= length
                && self.obstacles.iter().any(|old| old.shields(m, motion, touch.point))
            {
                break;
            }
            if self.obstacles.is_full() {
                return Ok(direction * (touch.distance - m.inset).clamp(0.0, length));
            }
            self.obstacles.push(self.obstacle(&touch, role_of(&touch)?));
            let tried = core::mem::replace(&mut motion, solve(&self.obstacles));
            if (motion - tried).norm() <= self.sensor.noise().min(SAME_MOVE * length) {
                break;
            }
        }
        Ok(motion)
    }

    /// Forbids any move against the horizontal `normal`.
    pub(super) fn fence(&mut self, point: Vector, normal: Vector) {
        self.obstacles.truncate(MAX_OBSTACLES - 1);
        self.obstacles.push(Obstacle {
            role: Role::Wall,
            is_loose: false,
            point,
            normal,
            speed: 0.0,
            least: 0.0,
        });
    }

    fn obstacle(&self, touch: &Touch, role: Role) -> Obstacle {
        let Sensor { metrics: m, dt, .. } = *self.sensor;
        let normal = touch.normal;
        let yielding = (touch.surface.carry(touch.point, dt) - self.frame).dot(&normal);
        let (mut speed, mut gap) = (yielding, m.gap);
        if role == Role::Floor && touch.on_face {
            // The feet stop at a floor, a skin before the collider would.
            gap = m.skin * m.rise(normal);
        }
        if role == Role::Wall && touch.surface.is_dynamic() {
            // The solver does the pushing, so they have to touch.
            (speed, gap) = (self.pressing_speed(touch, yielding), 0.0);
        }
        // A lost gap is not won back: pushing out against a noisy measure would jitter.
        let clearance = m.clearance(touch.point, normal);
        let room = (clearance - gap).max(0.0);
        let mut least = speed * dt - room;
        // The solver lets a move go into a body that it has no contact with yet, or that is light
        // and cannot give way: one that is pressed into the ground, or is already deep in.
        let is_pinned = m.rise(normal) > PINNING_COS && m.rise(self.velocity) < 0.0;
        if room > m.inset || is_pinned || clearance < -DEEPEST_PUSH * m.radius {
            let closing =
                if touch.surface.kind == BodyKind::Character { yielding.min(0.0) } else { yielding };
            least = least.max((closing * dt - (clearance - gap + DEEPEST_RAM * m.radius)).min(0.0));
        }
        let is_prop = touch.surface.kind == BodyKind::Dynamic;
        if is_prop && clearance < -RESTING_OVERLAP * m.radius && yielding < speed / 2.0 {
            // It goes along, so the overlap can be undone before it meets something and stops.
            least = least.max((yielding * dt - (clearance + RESTING_OVERLAP * m.radius) / 2.0).min(0.0));
        }
        Obstacle { role, is_loose: touch.surface.is_dynamic(), point: touch.point, normal, speed, least }
    }

    /// The least velocity along the normal of a loose body, which has `yielding`. The character may
    /// run into it with the momentum that it has, and press on with its push force.
    fn pressing_speed(&self, touch: &Touch, yielding: f32) -> f32 {
        let impulse = self.config.resolved_push_force() * self.sensor.dt;
        let own = (self.velocity - self.frame).dot(&touch.normal);
        if touch.surface.kind == BodyKind::Character {
            // The other's velocity may already be its next, so it is not read. Each presses as hard
            // as it is held back, and the two settle on the mean of their wishes, weighted by mass.
            let held_back = (own - self.wish.dot(&touch.normal)) / self.config.speed.max(f32::MIN_POSITIVE);
            return own - held_back.clamp(0.0, MOST_HELD_BACK) * impulse / self.sensor.mass;
        }
        (yielding - impulse / touch.surface.mass.max(f32::MIN_POSITIVE)).min(own) - impulse / self.sensor.mass
    }

    /// The most that a move along `stride` can rise before the head meets a ceiling.
    pub(super) fn headroom(&self, stride: Vector) -> f32 {
        headroom(self.sensor.metrics, &self.obstacles, stride)
    }

    /// The walls that `motion` ends against.
    pub(super) fn walls_met(&self, motion: Vector) -> impl Iterator<Item = &Obstacle> {
        let m = self.sensor.metrics;
        self.obstacles.iter().filter(move |wall| wall.role == Role::Wall && wall.is_met_by(m, motion))
    }

    /// Whether `motion` ends against more than one wall.
    pub fn squeezes(&self, motion: Vector) -> bool {
        self.walls_met(motion).nth(1).is_some()
    }

    /// The normal of the wall at the end of `motion` that `stride` presses on hardest.
    pub fn wall_ahead(&self, motion: Vector, stride: Vector) -> Option<Vector> {
        let normals =
            self.walls_met(motion).map(|wall| wall.normal).filter(|normal| normal.dot(&stride) < 0.0);
        normals.min_by(|a, b| a.dot(&stride).total_cmp(&b.dot(&stride)))
    }

    /// What the walls at the end of `motion` leave of a horizontal `velocity`. They only block:
    /// a wall that moves does not hand on its speed.
    pub fn block(&self, motion: Vector, velocity: Vector) -> Vector {
        if self.is_open() {
            return velocity;
        }
        let m = self.sensor.metrics;
        let walls = self.walls_met(motion);
        let limits = walls.filter_map(|wall| sideways(m.flat(wall.normal), wall.speed.min(0.0), velocity));
        nearest(velocity, &limits.collect::<ArrayVec<_, MAX_OBSTACLES>>())
    }
}
