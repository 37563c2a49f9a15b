//! The commands that a game has given a character since its last tick.

use bevy::prelude::*;
use surefoot_core::{Character, MoveTo, Result};

use crate::ecs::from_bevy;

/// A character takes each command at once. But the plugin only sees a teleport, or the end of a ragdoll, in the next tick, and
/// starts the character from rest then. These are given again after that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orders {
    pub launch: Option<Vec3>,
    /// The sum of those since the launch.
    pub knockback: Option<Vec3>,
    pub move_to: Option<MoveTo>,
}

impl Orders {
    pub fn repeat(&self, character: &mut Character) -> Result<()> {
        self.launch.map_or(Ok(()), |velocity| character.launch(from_bevy(velocity)))?;
        self.knockback.map_or(Ok(()), |velocity| character.knockback(from_bevy(velocity)))?;
        self.move_to.map_or(Ok(()), |order| character.move_to(order))
    }
}
