//! Water that is made of triangles. A closed mesh is full of it, and an open one is its surface.

use surefoot_core::Vector;

use crate::sweep::{Impact, Mover};
use crate::{Aabb, Mesh, Region};

/// How far above a point the surface of its water can be, in metres.
const DEEPEST: f32 = 1000.0;
/// The line that counts faces leans by this much, so that it follows no wall or edge of a level that is built on a grid.
const LEAN: [f32; 3] = [0.001_37, 0.000_71, 0.002_23];
/// Faces that are this close along that line, in metres, are the two sides of one.
const SAME_FACE: f64 = 1e-4;

/// Where to look for the water that `ray` meets. The box reaches back to any surface that the ray starts under.
pub(crate) fn search_bounds(ray: &Mover) -> Aabb {
    ray.core([-DEEPEST, ray.length])
}

/// Where `ray` enters water that is bounded by the triangles of `mesh`, however they are wound.
pub(crate) fn enter(ray: &Mover, mesh: &dyn Mesh) -> Option<Impact> {
    if starts_in(ray, mesh) {
        return Some(ray.inside());
    }
    ray.against_parts(|region, nearest| {
        mesh.for_each(region, &mut |_, &triangle| nearest.test(|ray| ray.ray_at_triangle(triangle)));
    })
}

/// Counts the faces behind the ray by the way that they face. From inside, they do not cancel.
fn starts_in(ray: &Mover, mesh: &dyn Mesh) -> bool {
    let (way, Aabb { min, max }) = (Vector::from(LEAN) - ray.direction, mesh.bounds());
    let ends = [min, max].map(|corner| (corner - ray.origin).component_div(&way));
    let length = ends[0].sup(&ends[1]).min().min(DEEPEST);
    if length < 0.0 {
        return false;
    }
    // The furthest face is at the very end of that, where rounding could leave it out.
    let line = Region::new(Aabb::between(ray.origin, ray.origin + way * (length + 1.0)), 0.0);
    let (mut counts, mut furthest) = ([0_u32; 2], [0.0_f64; 2]);
    mesh.for_each(&line, &mut |_, &triangle| {
        if let Some((distance, is_front)) = crossing(ray.origin, way, triangle) {
            let side = usize::from(is_front);
            (counts[side], furthest[side]) = (counts[side] + 1, furthest[side].max(distance));
        }
    });
    let is_two_sided = (furthest[0] - furthest[1]).abs() <= SAME_FACE;
    counts[0] != counts[1] || (is_two_sided && counts[0] % 2 == 1)
}

/// How far along `way` a line from `origin` crosses a triangle, and whether from its front. Two triangles work out the
/// same number for the edge that they share, so the line crosses exactly one of them.
fn crossing(origin: Vector, way: Vector, triangle: [Vector; 3]) -> Option<(f64, bool)> {
    let [a, b, c] = triangle.map(|corner| corner.cast::<f64>() - origin.cast::<f64>());
    let sides = [(b, c), (c, a), (a, b)].map(|(from, to)| from.cross(&to).dot(&way.cast()));
    let is_front = sides[0] < 0.0;
    let distance = b.cross(&c).dot(&a) / sides.iter().sum::<f64>();
    (sides.iter().all(|&side| (side < 0.0) == is_front) && distance > 0.0 && distance.is_finite())
        .then_some((distance, is_front))
}
