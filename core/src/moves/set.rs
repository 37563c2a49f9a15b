//! Several moves as one value, and one move with its types left out.

use core::borrow::Borrow;
use core::fmt::Debug;

use crate::{
    BodyId, CharacterMove, ColliderId, Events, Intent, Mode, Modifiers, MoveData, MoveEvents, MoveExit,
    MoveStatus, OnJump, Priority, Result, Situation, Vector,
};

/// The longest tuple that is a [`MoveSet`].
pub(super) const MOST_MOVES: usize = 12;

/// A game's moves: one [`CharacterMove`], or a tuple of up to 12. The state, the input and the events of a
/// tuple are tuples in the same order. A stored snapshot relies on that order. It cannot be implemented for other types.
pub trait MoveSet {
    /// The [`CharacterMove::State`] of each.
    type State: Copy + Debug + Default + PartialEq;
    /// The [`CharacterMove::Input`] of each.
    type Input: Copy + Debug + Default + PartialEq;
    /// The [`MoveEvents`] of each.
    type Events: Copy + Debug + Default + PartialEq;

    /// `state` after [`CharacterMove::shift_origin`] of each move.
    fn shifted(&self, state: Self::State, offset: Vector) -> Self::State {
        let shift = |moves: &mut [&mut dyn AnyMove]| {
            moves.iter_mut().for_each(|each| each.shift_origin(offset));
            Ok(())
        };
        self.run(state, Self::Input::default(), shift).map_or(state, |(_, shifted, _)| shifted)
    }

    /// `state` after [`CharacterMove::map_ids`] of each move.
    fn mapped(
        &self,
        state: Self::State,
        mut body: impl FnMut(BodyId) -> BodyId,
        mut collider: impl FnMut(ColliderId) -> ColliderId,
    ) -> Self::State {
        let map = |moves: &mut [&mut dyn AnyMove]| {
            moves.iter_mut().for_each(|each| each.map_ids(&mut body, &mut collider));
            Ok(())
        };
        self.run(state, Self::Input::default(), map).map_or(state, |(_, mapped, _)| mapped)
    }

    /// Hands the moves to `tick`, and returns what that leaves.
    #[doc(hidden)]
    fn run<T>(
        &self,
        state: Self::State,
        input: Self::Input,
        tick: impl FnOnce(&mut [&mut dyn AnyMove]) -> Result<T>,
    ) -> Result<(T, Self::State, Self::Events)>;
}

impl<M: CharacterMove> MoveSet for M {
    type State = M::State;
    type Input = M::Input;
    type Events = MoveEvents<M::Event>;

    fn run<T>(
        &self,
        state: M::State,
        input: M::Input,
        tick: impl FnOnce(&mut [&mut dyn AnyMove]) -> Result<T>,
    ) -> Result<(T, M::State, Self::Events)> {
        let mut bound = Bound::<M, &M>::new(self, state, input);
        Ok((tick(&mut [&mut bound])?, bound.data.state, bound.data.events.checked()?))
    }
}

