//! Turns rules and scenes into tests.

use std::io::Write;
use std::path::PathBuf;

use surefoot_core::{BodyId, Error, Vector};

use crate::{Scene, SceneError, Scenery, Trace, replay};

/// The variable that names a folder for the traces of failed scenes.
const TRACE_FOLDER: &str = "SUREFOOT_TRACES";

/// How a backend did on a rule or a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// It holds.
    Passed,
    /// It was not tried, for this reason.
    Skipped(String),
    /// It does not hold: what was expected and seen, and the likely cause.
    Failed(String),
}

impl Verdict {
    /// Ends a test called `name`. A skip is printed even while the test's output is captured.
    ///
    /// # Panics
    /// On a failure, to fail the test.
    #[track_caller]
    pub fn report(self, name: &str) {
        match self {
            Self::Passed => {}
            Self::Skipped(reason) => {
                drop(std::io::stderr().write_all(format!("skipped {name}: {reason}\n").as_bytes()))
            }
            Self::Failed(message) => panic!("{message}"),
        }
    }
}

impl From<Error> for Verdict {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(what) => Self::Skipped(format!("it needs `{what}`, which the backend lacks")),
            error => Self::Failed(format!("a call that should work gave an error: {error}")),
        }
    }
}

/// Plays `scene` on a new world of type `W` and holds it against what it expects.
///
/// If it fails and the variable `SUREFOOT_TRACES` names a folder, its trace is written there.
pub fn check_scene<W: Scenery>(scene: &Scene) -> Verdict {
    judge(scene, check_needs::<W>(scene).map_err(SceneError::from).and_then(|()| replay::<W>(scene)))
}

pub(crate) fn judge(scene: &Scene, played: Result<Trace, SceneError>) -> Verdict {
    let trace = match played {
        Ok(trace) => trace,
        Err(SceneError::Physics(error)) => return error.into(),
        Err(error) => return Verdict::Failed(error.to_string()),
    };
    let faults: String = scene.faults(&trace).iter().map(|fault| format!("  {fault}\n")).collect();
    if faults.is_empty() {
        return Verdict::Passed;
    }
    let Scene { name, about, .. } = scene;
    let advice = "A broken rule of the contract is the likely cause: put those right first.";
    Verdict::Failed(format!("scene `{name}`: {about}\n{faults}{advice}\n{}", save(name, &trace)))
}

fn check_needs<W: Scenery>(scene: &Scene) -> Result<(), Error> {
    let gravity = Vector::from(scene.gravity);
    let mut world = W::empty(gravity);
    if world.gravity().is_none() && gravity != Vector::new(0.0, -9.81, 0.0) {
        return Err(Error::Unsupported("gravity"));
    }
    if scene.needs.loads { world.set_load(BodyId(0), None) } else { Ok(()) }
}

fn save(name: &str, trace: &Trace) -> String {
    let Some(folder) = std::env::var_os(TRACE_FOLDER).map(PathBuf::from) else {
        return format!("Set {TRACE_FOLDER} to a folder to get its trace as CSV.");
    };
    let path = folder.join(name.replace(['/', '\\'], "-") + ".csv");
    match std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, trace.to_string())) {
        Ok(()) => format!("Its trace is in {}.", path.display()),
        Err(error) => format!("Its trace cannot be written to {}: {error}", path.display()),
    }
}

/// Makes a named test of each rule and each scene, for a type that implements [`Scenery`].
///
/// They are in the modules `contract` and `course`, so `cargo test contract` runs the rules alone.
///
/// A test that needs what the backend lacks prints that it was skipped, and passes. Once the backend is done, list those, as in
/// `conformance_tests!(MyPhysics, skips = ["loads", "course::weight"])`. Any other skip then fails, and so does a listed test
/// that is no longer skipped. A name with no module holds in every module.
#[macro_export]
macro_rules! conformance_tests {
    (@all $world:ty, $skips:expr) => {
        #[cfg(test)]
        type ConformanceWorld = $world;

        $crate::test_module!(contract: rule_tests, $skips, |name| {
            $crate::Rule::named(name).expect("the rule exists").check::<super::ConformanceWorld>()
        });
        $crate::test_module!(course: course_tests, $skips, |name| {
            $crate::check_scene::<super::ConformanceWorld>(&$crate::scene(name).expect("the scene is embedded"))
        });
    };
    ($world:ty) => {
        $crate::conformance_tests!(@all $world, None);
    };
    ($world:ty, skips = $skips:expr $(,)?) => {
        $crate::conformance_tests!(@all $world, Some(&$skips));
    };
}
