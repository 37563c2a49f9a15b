//! Finds a straight move that is clear: collect the contacts, solve, and confirm with a sweep.
//!
//! Every limit that scenery sets allows standing still, and the move is the nearest to the wanted
//! one that all of them allow. So it makes progress whenever they leave a way to slide.

use arrayvec::ArrayVec;

use super::obstacle::{Obstacle, Role, SQUARE};
use super::{ClearPath, Plane, Push, RECOVERY_RATE};
use crate::math::{self, HalfSpace};
use crate::sense::{Metrics, Sensor, StepBase};
use crate::{BodyKind, ContactList, Hit, Result, Vector};

/// Obstacles that one move can respect: all that is near, and what sweeps find further on.
pub(super) const MAX_OBSTACLES: usize = ContactList::CAPACITY + 6;
/// How many of them can be walls that stop some other part of the body.
pub(crate) const MOST_OUTER_WALLS: usize = 5;
/// One limit for each obstacle, and one for each pair of a floor and a ceiling.
pub(super) const MAX_LIMITS: usize = MAX_OBSTACLES + MAX_OBSTACLES * MAX_OBSTACLES / 4;
/// How far past its end a move is swept, in radii, to see slopes before the foot is on them.
const LOOK_AHEAD: f32 = 0.25;
/// Two touches on one body whose normals are within 25° are on the same side of it.
const SAME_SIDE_COS: f32 = 0.9;
/// A character that would take more seconds than this to use up a clear path keeps feeling for the ground.
const LONGEST_COAST: f32 = 0.1;

/// How one kind of move treats obstacles.
pub(super) trait Solver {
    fn role(&self, sensor: &Sensor<'_>, touch: &Hit) -> Result<Role>;

    /// The distance that is left to `touch`.
    fn gap_to(&self, m: &Metrics, touch: &Hit) -> f32 {
        m.gap_to(touch.point, touch.normal)
    }

    /// The move that is wanted.
    fn unhindered(&self, m: &Metrics) -> Vector;

    /// The move nearest to the wanted one that clears `obstacles`.
    fn solve(&self, sensor: &Sensor<'_>, obstacles: &[Obstacle]) -> Vector;
}

/// What a move starts from.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub sensor: &'a Sensor<'a>,
    /// What is near, if that is known already.
    pub contacts: Option<&'a [Hit]>,
    /// The velocity of what carries the character, or last did.
    pub platform: Vector,
    /// Whether the last step moved the body off its course.
    pub is_displaced: bool,
    pub push: Push<'a>,
    pub clear_path: ClearPath,
    pub plane: Option<Plane>,
    /// Walls that stop some other part of the body, each as the capsule would touch it.
    pub outer_walls: &'a [Hit],
}

/// The obstacles of one move, which is relative to `frame`.
pub(crate) struct Route<'a> {
    pub(super) sensor: &'a Sensor<'a>,
    pub(super) start: &'a Start<'a>,
    pub(super) frame: Vector,
    pub(super) obstacles: ArrayVec<Obstacle, MAX_OBSTACLES>,
    has_contacts: bool,
    /// Whether what carries the character is fast enough to need a [frame](Self::frames) of its own.
    has_two_frames: bool,
    /// What is known to be clear.
    pub clear_path: ClearPath,
    /// What steps count from after a walk in legs, which can pass over firm ground that neither of its ends is on.
    pub step_base: Option<StepBase>,
    /// Whether the move is a brisk one within the clear path, so that it needs no cast at all.
    pub(super) coasts: bool,
}

impl<'a> Route<'a> {
    #[inline]
    pub fn new(start: &'a Start<'a>, frame: Vector) -> Self {
        let Start { sensor, clear_path, .. } = *start;
        Self {
            sensor,
            start,
            frame,
            obstacles: ArrayVec::new(),
            has_contacts: false,
            has_two_frames: start.platform != Vector::zeros()
                && start.platform.norm() * sensor.dt > sensor.metrics.inset,
            clear_path,
            step_base: None,
            coasts: false,
        }
    }

    /// Whether nothing was found on or near the way.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// The velocities of the frames in which the world is looked at: a train's walls stand still in
    /// the train's, and a tunnel's in the world's. One does for both if they are nearly the same.
    #[inline]
    pub(super) fn frames(&self) -> impl Iterator<Item = Vector> + use<> {
        let platform = self.start.platform;
        [platform, Vector::zeros()].into_iter().take(if self.has_two_frames { 2 } else { 1 })
    }

