//! The course at other tick rates and places, as tests.

use crate::kit::judge;
use crate::{Scene, SceneError, Trace, Variant, Verdict, scene};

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

/// Makes a test of each scene in each variant: at 30, 120 and 300 Hz, and turned by 37° and shifted
/// by `[200, 50, -300]`; and of each extra scene. It takes a function such as `replay::<MyWorld>`.
#[macro_export]
macro_rules! variant_tests {
    (@each $replay:expr; $($module:ident: $scenes:ident, $variant:expr;)*) => {$(
        mod $module {
            use super::*;

            $crate::$scenes!(|name| $crate::check_variant(name, $variant, $replay).report(name));
        }
    )*};
    ($replay:expr) => {
        $crate::variant_tests! { @each $replay;
            at_30_hz: course_tests, $crate::Variant::AS_IS.with_hz(30.0);
            at_120_hz: course_tests, $crate::Variant::AS_IS.with_hz(120.0);
            at_300_hz: course_tests, $crate::Variant::AS_IS.with_hz(300.0);
            turned_and_far: course_tests, $crate::Variant::AS_IS.with_placement(37.0, [200.0, 50.0, -300.0]);
            extra: extra_scene_tests, $crate::Variant::AS_IS;
            extra_at_120_hz: extra_scene_tests, $crate::Variant::AS_IS.with_hz(120.0);
        }
    };
}

/// Makes a test of each scene of the course in each [`Geometry`](crate::Geometry), as [`variant_tests!`] does.
#[macro_export]
macro_rules! geometry_tests {
    ($replay:expr) => {
        $crate::geometry_tests! { $replay;
            as_hulls Hulls, as_round_boxes RoundBoxes, as_compounds Compounds, as_voxels Voxels, with_margins Margins,
            on_heightfields Heightfields, on_cylinders Cylinders
        }
    };
    ($replay:expr; $($module:ident $geometry:ident),*) => {
        $crate::variant_tests! { @each $replay;
            $($module: course_tests, $crate::Variant::AS_IS.with_geometry($crate::Geometry::$geometry);)*
        }
    };
}
