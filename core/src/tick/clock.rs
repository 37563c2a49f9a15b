//! A character's own time. Its state is in that time, and so is the world as it sees it: to one in slow motion, a
//! platform is fast. Only the velocity that is written to its body is in the world's.

use super::State;
use super::taps::Taps;
use crate::error::check;
use crate::stored::plain;
use crate::{
    BodyId, BodyState, ContactList, ContactQuery, Hit, MarkKind, Overlap, PhysicsQuery, Ray, Result,
    StepReport, Surface, Sweep, Vector, math,
};

/// The fastest belt that a mark can have, on each axis, in m/s.
const FASTEST_BELT: f32 = 60.0;

/// Checks a scale of time that is not a full stop.
pub(crate) fn check_time_scale(scale: f32) -> Result<()> {
    check("the time scale", scale, 0.01..=4.0, "0, or from 0.01 to 4")
}

plain! {
    pub(crate) struct Clock {
        /// Its seconds to one of the world's, unless that is 1. It is kept through a stop.
        pub scale: Option<f32>,
        pub is_stopped: bool,
        /// The velocity of what last carried it, in the world's time. That does not slow down with it.
        pub ride: Vector,
        pub taps: Taps,
    }
}

impl Clock {
    pub fn scale(&self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    pub fn with_taps(self, taps: Taps) -> Self {
        Self { taps, ..self }
    }

    /// The clock of a character that is carried at `platform`.
    pub fn riding(mut self, platform: Vector) -> Self {
        self.ride_at(platform);
        self
    }

    pub fn ride_at(&mut self, platform: Vector) {
        self.ride = platform * self.scale();
    }

    /// All that a ride has put into `platform`, though a move may have added speed against it since.
    pub fn ride_in(&self, platform: Vector) -> Vector {
        if platform == Vector::zeros() { platform } else { self.ride / self.scale() }
    }

    /// The part of `platform` that a ride gave, as opposed to a launch or a move.
    pub fn ridden(&self, platform: Vector) -> Vector {
        let ride = math::split(self.ride / self.scale());
        ride.map_or(Vector::zeros(), |(direction, speed)| {
            direction * platform.dot(&direction).clamp(0.0, speed)
        })
    }
}

impl State {
    /// Changes its time to `scale`, which is above 0.
    pub fn rescale(&mut self, scale: f32) {
        let ratio = self.clock.scale() / scale;
        self.velocity.platform += self.clock.ridden(self.velocity.platform) * (ratio - 1.0);
        self.commanded *= ratio;
        if self.is_disabled {
            // It only follows the body, which goes on in the world's time.
            self.velocity.own *= ratio;
        }
        self.support.iter_mut().for_each(|ground| ground.surface = sped_up(ground.surface, ratio));
        self.clock.scale = (scale != 1.0).then_some(scale);
    }
}

/// `surface`, `factor` times as fast.
pub(crate) fn sped_up(mut surface: Surface, factor: f32) -> Surface {
    surface.linear_velocity *= factor;
    surface.angular_velocity *= factor;
    surface.catch_up *= factor;
    surface.mark.conveyor =
        (surface.mark.conveyor * factor).map(|part| part.clamp(-FASTEST_BELT, FASTEST_BELT));
    surface
}

/// The world in the time of a character whose clock runs at `scale`.
pub(crate) struct Scaled<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub scale: f32,
}

impl Scaled<'_> {
    fn ray(&self, ray: &Ray) -> Ray {
        Ray { dt: ray.dt.map(|dt| dt / self.scale), ..*ray }
    }

    fn hit(&self, hit: Option<Hit>) -> Option<Hit> {
        hit.map(|hit| hit.with_surface(sped_up(hit.surface, self.scale.recip())))
    }
}

impl PhysicsQuery for Scaled<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.world.body_state(body).map(|state| BodyState { velocity: state.velocity / self.scale, ..state })
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        Ok(self.hit(self.world.cast_ray(&self.ray(ray))?))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        Ok(self.hit(self.world.cast_shape(&Sweep { path: self.ray(&sweep.path), ..*sweep })?))
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        Ok(self.hit(self.world.cast_marked(&self.ray(ray), kind)?))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let found =
            self.world.find_contacts(&ContactQuery { dt: query.dt.map(|dt| dt / self.scale), ..*query })?;
        let mut contacts = ContactList::new(query);
        found.iter().for_each(|contact| {
            contacts.add(contact.with_surface(sped_up(contact.surface, self.scale.recip())))
        });
        Ok(contacts)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        self.world.find_overlaps(&ContactQuery { dt: query.dt.map(|dt| dt / self.scale), ..*query }, found)
    }

    /// A change of velocity is not scaled: a blast in slow motion is the same blast, slowly.
    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.world.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }
}
