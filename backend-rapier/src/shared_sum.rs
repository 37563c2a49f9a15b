//! A force or a torque to which both the game and the adapter add. A game that steps the world itself may add to it,
//! which leaves our part in, or reset and refill it, which does not.

use rapier3d::prelude::Vector;

/// Our part is too large by this much, and by this share of the sum: a few units in the last place. So it shows on
/// every axis, and no force of the game's cancels it exactly.
const TRACE: f32 = 1e-9;
const TRACE_SHARE: f32 = 4.0 * f32::EPSILON;

/// What the game did to the sum when it last changed it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum LastChange {
    #[default]
    Adds,
    /// It either refilled the sum, or added about the opposite of our part.
    Unclear,
    Refills,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    games: Vector,
    /// As we last left it.
    total: Vector,
    last_change: LastChange,
}

impl Sum {
    /// Replaces our part of the sum, which stands at `now`, and returns the new total.
    pub fn replace(&mut self, now: Vector, ours: Option<Vector>) -> Vector {
        if self.total == self.games {
            self.games = now;
        } else if now != self.total {
            self.last_change = self.change_behind(now);
            let added = Vector::select(now.cmpeq(self.total), self.games, now - (self.total - self.games));
            self.games = if self.last_change == LastChange::Refills { now } else { added };
        }
        let traced = |ours: Vector| self.games + ours + (self.games.abs() + ours.abs()) * TRACE_SHARE + TRACE;
        self.total = ours.map_or(self.games, traced);
        self.total
    }

    /// One axis that the game's force has not changed on settles it. Failing that, its next change does.
    fn change_behind(&self, now: Vector) -> LastChange {
        let is_nearer_the_games = now.distance(self.games) < now.distance(self.total);
        match self.last_change {
            _ if now.cmpeq(self.total).any() => LastChange::Adds,
            _ if (now.cmpeq(self.games) | now.cmpeq(Vector::ZERO)).any() => LastChange::Refills,
            LastChange::Adds if is_nearer_the_games => LastChange::Unclear,
            LastChange::Unclear if 2.0 * now.distance(self.total) < self.games.distance(self.total) => {
                LastChange::Refills
            }
            LastChange::Adds | LastChange::Unclear => LastChange::Adds,
            LastChange::Refills => LastChange::Refills,
        }
    }
}
