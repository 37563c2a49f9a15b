//! Crouching. The body's origin stays where it is, and only the collider's top comes down.

use crate::stored::plain;
use crate::{CharacterMove, CrouchConfig, Mode, Modifiers, MoveData, Priority, Result, Situation};

pub(crate) struct Crouch(pub CrouchConfig);

plain! {
    pub(crate) struct State {
        /// Whether the button is held for diving, which it is until it is let go or the character wades out.
        pub is_diving: bool,
    }
}

impl CharacterMove for Crouch {
    type State = State;
    type Input = ();
    type Event = ();

    fn priority(&self) -> Priority {
        Priority::LOWEST
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let is_diving = &mut data.state.is_diving;
        *is_diving = now.input.crouch && (now.mode == Mode::Swim || (*is_diving && now.mode != Mode::Ground));
        let is_asked = now.input.crouch && !*is_diving;
        if is_asked {
            modifiers.crouch_to(self.0.resolved_height(now.config.capsule));
        }
        if is_asked || (modifiers.height.is_none() && is_held_down(now)?) {
            modifiers.speed *= self.0.speed_factor;
        }
        Ok(())
    }
}

/// Whether it is crouched, and something overhead keeps it so.
pub(super) fn is_held_down(now: &Situation<'_>) -> Result<bool> {
    Ok(now.is_crouching && !now.has_headroom(now.config.capsule.total_height())?)
}
