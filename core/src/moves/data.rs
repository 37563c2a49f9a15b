//! What belongs to one move in one tick.

use crate::{CharacterMove, Error, Result};

/// How many events a move can emit in a tick.
const MOST_EVENTS: usize = 8;

/// A move's state, input and events, as its methods are handed them.
#[derive(Debug)]
#[non_exhaustive]
pub struct MoveData<M: CharacterMove> {
    /// What it remembers.
    pub state: M::State,
    /// What the game tells it in this tick.
    pub input: M::Input,
    /// Whether it is the active move.
    pub is_active: bool,
    /// What it has emitted in this tick.
    pub events: MoveEvents<M::Event>,
}

impl<M: CharacterMove> MoveData<M> {
    /// The data of a move that is not active, for calling its methods in a test.
    pub fn new(state: M::State, input: M::Input) -> Self {
        Self { state, input, is_active: false, events: MoveEvents::default() }
    }

    /// Tells the game, when the tick is committed. More than 8 events in one tick make the plan fail.
    pub fn emit(&mut self, event: M::Event) {
        if let Some(place) = self.events.events.get_mut(self.events.count) {
            *place = Some(event);
        }
        self.events.count += 1;
    }
}

/// What one move emitted in a tick, in order. Iterate over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveEvents<E> {
    events: [Option<E>; MOST_EVENTS],
    count: usize,
}

impl<E: Copy> Default for MoveEvents<E> {
    fn default() -> Self {
        Self { events: [None; MOST_EVENTS], count: 0 }
    }
}

impl<E: Copy> MoveEvents<E> {
    /// The events.
    pub fn iter(&self) -> impl Iterator<Item = E> + use<E> {
        (*self).into_iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The events, unless some were lost.
    pub(crate) fn checked(self) -> Result<Self> {
        let (name, value) = ("the number of a move's events in one tick", self.count as f32);
        (self.count <= MOST_EVENTS).then_some(self).ok_or(Error::InvalidValue {
            name,
            value,
            allowed: "at most 8",
        })
    }
}

impl<E> IntoIterator for MoveEvents<E> {
    type Item = E;
    type IntoIter = core::iter::Flatten<core::array::IntoIter<Option<E>, MOST_EVENTS>>;

    fn into_iter(self) -> Self::IntoIter {
        self.events.into_iter().flatten()
    }
}
