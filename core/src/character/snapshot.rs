//! A character at one moment, for rollback and for saved games.

use alloc::sync::Arc;

use super::Character;
use super::bounds::check_snapshot;
use crate::stored::Plain;
use crate::tick::{LastStep, State};
use crate::{
    BodyId, BodyState, ColliderId, Config, Error, PhysicsControl, PhysicsQuery, Result, StepReport, Vector,
};

/// Everything about a character that affects its next tick, but for its [`Config`](crate::Config).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// The version that it was stored with, if that is not the one of its contents.
    pub(crate) wrong_version: Option<u8>,
    /// Where its body's origin is.
    pub position: Vector,
    /// Its body's velocity.
    pub velocity: Vector,
    /// Its total height, which is less than its capsule's in a crouch. It is for reading:
    /// restoring does not use it.
    pub height: f32,
    pub(crate) state: State,
}

impl Snapshot {
    /// Whether `other` is the same character in the same situation, as a peer's snapshot is when a prediction was right.
    /// Each number that steers the next tick may differ by `tolerance`, in its own unit. Ids of bodies and colliders,
    /// which differ between peers, are left out, and so is what the character senses anew.
    pub fn matches(&self, other: &Self, tolerance: f32) -> bool {
        let (a, b) = (&self.state, &other.state);
        macro_rules! fields {
            ($($field:ident),*) => { [$(a.$field.difference(&b.$field)),*] };
        }
        let state = fields!(
            jump,
            moves,
            move_states,
            height,
            up,
            facing,
            velocity,
            drop_left,
            is_disabled,
            one_ways,
            is_ghost,
            plane,
            clock,
            is_swinging,
            trunk,
            held
        );
        let body = [self.position.difference(&other.position), self.velocity.difference(&other.velocity)];
        state.into_iter().chain(body).all(|difference| difference <= tolerance)
    }

    /// Returns the snapshot with each id in it replaced, such as a server's by this peer's own. Restoring one with ids
    /// that mean nothing here is safe, but its touches then end and begin anew.
    #[must_use]
    pub fn map_ids(
        mut self,
        mut body: impl FnMut(BodyId) -> BodyId,
        mut collider: impl FnMut(ColliderId) -> ColliderId,
    ) -> Self {
        let State { support, ground_load, report, move_states, held, .. } = &mut self.state;
        ground_load.body = ground_load.body.map(&mut body);
        let named =
            [&mut move_states.move_to.body, &mut move_states.ride.body, &mut move_states.vehicle.body];
        named
            .into_iter()
            .chain(held.as_mut().map(|held| &mut held.body))
            .for_each(|id| *id = id.map(&mut body));
        let ground = support.iter_mut().map(|ground| (&mut ground.surface.body, &mut ground.collider));
        for ids in
            ground.chain(report.contacts.iter_mut().map(|contact| (&mut contact.body, &mut contact.collider)))
        {
            (*ids.0, *ids.1) = (ids.0.map(&mut body), ids.1.map(&mut collider));
        }
        self
    }

    /// Checks a snapshot that was edited, stored or sent. Restoring does this too.
    ///
    /// # Errors
    /// [`Error::InvalidValue`], naming the first number that no character could go on from, or a version that is too new.
    pub fn validate(&self) -> Result<()> {
        if let Some(version) = self.wrong_version {
            let allowed = "that of its contents, from 1 to 3: is it from a newer release?";
            return Err(Error::InvalidValue {
                name: "the snapshot's version",
                value: version.into(),
                allowed,
            });
        }
        check_snapshot(self)
    }
}

impl Character {
    /// The character as it is now. Take it between a step and the next update.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if the body was removed.
    pub fn snapshot<Q: PhysicsQuery + ?Sized>(&self, world: &Q) -> Result<Snapshot> {
        let body = self.read_body(&world)?;
        if self.state.last_step != LastStep::Live || body.velocity == self.state.written() {
            return Ok(self.snapshot_after(body, LastStep::Live));
        }
        match world.step_report(self.body) {
            Err(Error::Unsupported(_)) => Ok(self.snapshot_at(body, None)),
            report => Ok(self.snapshot_at(body, Some(report?))),
        }
    }

