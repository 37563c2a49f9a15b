//! A level as plain data, and the built-in one. There the player starts at the origin, facing −Z.

mod action;
pub(crate) mod bounds;
mod moves;
mod parkour;
mod terrain;

use surefoot::conformance::{Prop, PropKind, Shape};
use surefoot::rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use surefoot::{Config, Mark, MarkKind, Vector};

pub type Color = [u8; 3];

pub const STONE: Color = [176, 182, 192];
pub const WALKABLE: Color = [112, 178, 120];
pub const TOO_STEEP: Color = [214, 104, 92];
const MACHINE: Color = [86, 142, 214];
const ICE: Color = [200, 236, 250];
const WATER: Color = [40, 130, 220];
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
    /// Counter-clockwise from above, at first towards −Z. The piece is `ahead` of the point that keeps to the circle.
    Circle { radius: f32, speed: f32, ahead: f32 },
    /// It is drawn going up and down with the waves.
    Swell,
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
            Self::Circle { radius, speed, ahead } => {
                let (sin, cos) = (f64::from(speed / radius) * (time + f64::from(dt / 2.0))).sin_cos();
                let (forward, spin) =
                    (-Vector::new(sin as f32, 0.0, cos as f32), Vector::y() * (speed / radius));
                Some((forward * speed + spin.cross(&forward) * ahead, spin))
            }
            Self::None | Self::Swell => None,
        }
    }

    /// How far above its body a piece at `z` is drawn.
    pub fn lift(self, z: f32, time: f64) -> f32 {
        if matches!(self, Self::Swell) { action::swell(z, time) } else { 0.0 }
    }
}

pub struct Piece {
    pub prop: Prop,
    pub color: Color,
    pub script: Script,
}

/// A character besides the player's.
pub struct Resident {
    pub config: Config,
    pub home: Vector,
    /// A second spot, if it walks back and forth.
    pub patrol: Option<Vector>,
}

#[derive(Default)]
pub struct Level {
    /// The first is the floor, or all of an imported level.
    pub pieces: Vec<Piece>,
    pub labels: Vec<(Vector, String)>,
    /// Where to stand to try each thing. The first is the start.
    pub places: Vec<(String, Vector)>,
    pub residents: Vec<Resident>,
    /// What is likely wrong with an imported level, for the player to read.
    pub warnings: Vec<String>,
    /// The place of a launch pad, and the velocity that it gives.
    pad: Option<(Vector, Vector)>,
    /// The centre of a planet, and how far from there its gravity reaches.
    planet: Option<(Vector, f32)>,
    /// Whether it has the pool with waves, and the wall that gravity turns to.
    has_zones: bool,
}

impl Level {
    pub fn built_in() -> Self {
        let mut level = Self::default();
        level.add(Prop::cuboid([30.0, 0.5, 72.0], [0.0, -0.5, 42.0]), [132, 138, 146], Script::None);
        level.terrain();
        level.moves();
        level.parkour();
        level.action();
        level
    }

    /// A level of one static shape.
    pub fn of(shape: Shape, places: Vec<(String, Vector)>) -> Self {
        let mut level = Self { places, ..Self::default() };
        level.add(Prop::new(shape, [0.0; 3]), [255; 3], Script::None);
        level
    }

    /// Which way is up at `point`, if that is not +Y.
    pub fn up_at(&self, point: Vector) -> Option<Vector> {
        let planet = self.planet.filter(|&(center, reach)| (point - center).norm() < reach);
        planet.and_then(|(center, _)| (point - center).try_normalize(0.0)).or(self.up_by_wall(point))
    }

    /// The velocity with which a pad throws a character whose feet are at `feet`, if they are on it.
    pub fn launch_at(&self, feet: Vector) -> Option<Vector> {
        self.pad.filter(|&(at, _)| (feet - at).norm() < 0.7).map(|(_, velocity)| velocity)
    }

    /// The indices of the pieces that can move.
    pub fn movers(&self) -> impl Iterator<Item = usize> {
        (0..self.pieces.len())
            .filter(|&piece| matches!(self.pieces[piece].prop.kind, PropKind::Kinematic | PropKind::Dynamic))
    }

    /// A box around all pieces, as they start.
    pub fn bounds(&self) -> Aabb {
        self.pieces.iter().fold(Aabb::new_invalid(), |all, piece| all.merged(&bounds::of(&piece.prop)))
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
    fn station(&mut self, name: &str, at: [f32; 3], back: f32) {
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

    fn place(&mut self, name: &str, feet: [f32; 3]) {
        self.places.push((name.to_owned(), feet.into()));
    }
}
