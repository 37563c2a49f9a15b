//! Boxes along the axes, as their lowest and their highest corner. No test has a branch for each axis: which one
//! separates is as good as random.

use surefoot_core::Vector;

/// One that is larger by `margin` on every side.
#[inline]
pub fn grown([min, max]: [Vector; 2], margin: f32) -> [Vector; 2] {
    [min.add_scalar(-margin), max.add_scalar(margin)]
}

/// The one around a triangle.
#[inline]
pub fn bounds_of([a, b, c]: [Vector; 3]) -> [Vector; 2] {
    let (least, most) =
        (|a: f32, b: f32| if a < b { a } else { b }, |a: f32, b: f32| if a > b { a } else { b });
    [a.zip_map(&b, least).zip_map(&c, least), a.zip_map(&b, most).zip_map(&c, most)]
}

#[inline]
fn is_below(low: Vector, high: Vector) -> bool {
    (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)
}

/// Whether two have a point in common.
#[inline]
pub fn overlap(a: [Vector; 2], b: [Vector; 2]) -> bool {
    is_below(a[0], b[1]) & is_below(b[0], a[1])
}

#[inline]
pub(crate) fn contains(outer: [Vector; 2], inner: [Vector; 2]) -> bool {
    is_below(outer[0], inner[0]) & is_below(inner[1], outer[1])
}
