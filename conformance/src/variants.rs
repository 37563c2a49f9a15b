//! The course at other tick rates and places, and of other shapes, as tests.

use crate::kit::judge;
use crate::{Geometry, Scene, SceneError, Trace, Variant, Verdict, course, scene};

/// Plays a variant of an embedded scene with `replay`, for [`variant_tests!`](crate::variant_tests).
#[doc(hidden)]
pub fn check_variant(
    name: &str,
    variant: Variant,
    replay: fn(&Scene) -> Result<Trace, SceneError>,
) -> Verdict {
    let scene = match scene(name) {
        Ok(scene) => scene,
        Err(error) => return Verdict::Failed(error.to_string()),
    };
    if variant.hz.is_some_and(|hz| hz < scene.needs.hz) {
        return Verdict::Skipped(format!("it needs {} Hz or more", scene.needs.hz));
    }
    judge(&scene, variant.play(&scene, replay))
}

/// Plays each scene of the course that `geometry` changes, for [`geometry_tests!`](crate::geometry_tests). With no failure, it counts as
/// skipped if any scene is.
#[doc(hidden)]
pub fn check_geometry(geometry: Geometry, replay: fn(&Scene) -> Result<Trace, SceneError>) -> Verdict {
    let variant = Variant::AS_IS.with_geometry(geometry);
    let changed = course().filter(|name| scene(name).ok().is_none_or(|scene| geometry.changes(&scene)));
    let (mut failures, mut skips, mut count) = (Vec::new(), Vec::new(), 0);
    for name in changed {
        count += 1;
        match check_variant(name, variant, replay) {
            Verdict::Passed => {}
            Verdict::Skipped(reason) => skips.push(format!("`{name}`: {reason}")),
            Verdict::Failed(message) => failures.push(message),
        }
    }
    match skips.first() {
        _ if !failures.is_empty() => Verdict::Failed(failures.join("\n\n")),
        Some(first) => Verdict::Skipped(format!("{} of its {count} scenes, such as {first}", skips.len())),
        None => Verdict::Passed,
    }
}

/// Makes a test of each scene in each variant: at 30, 120 and 300 Hz, and turned by 37° and shifted
/// by `[200, 50, -300]`; and of each extra scene. It takes a function such as `replay::<MyWorld>`, and then
/// `skips` as [`conformance_tests!`](crate::conformance_tests) does.
#[macro_export]
macro_rules! variant_tests {
    (@each $replay:expr, $skips:expr; $($module:ident: $scenes:ident, $variant:expr;)*) => {$(
        $crate::test_module!($module: $scenes, $skips, |name| $crate::check_variant(name, $variant, $replay));
    )*};
    (@all $replay:expr, $skips:expr) => {
        $crate::variant_tests! { @each $replay, $skips;
            at_30_hz: course_tests, $crate::Variant::AS_IS.with_hz(30.0);
            at_120_hz: course_tests, $crate::Variant::AS_IS.with_hz(120.0);
            at_300_hz: course_tests, $crate::Variant::AS_IS.with_hz(300.0);
            turned_and_far: course_tests, $crate::Variant::AS_IS.with_placement(37.0, [200.0, 50.0, -300.0]);
            extra: extra_scene_tests, $crate::Variant::AS_IS;
            extra_at_120_hz: extra_scene_tests, $crate::Variant::AS_IS.with_hz(120.0);
        }
    };
    ($replay:expr) => {
        $crate::variant_tests!(@all $replay, None);
    };
    ($replay:expr, skips = $skips:expr $(,)?) => {
        $crate::variant_tests!(@all $replay, Some(&$skips));
    };
}

/// Makes a test for each [`Geometry`], in the module `geometry`, which plays every scene of the course that it
/// [changes](Geometry::changes). It takes what [`variant_tests!`] takes.
#[macro_export]
macro_rules! geometry_tests {
    (@each $replay:expr, $skips:expr; $($test:ident $geometry:ident),*) => {
        #[cfg(test)]
        mod geometry {
            #[allow(unused_imports)]
            use super::*;
            $(
                #[test]
                fn $test() {
                    let (name, verdict) = (stringify!($test), $crate::check_geometry($crate::Geometry::$geometry, $replay));
                    $crate::Skips($skips).judge("geometry", name, verdict).report(name)
                }
            )*
        }
    };
    (@all $replay:expr, $skips:expr) => {
        $crate::geometry_tests! { @each $replay, $skips;
            as_hulls Hulls, as_round_boxes RoundBoxes, as_compounds Compounds, as_voxels Voxels, with_margins Margins,
            on_heightfields Heightfields, on_cylinders Cylinders
        }
    };
    ($replay:expr) => {
        $crate::geometry_tests!(@all $replay, None);
    };
    ($replay:expr, skips = $skips:expr $(,)?) => {
        $crate::geometry_tests!(@all $replay, Some(&$skips));
    };
}
