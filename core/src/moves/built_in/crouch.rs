//! Crouching. The body's origin stays where it is, and only the collider's top comes down.

use crate::stored::plain;
use crate::{CharacterMove, CrouchConfig, Mode, Modifiers, MoveData, Priority, Result, Situation};

pub(crate) struct Crouch(pub CrouchConfig);

plain! {
    pub(crate) struct State {
        /// Whether the button is held for diving, sinking or letting go, which it is until it is up or the character walks.
        pub is_diving: bool,
        /// Whether it has pulled its feet up in this flight.
        pub is_tucked: bool,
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
        *is_diving = now.input.crouch
            && (matches!(now.mode, Mode::Swim | Mode::Fly | Mode::Noclip | Mode::Hang)
                || (*is_diving && now.mode != Mode::Ground));
        let is_asked = now.input.crouch && !*is_diving;
        let is_in_flight =
            matches!(now.mode, Mode::Air | Mode::WallSlide | Mode::WallRun | Mode::Dash | Mode::Hang)
                && !now.is_grounded();
        let is_tucked =
            modifiers.tucks_feet || if now.is_crouching { data.state.is_tucked } else { is_asked };
        data.state.is_tucked = self.0.tucks_feet && is_in_flight && is_tucked;
        modifiers.tucks_feet |= data.state.is_tucked;
        if is_asked {
            modifiers.crouch_to(self.0.resolved_height(now.config.capsule));
        }
        if !data.state.is_tucked
            && !modifiers.lies_down
            && (is_asked || (modifiers.height.is_none() && is_held_down(now)?))
        {
            modifiers.speed *= self.0.speed_factor;
        }
        Ok(())
    }
}

/// Whether it is crouched, and something overhead keeps it so.
pub(super) fn is_held_down(now: &Situation<'_>) -> Result<bool> {
    Ok(now.is_crouching && !now.has_headroom(now.config.capsule.total_height())?)
}
