//! Scenes with the outcomes that players expect, and the means to run them on any backend.

mod course;
mod expect;
mod prop;
mod run;
mod scene;
mod trace;

pub use course::{Variant, course, extra_scenes, scene};
pub use expect::{Expectation, Fault};
pub use prop::{Mesh, Motion, Prop, PropKind, Scenery, Shape};
pub use run::{Driver, replay, replay_with};
pub use scene::{Scene, SceneError};
pub use trace::{Row, Trace};
