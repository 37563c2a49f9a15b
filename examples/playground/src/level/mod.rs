//! The level, as plain data. The player starts at the origin, facing −Z.

mod moves;
mod parkour;
mod terrain;

pub use moves::{launch_at, up_at};
pub use parkour::PATROL;
use surefoot::conformance::{Prop, PropKind};
use surefoot::{Mark, MarkKind, Vector};

type Color = [u8; 3];

const STONE: Color = [176, 182, 192];
const WALKABLE: Color = [112, 178, 120];
const TOO_STEEP: Color = [214, 104, 92];
const MACHINE: Color = [86, 142, 214];
const WOOD: Color = [214, 164, 92];

/// How a piece moves.
#[derive(Clone, Copy, Default)]
pub enum Script {
    #[default]
    None,
    /// There and back along `travel`, easing at both ends.
    Shuttle { travel: [f32; 3], seconds: f32 },
    /// About the Y axis, in rad/s.
    Spin(f32),
    /// Loose, on a pivot.
    Seesaw,
}

impl Script {
    /// The velocity and the spin for a tick of `dt` from `time` on, if the piece is driven.
    pub fn motion(self, time: f64, dt: f32) -> Option<(Vector, Vector)> {
        match self {
            Self::Shuttle { travel, seconds } => {
                let along =
                    |time: f64| (1.0 - (std::f64::consts::TAU * time / f64::from(seconds)).cos()) / 2.0;
                let share = (along(time + f64::from(dt)) - along(time)) as f32;
                Some((Vector::from(travel) * share / dt, Vector::zeros()))
            }
            Self::Spin(rate) => Some((Vector::zeros(), Vector::y() * rate)),
            Self::None | Self::Seesaw => None,
        }
    }
}

pub struct Piece {
    pub prop: Prop,
    pub color: Color,
    pub script: Script,
}

#[derive(Default)]
pub struct Level {
    /// The first is the floor.
    pub pieces: Vec<Piece>,
    pub labels: Vec<(Vector, String)>,
    /// Where to stand to try each thing. The first is the start.
    pub places: Vec<(&'static str, Vector)>,
}

impl Level {
    pub fn new() -> Self {
        let mut level = Self::default();
        level.add(Prop::cuboid([30.0, 0.5, 48.0], [0.0, -0.5, 18.0]), [255; 3], Script::None);
        level.terrain();
        level.moves();
        level.parkour();
        level
    }

    fn add(&mut self, prop: Prop, color: Color, script: Script) {
        self.pieces.push(Piece { prop, color, script });
    }

    /// A static box that stands on the floor.
    fn block(&mut self, [width, height, depth]: [f32; 3], [x, z]: [f32; 2], color: Color) {
        self.add(
            Prop::cuboid([width / 2.0, height / 2.0, depth / 2.0], [x, height / 2.0, z]),
            color,
            Script::None,
        );
    }

    /// A label at `at`, with a place on the floor `back` metres in front of it.
    fn station(&mut self, name: &'static str, at: [f32; 3], back: f32) {
        self.label(at, name);
        self.place(name, [at[0], 0.0, at[2] + back]);
    }

    fn marked(&mut self, half_extents: [f32; 3], at: [f32; 3], mark: Mark, color: Color) {
        let kind = if mark.kind == MarkKind::Water { PropKind::Sensor } else { PropKind::Static };
        self.add(Prop::cuboid(half_extents, at).with_kind(kind).with_mark(mark), color, Script::None);
    }

    fn label(&mut self, at: [f32; 3], text: impl Into<String>) {
        self.labels.push((at.into(), text.into()));
    }

    fn place(&mut self, name: &'static str, feet: [f32; 3]) {
        self.places.push((name, feet.into()));
    }
}
