//! Keeping from walking off ledges.

use crate::stored::plain;
use crate::{CharacterMove, LedgeGuardConfig, Modifiers, MoveData, Priority, Result, Situation};

pub(crate) struct LedgeGuard(pub LedgeGuardConfig);

plain! {
    pub(crate) struct State {}
}

impl CharacterMove for LedgeGuard {
    type State = State;
    type Input = ();
    type Event = ();

    /// It comes after every move that can crouch.
    fn priority(&self) -> Priority {
        Priority(i32::MIN)
    }

    fn update(&self, now: &Situation<'_>, _: &mut MoveData<Self>, modifiers: &mut Modifiers) -> Result<()> {
        if !self.0.only_crouched || now.is_crouching || modifiers.height.is_some() {
            modifiers.max_drop.get_or_insert(self.0.max_drop.unwrap_or(now.config.resolved_step_height()));
        }
        Ok(())
    }
}
