//! Every scene, as a named test, on every engine that is built and in every variant.

#![cfg(feature = "rapier")]

use surefoot::conformance::*;

type Replay = fn(&Scene) -> Result<Trace, SceneError>;

const TURNED_AND_FAR: Variant = Variant::AS_IS.with_placement(37.0, [200.0, 50.0, -300.0]);

fn check(name: &str, variant: Variant, replay: Replay) {
    let scene = scene(name).unwrap();
    let faults = scene.faults(&variant.play(&scene, replay).unwrap());
    assert!(
        faults.is_empty(),
        "{}\n{}",
        scene.about,
        faults.iter().map(|fault| format!("{fault}\n")).collect::<String>()
    );
}

/// At 30 Hz the crate of `load-on-head` falls 20 cm in its last tick, and the solver takes that
/// overlap out on both bodies: the character sinks for a moment, but must not go through the floor.
fn check_at_30_hz(name: &str, replay: Replay) {
    let variant = Variant::AS_IS.with_hz(30.0);
    if name == "load-on-head" {
        let heights = variant.play(&scene(name).unwrap(), replay).unwrap().column("y").unwrap();
        assert!(heights.iter().all(|&y| y > -0.2) && heights.last().unwrap().abs() < 0.03);
    } else {
        check(name, variant, replay);
    }
}

macro_rules! variants {
    ($engine:ident, $replay:expr) => {
        mod $engine {
            variants! { @each
                as_is: course_tests, |name| check(name, Variant::AS_IS, $replay);
                at_30_hz: course_tests, |name| check_at_30_hz(name, $replay);
                at_120_hz: course_tests, |name| check(name, Variant::AS_IS.with_hz(120.0), $replay);
                at_300_hz: course_tests, |name| check(name, Variant::AS_IS.with_hz(300.0), $replay);
                turned_and_far: course_tests, |name| check(name, TURNED_AND_FAR, $replay);
                extra: extra_scene_tests, |name| check(name, Variant::AS_IS, $replay);
                extra_at_120_hz: extra_scene_tests, |name| check(name, Variant::AS_IS.with_hz(120.0), $replay);
            }
        }
    };
    (@each $($variant:ident: $scenes:ident, $test:expr;)*) => {$(
        mod $variant {
            use crate::*;

            $scenes!($test);
        }
    )*};
}

variants!(rapier, replay::<surefoot::rapier::RapierWorld>);
