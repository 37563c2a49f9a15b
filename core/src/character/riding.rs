//! Getting onto a mount, staying on its seat, and getting off.

use super::Character;
use super::pose::Trail;
use crate::input::own_axes;
use crate::moves::built_in::ride;
use crate::moves::facing;
use crate::sense::{self, Sensor};
use crate::tick::{MOST_LOAD, State};
use crate::{BodyId, BodyKind, BodyState, Error, Load, PhysicsControl, PhysicsQuery, Result, Seat, Vector};

/// What a character rides. A `&Character` and a [`BodyId`] convert into it.
#[derive(Clone, Copy, Debug)]
pub enum Mount<'a> {
    /// Another character, such as a horse.
    Character(&'a Character),
    /// Any other body, such as a car.
    Body(BodyId),
}

impl<'a> From<&'a Character> for Mount<'a> {
    fn from(character: &'a Character) -> Self {
        Self::Character(character)
    }
}

impl From<BodyId> for Mount<'_> {
    fn from(body: BodyId) -> Self {
        Self::Body(body)
    }
}

impl Character {
    /// Puts it on `seat` at once. It then goes with its mount in [`Mode::Ride`](crate::Mode::Ride), passes through everything, and
    /// weighs on a dynamic body. Keep updating it. On a character, [`follow_mount`](Self::follow_mount) turns it along.
    ///
    /// The ride ends with [`dismount`](Self::dismount), a teleport, [`disable`](Self::disable), or the mount's removal.
    ///
    /// # Errors
    /// A bad seat, a removed body, a mount that is the character itself or rides it, a character that is disabled, or a backend
    /// without [`PhysicsControl::set_solid`] and [`PhysicsControl::set_position`].
    pub fn mount<'a, B>(&mut self, physics: &mut B, mount: impl Into<Mount<'a>>, seat: Seat) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let state = self.seated(&&*physics, mount.into(), seat)?;
        self.put_down(physics, state, Vector::zeros())
    }

    fn seated(&self, world: &dyn PhysicsQuery, mount: Mount<'_>, seat: Seat) -> Result<State> {
        seat.validate()?;
        let (body, character) = match mount {
            Mount::Character(character) => (character.body, Some(character)),
            Mount::Body(body) => (body, None),
        };
        if body == self.body || character.is_some_and(|mount| mount.riding() == Some(self.body)) {
            return Err(Error::Refused("a character cannot ride itself, or its own rider"));
        }
        if self.state.is_disabled {
            return Err(Error::Refused("a character that is disabled rides nothing: resume it first"));
        }
        let (now, mut ride) =
            (world.body_state(body)?, ride::State { body: Some(body), seat, ..Default::default() });
        let saddle = character.map(|mount| mount.saddle(seat));
        ride.reach = saddle.map(|(reach, _)| reach);
        [ride.front, ride.back, ride.radius] = character.and_then(Self::trunk_measures).unwrap_or_default();
        let surface = self.surface_of(world, body, now.position)?;
        ride.mass =
            surface.filter(|surface| surface.kind == BodyKind::Dynamic).map_or(0.0, |surface| surface.mass);
        let (feet, facing) = ride.place(&now);
        let facing = facing.or(saddle.map(|(_, facing)| facing)).unwrap_or_default();
        let mut state = State {
            is_ghost: true,
            facing: facing::level(facing, self.state.up),
            ..self.state.placed_at(feet)
        };
        (state.move_states.ride, state.held) = (ride, self.state.held.filter(|held| held.body != Some(body)));
        Ok(state)
    }

    /// From its body's origin to a `seat` on it, and the way that this faces.
    fn saddle(&self, seat: Seat) -> (Vector, Vector) {
        let State { up, facing, trunk, .. } = self.state;
        let axes = own_axes(up, facing, trunk.pitch);
        (axes * seat.offset - up * (self.config.capsule.total_height() / 2.0), axes * seat.facing)
    }

    /// How far a long body reaches ahead and behind, and its radius.
    fn trunk_measures(&self) -> Option<[f32; 3]> {
        let long = self.config.long_body?;
        let front = long.neck.map_or(long.front, |neck| neck.front.max(long.front));
        Some([front, long.back, long.radius.unwrap_or(self.config.capsule.radius())])
    }

    /// Makes it a character in `state`, whose body has `velocity`.
    fn put_down<C: PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut C,
        state: State,
        velocity: Vector,
    ) -> Result<()> {
        let position = state.feet + state.metrics(&self.config).to_origin();
        Error::check_vector("position", position)?;
        self.set_solidity(physics, &state)?;
        physics
            .set_position(self.body, position)
            .inspect_err(|_| _ = physics.set_solid(self.body, self.state.is_solid()))?;
        physics.set_linear_velocity(self.body, velocity)?;
        self.set_load(physics, None)?;
        self.change(state, Trail::at_rest(position));
        Ok(())
    }

    /// The body that it rides.
    pub fn riding(&self) -> Option<BodyId> {
        self.state.move_states.ride.body
    }

    /// Turns and pitches a rider with the character that it rides, whose body does neither. Call it after each step, once both
    /// are synced. It does nothing unless it rides `mount`. [`FixedStep::run`](crate::FixedStep::run) calls it for you.
    pub fn follow_mount(&mut self, mount: &Self) {
        if self.riding() == Some(mount.body) {
            let (mut state, seat) = (self.state, self.state.move_states.ride.seat);
            let (reach, facing) = mount.saddle(seat);
            (state.move_states.ride.reach, state.facing) = (Some(reach), facing::level(facing, state.up));
            let drawn = [0.0, 1.0].map(|alpha| mount.pose(alpha)).map(|pose| {
                let axes = own_axes(pose.up, pose.facing, pose.pitch);
                (pose.feet + axes * seat.offset + state.metrics(&self.config).to_origin(), axes * seat.facing)
            });
            let facing_lag = facing::level(drawn[0].1, state.up) - state.facing;
            self.change(state, self.trail.seated([drawn[0].0, drawn[1].0], facing_lag));
        }
    }

    /// Gets it off at the nearest place beside its mount that has room, and has ground if any does. It goes on at the mount's
    /// velocity, which wears off as an impulse does. On foot, it does nothing.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if there is none within two of its heights; it stays seated then. Or a removed body.
    pub fn dismount<B: PhysicsQuery + PhysicsControl + ?Sized>(&mut self, physics: &mut B) -> Result<()> {
        let Some(mount) = self.riding() else { return Ok(()) };
        let (world, metrics): (&dyn PhysicsQuery, _) = (&&*physics, self.state.metrics(&self.config));
        let body = self.read_body(world)?;
        let seat = self.on_seat(world)?.map_or(body.position, |(position, _)| position) - metrics.to_origin();
        let (locked, mut found) = (self.plane_normal(), Ok(None));
        let (State { up, facing, .. }, ride) = (self.state, &self.state.move_states.ride);
        let facing = if ride.reach.is_some() { ride.mount_facing(up, facing) } else { facing };
        let to_mount = own_axes(up, facing, 0.0).inverse();
        let is_taken = |at| ride.is_in_trunk(to_mount * at, metrics.radius);
        world.with_cache(&mut |world| {
            let sensor = Sensor::new(world, &self.config, &metrics, seat, 0.0);
            let sensor = Sensor { caster: Some(self.body), locked: locked.as_ref(), ..sensor };
            found = sense::way_off(&sensor, mount, facing, &is_taken);
        });
        let feet = seat + found?.ok_or(Error::NoRoom)?;
        let state = State { is_ghost: false, held: self.state.held, ..self.state.placed_at(feet) };
        self.put_down(physics, state, body.velocity / state.clock.scale())
    }

    /// Where its seat has its body's origin now, and the way that it faces unless that is its mount's to say.
    #[inline]
    pub(super) fn on_seat(&self, world: &dyn PhysicsQuery) -> Result<Option<(Vector, Option<Vector>)>> {
        self.riding().map_or(Ok(None), |mount| self.find_seat(world, mount))
    }

    #[cold]
    fn find_seat(&self, world: &dyn PhysicsQuery, mount: BodyId) -> Result<Option<(Vector, Option<Vector>)>> {
        let (feet, facing) = match world.body_state(mount) {
            Err(Error::UnknownBody(_)) => return Ok(None),
            mount => self.state.move_states.ride.place(&mount?),
        };
        Error::check_vector("the seat's position", feet)?;
        Ok(Some((feet + self.state.metrics(&self.config).to_origin(), facing)))
    }

    /// Draws a rider where the step has left its seat.
    #[cold]
    pub(super) fn sync_to_seat(&mut self, position: Vector, facing: Option<Vector>) {
        self.trail.end_at(position);
        if let Some(facing) = facing.map(|facing| facing::level(facing, self.state.up)) {
            self.trail.turn_on(self.state.facing, facing);
            self.state.facing = facing;
        }
    }

    /// A rider's weight on a dynamic mount, while its own body is at `body`.
    #[cold]
    pub(super) fn weight_on_mount(
        &self,
        world: &dyn PhysicsQuery,
        input: &crate::Input,
        body: &BodyState,
    ) -> Option<Load> {
        let (ride, up) = (&self.state.move_states.ride, self.state.up);
        let (mount, gravity) = (ride.body.filter(|_| ride.mass > 0.0)?, input.gravity.or(world.gravity())?);
        // Level with the mount's origin, it does not tip that over.
        let point = body.position + up * (world.body_state(mount).ok()?.position - body.position).dot(&up);
        Some(Load::new(mount, gravity * self.config.mass.min(MOST_LOAD * ride.mass), point))
    }
}
