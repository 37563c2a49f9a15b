//! Saves as little of the level as replays exactly.

use std::fmt;
use std::io::Write;
use std::path::Path;

use surefoot::conformance::Scene;
use surefoot::nalgebra::Vector3;

use super::Recording;
use super::nearby::Nearby;
use crate::Outcome;
use crate::engine::Engine;
use crate::level::Level;

/// What a saved scene holds.
#[derive(Clone, Copy, Debug)]
pub struct Saved {
    pub seconds: f64,
    /// Whether it has all of the level, and not only what was near.
    pub is_whole: bool,
    /// The furthest that its replay is from the player in any tick, in metres.
    pub gap: f64,
}

impl fmt::Display for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_whole { "the whole level" } else { "the nearby part of the level" };
        write!(f, "{:.0} s with {level}. ", self.seconds)?;
        if self.gap == 0.0 {
            write!(f, "It replays exactly")
        } else {
            write!(f, "Its replay strays by up to {:.3} mm", self.gap * 1000.0)
        }
    }
}

impl Recording {
    /// Writes a scene to a new file. Fewer bodies or triangles can change the order in which the engine meets the rest, and
    /// with that its rounding. Where they do, the scene has the whole level, unless that is too large for a scene.
    pub fn save(&self, path: &Path, level: &Level, engine: &dyn Engine) -> Outcome<Saved> {
        self.ticks().next().ok_or("nothing has happened yet")?;
        let mut text = self.to_scene(level, &Nearby::new(self, level), engine.name());
        let mut saved = self.replay(&text, false, engine);
        if !saved.as_ref().is_ok_and(|saved| saved.gap == 0.0) {
            let whole = self.to_scene(level, &Nearby::everything(level), engine.name());
            if fits(&whole) {
                (saved, text) = (self.replay(&whole, true, engine), whole);
            }
        }
        let saved = saved?;
        std::fs::File::create_new(path)?.write_all(text.as_bytes())?;
        Ok(saved)
    }

    fn replay(&self, text: &str, is_whole: bool, engine: &dyn Engine) -> Outcome<Saved> {
        if !fits(text) {
            return Err(format!("the scene has {} bytes, which is too many to open", text.len()).into());
        }
        let scene = Scene::from_json(text)?;
        let rows = engine.replay(&scene)?.rows;
        let gaps = rows.iter().zip(self.ticks());
        let gaps = gaps.map(|(row, tick)| (Vector3::from(row.feet) - Vector3::from(tick.feet)).norm());
        Ok(Saved { seconds: scene.seconds, is_whole, gap: gaps.fold(0.0, f64::max) })
    }
}

/// Leaves room for the words that the player adds to its `about`.
fn fits(text: &str) -> bool {
    text.len() as u64 + 100_000 <= Scene::MAX_FILE_BYTES
}
