//! Stills a character that presses into a cranny with no steady place in it. Each of its moves would
//! be undone by the next, and it would buzz.

use crate::stored::plain;
use crate::{Vector, math};

/// How many reversals running make a jam.
const REVERSALS: u8 = 2;
/// A push that jams is tried again after this many ticks: what is pushed may yet give.
const PUSH_PAUSE: u8 = 12;
/// A stride within 5° of the last is the same wish.
const SAME_WISH_COS: f32 = 0.996;
/// A move that makes this share of the stride is getting somewhere.
const PROGRESS: f32 = 0.75;

plain! {
    pub(crate) struct Jam {
        /// The direction of the last stride.
        wish: Vector,
        /// The move before the last one.
        made: Vector,
        /// The reversals running; past [`REVERSALS`], the ticks of a pause.
        count: u8,
    }
}

impl Jam {
    /// Whether to leave out the stride that led to `motion`. `made` is the last move, as the solver
    /// left it. Both are relative to the ground.
    pub fn holds(&mut self, stride: Vector, motion: Vector, made: Vector, is_pushing: bool) -> bool {
        let wish = math::unit(stride).unwrap_or_default();
        let is_blocked =
            wish.dot(&self.wish) >= SAME_WISH_COS && motion.dot(&wish) < PROGRESS * stride.norm();
        let has_reversed = made.dot(&self.made) < 0.0;
        let count = match self.count {
            count @ REVERSALS.. if is_blocked && count < REVERSALS + PUSH_PAUSE => {
                count + u8::from(is_pushing)
            }
            count @ ..REVERSALS if has_reversed => count + 1,
            _ => 0,
        };
        let holds = count >= REVERSALS && is_blocked;
        *self = Self { wish: if holds { self.wish } else { wish }, made, count };
        holds
    }
}
