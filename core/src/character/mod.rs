//! A character: a body, its settings and its state.

mod bounds;
mod commands;
mod compact;
mod frame;
mod holding;
mod pose;
mod readings;
mod rest;
mod riding;
mod snapshot;
mod take_over;
mod update;
mod with_moves;

use alloc::sync::Arc;

pub use compact::CompactSnapshot;
pub use frame::FixedStep;
pub use pose::Pose;
use pose::Trail;
use rest::Rest;
pub use riding::Mount;
pub use snapshot::Snapshot;
pub use update::Plan;
pub(crate) use update::TICKS;
pub use with_moves::{CharacterWith, PlanWith, SnapshotWith};

use crate::crowd::Neighbours;
use crate::solo::Ridden;
use crate::tick::{State, TouchedList};
use crate::{
    BodyId, BodyState, CapsuleBody, Config, Error, Load, MarkKind, PhysicsBackend, PhysicsControl,
    PhysicsQuery, Ray, Result, Vector,
};

/// A character controller for one dynamic rigid body.
///
/// Each tick, move your platforms, [`update`](Self::update) every character, step the world
/// once, and [`sync`](Self::sync). [`FixedStep`](crate::FixedStep) does that from frame times.
///
/// Wherever it takes a [`Config`], it also takes an `Arc` of one, which a crowd can share.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    body: BodyId,
    config: Arc<Config>,
    state: State,
    trail: Trail,
    /// What it touched before the latest update.
    touched_before: TouchedList,
    /// Counts changes, so that a plan from before one is refused.
    revision: u32,
    /// What its last tick was given, if that changed nothing.
    rest: Option<Rest>,
    neighbours: Neighbours,
    ridden: Option<Ridden>,
}

impl Character {
    /// Adds a body to the world, standing with its feet at `feet`, and a controller for it.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a bad `config` or position, or [`Error::Unsupported`] for a move
    /// that the backend cannot do. No body is left behind then.
    pub fn spawn<B>(physics: &mut B, config: impl Into<Arc<Config>>, feet: impl Into<Vector>) -> Result<Self>
    where
        B: PhysicsBackend + ?Sized,
    {
        let config = config.into();
        config.validate()?;
        check_marks(&&*physics, &config)?;
        let capsule =
            config.body(feet.into() + config.up.normalize() * (config.capsule.total_height() / 2.0))?;
        let body = physics.spawn_capsule(&capsule)?;
        if let Some(error) = config.can_crouch().then(|| physics.set_capsule(body, &capsule).err()).flatten()
        {
            return physics.despawn(body).and(Err(error));
        }
        Self::new(body, config, capsule.position)
    }

