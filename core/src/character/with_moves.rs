//! A character together with a game's own moves and their state.

use core::borrow::{Borrow, BorrowMut};
use core::ops::{Deref, DerefMut};

use super::{Character, Plan, Snapshot};
use crate::moves::AnyMove;
use crate::{
    DirectPolicy, Events, Input, MoveSet, PhysicsControl, PhysicsQuery, Result, Vector, VelocityPolicy,
};

/// A [`Character`] with moves of your own. It derefs to the character for readings and commands, and has its
/// own methods for ticks and snapshots, which take the moves along.
#[derive(Clone, Debug, PartialEq)]
pub struct CharacterWith<M: MoveSet> {
    character: Character,
    moves: M,
    state: M::State,
}

/// A [`Plan`], and what comes of the moves if it is committed.
#[derive(Debug)]
#[must_use = "a plan does nothing until it is committed"]
#[non_exhaustive]
pub struct PlanWith<M: MoveSet> {
    /// The character's part.
    pub plan: Plan,
    /// The moves' state after the tick.
    pub state: M::State,
    /// What they emit.
    pub events: M::Events,
}

/// A [`Snapshot`], and the state `S` of the character's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct SnapshotWith<S> {
    /// The character's part, which also says which move is active.
    pub character: Snapshot,
    /// The moves' part. Its stored format is your own.
    pub moves: S,
}

impl Character {
    /// The character with `moves` beside its built-in ones: one [`CharacterMove`](crate::CharacterMove), or a tuple.
    pub fn with_moves<M: MoveSet>(self, moves: M) -> CharacterWith<M> {
        CharacterWith::from_parts(self, moves, M::State::default())
    }
}

impl<M: MoveSet> CharacterWith<M> {
    /// `character` with `moves` that are in `state`.
    pub fn from_parts(character: Character, moves: M, state: M::State) -> Self {
        Self { character, moves, state }
    }

    /// The character, the moves and their state. Without its moves, the character leaves any that is active.
    pub fn into_parts(self) -> (Character, M, M::State) {
        (self.character, self.moves, self.state)
    }

    /// The moves.
    pub fn moves(&self) -> &M {
        &self.moves
    }

    /// The moves, for changing their settings.
    pub fn moves_mut(&mut self) -> &mut M {
        self.outdate_plans();
        &mut self.moves
    }

    /// What the moves remember.
    pub fn state(&self) -> &M::State {
        &self.state
    }

    /// What the moves remember, for changing it: to fill a tank, say.
    pub fn state_mut(&mut self) -> &mut M::State {
        self.outdate_plans();
        &mut self.state
    }

    /// [`Character::update`], with `moves` as the input of the moves. It returns their events too.
    ///
    /// # Errors
    /// As [`plan`](Self::plan) and [`commit`](Self::commit); nothing is changed.
    pub fn update<B>(
        &mut self,
        physics: &mut B,
        input: &Input,
        moves: M::Input,
        dt: f32,
    ) -> Result<(Events, M::Events)>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        self.update_with(physics, &DirectPolicy, input, moves, dt)
    }

    /// [`update`](Self::update) with a policy of your own.
    ///
    /// # Errors
    /// As [`plan_with`](Self::plan_with) and [`commit`](Self::commit); nothing is changed.
    pub fn update_with<B>(
        &mut self,
        physics: &mut B,
        policy: &dyn VelocityPolicy,
        input: &Input,
        moves: M::Input,
        dt: f32,
    ) -> Result<(Events, M::Events)>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let plan = self.plan_with(physics, policy, input, moves, dt)?;
        self.commit(physics, plan)
    }

    /// [`Character::plan`], with `moves` as the input of the moves.
    ///
    /// # Errors
    /// As that; or if a move fails, writes a number that is not finite, or emits too many events.
    pub fn plan<Q>(&self, world: &Q, input: &Input, moves: M::Input, dt: f32) -> Result<PlanWith<M>>
    where
        Q: PhysicsQuery + ?Sized,
    {
        self.plan_with(world, &DirectPolicy, input, moves, dt)
    }

    /// [`plan`](Self::plan) with a policy of your own.
    ///
    /// # Errors
    /// As [`plan`](Self::plan), or if the policy fails.
    pub fn plan_with<Q: PhysicsQuery + ?Sized>(
        &self,
        world: &Q,
        policy: &dyn VelocityPolicy,
        input: &Input,
        moves: M::Input,
        dt: f32,
    ) -> Result<PlanWith<M>> {
        let mut plan = self.character.empty_plan();
        let run = |moves: &mut [&mut dyn AnyMove]| {
            self.character.run(&world, Some(policy), moves, input, dt, &mut plan)
        };
        let ((), state, events) = self.moves.run(self.state, moves, run)?;
        Ok(PlanWith { plan, state, events })
    }

    /// [`Character::commit`], which also returns the events of the moves.
    ///
    /// # Errors
    /// As that; nothing is changed.
    pub fn commit<C>(&mut self, physics: &mut C, plan: PlanWith<M>) -> Result<(Events, M::Events)>
    where
        C: PhysicsControl + ?Sized,
    {
        let events = self.character.commit(physics, plan.plan)?;
        self.state = plan.state;
        Ok((events, plan.events))
    }

    /// [`Character::snapshot`], with the state of the moves.
    ///
    /// # Errors
    /// As that.
    pub fn snapshot<Q: PhysicsQuery + ?Sized>(&self, world: &Q) -> Result<SnapshotWith<M::State>> {
        Ok(SnapshotWith { character: self.character.snapshot(world)?, moves: self.state })
    }

    /// [`Character::restore`], with the state of the moves. It calls none of their methods.
    ///
    /// # Errors
    /// As that; nothing is changed.
    pub fn restore<B>(&mut self, physics: &mut B, snapshot: &SnapshotWith<M::State>) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        self.character.restore(physics, &snapshot.character).map(|()| self.state = snapshot.moves)
    }

    /// [`Character::shift_origin`], which also shifts what the moves remember.
    ///
    /// # Errors
    /// As that; nothing is changed.
    pub fn shift_origin<B>(&mut self, physics: &mut B, offset: impl Into<Vector>) -> Result<()>
    where
        B: PhysicsQuery + PhysicsControl + ?Sized,
    {
        let offset = offset.into();
        self.character
            .shift_origin(physics, offset)
            .map(|()| self.state = self.moves.shifted(self.state, offset))
    }

    fn outdate_plans(&mut self) {
        self.character.change(self.character.state, self.character.trail);
    }
}

impl<M: MoveSet> Deref for CharacterWith<M> {
    type Target = Character;

    fn deref(&self) -> &Character {
        &self.character
    }
}

impl<M: MoveSet> DerefMut for CharacterWith<M> {
    fn deref_mut(&mut self) -> &mut Character {
        &mut self.character
    }
}

impl<M: MoveSet> Borrow<Character> for CharacterWith<M> {
    fn borrow(&self) -> &Character {
        self
    }
}

impl<M: MoveSet> BorrowMut<Character> for CharacterWith<M> {
    fn borrow_mut(&mut self) -> &mut Character {
        self
    }
}
