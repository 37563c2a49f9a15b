//! What an animation asks of a character.

use crate::error::{check, check_not_negative, check_positive};
use crate::stored::plain;
use crate::{BodyId, Error, Result, Vector};

plain! {
    /// How an animation moves a character in one tick. The character still follows the ground and stops at walls:
    /// [`Character::root_motion_made`](crate::Character::root_motion_made) tells what came of it.
    #[non_exhaustive]
    pub struct RootMotion {
        /// In metres and world axes, on top of what a platform carries it by.
        pub displacement: Vector,
        /// The turn of its facing, in radians and counter-clockwise from above.
        pub turn: f32,
        /// Whether it is added to walking, and does not replace that.
        pub is_additive: bool,
        /// Whether gravity is off. Only then does the displacement's vertical part count.
        pub ignores_gravity: bool,
    }
}

impl RootMotion {
    /// A `displacement` in place of walking, with gravity and no turn.
    pub fn new(displacement: impl Into<Vector>) -> Self {
        Self { displacement: displacement.into(), ..Self::default() }
    }

    /// Returns it with [`turn`](Self::turn) changed.
    #[must_use]
    pub fn with_turn(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    /// Returns it as an addition to walking.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    /// Returns it with gravity off.
    #[must_use]
    pub fn ignoring_gravity(self) -> Self {
        Self { ignores_gravity: true, ..self }
    }

    pub(super) fn validate(&self) -> Result<()> {
        Error::check_vector("input.root_motion.displacement", self.displacement)?;
        check("input.root_motion.turn", self.turn, .., "finite")
    }
}

/// Carries root motion that comes once a frame to the ticks, so that it adds up exactly at any frame rate.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct RootMotionQueue {
    /// What frames have added and no tick has played, and the seconds that this is for.
    waiting: Option<RootMotion>,
    seconds: f32,
}

impl RootMotionQueue {
    /// Adds the `motion` of a `frame` of so many seconds, where a `tick` has so many.
    pub fn add(&mut self, mut motion: RootMotion, frame: f32, tick: f32) {
        // The tick says what is wrong with one that is not finite, which must not spoil those to come.
        let old = self.waiting.filter(|old| old.validate().is_ok()).unwrap_or_default();
        (motion.displacement, motion.turn) = (motion.displacement + old.displacement, motion.turn + old.turn);
        (self.waiting, self.seconds) = (Some(motion), self.seconds.min(tick) + frame);
    }

    /// The share of a `tick`. If the animation `goes_on`, a tick for which nothing is left stands still.
    pub fn take(&mut self, tick: f32, goes_on: bool) -> Option<RootMotion> {
        let waiting = self.waiting.as_mut()?;
        let (mut played, share) = (*waiting, if self.seconds > tick { tick / self.seconds } else { 1.0 });
        (played.displacement, played.turn) = (waiting.displacement * share, waiting.turn * share);
        (waiting.displacement, waiting.turn) =
            (waiting.displacement - played.displacement, waiting.turn - played.turn);
        self.seconds = (self.seconds - tick).max(0.0);
        if share == 1.0 {
            (waiting.displacement, waiting.turn) = (Vector::zeros(), 0.0);
            self.waiting = self.waiting.filter(|_| goes_on);
        }
        Some(played)
    }
}

plain! {
    /// A move that takes a set time to a set place, such as a vault: see [`Character::move_to`](crate::Character::move_to).
    /// There is no gravity on the way, and obstacles still stop it.
    #[non_exhaustive]
    pub struct MoveTo {
        /// Where the feet end up. If there is ground there, the place moves and turns with that.
        pub target: Vector,
        /// How long it takes.
        pub seconds: f32,
        /// How far it rises above the straight line at half time, in metres.
        pub arc_height: f32,
        /// A body to follow instead: the target keeps its offset, in world axes, from that body's origin.
        pub body: Option<BodyId>,
    }
}

impl MoveTo {
    /// A straight move to `target` in `seconds`.
    pub fn new(target: impl Into<Vector>, seconds: f32) -> Self {
        Self { target: target.into(), seconds, ..Self::default() }
    }

    /// Returns it with [`arc_height`](Self::arc_height) changed.
    #[must_use]
    pub fn with_arc_height(self, arc_height: f32) -> Self {
        Self { arc_height, ..self }
    }

    /// Returns it with its target following `body`. The move ends if that is removed.
    #[must_use]
    pub fn following(self, body: BodyId) -> Self {
        Self { body: Some(body), ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        Error::check_vector("the move's target", self.target)?;
        check_positive("the move's seconds", self.seconds)?;
        check_not_negative("the move's arc_height", self.arc_height)
    }
}
