//! A snapshot cut down to what a peer cannot rebuild.

use crate::tick::State;
use crate::{Snapshot, Vector, math};

/// What a peer needs of a [`Snapshot`] besides the body's position and velocity, which games send in their own way.
///
/// It has no contacts and no ids of the ground, as the next tick senses those anew. With feature `serde`, each number that
/// is at its default takes one bit. That form is for peers that run the same release: store snapshots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CompactSnapshot {
    /// Its `feet` and `commanded` are relative to the body.
    pub(crate) state: State,
}

impl Snapshot {
    /// The part of it that is worth sending.
    pub fn compact(&self) -> CompactSnapshot {
        let mut state = self.state;
        state.report.contacts.clear();
        let (reach, noise) = (state.feet - self.position, math::rounding(self.position));
        state.feet = reach.map(|part| if part.abs() > noise { part } else { 0.0 });
        state.commanded -= self.velocity;
        state.ground_load.body = None;
        if let Some(ground) = &mut state.support {
            (ground.surface.body, ground.collider) = (None, None);
        }
        CompactSnapshot { state }
    }
}

impl CompactSnapshot {
    /// The snapshot of a character whose body has this `position` and `velocity`. Its `height` is 0 unless it crouches.
    pub fn expand(&self, position: impl Into<Vector>, velocity: impl Into<Vector>) -> Snapshot {
        let (position, velocity, mut state) = (position.into(), velocity.into(), self.state);
        (state.feet, state.commanded) = (state.feet + position, state.commanded + velocity);
        Snapshot { wrong_version: None, position, velocity, height: state.height.unwrap_or(0.0), state }
    }
}
