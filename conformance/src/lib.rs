//! Checks that a physics backend gives Surefoot what it needs.
//!
//! Implement [`Scenery`] for your backend, and write [`conformance_tests!`] beside that. It
//! gives a named test for each [`Rule`] of the traits' contract and for each [`Scene`] of the
//! course: worlds with scripted input and the outcome that a player expects.

mod contract;
mod course;
mod driver;
mod expect;
mod kit;
mod prop;
mod reading;
mod required_only;
mod run;
mod scene;
mod skips;
mod stage;
mod trace;
mod variants;

pub use contract::{Rule, check_shape_source};
pub use course::{Variant, course, extra_scenes, scene};
pub use driver::{Direct, Driver};
pub use expect::{Expectation, Fault};
pub use kit::{Verdict, check_scene};
pub use prop::{Heightfield, Mesh, Motion, Prop, PropKind, Scenery, Shape};
pub use required_only::RequiredOnly;
pub use run::{replay, replay_with};
pub use scene::{Command, Geometry, Scene, SceneError};
#[doc(hidden)]
pub use skips::Skips;
pub use trace::{Row, Trace};
#[doc(hidden)]
pub use variants::{check_geometry, check_variant};
