//! A scene: a world, a character, its input and what should come of it.

mod limits;
mod transform;

pub(crate) use transform::Placement;

use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use surefoot_core::{Capsule, Config, Input};

use crate::{Expectation, Prop};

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

/// A world, a character, its input and what should come of it. `docs/course.md` has the format.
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
    pub(crate) input: Vec<Cue>,
    #[serde(default)]
    pub(crate) kicks: Vec<Kick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Actor {
    pub feet: [f32; 3],
    radius: f32,
    height: f32,
    mass: f32,
    speed: f32,
    jump_speed: f32,
    max_slope_deg: f32,
    step_height: f32,
    coyote_time: f32,
    jump_buffer: f32,
}

/// The input from some time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cue {
    pub from: f64,
    r#move: [f32; 2],
    jump: bool,
}

impl Cue {
    pub fn input(&self) -> Input {
        let [x, z] = self.r#move;
        Input::new().with_movement([x, 0.0, z]).with_jump(self.jump)
    }
}

/// Velocity that the game adds to the body without telling the controller.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kick {
    pub at: f64,
    pub velocity: [f32; 3],
}

impl Scene {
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
        let actor = &self.character;
        Config::new()
            .with_capsule(Capsule::from_total_height(actor.radius, actor.height))
            .with_mass(actor.mass)
            .with_speed(actor.speed)
            .with_jump_speed(actor.jump_speed)
            .with_max_slope_degrees(actor.max_slope_deg)
            .with_step_height(actor.step_height)
            .with_coyote_time(actor.coyote_time)
            .with_jump_buffer(actor.jump_buffer)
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
