//! What a character remembers from one tick to the next.

use super::Velocity;
use crate::motion::{ClearPath, Jam};
use crate::moves::{Moves, crouch, crush::Crush, facing};
use crate::sense::{Metrics, StepBase, Support};
use crate::stored::plain;
use crate::{Config, JumpMachine, JumpState, Mode, Vector};

plain! {
    /// Everything that a character remembers between ticks. It holds no config, no clock and no id
    /// of the character's own body.
    pub(crate) struct State {
        pub jump: JumpMachine,
        pub moves: Moves,
        /// Whether a tick has run since the character was placed.
        pub started: bool,
        pub crouching: bool,
        /// The collider's axis.
        pub up: Vector,
        pub facing: Vector,
        /// Where the last plan put the feet, and the velocity that it wrote to get there.
        pub feet: Vector,
        pub commanded: Vector,
        pub velocity: Velocity,
        /// The ground within reach, relative to `feet`.
        pub support: Option<Support>,
        pub step_base: StepBase,
        /// The vertical speed that it would have if dynamic ground could only hold it up, not pull it down.
        pub bearing_speed: f32,
        /// How far it has to fall before one-way platforms hold it again.
        pub drop_left: f32,
        pub air_time: f32,
        /// How long it has counted as grounded with nothing to stand on.
        pub slip_time: f32,
        pub clear_path: ClearPath,
        pub pressed_from: Vector,
        pub guesses: Guesses,
        pub crush: Crush,
    }
}

plain! {
    /// What stands in for knowing the contacts.
    pub(crate) struct Guesses {
        pub crowded: bool,
        pub squeezed: bool,
        pub stall: Stall,
        pub lifted: f32,
        pub jam: Jam,
    }
}

impl State {
    /// A character that stands upright at rest, with its body's origin at `center`.
    pub fn at_rest(config: &Config, center: Vector) -> Self {
        let m = Metrics::standing(config);
        Self {
            up: m.up,
            facing: facing::level(Vector::zeros(), m.up),
            feet: center - m.to_origin(),
            ..Self::default()
        }
    }

    /// The same character, put down at rest with its feet at `feet`. Its body keeps its shape.
    pub fn placed_at(&self, feet: Vector) -> Self {
        let Self { up, facing, crouching, .. } = *self;
        let mut placed = Self {
            up,
            facing,
            crouching,
            feet,
            jump: self.jump.reset(JumpState::Falling),
            ..Self::default()
        };
        placed.moves.memory = self.moves.memory;
        placed
    }

    pub fn metrics(&self, config: &Config) -> Metrics {
        Metrics::new(config, self.up, crouch::height(config, self.crouching))
    }

    pub fn is_grounded(&self) -> bool {
        self.jump.state() == JumpState::Grounded
    }

    pub fn mode(&self) -> Mode {
        self.moves.mode_in(self.jump.state())
    }
}

plain! {
    /// Notices a fall that goes nowhere: the character is caught on something that it cannot sense
    /// as ground, and must still be able to jump out.
    pub(crate) struct Stall {
        time: f32,
        drop: f32,
    }
}

impl Stall {
    /// How many times further a free fall would have gone before a fall counts as stalled.
    const SHORTFALL: f32 = 9.0;

    /// Adds a tick that dropped by `drop`. A total of `progress` starts the count again.
    pub fn after(self, drop: f32, progress: f32, dt: f32) -> Self {
        let drop = self.drop + drop;
        if drop.abs() > progress { Self::default() } else { Self { time: self.time + dt, drop } }
    }

    pub fn is_stuck(&self, gravity: f32, progress: f32) -> bool {
        gravity * self.time * self.time / 2.0 > Self::SHORTFALL * progress
    }
}
