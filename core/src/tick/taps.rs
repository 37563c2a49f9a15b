//! Buttons that are pressed while a character's time stands still. The first ticks after the stop see them pressed.

use super::State;
use crate::Input;
use crate::stored::plain;

plain! {
    /// Each field has a bit for each button.
    pub(crate) struct Taps {
        /// Those that were down in the last tick, if that was one of a stop.
        held: Option<u8>,
        /// Those that have been let go during the stop.
        released: u8,
        /// Those that are owed a tick in which they are down, and of these, those that have to be seen up first.
        down: u8,
        up: u8,
    }
}

fn bits(mut input: Input) -> u8 {
    input.buttons().into_iter().rev().fold(0, |bits, is_down| bits << 1 | u8::from(*is_down))
}

impl Taps {
    /// What it owes after a tick of a stop with this `input`, which follows `last`.
    pub fn listen(self, last: &State, input: &Input) -> Self {
        // Only these two act on a press, and so remember their button. To the others a tick more is as nothing.
        let known = || bits(Input::new().with_jump(last.jump.held).with_dash(last.move_states.dash.held));
        let (before, now) = (self.held.unwrap_or_else(known), bits(*input));
        let (pressed, released) = (now & !before, self.released | (before & !now));
        Self { held: Some(now), released, down: self.down | pressed, up: self.up | (pressed & released) }
    }

    /// Whether the next tick that runs has anything to do with them.
    pub fn are_waiting(&self) -> bool {
        self.held.is_some() || self.down != 0
    }

    /// The input for a tick after the stop, and what is still owed after that.
    pub fn replay(self, mut input: Input) -> (Input, Self) {
        for (place, is_down) in input.buttons().into_iter().enumerate() {
            let has = |bits: u8| bits >> place & 1 == 1;
            *is_down = (*is_down || has(self.down)) && !has(self.up);
        }
        (input, Self { down: self.up, ..Self::default() })
    }
}
