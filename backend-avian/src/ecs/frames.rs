//! How ticks lie among frames.

use std::time::Duration;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use surefoot_geometry::Timing;

use crate::clock::Clock;

#[derive(Resource, Default)]
pub(crate) struct Frames {
    /// Its times are in the physics' seconds.
    pub timing: Timing,
    /// The time of the frame whose work the last tick saw.
    pub seen: Duration,
    /// When the last tick ended, and when this one began.
    left: Tick,
    entered: Tick,
}

impl Frames {
    /// Whether a change was made between the last tick of the fixed loop and this one.
    pub fn is_by_frame(&self, change: Tick) -> bool {
        let age = |tick: Tick| self.entered.get().wrapping_sub(tick.get());
        self.timing.frame_span.is_some() && age(change) < age(self.left)
    }
}

pub(super) fn enter(
    mut frames: ResMut<Frames>,
    clock: Res<Time<Virtual>>,
    physics: Clock,
    ticks: SystemChangeTick,
) {
    // `Update` and animations come after the ticks, so these see the frame before.
    let seen = clock.elapsed().saturating_sub(clock.delta());
    let span = seen.saturating_sub(frames.seen).as_secs_f32() * physics.speed();
    let span = Some(span).filter(|&span| span > 0.0);
    let timing = Timing { is_in_fixed_loop: true, frame_span: span, ..frames.timing };
    *frames = Frames { timing, seen, entered: ticks.this_run(), ..*frames };
}

pub(super) fn leave(mut frames: ResMut<Frames>, ticks: SystemChangeTick) {
    let timing = Timing { is_in_fixed_loop: false, frame_span: None, ..frames.timing };
    *frames = Frames { timing, left: ticks.this_run(), ..*frames };
}