    /// Takes over a body of your own and sets it up as [`spawn`](Self::spawn) would have. Its
    /// origin becomes the capsule's centre, and one that has a tilted capsule is stood upright.
    ///
    /// # Errors
    /// As `spawn`; or a removed body, or a backend without [`PhysicsControl::set_capsule`].
    pub fn attach<B>(physics: &mut B, config: impl Into<Arc<Config>>, body: BodyId) -> Result<Self>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let config = config.into();
        let capsule = config.body(physics.body_state(body)?.position)?;
        check_marks(&&*physics, &config)?;
        if_supported(physics.set_upright(body, capsule.up))?;
        physics.set_capsule(body, &capsule)?;
        Self::new(body, config, capsule.position)
    }

    /// A controller for a body that you have already built from [`Config::body`] at `center`.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a bad `config` or position.
    pub fn new(body: BodyId, config: impl Into<Arc<Config>>, center: impl Into<Vector>) -> Result<Self> {
        let config = config.into();
        let center = config.body(center)?.position;
        Ok(Self {
            body,
            state: State::at_rest(&config, center),
            config,
            trail: Trail::at_rest(center),
            touched_before: TouchedList::default(),
            revision: 0,
            rest: None,
            neighbours: Neighbours::default(),
            ridden: None,
        })
    }

    /// Removes the character's body from the world.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if it was already removed.
    pub fn despawn<B: PhysicsBackend + ?Sized>(self, physics: &mut B) -> Result<()> {
        physics.despawn(self.body)
    }

    /// Changes the settings. A new size or mass rebuilds the body with its feet in place.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn); or, if the body has to change, a removed body or a backend without
    /// [`PhysicsControl::set_capsule`]; or [`Error::NoRoom`] for a size that walls or a ceiling would crush. The old
    /// settings stay then.
    pub fn set_config<B>(&mut self, physics: &mut B, config: impl Into<Arc<Config>>) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let config = config.into();
        config.validate()?;
        check_marks(&&*physics, &config)?;
        let (old, new, mut trail) =
            (self.state.metrics(&self.config), self.state.metrics(&config), self.trail);
        // A crouch or a new up reshapes the body later, and a backend that cannot should say so now.
        let reshapes = (config.can_crouch() && !self.config.can_crouch()) || config.up != self.config.up;
        let is_new_body =
            reshapes || self.state.body(&config, Vector::zeros()) != self.capsule_at(Vector::zeros());
        if is_new_body && !self.state.is_disabled {
            let center = self.read_body(&&*physics)?.position - old.to_origin() + new.to_origin();
            if new.height > old.height || new.radius > old.radius {
                self.check_room(&&*physics, &config, center - new.to_origin())?;
            }
            physics.set_capsule(self.body, &self.state.body(&config, center))?;
            trail = Trail::at_rest(center);
        }
        self.config = config;
        self.change(self.state, trail);
        Ok(())
    }

    /// The body as it is now, crouched or turned, with its origin at `position`.
    #[doc(hidden)]
    pub fn capsule_at(&self, position: impl Into<Vector>) -> CapsuleBody {
        self.state.body(&self.config, position.into())
    }

    /// Gives the body, whose origin is at `position`, the shape that it has in `state`. Returns whether
    /// that rebuilt it.
    fn reshape<C: PhysicsControl + ?Sized>(
        &self,
        physics: &mut C,
        state: &State,
        position: Vector,
    ) -> Result<bool> {
        let is_asked_for = (state.up, state.height) != (self.state.up, self.state.height);
        if !is_asked_for && (state.room, state.cache.fit) == (self.state.room, self.state.cache.fit) {
            return Ok(false);
        }
        match physics.set_capsule(self.body, &state.body(&self.config, position)) {
            // A body that cannot be fitted, or give way to a press, is left to the solver.
            Err(Error::Unsupported(_)) if !is_asked_for => Ok(false),
            result => result.map(|()| true),
        }
    }

    /// Makes the body as solid as it is in `state`.
    fn set_solidity<C: PhysicsControl + ?Sized>(&self, physics: &mut C, state: &State) -> Result<()> {
        if state.is_solid() == self.state.is_solid() {
            return Ok(());
        }
        let result = physics.set_solid(self.body, state.is_solid());
        if state.is_ghost || self.state.is_ghost { result } else { if_supported(result) }
    }

    pub(crate) fn raw_state(&self) -> &State {
        &self.state
    }

    fn change(&mut self, state: State, trail: Trail) {
        (self.state, self.trail, self.revision) = (state, trail, self.revision.wrapping_add(1));
        self.rest = None;
    }

    pub(crate) fn ridden(&self) -> Option<Ridden> {
        let mut ridden = self.ridden;
        Ridden::note(&mut ridden, &self.state);
        ridden
    }

    pub(crate) fn neighbours_mut(&mut self) -> &mut Neighbours {
        &mut self.neighbours
    }

    /// Nothing, unless it is in a [`Crowd`](crate::Crowd).
    #[inline]
    pub(crate) fn neighbours(&self) -> Option<&Neighbours> {
        self.neighbours.rules.is_some().then_some(&self.neighbours)
    }

    fn read_body(&self, world: &dyn PhysicsQuery) -> Result<BodyState> {
        let body = world.body_state(self.body)?;
        Error::check_vector("the body's position", body.position)?;
        Error::check_vector("the body's velocity", body.velocity)?;
        Ok(body)
    }

    fn set_load<C: PhysicsControl + ?Sized>(&self, physics: &mut C, load: Option<Load>) -> Result<()> {
        if_supported(physics.set_load(self.body, load))
    }
}

/// The result of a call that the character can do without.
fn if_supported(result: Result<()>) -> Result<()> {
    match result {
        Err(Error::Unsupported(_)) => Ok(()),
        result => result,
    }
}

/// Refuses moves that need marks on a backend that has none.
fn check_marks(world: &dyn PhysicsQuery, config: &Config) -> Result<()> {
    let climbs_marks = config.ladder.is_some() || config.climb.is_some_and(|climb| climb.only_marked);
    if climbs_marks || config.swim.is_some() || config.surfaces.is_some() {
        world.cast_marked(&Ray::new(Vector::zeros(), config.up, 0.0), MarkKind::Water)?;
    }
    Ok(())
}
