//! Carries the input of a game's own moves from frames to ticks, as [`Controls`](surefoot_core::Controls) does the buttons.

use std::collections::VecDeque;
use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hasher};

use bevy::prelude::*;

use super::tick::is_paused;
use super::{CharacterMoves, SharedMoves};
use crate::clock::Clock;

/// How many inputs can wait for a tick: a release, a press and another release. More would only add lag.
const MOST_WAITING: usize = 3;

/// No rollback takes it back.
#[derive(Component)]
pub(super) struct Taps<M: SharedMoves> {
    /// What the latest tick was given.
    pub given: M::Input,
    /// What has come and gone since, oldest first.
    waiting: VecDeque<M::Input>,
    latest: M::Input,
}

impl<M: SharedMoves> Default for Taps<M> {
    fn default() -> Self {
        Self { given: default(), waiting: VecDeque::with_capacity(MOST_WAITING), latest: default() }
    }
}

impl<M: SharedMoves> Taps<M> {
    fn set(&mut self, input: M::Input) {
        let (before, between) = (*self.waiting.back().unwrap_or(&self.given), self.latest);
        let is_tap = || {
            let [before_switches, switches, after] = [before, between, input].map(switches);
            input == before || (switches != before_switches && switches != after)
        };
        if between != before && between != input && self.waiting.len() < MOST_WAITING && is_tap() {
            self.waiting.push_back(between);
        }
        self.latest = input;
    }

    pub fn forget(&mut self) {
        self.waiting.clear();
        self.latest = self.given;
    }
}

/// A hash of the `bool`s and the enum variants in `input`, and not of its numbers: an aim changes in every frame, and only
/// the latest counts. `Debug` is the one view into its fields that every input has.
fn switches(input: impl Debug) -> u64 {
    struct Words(DefaultHasher);

    impl Write for Words {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            // A float can have an exponent.
            text.bytes()
                .filter(|&letter| letter.is_ascii_alphabetic() && letter != b'e')
                .for_each(|letter| self.0.write_u8(letter));
            Ok(())
        }
    }

    let mut words = Words(DefaultHasher::new());
    let _ = write!(words, "{input:?}");
    words.0.finish()
}

pub(super) type Tapped<'a, M> = (&'a CharacterMoves<M>, &'a mut Taps<M>);

/// Keeps taps for the next tick. Those of a pause are for its menu.
pub(super) fn collect<M: SharedMoves>(
    mut characters: Query<Tapped<'_, M>>,
    frames: Res<Time<Virtual>>,
    physics: Clock,
) {
    let is_paused = is_paused(&frames, &physics);
    for (moves, mut taps) in &mut characters {
        if is_paused { taps.forget() } else { taps.set(moves.input) }
    }
}

/// Picks each character's input for the coming tick.
pub(super) fn take<M: SharedMoves>(mut characters: Query<Tapped<'_, M>>) {
    for (moves, mut taps) in &mut characters {
        taps.set(moves.input);
        taps.given = taps.waiting.pop_front().unwrap_or(moves.input);
    }
}