/// Implements [`MoveSet`] for each tuple that ends with one of the moves in the second list.
macro_rules! tuples {
    ([$($move:ident $index:tt)*]) => {};
    ([$($done:tt)*] $next:ident $next_index:tt $($rest:tt)*) => {
        tuples!(@one $($done)* $next $next_index);
        tuples!([$($done)* $next $next_index] $($rest)*);
    };
    (@one $($move:ident $index:tt)*) => {
        impl<$($move: CharacterMove),*> MoveSet for ($($move,)*) {
            type State = ($($move::State,)*);
            type Input = ($($move::Input,)*);
            type Events = ($(MoveEvents<$move::Event>,)*);

            fn run<T>(
                &self,
                state: Self::State,
                input: Self::Input,
                tick: impl FnOnce(&mut [&mut dyn AnyMove]) -> Result<T>,
            ) -> Result<(T, Self::State, Self::Events)> {
                let mut bound = ($(Bound::<$move, &$move>::new(&self.$index, state.$index, input.$index),)*);
                let result = tick(&mut [$(&mut bound.$index),*])?;
                Ok((result, ($(bound.$index.data.state,)*), ($(bound.$index.data.events.checked()?,)*)))
            }
        }
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

/// A [`CharacterMove`] together with its data. It cannot be named outside the crate, which seals [`MoveSet`].
pub trait AnyMove {
    fn priority(&self) -> Priority;
    fn mode(&self) -> Mode;
    fn set_active(&mut self, is_active: bool);
    fn update(&mut self, now: &Situation<'_>, modifiers: &mut Modifiers) -> Result<()>;
    fn start(&mut self, now: &Situation<'_>) -> Result<bool>;
    fn drive(&mut self, now: &Situation<'_>, intent: &mut Intent) -> Result<MoveStatus>;
    fn adjust(&mut self, now: &Situation<'_>, intent: &mut Intent) -> Result<()>;
    fn on_jump(&self, now: &Situation<'_>) -> OnJump;
    fn survives(&self, exit: MoveExit) -> bool;
    fn exit(&mut self, now: &Situation<'_>, exit: MoveExit, intent: &mut Intent);
    fn end_tick(&mut self, motion: Vector, events: &Events);
    fn shift_origin(&mut self, offset: Vector);
    fn map_ids(
        &mut self,
        body: &mut dyn FnMut(BodyId) -> BodyId,
        collider: &mut dyn FnMut(ColliderId) -> ColliderId,
    );
}

/// The move `M`, held as a `B`, with its data.
pub(super) struct Bound<M: CharacterMove, B = M> {
    held: B,
    pub data: MoveData<M>,
}

impl<M: CharacterMove, B: Borrow<M>> Bound<M, B> {
    pub fn new(held: B, state: M::State, input: M::Input) -> Self {
        Self { held, data: MoveData::new(state, input) }
    }
}

impl<M: CharacterMove, B: Borrow<M>> AnyMove for Bound<M, B> {
    fn priority(&self) -> Priority {
        self.held.borrow().priority()
    }

    fn mode(&self) -> Mode {
        self.held.borrow().mode()
    }

    fn set_active(&mut self, is_active: bool) {
        self.data.is_active = is_active;
    }

    fn update(&mut self, now: &Situation<'_>, modifiers: &mut Modifiers) -> Result<()> {
        self.held.borrow().update(now, &mut self.data, modifiers)
    }

    fn start(&mut self, now: &Situation<'_>) -> Result<bool> {
        self.data.is_active = self.held.borrow().start(now, &mut self.data)?;
        Ok(self.data.is_active)
    }

    fn drive(&mut self, now: &Situation<'_>, intent: &mut Intent) -> Result<MoveStatus> {
        self.held.borrow().drive(now, &mut self.data, intent)
    }

    fn on_jump(&self, now: &Situation<'_>) -> OnJump {
        self.held.borrow().on_jump(now, &self.data)
    }

    fn survives(&self, exit: MoveExit) -> bool {
        self.held.borrow().survives(exit)
    }

    fn exit(&mut self, now: &Situation<'_>, exit: MoveExit, intent: &mut Intent) {
        self.data.is_active = false;
        self.held.borrow().exit(now, &mut self.data, exit, intent);
    }

    fn adjust(&mut self, now: &Situation<'_>, intent: &mut Intent) -> Result<()> {
        self.held.borrow().adjust(now, &mut self.data, intent)
    }

    fn end_tick(&mut self, motion: Vector, events: &Events) {
        self.held.borrow().moved(&mut self.data, motion);
        self.held.borrow().end_tick(&mut self.data, events);
    }

    fn shift_origin(&mut self, offset: Vector) {
        self.held.borrow().shift_origin(&mut self.data.state, offset);
    }

    fn map_ids(
        &mut self,
        body: &mut dyn FnMut(BodyId) -> BodyId,
        collider: &mut dyn FnMut(ColliderId) -> ColliderId,
    ) {
        self.held.borrow().map_ids(&mut self.data.state, body, collider);
    }
}