    /// [`snapshot`](Self::snapshot) for when you have kept what the step left: the body's state, and the engine's
    /// [report](PhysicsQuery::step_report) if it gave one. The world may have moved on since.
    #[doc(hidden)]
    pub fn snapshot_at(&self, body: BodyState, report: Option<StepReport>) -> Snapshot {
        let step = report.map_or(LastStep::Unrecorded, |report| LastStep::Recorded(report.contact_delta_v));
        self.snapshot_after(body, step)
    }

    /// A character that was restored since its last step keeps what it knows of that, in place of `step`.
    fn snapshot_after(&self, body: BodyState, step: LastStep) -> Snapshot {
        let (mut state, height) = (self.state, self.state.size(&self.config).total_height());
        if state.last_step == LastStep::Live {
            state.last_step = step;
        }
        Snapshot { wrong_version: None, position: body.position, velocity: body.velocity, height, state }
    }

    /// The controller that `snapshot` was taken of, with no world at hand. It can be read at once. Before it is updated,
    /// `body` has to be as the snapshot had it: see [`rebuild_body`](Self::rebuild_body).
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for a bad `config` or snapshot.
    #[doc(hidden)]
    pub fn from_snapshot(body: BodyId, config: impl Into<Arc<Config>>, snapshot: &Snapshot) -> Result<Self> {
        snapshot.validate()?;
        let mut character = Self::new(body, config, snapshot.position)?;
        (character.state, character.touched_before) =
            (snapshot.state, snapshot.state.report.contacts.touched());
        Ok(character)
    }

    /// Gives its body the shape and the solidity that it should have, whatever was done to it. Its place and its velocity
    /// stay, and so does the body of a character that [is disabled](Self::is_disabled).
    ///
    /// # Errors
    /// A removed body, or a backend without [`PhysicsControl::set_capsule`].
    #[doc(hidden)]
    pub fn rebuild_body<B: PhysicsQuery + PhysicsControl + ?Sized>(&self, physics: &mut B) -> Result<()> {
        let position = self.read_body(&&*physics)?.position;
        if !self.state.is_disabled {
            physics.set_capsule(self.body, &self.capsule_at(position))?;
        }
        super::if_supported(physics.set_solid(self.body, self.state.is_solid()))?;
        self.set_load(physics, None)
    }

    /// Returns it drawn as `other` is: between the same two places, and with its eye as far behind. A snapshot has none of that.
    #[must_use]
    #[doc(hidden)]
    pub fn with_smoothing_of(self, other: &Self) -> Self {
        Self { trail: other.trail, ridden: other.ridden, ..self }
    }

    /// Takes on what `other` has that a snapshot lacks.
    pub(crate) fn draw_as(&mut self, other: &Self) {
        (self.trail, self.ridden) = (other.trail, other.ridden);
    }

    /// Keeps what the engine knows of the latest step, for a tick in a world that did not take it.
    pub(crate) fn record_last_step(&mut self, world: &dyn PhysicsQuery) -> Result<()> {
        self.snapshot(world).map(|snapshot| self.state = snapshot.state)
    }

    /// Makes this character what `snapshot` was taken of, which may have been another.
    ///
    /// It writes only what differs, so that a body in a world that was itself restored is left
    /// exactly as it is. Restore the world first.
    ///
    /// # Errors
    /// A bad snapshot or a removed body; or a backend that cannot move or reshape the body as needed.
    pub fn restore<B>(&mut self, physics: &mut B, snapshot: &Snapshot) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        snapshot.validate()?;
        let Snapshot { position, velocity, state, .. } = *snapshot;
        let body = physics.body_state(self.body)?;
        self.set_solidity(physics, &state)?;
        let is_rebuilt = match (self.state.is_disabled, state.is_disabled) {
            (false, false) => self.reshape(physics, &state, position)?,
            (true, false) => self.take_back(physics, &state, position).map(|()| true)?,
            (false, true) => physics.release_capsule(self.body).map(|()| false)?,
            (true, true) => false,
        };
        if !is_rebuilt && body.position != position {
            physics.set_position(self.body, position)?;
        }
        if body.velocity != velocity {
            physics.set_linear_velocity(self.body, velocity)?;
        }
        self.set_load(physics, None)?;
        self.change(state, self.trail.restored(position));
        self.touched_before = state.report.contacts.touched();
        Ok(())
    }
}
