//! Where platforms were, or will be.

use arrayvec::ArrayVec;
use nalgebra::Isometry3;

use crate::error::check_finite;
use crate::math::turn::{turn_between, turn_by};
use crate::tick::{HEAVY, State};
use crate::{BodyId, BodyKind, ContactQuery, Error, PhysicsQuery, Result, Surface, Sweep, Vector, math};

const MOST: usize = 8;
/// An engine that compares a pose with itself finds a turn of up to this many radians.
const ROUNDED_TURN: f32 = 1e-5;
/// It looks for platforms this often, in seconds, and whenever it has come a third of its reach. On some engines that costs several ticks.
const SEARCH_INTERVAL: f32 = 0.14;
/// A platform that a snapshot does not name is taken for one that is within this many seconds of its travel, and as many metres.
const MISTAKEN: f32 = 0.5;

/// Three poses of a platform, for [`Solo::place_platform`](crate::Solo::place_platform). They can be of any one point of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformPoses {
    /// Where the world has it now.
    pub now: Isometry3<f32>,
    /// Where it was at the start of the tick.
    pub from: Isometry3<f32>,
    /// Where it was at the end.
    pub to: Isometry3<f32>,
}

/// A velocity and a spin.
type Motion = [Vector; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Platform {
    pub body: BodyId,
    /// As it is at the world's present. It has that motion from then on.
    center: Vector,
    motion: Motion,
    /// How its motion has changed in each second until then.
    change: Motion,
    /// How far from where those put it a rider's snapshot has it. A replay keeps to the snapshot.
    offset: Vector,
    /// From where the world has it to where it is at the start of the coming tick.
    pub shift: Isometry3<f32>,
    /// Its centre then, and its motion in that tick.
    coming: (Vector, Motion),
}

impl Platform {
    fn new(body: BodyId, center: Vector, motion: Motion) -> Self {
        Self {
            body,
            center,
            motion,
            change: Motion::default(),
            offset: Vector::zeros(),
            shift: Isometry3::identity(),
            coming: (center, motion),
        }
    }

    /// Puts it to `time`, for a tick of `dt`. A tick's motion is the mean of it, and so is that of the latest.
    fn go_to(&mut self, time: f32, dt: f32) {
        let gain = if time < 0.0 { 1.0 } else { 0.0 };
        let [way, turn] =
            [0, 1].map(|part| (self.motion[part] + self.change[part] * (gain * (time + dt) / 2.0)) * time);
        let (center, rotation) = (self.center + self.offset + way, turn_by(turn));
        self.shift = Isometry3::from_parts((center - rotation * self.center).into(), rotation);
        self.coming =
            (center, [0, 1].map(|part| self.motion[part] + self.change[part] * (time + dt).min(0.0)));
    }

    /// `surface` of it, as it is in the coming tick.
    pub fn moving(&self, surface: Surface) -> Surface {
        let (center, [linear, angular]) = self.coming;
        let kind = if surface.kind == BodyKind::Static { BodyKind::Kinematic } else { surface.kind };
        let mark = surface.mark.with_conveyor(self.shift.rotation * surface.mark.conveyor);
        Surface { kind, mark, catch_up: Vector::zeros(), ..surface.with_motion(center, linear, angular) }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Platforms {
    pub all: ArrayVec<Platform, MOST>,
    pub dt: f32,
    start: f32,
    ticks: u32,
    ridden: Option<Ridden>,
    /// Where and when it has last looked for more.
    searched: Option<(Vector, f32)>,
}

/// What a character rides, or has jumped off, and how that moved then. Between two ticks, a world may not know the velocity of what the game moves by its pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ridden(BodyId, Motion);

impl Ridden {
    /// Brings `last` up to date with a tick that has ended in `state`.
    #[inline]
    pub fn note(last: &mut Option<Self>, state: &State) {
        if let Some(support) = state.support.as_ref().filter(|_| state.is_grounded()) {
            let carries = matches!(support.surface.kind, BodyKind::Kinematic | BodyKind::Dynamic);
            *last =
                support.surface.body.filter(|_| carries).map(|body| Self(body, motion_of(&support.surface)));
        }
    }
}

/// The centre of what a character rides, as its latest tick of `dt` has left it, and that body's surface.
fn ridden_by(state: &State, dt: f32) -> Option<(Vector, Surface)> {
    let surface = state.support.filter(|_| state.is_grounded())?.surface;
    let center = state.feet + surface.center + (surface.linear_velocity - state.velocity.platform) * dt;
    matches!(surface.kind, BodyKind::Kinematic | BodyKind::Dynamic).then_some((center, surface))
}

/// Without what only catches up with a pose.
fn motion_of(surface: &Surface) -> Motion {
    [surface.linear_velocity - surface.catch_up, surface.angular_velocity]
}

impl Platforms {
    /// None yet, at `start` seconds from the world's present.
    pub fn new(start: f32, dt: f32, ridden: Option<Ridden>) -> Self {
        Self { all: ArrayVec::new(), dt, start, ticks: 0, ridden, searched: None }
    }

    fn time(&self) -> f32 {
        self.start + self.ticks as f32 * self.dt
    }

    pub fn has(&self, body: Option<BodyId>) -> bool {
        self.all.iter().any(|platform| Some(platform.body) == body)
    }

    fn add(&mut self, mut platform: Platform) {
        platform.go_to(self.time(), self.dt);
        if !self.all.is_full() && !self.has(Some(platform.body)) {
            self.all.push(platform);
        }
    }

    /// Adds the platforms that `query` finds: what the game moves, and bodies that are too heavy for a character of this `mass`.
    pub fn find(
        &mut self,
        world: &dyn PhysicsQuery,
        query: ContactQuery,
        up: Vector,
        mass: f32,
    ) -> Result<()> {
        let is_fresh = |(place, time): (Vector, f32)| {
            (place - query.center).norm() < query.margin / 3.0 && self.time() - time < SEARCH_INTERVAL
        };
        if self.searched.is_some_and(is_fresh) {
            return Ok(());
        }
        self.searched = Some((query.center, self.time()));
        let mut found = ArrayVec::<(BodyId, Surface), MOST>::new();
        let mut consider = |surface: Surface| {
            let Some(body) = surface.body else { return };
            let is_heavy = surface.mass >= HEAVY * mass || self.ridden.is_some_and(|ridden| ridden.0 == body);
            let carries =
                surface.kind == BodyKind::Kinematic || (surface.kind == BodyKind::Dynamic && is_heavy);
            let is_new = !self.has(Some(body)) && found.iter().all(|&(other, _)| other != body);
            if carries && is_new && !found.is_full() {
                found.push((body, surface));
            }
        };
        // That is the one that matters most, and not every backend lists platforms among its overlaps.
        let (query, length) =
            (ContactQuery { dt: Some(self.dt), ..query }, query.half_axis.norm() + query.radius);
        let foot = Sweep::sphere(query.ray(-up, length + query.margin), query.radius);
        world.cast_shape(&foot)?.into_iter().for_each(|hit| consider(hit.surface));
        world.find_overlaps(&query, &mut |overlap| {
            if !overlap.is_sensor {
                consider(overlap.contact.surface);
            }
        })?;
        for (body, surface) in found {
            let is_still = |[linear, angular]: Motion| {
                (linear.norm() + angular.norm()) * self.dt <= math::rounding(surface.center) + ROUNDED_TURN
            };
            let is_known = !is_still([surface.linear_velocity, surface.angular_velocity]);
            let latest = self.ridden.filter(|ridden| ridden.0 == body && !is_known).map(|ridden| ridden.1);
            let mut motion = latest.unwrap_or(motion_of(&surface));
            if is_still(motion) && latest.is_none() {
                motion = [world.body_state(body).unwrap_or_default().velocity, Vector::zeros()];
            }
            self.add(Platform::new(body, surface.center, motion));
        }
        Ok(())
    }

    /// Learns how the platform that `state` rides has moved since, and where it was.
    pub fn take_rider(&mut self, state: &State) {
        let ((time, dt), Some((center, then))) = ((self.time(), self.dt), ridden_by(state, self.dt)) else {
            return;
        };
        let miss = |platform: &Platform| match (platform.coming.0 - center).norm() {
            _ if Some(platform.body) == then.body => -1.0,
            miss => miss,
        };
        let likeliest = self.all.iter_mut().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let Some(platform) =
            likeliest.filter(|it| miss(it) <= MISTAKEN * (1.0 + then.linear_velocity.norm()))
        else {
            return;
        };
        let (steady, is_ridden) =
            (motion_of(&then), self.ridden.is_some_and(|ridden| ridden.0 == platform.body));
        let has_kept_on = (platform.center - center + steady[0] * time).norm()
            <= (steady[0] * time).norm() / 4.0 + MISTAKEN * dt;
        if platform.motion == Motion::default() && !is_ridden && has_kept_on {
            platform.motion = steady;
        }
        if time < 0.0 {
            platform.change = [0, 1].map(|part| (steady[part] - platform.motion[part]) / time);
            platform.go_to(time, dt);
        }
        platform.offset = center - platform.coming.0;
        platform.go_to(time, dt);
    }

    /// What takes a character in `state` along to where the world has its platform, unless it has got off that.
    pub fn way_home(&self, state: &State) -> Vector {
        let ground = state.support.filter(|_| state.is_grounded()).map(|support| support.surface.body);
        let carries = |platform: &&Platform| ground.is_none_or(|body| body == Some(platform.body));
        -self.all.iter().filter(carries).map(|platform| platform.offset).sum::<Vector>()
    }

    pub fn place(&mut self, body: BodyId, &PlatformPoses { now, from, to }: &PlatformPoses) -> Result<()> {
        for pose in [now, from, to] {
            check_finite("a platform's position", pose.translation.vector)?;
            check_finite("a platform's rotation", pose.rotation.imag() * pose.rotation.w)?;
        }
        let (way, turn) =
            (to.translation.vector - from.translation.vector, turn_between(from.rotation, to.rotation));
        let motion = [way, turn].map(|part| part / self.dt);
        self.add(Platform::new(body, now.translation.vector, motion));
        let (name, allowed) = ("the number of platforms in a replay", "at most 8");
        let platform = self.all.iter_mut().find(|platform| platform.body == body);
        let platform = platform.ok_or(Error::InvalidValue { name, value: 9.0, allowed })?;
        platform.offset = Vector::zeros();
        (platform.shift, platform.coming) = (from * now.inverse(), (from.translation.vector, motion));
        Ok(())
    }

    pub fn step(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
        let (time, dt) = (self.time(), self.dt);
        self.all.iter_mut().for_each(|platform| platform.go_to(time, dt));
    }
}
