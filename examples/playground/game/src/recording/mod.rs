//! The latest play, in a form that a scene can repeat exactly.
//!
//! An engine's caches steer its solver, and no scene can hold them. So the game goes on in a new world every [`SECONDS`], and
//! a recording begins with such a world. Every body in it is named by its place among the level's pieces, which go on with
//! the residents and then the player.

mod nearby;
mod saving;
mod scene;

pub use saving::Saved;
use surefoot::conformance::Command;
use surefoot::{Config, Input, Snapshot, Vector};

/// How long a world is played in.
pub const SECONDS: f32 = 10.0;

/// A piece of the level that can move, as a world starts with it.
#[derive(Clone)]
pub(crate) struct Mover {
    pub piece: usize,
    pub at: [f32; 3],
    pub rotation: [f32; 4],
    pub velocity: [f32; 3],
}

/// A character, as a world starts with it.
#[derive(Clone)]
pub(crate) struct Actor {
    pub feet: Vector,
    pub config: Config,
    pub snapshot: Snapshot,
}

/// All that a new world takes over from the one before.
#[derive(Clone, Default)]
pub(crate) struct Start {
    pub movers: Vec<Mover>,
    /// The player's first.
    pub actors: Vec<Actor>,
}

/// What was done to a world in one tick, in this order, and what came of it.
#[derive(Default)]
pub(crate) struct Tick {
    /// Pieces, each with the velocity and the spin that it was given.
    pub motions: Vec<(usize, Vector, Vector)>,
    /// Those for the player's character.
    pub commands: Vec<Command>,
    /// One for each actor.
    pub inputs: Vec<Input>,
    /// Where the step left each mover, and then each actor.
    pub positions: Vec<Vector>,
    /// Where it left the player's feet, as a trace has them.
    pub feet: [f64; 3],
}

/// The play in one world.
#[derive(Default)]
struct Stretch {
    start: Start,
    ticks: Vec<Tick>,
}

#[derive(Default)]
pub(crate) struct Recording {
    dt: f32,
    /// It has no ticks while the game is in its first world.
    earlier: Stretch,
    latest: Stretch,
}

impl Recording {
    pub fn new(dt: f32) -> Self {
        Self { dt, ..Self::default() }
    }

    /// Notes that the game goes on in a new world, and forgets the one before the last.
    pub fn restart(&mut self, start: Start) {
        self.earlier = std::mem::replace(&mut self.latest, Stretch { start, ticks: Vec::new() });
    }

    pub fn push(&mut self, tick: Tick) {
        self.latest.ticks.push(tick);
    }

    /// Whether it is time for a new world.
    pub fn is_full(&self) -> bool {
        self.latest.ticks.len() >= (SECONDS / self.dt).round() as usize
    }

    fn start(&self) -> &Start {
        if self.earlier.ticks.is_empty() { &self.latest.start } else { &self.earlier.start }
    }

    fn ticks(&self) -> impl DoubleEndedIterator<Item = &Tick> {
        self.earlier.ticks.iter().chain(&self.latest.ticks)
    }
}