    /// Whether something that moves at `velocity` is better seen from `frame` than from the other.
    #[inline]
    pub(super) fn belongs_to(&self, frame: Vector, velocity: Vector) -> bool {
        !self.has_two_frames || (velocity - frame).norm() <= (velocity + frame - self.start.platform).norm()
    }

    /// The move that `solver` makes of the obstacles, once a sweep finds no more of them.
    pub(super) fn find(&mut self, solver: &impl Solver) -> Result<Vector> {
        let (sensor, m) = (self.sensor, self.sensor.metrics);
        if (self.start.plane.is_some() || !self.start.outer_walls.is_empty()) && self.is_open() {
            self.add_given_walls(solver);
        }
        if let Some(contacts) = self.start.contacts.filter(|_| !self.has_contacts) {
            self.add_contacts(solver, contacts)?;
        }
        let mut motion = self.solve(solver);
        let interval = self.start.push.config.sweep_interval;
        if interval > 0.0 && self.is_open() && self.clear_path.holds(m, motion) {
            self.coasts = motion.norm() * LONGEST_COAST >= interval * sensor.dt;
            return Ok(motion);
        }
        (self.clear_path, self.coasts) = (ClearPath::default(), false);
        loop {
            let (trusted, lift) = if self.is_open() { (interval, 0.0) } else { (0.0, self.lift(motion)) };
            let (found, length) = (self.sweep(motion, lift, trusted), motion.norm());
            let touch = found.as_ref().map_err(|&error| error)?.as_ref();
            let clear = touch.map_or(trusted, |touch| trusted.min(touch.distance - LOOK_AHEAD * m.radius));
            if clear > length && length > 0.0 {
                self.clear_path = ClearPath::new(motion / length, clear);
                return Ok(motion);
            }
            let Some(touch) = touch else { return Ok(motion) };
            let is_known = |known: &Obstacle| {
                known.is_pushed_body_of(touch) && known.normal.dot(&touch.normal) > SAME_SIDE_COS
            };
            let behind;
            let touch = if self.obstacles.iter().any(is_known) {
                behind = self.behind_pushed_bodies(motion, lift)?;
                let Some(behind) = &behind else { return Ok(motion) };
                behind
            } else {
                touch
            };
            if self.obstacles.is_full() {
                return Ok(motion.cap_magnitude((touch.distance - m.inset).max(0.0)));
            }
            let was_blind = !self.has_contacts;
            self.add(solver, touch)?;
            let tried = core::mem::replace(&mut motion, self.solve(solver));
            let is_same = (motion - tried).norm() <= sensor.noise() && self.lift(motion) <= lift + m.inset;
            if is_same
                && touch.distance == 0.0
                && !was_blind
                && self.sees_past_overlap(solver, motion, lift)?
            {
                motion = self.solve(solver);
            }
            if is_same && (touch.distance >= length || !was_blind || !self.has_contacts) {
                return Ok(motion);
            }
        }
    }

    /// What `motion` runs into behind the bodies that it pushes, which hide that from the usual sweep.
    #[inline(never)]
    fn behind_pushed_bodies(&self, motion: Vector, lift: f32) -> Result<Option<Hit>> {
        let (sensor, m) = (self.sensor, self.sensor.metrics);
        // The contacts have all that a shorter move can reach.
        let far = math::split(motion).filter(|&(_, length)| length > m.near && !self.has_two_frames);
        let Some((direction, length)) = far else { return Ok(None) };
        let keeps = |body| !self.obstacles.iter().any(|known| known.is_pushed() && known.body == body);
        let mut found = Ok(None);
        sensor.world.with_filter(&keeps, &mut |world| {
            found = Sensor { world, ..*sensor }.upper_body(-m.inset, lift, direction, length);
        });
        Ok(found?.filter(|touch| !touch.surface.is_dynamic()))
    }

    /// Adds the walls that no cast of its own would find.
    #[inline(never)]
    fn add_given_walls(&mut self, solver: &impl Solver) {
        self.obstacles.extend(self.start.plane.iter().flat_map(|plane| plane.walls(self.sensor, self.frame)));
        for wall in self.start.outer_walls {
            let _ = self.obstacles.try_push(self.obstacle(solver, wall, Role::Wall));
        }
    }

    /// Adds what a thinner body meets on the way of `motion`, and returns whether there is any. A wall that the body is
    /// in, and slides along, hides all else from the usual sweep.
    #[cold]
    fn sees_past_overlap(&mut self, solver: &impl Solver, motion: Vector, lift: f32) -> Result<bool> {
        let Some((direction, length)) = math::split(motion).filter(|_| !self.has_two_frames) else {
            return Ok(false);
        };
        let thinner = 2.0 * self.sensor.metrics.near;
        let touch = self.sensor.upper_body(-thinner, lift, direction, length + thinner)?;
        let touch = touch.filter(|touch| touch.surface.kind == BodyKind::Static);
        touch.map_or(Ok(false), |touch| self.add(solver, &touch).map(|()| true))
    }

