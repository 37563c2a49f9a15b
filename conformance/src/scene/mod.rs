//! A scene: a world, a character, its input and what should come of it.

mod actor;
mod geometry;
mod limits;
mod overlaps;
mod script;
mod timeline;
mod transform;

pub(crate) use transform::Placement;

use std::io::Read;
use std::path::Path;

use actor::Actor;
pub use geometry::Geometry;
pub use script::Command;
use script::{Cue, Kick, Order, Other};
use serde::Deserialize;
use surefoot_core::{Config, Input};
pub(crate) use timeline::{Timed, Timeline};

use crate::reading::Reading;
use crate::{Expectation, Motion, Prop};

/// A scripted time this near after a tick's start belongs to that tick.
pub(crate) const TIME_SLACK: f64 = 1e-6;

/// Why a scene cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The file cannot be read.
    #[error("cannot read the scene: {0}")]
    Read(#[from] std::io::Error),
    /// The text is not a scene.
    #[error("not a scene: {0}")]
    Format(#[from] serde_json::Error),
    /// A value is impossible or past a limit.
    #[error("{name} is {value}, but must be {allowed}")]
    Invalid {
        /// Where in the scene it is.
        name: String,
        /// What it is.
        value: String,
        /// What it may be.
        allowed: String,
    },
    /// The controller or the backend refused something.
    #[error(transparent)]
    Physics(#[from] surefoot_core::Error),
}

/// A world, a character, its input and what should come of it. `docs/scenes.md` has the format.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scene {
    /// A label.
    #[serde(default)]
    pub name: String,
    /// A label for scenes of one kind.
    #[serde(default)]
    pub group: String,
    /// What it shows.
    #[serde(default)]
    pub about: String,
    /// Ticks in a second.
    pub hz: f64,
    /// How long it runs.
    pub seconds: f64,
    /// The world's gravity.
    pub gravity: [f32; 3],
    /// Everything in the world but the character.
    pub bodies: Vec<Prop>,
    /// What should come of it.
    #[serde(default)]
    pub expect: Vec<Expectation>,
    pub(crate) character: Actor,
    #[serde(default)]
    pub(crate) input: Timeline<Cue>,
    #[serde(default)]
    pub(crate) kicks: Timeline<Kick>,
    #[serde(default)]
    pub(crate) commands: Timeline<Order>,
    /// The times at which the world is built anew from what is in it, so that the engine forgets its caches.
    #[serde(default)]
    pub(crate) restarts: Timeline<f64>,
    #[serde(default)]
    pub(crate) others: Vec<Other>,
    #[serde(default)]
    pub(crate) report: Vec<Reading>,
    #[serde(default)]
    pub(crate) needs: Needs,
    planet: Option<String>,
    /// The format, where absent 1.
    version: Option<u32>,
}

/// What a scene cannot be judged without. Where that is missing, its test is skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Needs {
    /// A backend with `set_load`.
    pub loads: bool,
    /// A tick rate of at least this.
    pub hz: f64,
}

impl Scene {
    /// The size of the largest file that [`load`](Self::load) reads.
    pub const MAX_FILE_BYTES: u64 = limits::MAX_FILE_BYTES;

    /// Reads a scene from JSON.
    ///
    /// # Errors
    /// If the text is no scene, or [`validate`](Self::validate) refuses it.
    pub fn from_json(text: &str) -> Result<Self, SceneError> {
        let scene: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        scene.validate().map(|()| scene)
    }

    /// Reads a scene from a JSON file.
    ///
    /// # Errors
    /// If the file cannot be read or is over 32 MB, or as [`from_json`](Self::from_json).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(limits::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        limits::check_file_size(bytes.len() as u64)?;
        Self::from_json(&std::io::read_to_string(bytes.as_slice())?)
    }

    /// The character's settings.
    pub fn config(&self) -> Config {
        self.character.config()
    }

    /// Returns the scene with the settings that it does not name itself taken from `config`.
    #[must_use]
    pub fn with_base_config(mut self, config: Config) -> Self {
        self.character.config = config;
        self
    }

    pub(crate) fn planet(&self) -> Option<&Prop> {
        self.bodies.iter().find(|body| body.name.is_some() && body.name == self.planet)
    }

    /// Where the character's feet start.
    pub fn feet(&self) -> [f32; 3] {
        self.character.feet
    }

    /// The character's input in a tick, counted from 0.
    pub fn input_at(&self, tick: usize) -> Input {
        self.cue_at(&self.input, tick)
    }

    /// The motions that begin in a tick, each with the index of its body.
    pub fn motions_at(&self, tick: usize) -> impl Iterator<Item = (usize, &Motion)> {
        let bodies = self.bodies.iter().enumerate();
        bodies.filter_map(move |(index, body)| {
            Some((index, body.motion.iter().rfind(|motion| self.begins(motion.from, tick))?))
        })
    }

    pub(crate) fn cue_at(&self, cues: &Timeline<Cue>, tick: usize) -> Input {
        let cue = cues[..cues.count(|time| self.has_begun(time, tick))].last();
        cue.map(|cue| cue.input(self.hz.recip() as f32)).unwrap_or_default()
    }

    /// The entries whose time comes in `tick`.
    pub(crate) fn due<'a, T: Timed>(&self, entries: &'a Timeline<T>, tick: usize) -> &'a [T] {
        let begun = |tick| entries.count(|time| self.has_begun(time, tick));
        &entries[tick.checked_sub(1).map_or(0, begun)..begun(tick)]
    }

    pub(crate) fn has_begun(&self, time: f64, tick: usize) -> bool {
        time <= tick as f64 / self.hz + TIME_SLACK
    }

    /// Whether `tick` is the first in which `time` has come.
    fn begins(&self, time: f64, tick: usize) -> bool {
        self.has_begun(time, tick) && !(tick > 0 && self.has_begun(time, tick - 1))
    }

    /// How many ticks it runs for.
    pub fn ticks(&self) -> usize {
        (self.seconds * self.hz).round_ties_even() as usize
    }

    /// Whether anything in it but the character is dynamic.
    pub fn has_loose_bodies(&self) -> bool {
        self.bodies.iter().any(|body| body.kind == crate::PropKind::Dynamic)
    }
}
