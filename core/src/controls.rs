//! Carries input from frames, which come when they will, to ticks, which come at a fixed rate.

use crate::{Heading, Input, Keys, Vector};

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
/// # use surefoot_core::Controls;
/// let mut controls = Controls::new();
/// controls.set_jump(true);
/// controls.set_jump(false);
/// assert!(controls.take().jump);
/// assert!(!controls.take().jump);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    movement: Vector,
    /// The last movement other than none that no tick has seen.
    unseen: Option<Vector>,
    /// Whether a tick has seen the movement that is going on.
    seen: bool,
    jump: Button,
}

impl Controls {
    /// Nothing held.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where to go, in world axes. It holds until it is set again.
    pub fn set_movement(&mut self, movement: impl Into<Vector>) {
        self.movement = movement.into();
        if self.movement == Vector::zeros() {
            self.seen = false;
        } else if !self.seen {
            self.unseen = Some(self.movement);
        }
    }

    /// Sets the movement from four keys.
    pub fn set_keys(&mut self, keys: Keys, heading: Heading) {
        self.set_movement(heading.keys(keys));
    }

    /// Sets the movement from a stick held at `[right, forward]`.
    pub fn set_stick(&mut self, stick: [f32; 2], heading: Heading) {
        self.set_movement(heading.stick(stick));
    }

    /// Sets whether the jump button is down. It holds until it is set again.
    pub fn set_jump(&mut self, held: bool) {
        self.jump.set(held);
    }

    /// The input for the next tick. Call it once for each.
    pub fn take(&mut self) -> Input {
        self.seen = self.movement != Vector::zeros();
        Input { movement: self.unseen.take().unwrap_or(self.movement), jump: self.jump.take() }
    }
}