    /// What `solver` makes of the obstacles. Bodies that press from two sides, or walls that it has to get out of,
    /// would squirt the character out between them, faster than it or they move.
    #[inline]
    fn solve(&self, solver: &impl Solver) -> Vector {
        if self.is_open() {
            solver.unhindered(self.sensor.metrics)
        } else {
            self.solve_among_obstacles(solver)
        }
    }

    #[inline(never)]
    fn solve_among_obstacles(&self, solver: &impl Solver) -> Vector {
        let (sensor, m) = (self.sensor, self.sensor.metrics);
        let motion = solver.solve(sensor, &self.obstacles);
        let is_pushed_by = |kind| self.obstacles.iter().any(|body| body.kind == kind && body.least > 0.0);
        let is_in_scenery =
            |wall: &Obstacle| wall.kind == BodyKind::Static && wall.least > 0.0 && wall.approach == 0.0;
        let is_jostled = is_pushed_by(BodyKind::Character);
        if !(is_jostled || self.obstacles.iter().any(is_in_scenery)) || is_pushed_by(BodyKind::Kinematic) {
            return motion;
        }
        let ride = (self.start.platform - self.frame) * sensor.dt;
        let had = (self.start.push.velocity - self.start.platform) * sensor.dt;
        let lengths = [solver.unhindered(m) - ride, had].map(|own| m.flat(own).norm());
        let recovery = RECOVERY_RATE * m.radius * sensor.dt;
        let most = if is_jostled {
            lengths[0].max(lengths[1]).max(recovery)
        } else {
            // A way out of one wall is always within this.
            lengths[0] + 2.0 * self.obstacles.iter().map(|wall| wall.least).fold(0.0, f32::max)
        };
        motion - math::shorten(m.flat(motion - ride), most)
    }

    /// Adds an obstacle. The first that is no floor shows that this is not open space, and all that is
    /// near is then collected, so that it is solved together.
    #[inline(never)]
    pub(super) fn add(&mut self, solver: &impl Solver, touch: &Hit) -> Result<()> {
        let (sensor, m) = (self.sensor, self.sensor.metrics);
        let role = solver.role(sensor, touch)?;
        if role != Role::Floor && !self.has_contacts {
            self.add_contacts(solver, &sensor.contacts(Vector::zeros(), m.near)?)?;
        }
        let new = self.obstacle(solver, touch, role);
        // A seam in a wall that is known is no obstacle of its own.
        let hides = |old: &Obstacle| {
            let is_behind = (new.point - old.point).dot(&old.normal) <= sensor.noise();
            old.role == Role::Wall
                && old.kind == BodyKind::Static
                && is_behind
                && old.normal.dot(&new.normal) > 0.0
        };
        if !self.obstacles.iter().any(hides) {
            let _ = self.obstacles.try_push(new);
        }
        Ok(())
    }

    /// Adds a limit on the horizontal move alone.
    pub(super) fn add_slope_foot(&mut self, wall: Obstacle, HalfSpace { normal, least }: HalfSpace) {
        let _ = self.obstacles.try_push(Obstacle { role: Role::SlopeFoot, normal, least, ..wall });
    }

    /// Adds the edge of a drop, which limits the horizontal move alone. To get back from it, a character pushes others as
    /// hard as it must. Returns whether there was room for it.
    pub(super) fn add_ledge(&mut self, HalfSpace { normal, least }: HalfSpace) -> bool {
        for other in
            self.obstacles.iter_mut().filter(|other| other.kind == BodyKind::Character && least > 0.0)
        {
            other.least = other.least.min(least * normal.dot(&other.normal));
        }
        let point = normal * (least - self.sensor.metrics.radius);
        self.obstacles.try_push(Obstacle::limit(Role::Ledge, HalfSpace { normal, least }, point, 0.0)).is_ok()
    }

    /// What the collider meets on the way of `motion`.
    pub(super) fn hit_by(&self, motion: Vector) -> Result<Option<Hit>> {
        Ok(self.sweep(motion, 0.0, 0.0)?.filter(|touch| touch.distance < motion.norm()))
    }

