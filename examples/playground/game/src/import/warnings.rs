//! What is likely wrong with a level that can still be opened.

use surefoot::conformance::Mesh;
use surefoot::rapier3d::parry::query::{Ray, RayCast};
use surefoot::rapier3d::parry::shape::Triangle;
use surefoot::{Config, Vector};

use crate::level::bounds;

/// In heights of the character: a level that is no longer than this is tiny, and one that is longer than `VAST` is too large.
/// Of sixteen levels from games, the shortest has 8 and the longest 190, so a factor of 100 takes each past these.
const TINY: f32 = 2.5;
const VAST: f32 = 500.0;

/// Says which `--scale` to try, if the mesh is of no likely size with this `scale`.
pub fn of_scale(mesh: &Mesh, scale: f32, config: &Config) -> Option<String> {
    let height = config.capsule.total_height();
    let length = bounds::around(mesh.vertices.iter().copied()).extents().max_element();
    let is_likely = |factor: f32| (TINY..=VAST).contains(&(length * factor / height));
    if is_likely(1.0) {
        return None;
    }
    // Centimetres are the usual mistake, and then millimetres.
    let (size, sign) = if length < TINY * height { ("tiny", 1) } else { ("vast", -1) };
    let power =
        (2..30).map(|power| sign * power).find(|&power| is_likely(10f32.powi(power))).unwrap_or(2 * sign);
    let (better, scaled) = (f64::from(scale) * 10f64.powi(power), length * 10f32.powi(power));
    let [length, better, scaled] = [length.into(), better, scaled.into()].map(rounded);
    Some(format!(
        "the level is {length} m across, which is {size} for a character of {height} m. \
         Try --scale {better}, which makes it {scaled} m"
    ))
}

/// To four significant digits.
fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

/// Says so if a character with its feet at `start` has nothing below it.
pub fn of_start(mesh: &Mesh, start: Vector, config: &Config) -> Option<String> {
    let (reach, middle) = (config.capsule.radius() / 2.0, config.capsule.total_height() / 2.0);
    // It can stand astride a crack, or with its middle just past an edge.
    let rays = [[0.0, 0.0], [reach, 0.0], [-reach, 0.0], [0.0, reach], [0.0, -reach]]
        .map(|[x, z]| Ray::new([start.x + x, start.y + middle, start.z + z].into(), [0.0, -1.0, 0.0].into()));
    let has_floor = mesh.triangles.iter().any(|face| {
        let [a, b, c] = face.map(|index| mesh.vertices[index as usize].into());
        rays.iter().any(|ray| Triangle::new(a, b, c).intersects_local_ray(ray, f32::MAX))
    });
    let [x, y, z] = start.into();
    (!has_floor).then(|| {
        format!(
            "the start at {x},{y},{z} has no floor below it, so the character will fall. Try another --start"
        )
    })
}
