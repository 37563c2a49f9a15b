use std::ffi::CString;

use surefoot_conformance::{Rule, Scene, Verdict, check_scene, course, extra_scenes, replay, scene};

use super::*;
use crate::kit::{Scenery, TestWorld, with_scenery};

crate::declare::choices! {
    /// The kit's tests. A broken rule often breaks scenes, so put the rules right first.
    SuiteKind {
        /// The contract of a backend's functions.
        Rules
        /// The standard scenes.
        Course
        /// Moves, other sizes and tick rates, and past faults.
        Extras
    }
    /// How a backend has done in a test.
    VerdictKind {
        Passed
        /// It lacks what the test needs.
        Skipped
        Failed
    }
}

crate::declare::records! {
    /// Takes what the kit has to tell. Its texts last until the function returns.
    growing Listener {
        /// The first argument of each function.
        user: User = User::default(),
    } + {
        /// Is called for each test. `reason` says why it was skipped, or what was seen and the likely cause.
        fn verdict(name: Text, verdict: Coded<VerdictKind>, reason: Text) -> ();
        /// Is called with the trace of a scene, as CSV.
        fn trace(csv: Text) -> ();
    }
}

fn text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

api! { "The conformance kit, which tests a backend";
    /// Runs each test of a suite whose name has `filter` in it. A test that fails is told to the listener, and is no error.
    fn kit_check(scenery: In<Scenery>, suite: Coded<SuiteKind>, filter: Text, listener: In<Listener>) {
        let (suite, filter, Listener { user, verdict, .. }) = (suite.get()?, filter.text("filter")?, listener.get("listener")?);
        let tell = verdict.map_or_else(|| fail(Status::Null, "the listener's `verdict` is null"), Ok)?;
        let names: Vec<_> = match suite {
            SuiteKind::Rules => Rule::ALL.iter().map(Rule::name).collect(),
            SuiteKind::Course => course().collect(),
            SuiteKind::Extras => extra_scenes().collect(),
        };
        with_scenery(scenery, || {
            for name in names.into_iter().filter(|name| name.contains(filter)) {
                let verdict = match Rule::named(name).filter(|_| suite == SuiteKind::Rules) {
                    Some(rule) => rule.check::<TestWorld>(),
                    None => scene(name).map_or_else(|error| Verdict::Failed(error.to_string()), |scene| check_scene::<TestWorld>(&scene)),
                };
                let (kind, reason) = match verdict {
                    Verdict::Passed => (VerdictKind::Passed, String::new()),
                    Verdict::Skipped(reason) => (VerdictKind::Skipped, reason),
                    Verdict::Failed(reason) => (VerdictKind::Failed, reason),
                };
                tell(user, Text::of(&text(name)), kind.into(), Text::of(&text(&reason)));
            }
        })
    }

    /// Plays the scene in a file, and hands the listener its trace. docs/scenes.md describes both.
    fn kit_replay(scenery: In<Scenery>, path: Text, listener: In<Listener>) {
        let (path, Listener { user, trace, .. }) = (path.text("path")?, listener.get("listener")?);
        let tell = trace.map_or_else(|| fail(Status::Null, "the listener's `trace` is null"), Ok)?;
        match with_scenery(scenery, || replay::<TestWorld>(&Scene::load(path)?))? {
            Ok(trace) => tell(user, Text::of(&text(&trace.to_string()))),
            Err(error) => return fail(Status::InvalidValue, format!("{path}: {error}")),
        }
        Ok(())
    }
}