    #[inline(never)]
    fn add_contacts(&mut self, solver: &impl Solver, contacts: &[Hit]) -> Result<()> {
        self.has_contacts = true;
        for touch in contacts {
            let obstacle = self.obstacle(solver, touch, solver.role(self.sensor, touch)?);
            // Of more than fit, the sweep finds the one that is in the way.
            let _ = self.obstacles.try_push(obstacle);
        }
        // The face of a step that reaches the capsule's side hides any wall that is flush with it.
        let (sensor, m) = (self.sensor, self.sensor.metrics);
        let top = self.obstacles.iter().filter_map(Obstacle::step_height).fold(0.0, f32::max);
        if top > m.radius - m.near {
            for touch in &sensor.contacts_above(top, Vector::zeros(), m.near)? {
                if m.rise(touch.normal) <= SQUARE {
                    let is_below = |step: &Obstacle| m.flat(step.point - touch.point).norm() < m.gap;
                    self.obstacles.retain(|step| {
                        !(step.lifts() && is_below(step) && m.rise(touch.point) > top + m.near)
                    });
                    self.add(solver, touch)?;
                }
            }
        }
        Ok(())
    }

    /// The first thing on the way of `motion` or a little past it, or else within `trusted` metres.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sweep(&self, motion: Vector, lift: f32, trusted: f32) -> Result<Option<Hit>> {
        let (sensor, m) = (self.sensor, self.sensor.metrics);
        // In the open the shape is as wide as the space that the body keeps, to find what it would
        // only brush. Among known contacts it is thinner than the body, to get past them.
        let growth = if self.has_contacts { -m.inset } else { m.gap / 2.0 };
        for frame in self.frames() {
            let Some((direction, length)) = math::split(motion + (self.frame - frame) * sensor.dt) else {
                continue;
            };
            let reach = (length + (LOOK_AHEAD * m.radius).max(length / 2.0)).max(trusted);
            match sensor.upper_body(growth, lift, direction, reach) {
                Ok(None) => {}
                Ok(Some(touch)) if !self.belongs_to(frame, touch.surface.velocity_at(touch.point)) => {}
                found => return found,
            }
        }
        Ok(None)
    }

    /// How much of the swept shape's bottom is left out, to see past the edges that `motion` rolls over.
    fn lift(&self, motion: Vector) -> f32 {
        let m = self.sensor.metrics;
        let floors = self.obstacles.iter().filter(|floor| floor.lifts());
        let depths = floors.map(|floor| {
            -m.collider_gap(floor.point - motion, floor.normal) / m.rise(floor.normal).max(SQUARE)
        });
        depths.fold(0.0, f32::max).min(m.hold())
    }

    fn obstacle(&self, solver: &impl Solver, touch: &Hit, role: Role) -> Obstacle {
        let Sensor { metrics: m, dt, .. } = *self.sensor;
        let (&Hit { normal, ref surface, .. }, on_face) = (touch, touch.is_on_face());
        let velocity = surface.carry(touch.point, dt) - self.frame;
        let yielding = velocity.dot(&normal);
        // A lost gap is not won back: pushing out against a noisy measure would jitter.
        let keeping = |gap: f32| [yielding, yielding * dt - (solver.gap_to(m, touch) - gap).max(0.0)];
        let [speed, least] = match role {
            Role::Wall if surface.is_dynamic() => {
                // A body that rides along on the same deck is at rest, also for a move through the air.
                let Start { platform, push, .. } = *self.start;
                let (push, along) = (
                    Push { velocity: push.velocity - platform, ..push },
                    (platform - self.frame).dot(&normal),
                );
                let [speed, least] = push.limits(self.sensor, touch, yielding - along);
                [speed + along, least + along * dt]
            }
            Role::Wall | Role::SlopeFoot | Role::Ledge if self.start.is_displaced => keeping(m.gap),
            Role::Wall | Role::SlopeFoot | Role::Ledge => {
                // It leaves an overlap that the solver ignores, as Rapier does one that a growing capsule made.
                // The plane of an edge further on can pass through the body, which is no overlap.
                let is_beside = m.flat(touch.point).norm() <= m.radius + m.near;
                let depth = if is_beside { -m.collider_gap(touch.point, normal) - m.inset } else { 0.0 };
                let [speed, least] = keeping(m.gap);
                [speed, least + depth.clamp(0.0, RECOVERY_RATE * m.radius * dt)]
            }
            Role::Floor | Role::Step { .. } => keeping(0.0),
        };
        let obstacle = Obstacle {
            role,
            kind: surface.kind,
            body: surface.body,
            collider: touch.collider,
            approach: yielding,
            on_face,
            point: touch.point + velocity * dt,
            normal,
            speed,
            least,
        };
        self.start.plane.map_or(obstacle, |plane| plane.ease(self.sensor, self.frame, obstacle))
    }
}
