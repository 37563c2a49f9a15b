//! The velocity policy: how input becomes the velocity that a character wants.

use crate::{Intent, Result, Situation};

/// Decides the velocity that a character wants, relative to what carries it.
///
/// The controller does the rest for every policy: it adds gravity, platforms and impulses, follows
/// slopes and steps, and keeps out of walls. The policy is not asked while a
/// [move](crate::CharacterMove) such as a dash is active. To change only a part of walking, call
/// [`DirectPolicy`](crate::DirectPolicy) and change what it gives. A closure is a policy too.
pub trait VelocityPolicy {
    /// Changes `intent` for this tick.
    ///
    /// # Errors
    /// An error ends the plan, and leaves the character as it was.
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> Result<()>;
}

impl<F: Fn(&Situation<'_>, &mut Intent)> VelocityPolicy for F {
    fn steer(&self, now: &Situation<'_>, intent: &mut Intent) -> Result<()> {
        self(now, intent);
        Ok(())
    }
}
