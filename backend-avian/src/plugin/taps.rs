//! Carries the input of a game's own moves from frames to ticks, as [`Controls`](surefoot_core::Controls) does the buttons.

use std::collections::VecDeque;
use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hasher};

use bevy::prelude::*;
use surefoot_core::MoveSet;

/// How many inputs can wait for a tick: a release, a press and another release. More would only add lag.
const MOST_WAITING: usize = 3;

/// No rollback takes it back.
#[derive(Component)]
pub(super) struct Taps<M: MoveSet<Input: Send + Sync> + 'static> {
    /// What the latest tick was given.
    pub given: M::Input,
    /// What has come and gone since, oldest first.
    waiting: VecDeque<M::Input>,
    latest: M::Input,
}

impl<M: MoveSet<Input: Send + Sync> + 'static> Default for Taps<M> {
    fn default() -> Self {
        Self { given: default(), waiting: VecDeque::with_capacity(MOST_WAITING), latest: default() }
    }
}

impl<M: MoveSet<Input: Send + Sync> + 'static> Taps<M> {
    pub fn set(&mut self, input: M::Input) {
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

    /// Picks what the coming tick is given, of `input` and the taps before it.
    pub fn take(&mut self, input: M::Input) {
        self.set(input);
        self.given = self.waiting.pop_front().unwrap_or(input);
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
