//! The server, whose world is the true one.

use std::collections::BTreeMap;

use surefoot::{Input, Result};

use crate::game::Game;
use crate::wire::{Commands, DELAY, Update};

/// It runs this many ticks behind the client, so that an input whose first packet was lost still comes in time.
const BEHIND: u32 = DELAY + 2;

pub struct Server {
    pub game: Game,
    clock: u32,
    waiting: BTreeMap<u32, Input>,
    /// It stands in for one that has not come.
    latest: Input,
}

impl Server {
    pub fn new() -> Result<Self> {
        Ok(Self { game: Game::new()?, clock: 0, waiting: BTreeMap::new(), latest: Input::new() })
    }

    pub fn hear(&mut self, Commands { first, inputs }: Commands) {
        self.waiting.extend((first..).zip(inputs).filter(|(_, input)| input.validate().is_ok()));
    }

    pub fn tick(&mut self) -> Result<Option<Update>> {
        self.clock += 1;
        let Some(tick) = self.clock.checked_sub(BEHIND + 1) else { return Ok(None) };
        self.latest = self.waiting.get(&tick).copied().unwrap_or(self.latest);
        self.waiting.retain(|&other, _| other > tick);
        self.game.tick(&self.latest)?;
        let state = self.game.player.snapshot(&self.game.physics)?;
        let (position, velocity) = (state.position.into(), state.velocity.into());
        Ok(Some(Update {
            tick,
            position,
            velocity,
            player: state.compact(),
            crates: self.game.moving_crates(),
        }))
    }
}
