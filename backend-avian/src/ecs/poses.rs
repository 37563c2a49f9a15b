//! The tracker of what the game moves by its pose, as a resource.

use bevy::prelude::*;
use surefoot_geometry::{Glide, MotionTracker, Placement};

use super::convert::from_bevy;
use super::frames::Frames;

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Poses {
    #[deref]
    tracker: MotionTracker,
    /// Whether a character was restored since the last step. What has been moved with it was rewound, and is on no way.
    pub is_rewound: bool,
}

impl Poses {
    /// As [`MotionTracker::glide`]. A body that `has_state` has a `PlatformState`, which is rewound with it.
    pub fn glide(
        &self,
        now: &Placement,
        has_state: bool,
        frames: &Frames,
        is_by_frame: impl FnOnce() -> bool,
    ) -> Option<Glide> {
        let may_glide = has_state || !self.is_rewound || self.glides.contains_key(&now.collider);
        self.tracker.glide(now, &frames.timing, is_by_frame).filter(|_| may_glide)
    }

    /// Notes a step of `dt`. Where that left things is for the adapter to note.
    pub fn step(&mut self, frames: &Frames, dt: f32) {
        self.tracker.step(&frames.timing, dt);
        self.is_rewound = false;
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.tracker.shift_origin(from_bevy(offset));
    }
}
