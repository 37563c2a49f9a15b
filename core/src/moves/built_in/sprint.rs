//! Sprinting.

use super::crouch::is_held_down;
use crate::stored::plain;
use crate::{
    CharacterMove, Mode, Modifiers, MoveData, MoveExit, Priority, Result, Situation, SprintConfig, Vector,
};

pub(crate) struct Sprint(pub SprintConfig);

plain! {
    pub(crate) struct State {
        pub is_on: bool,
    }
}

impl CharacterMove for Sprint {
    type State = State;
    type Input = ();
    type Event = ();

    /// It comes after every move that can crouch.
    fn priority(&self) -> Priority {
        Priority(i32::MIN)
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        let wants_to = match now.is_grounded() {
            true => now.input.sprint && now.input.movement != Vector::zeros(),
            false => data.state.is_on && now.interruption != Some(MoveExit::Teleported),
        };
        let is_on_its_feet = !matches!(
            now.mode,
            Mode::Swim | Mode::Ladder | Mode::Hang | Mode::Climb | Mode::Ride | Mode::Fly | Mode::Noclip
        ) && (modifiers.height.is_none() || modifiers.tucks_feet);
        data.state.is_on = wants_to && is_on_its_feet && !is_held_down(now)?;
        if data.state.is_on {
            modifiers.speed *= self.0.speed_factor;
        }
        Ok(())
    }
}
