//! Carries input from frames, which come when they will, to ticks, which come at a fixed rate.

use crate::input::BUTTONS;
use crate::{Input, Vector};

/// A button whose presses wait for a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Button {
    held: bool,
    pressed: bool,
    reported: bool,
}

impl Button {
    fn set(&mut self, held: bool) {
        self.pressed |= held && !self.held;
        self.held = held;
    }

    fn take(&mut self) -> bool {
        // A new press while the last tick still saw the old one: show the release first.
        self.reported = if self.pressed && self.reported {
            false
        } else {
            core::mem::take(&mut self.pressed) || self.held
        };
        self.reported
    }
}

/// Collects input as it arrives and hands out one [`Input`] for each tick. A tap between two
/// ticks reaches the next one, once.
///
/// ```
/// # use surefoot_core::{Controls, Input};
/// let mut controls = Controls::new();
/// controls.set(Input::new().with_jump(true));
/// controls.set(Input::new());
/// assert!(controls.take().jump);
/// assert!(!controls.take().jump);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    latest: Input,
    /// The last movement other than none that no tick has seen.
    unseen: Option<Vector>,
    /// Whether a tick has seen the movement that is going on.
    seen: bool,
    buttons: [Button; BUTTONS],
}

impl Controls {
    /// Nothing held.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what is held now. Call it on every change, or once a frame.
    pub fn set(&mut self, mut input: Input) {
        if input.movement == Vector::zeros() {
            self.seen = false;
        } else if !self.seen {
            self.unseen = Some(input.movement);
        }
        self.buttons.iter_mut().zip(input.buttons()).for_each(|(button, held)| button.set(*held));
        self.latest = input;
    }

    /// The input for the next tick. Call it once for each.
    pub fn take(&mut self) -> Input {
        self.seen = self.latest.movement != Vector::zeros();
        let mut input = Input { movement: self.unseen.take().unwrap_or(self.latest.movement), ..self.latest };
        self.buttons.iter_mut().zip(input.buttons()).for_each(|(button, held)| *held = button.take());
        input
    }
}
