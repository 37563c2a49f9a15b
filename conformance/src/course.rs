//! The embedded scenes, and the variants in which they are run.

use crate::scene::Placement;
use crate::{Geometry, Scene, SceneError, Trace};

include!(concat!(env!("OUT_DIR"), "/scenes.rs"));

/// The names of the course's scenes.
pub fn course() -> impl Iterator<Item = &'static str> {
    COURSE.iter().map(|&(name, _)| name)
}

/// The names of the scenes beyond the course: other sizes and tick rates, and past faults.
pub fn extra_scenes() -> impl Iterator<Item = &'static str> {
    EXTRA.iter().map(|&(name, _)| name)
}

/// The embedded scene called `name`.
///
/// # Errors
/// [`SceneError::Invalid`] if there is none.
pub fn scene(name: &str) -> Result<Scene, SceneError> {
    let found = COURSE.iter().chain(EXTRA).find(|&&(known, _)| known == name);
    let (_, json) = found.ok_or_else(|| SceneError::Invalid {
        name: "the scene's name".to_owned(),
        value: format!("{name:?}"),
        allowed: "one of `course()` or `extra_scenes()`".to_owned(),
    })?;
    Scene::from_json(json)
}

/// A change to a scene that must not change its outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variant {
    pub(crate) hz: Option<f64>,
    placement: Option<Placement>,
    geometry: Option<Geometry>,
}

impl Variant {
    /// The scene as it is written.
    pub const AS_IS: Self = Self { hz: None, placement: None, geometry: None };

    /// Returns the variant at another tick rate.
    #[must_use]
    pub const fn with_hz(self, hz: f64) -> Self {
        Self { hz: Some(hz), ..self }
    }

    /// Returns the variant turned about the Y axis and then shifted. That does not suit a recorded scene: snapshots, `raw`
    /// input and hinges stay as they are.
    #[must_use]
    pub const fn with_placement(self, yaw_degrees: f32, shift: [f32; 3]) -> Self {
        Self { placement: Some(Placement { yaw_degrees, shift }), ..self }
    }

    /// Returns the variant with its scenery made of other shapes.
    #[must_use]
    pub const fn with_geometry(self, geometry: Geometry) -> Self {
        Self { geometry: Some(geometry), ..self }
    }

    /// Plays this variant of `scene` with `replay`. The trace is in the scene's own frame.
    ///
    /// # Errors
    /// Whatever `replay` gives.
    pub fn play(
        &self,
        scene: &Scene,
        replay: impl FnOnce(&Scene) -> Result<Trace, SceneError>,
    ) -> Result<Trace, SceneError> {
        let mut scene = self.placement.map_or_else(|| scene.clone(), |placement| placement.apply(scene));
        scene.hz = self.hz.unwrap_or(scene.hz);
        if let Some(geometry) = self.geometry.filter(|geometry| geometry.suits(&scene)) {
            scene.bodies.iter_mut().for_each(|prop| geometry.apply(prop));
        }
        let mut trace = replay(&scene)?;
        if let Some(placement) = self.placement {
            let points = trace.rows.iter_mut().flat_map(|row| row.bodies.iter_mut().chain([&mut row.feet]));
            points.chain([&mut trace.start]).for_each(|point| *point = placement.undo(*point));
        }
        Ok(trace)
    }
}
