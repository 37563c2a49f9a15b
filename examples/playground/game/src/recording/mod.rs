//! The last ten seconds of play.

mod nearby;
mod scene;

use std::collections::VecDeque;

use surefoot::conformance::Command;
use surefoot::{BodyId, Character, Config, Input, Result, Snapshot, Vector};

use crate::engine::Engine;

pub const SECONDS: f32 = 10.0;

/// A piece of the level that can move.
pub struct Mover {
    /// Its index among the level's pieces.
    piece: usize,
    at: [f32; 3],
    rotation: [f32; 4],
    velocity: [f32; 3],
    spin: [f32; 3],
}

impl Mover {
    pub fn read(physics: &dyn Engine, piece: usize, body: BodyId) -> Result<Self> {
        let (state, rotation, spin) = (physics.body_state(body)?, physics.rotation(body), physics.spin(body));
        Ok(Self { piece, at: state.position.into(), rotation, velocity: state.velocity.into(), spin })
    }
}

/// A character, with what it is about to be asked.
pub struct Actor {
    body: BodyId,
    feet: Vector,
    config: Config,
    snapshot: Snapshot,
    input: Input,
}

impl Actor {
    pub fn read(physics: &dyn Engine, character: &Character, input: Input) -> Result<Self> {
        let (body, feet, config) = (character.body(), character.feet(), *character.config());
        Ok(Self { body, feet, config, snapshot: character.snapshot(physics)?, input })
    }
}

/// The start of a tick.
pub struct Moment {
    pub movers: Vec<Mover>,
    /// The player's first.
    pub actors: Vec<Actor>,
    /// What was done to the player's character since the tick before. Its snapshot is from after that.
    pub commands: Vec<Command>,
}

pub struct Recording {
    /// The body of each of the level's pieces.
    bodies: Vec<BodyId>,
    dt: f32,
    moments: VecDeque<Moment>,
    end: Vector,
}

impl Recording {
    pub fn new(bodies: Vec<BodyId>, dt: f32) -> Self {
        Self { bodies, dt, moments: VecDeque::new(), end: Vector::zeros() }
    }

    /// Adds a tick that began at `moment`, and has left the player's character as `hero` is.
    pub fn push(&mut self, moment: Moment, hero: &Character) {
        if self.moments.len() >= (SECONDS / self.dt).round() as usize {
            self.moments.pop_front();
        }
        self.moments.push_back(moment);
        self.end = hero.feet();
    }

    /// Forgets the ticks so far.
    pub fn clear(&mut self) {
        self.moments.clear();
    }

    /// Where the latest tick left the player's feet.
    pub fn end(&self) -> Vector {
        self.end
    }
}
