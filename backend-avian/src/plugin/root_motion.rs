//! Carries root motion that a game writes once a frame to the ticks, so that it adds up exactly at any frame rate.

use bevy::prelude::*;
use surefoot_core::{RootMotion, RootMotionQueue};

use super::CharacterInput;
use super::ticking::is_paused;
use super::watch::Watch;
use crate::clock::Clock;

/// The root motion of one character. No rollback takes it back.
#[derive(Default)]
pub(super) struct Pool {
    /// The input's, when that was last looked at, and whether it was last changed outside the fixed loop.
    seen: Option<RootMotion>,
    is_by_frame: bool,
    queue: RootMotionQueue,
}

impl Pool {
    fn add(&mut self, given: Option<RootMotion>, frame: f32, tick: f32) {
        self.is_by_frame |= std::mem::replace(&mut self.seen, given) != given;
        if let Some(motion) = given.filter(|_| self.is_by_frame) {
            self.queue.add(motion, frame, tick);
        }
    }

    /// What a tick of the fixed loop plays, that is `tick` seconds long and finds `given` in the input.
    pub fn take(&mut self, given: Option<RootMotion>, tick: f32) -> Option<RootMotion> {
        if std::mem::replace(&mut self.seen, given) != given {
            *self = Self { seen: given, ..default() };
        }
        self.queue.take(tick, given.is_some()).or(given.filter(|_| !self.is_by_frame))
    }
}

/// Runs just before the fixed loop, and so sees each frame's writing once, wherever in the frame that was.
pub(super) fn collect(
    mut actors: Query<(&CharacterInput, &mut Watch)>,
    frames: Res<Time<Virtual>>,
    fixed: Res<Time<Fixed>>,
    physics: Clock,
) {
    if !is_paused(&frames, &physics) {
        for (input, mut watch) in &mut actors {
            watch.root_motion.add(input.root_motion, frames.delta_secs(), fixed.timestep().as_secs_f32());
        }
    }
}
