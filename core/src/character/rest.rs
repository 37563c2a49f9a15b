//! Lets a character that stands still skip its ticks. A tick that has changed nothing would change nothing again, unless the
//! input or the world has changed, so this only saves work.

use super::Character;
use crate::tick::{Request, State};
use crate::{Error, Input, PhysicsQuery, Result, Vector, math};

/// All that was different about a tick in which nothing was asked of the character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rest {
    gravity: Option<Vector>,
    has_look: bool,
}

impl Rest {
    /// `None` if `input` asks anything of a character in `state`, such as a turn.
    #[inline]
    pub fn of(character: &Character, state: &State, world: &dyn PhysicsQuery, input: &Input) -> Option<Self> {
        let Input { look, up, gravity, .. } = *input;
        let is_idle = input.movement == Vector::zeros()
            && *input == Input { look, up, gravity, ..Input::new() }
            && math::unit(up.unwrap_or(character.config.up)) == Some(state.up)
            && look.is_none_or(|look| math::unit(math::across(look, state.up)) == Some(state.facing));
        is_idle.then(|| Self { gravity: gravity.or_else(|| world.gravity()), has_look: look.is_some() })
    }
}

impl Character {
    /// Whether a tick would leave it as it is.
    #[inline]
    pub(super) fn rests_on(&self, world: &dyn PhysicsQuery, input: &Input, dt: f32) -> Result<bool> {
        if self.rest.is_none() || self.rest != Rest::of(self, &self.state, world, input) {
            return Ok(false);
        }
        let (body, mut result) =
            (self.read_body(world)?, Err(Error::Backend("with_cache did not call its work")));
        world.with_cache(&mut |world| {
            let (id, config, neighbours) = (self.body, &*self.config, self.neighbours());
            result =
                Request { world, id, body, is_put_back: false, config, neighbours, policy: None, input, dt }
                    .finds_all_as_it_was(&self.state);
        });
        result
    }
}
