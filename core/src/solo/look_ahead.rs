//! Where a character will be under some input.

use super::{Solo, Stage};
use crate::character::TICKS;
use crate::error::check;
use crate::{Character, CharacterWith, Events, Input, Mode, MoveSet, PhysicsQuery, Result, Vector};

/// A character at the end of one tick of a [`LookAhead`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The seconds from now.
    pub time: f32,
    /// Where its feet are.
    pub feet: Vector,
    /// As [`Character::velocity`].
    pub velocity: Vector,
    /// As [`Character::facing`].
    pub facing: Vector,
    /// As [`Character::mode`].
    pub mode: Mode,
    /// What happens in that tick, such as a landing.
    pub events: Events,
}

/// A copy of a character that plays on alone. It changes nothing, and allocates nothing.
///
/// Platforms keep their velocities, and props and other characters stand still.
#[derive(Debug)]
pub struct LookAhead<'w, Q: ?Sized, C = Character> {
    world: &'w Q,
    twin: C,
    stage: Stage,
    ticks: u32,
}

impl Character {
    /// Starts to look ahead in ticks of `dt`. Call it between a step and the next update.
    ///
    /// # Errors
    /// A removed body, or [`Error::InvalidValue`](crate::Error::InvalidValue) for a bad `dt`.
    pub fn look_ahead<'w, Q: PhysicsQuery + ?Sized>(
        &self,
        world: &'w Q,
        dt: f32,
    ) -> Result<LookAhead<'w, Q>> {
        check("dt", dt, TICKS, "from 1e-6 to 60 s")?;
        let (mut twin, stage) = (self.alone(), Stage::new(&world, self, 0.0, dt)?);
        twin.record_last_step(&world)?;
        Ok(LookAhead { world, twin, stage, ticks: 0 })
    }
}

impl<M: MoveSet + Clone> CharacterWith<M> {
    /// [`Character::look_ahead`], with the moves.
    ///
    /// # Errors
    /// As that.
    pub fn look_ahead<'w, Q: PhysicsQuery + ?Sized>(
        &self,
        world: &'w Q,
        dt: f32,
    ) -> Result<LookAhead<'w, Q, Self>> {
        let LookAhead { world, twin, stage, ticks } = Character::look_ahead(self, world, dt)?;
        Ok(LookAhead {
            world,
            twin: Self::from_parts(twin, self.moves().clone(), *self.state()),
            stage,
            ticks,
        })
    }
}

impl<Q: PhysicsQuery + ?Sized, C: core::borrow::BorrowMut<Character>> LookAhead<'_, Q, C> {
    /// Plays one tick, in which `update` has to update the copy on the [`Solo`]. It can also give it commands, or use a policy.
    ///
    /// # Errors
    /// What `update` or the world gives.
    pub fn tick_with(
        &mut self,
        update: impl FnOnce(&mut C, &mut Solo<'_>, f32) -> Result<Events>,
    ) -> Result<Sample> {
        let (mut solo, dt) =
            (Solo { world: &self.world, stage: self.stage.clone() }, self.stage.platforms.dt);
        let events = update(&mut self.twin, &mut solo, dt)?;
        solo.stage.step(&self.world)?;
        let twin = self.twin.borrow_mut();
        twin.sync(&solo)?;
        (self.stage, self.ticks) = (solo.stage, self.ticks.saturating_add(1));
        let (time, feet, velocity) = (self.ticks as f32 * dt, twin.feet(), twin.velocity());
        Ok(Sample { time, feet, velocity, facing: twin.facing(), mode: twin.mode(), events })
    }

    /// The copy, for any other reading.
    pub fn character(&self) -> &C {
        &self.twin
    }
}

impl<Q: PhysicsQuery + ?Sized> LookAhead<'_, Q> {
    /// Plays one tick under `input`.
    ///
    /// # Errors
    /// As [`Character::update`].
    pub fn tick(&mut self, input: &Input) -> Result<Sample> {
        self.tick_with(|twin, solo, dt| twin.update(solo, input, dt))
    }

    /// The samples of the next `seconds`, with `input` held.
    pub fn samples(&mut self, input: &Input, seconds: f32) -> impl Iterator<Item = Result<Sample>> {
        let (ticks, input) = (libm::roundf(seconds / self.stage.platforms.dt) as usize, *input);
        (0..ticks).map(move |_| self.tick(&input))
    }

    /// The first landing within the next `seconds`, with `input` held.
    ///
    /// # Errors
    /// As [`Character::update`].
    pub fn landing(&mut self, input: &Input, seconds: f32) -> Result<Option<Sample>> {
        let is_end = |sample: &Result<Sample>| !sample.is_ok_and(|sample| sample.events.landed.is_none());
        self.samples(input, seconds).find(is_end).transpose()
    }
}

impl<Q: PhysicsQuery + ?Sized, M: MoveSet> LookAhead<'_, Q, CharacterWith<M>> {
    /// Plays one tick under `input`, with `moves` as the input of the moves.
    ///
    /// # Errors
    /// As [`CharacterWith::update`].
    pub fn tick(&mut self, input: &Input, moves: M::Input) -> Result<Sample> {
        self.tick_with(|twin, solo, dt| Ok(twin.update(solo, input, moves, dt)?.0))
    }
}
