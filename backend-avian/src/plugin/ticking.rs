//! Whether a tick is taken, and how long it is.

use bevy::prelude::*;

use crate::clock::Clock;
use crate::ecs::Frames;

/// The latest tick.
#[derive(Resource, Default)]
pub(crate) struct Ticking {
    /// The length of its step, which is 0 in a pause.
    pub dt: f32,
    /// Whether frames fall between it and the next, as Bevy's fixed clock tells.
    pub is_smoothed: bool,
    /// How far into it this frame is, if the engine has a clock of its own for that.
    pub alpha: Option<f32>,
}

impl Ticking {
    pub fn new(dt: f32, frames: &Frames) -> Self {
        Self { dt, is_smoothed: dt > 0.0 && frames.timing.is_in_fixed_loop, alpha: None }
    }
}

/// Whether the game or its physics stands still.
pub(super) fn is_paused(frames: &Time<Virtual>, physics: &Clock) -> bool {
    frames.is_paused() || frames.relative_speed() == 0.0 || physics.is_paused()
}
