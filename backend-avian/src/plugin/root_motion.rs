//! Carries root motion that a game writes once a frame to the ticks, so that it adds up exactly at any frame rate.

use bevy::prelude::*;
use surefoot_core::{RootMotion, Vector};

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
    /// What frames have written and no tick has played, and the seconds that this is for.
    waiting: Option<RootMotion>,
    seconds: f32,
}

impl Pool {
    fn add(&mut self, given: Option<RootMotion>, frame: f32, tick: f32) {
        self.is_by_frame |= std::mem::replace(&mut self.seen, given) != given;
        if let Some(mut motion) = given.filter(|_| self.is_by_frame) {
            // The tick says what is wrong with one that is not finite, which must not spoil those to come.
            let old = self
                .waiting
                .filter(|old| (old.displacement.sum() + old.turn).is_finite())
                .unwrap_or_default();
            (motion.displacement, motion.turn) =
                (motion.displacement + old.displacement, motion.turn + old.turn);
            (self.waiting, self.seconds) = (Some(motion), self.seconds.min(tick) + frame);
        }
    }

    /// What a tick of the fixed loop plays, that is `tick` seconds long and finds `given` in the input.
    pub fn take(&mut self, given: Option<RootMotion>, tick: f32) -> Option<RootMotion> {
        if std::mem::replace(&mut self.seen, given) != given {
            *self = Self { seen: given, ..default() };
        }
        let Some(waiting) = &mut self.waiting else { return given.filter(|_| !self.is_by_frame) };
        let (mut played, share) = (*waiting, if self.seconds > tick { tick / self.seconds } else { 1.0 });
        (played.displacement, played.turn) = (waiting.displacement * share, waiting.turn * share);
        (waiting.displacement, waiting.turn) =
            (waiting.displacement - played.displacement, waiting.turn - played.turn);
        self.seconds = (self.seconds - tick).max(0.0);
        if share == 1.0 {
            (waiting.displacement, waiting.turn) = (Vector::zeros(), 0.0);
            self.waiting = self.waiting.filter(|_| given.is_some());
        }
        Some(played)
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
