//! The client, which predicts its own player.

use std::collections::VecDeque;

use surefoot::{Input, Result, Snapshot};

use crate::game::{DT, Game};
use crate::wire::{Commands, Update};

/// A prediction that is this near to the truth is right, in metres and in m/s.
const TOLERANCE: f32 = 2e-3;
/// How many packets each input is in.
const REPEATS: usize = 3;

pub struct Client {
    game: Game,
    /// The ticks that the server has not confirmed yet, from `first` on: each one's input, and how it was predicted to end.
    guesses: VecDeque<(Input, Snapshot)>,
    first: u32,
    /// How far each has moved the player, in metres.
    pub corrections: Vec<f32>,
    pub last_miss: f32,
}

impl Client {
    pub fn new() -> Result<Self> {
        Ok(Self {
            game: Game::new()?,
            guesses: VecDeque::new(),
            first: 0,
            corrections: Vec::new(),
            last_miss: 0.0,
        })
    }

    pub fn tick(&mut self, input: Input) -> Result<Commands> {
        self.game.tick(&input)?;
        self.guesses.push_back((input, self.game.player.snapshot(&self.game.physics)?));
        let old = self.guesses.len().saturating_sub(REPEATS);
        Ok(Commands {
            first: self.first + old as u32,
            inputs: self.guesses.range(old..).map(|&(input, _)| input).collect(),
        })
    }

    pub fn hear(&mut self, update: &Update) -> Result<()> {
        let confirmed = ((update.tick + 1).saturating_sub(self.first) as usize).min(self.guesses.len());
        let Some((_, guess)) = self.guesses.drain(..confirmed).next_back() else { return Ok(()) };
        let truth = update.player.expand(update.position, update.velocity);
        (self.first, self.last_miss) = (update.tick + 1, (truth.position - guess.position).norm());
        if truth.matches(&guess, TOLERANCE) {
            return Ok(());
        }
        // The client pushes its own copies of the crates, until that turns out wrong.
        update.crates.iter().for_each(|&state| self.game.place_crate(state));
        let Self { game: Game { physics, player, .. }, guesses, .. } = self;
        let shown = player.feet();
        player.replay(physics, &truth, guesses.len(), DT, |player, solo, tick| {
            if let Some(before) = tick.checked_sub(1) {
                guesses[before].1 = player.snapshot(solo)?;
            }
            player.update(solo, &guesses[tick].0, DT).map(drop)
        })?;
        if let Some((_, latest)) = guesses.back_mut() {
            *latest = player.snapshot(physics)?;
        }
        self.corrections.push((player.feet() - shown).norm());
        Ok(())
    }
}
