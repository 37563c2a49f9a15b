//! Each way to hand a shape over gives the same answers as the plainest.

use fastrand::Rng;
use surefoot_core::{ColliderId, ContactQuery, Ray, Result, Surface, Sweep, Vector};
use surefoot_geometry::*;

struct World<'a>(Vec<Shape<'a>>);

impl ShapeSource for World<'_> {
    fn gather<'a>(&'a self, _: &Aabb, _: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        self.0.iter().for_each(|&shape| found(&Piece::new(ColliderId(0), shape)));
        Ok(())
    }

    fn surface(&self, _: ColliderId, _: Vector, _: &Filter) -> Result<Surface> {
        Ok(Surface::default())
    }
}

/// Holds that rays, sweeps and contacts from above differ by no more than `tolerance`.
fn assert_same(plain: &World<'_>, other: &World<'_>, tolerance: f32) {
    let (mut dice, mut hits) = (Rng::with_seed(7), 0);
    for round in 0..600 {
        let mut between = |low: f32, high: f32| low + (high - low) * dice.f32();
        let origin = Vector::new(between(-3.0, 3.0), between(2.0, 3.0), between(-3.0, 3.0));
        let ray =
            Ray::new(origin, [between(-1.0, 1.0), -1.0, between(-1.0, 1.0)], [2.5, 9.0, 1e4][round % 3]);
        let sweep =
            if round % 2 == 0 { Sweep::sphere(ray, 0.0) } else { Sweep::capsule(ray, 0.3, [0.0, 0.4, 0.0]) };
        let query = ContactQuery::new(origin, 0.3, [0.0, 0.4, 0.0], 1.5);
        let [a, b] = [plain, other].map(|world| {
            let gap = find_contacts(world, &query).unwrap().first().map(|contact| contact.gap);
            [cast_shape(world, &sweep).unwrap().map(|hit| hit.distance), gap]
        });
        let is_same =
            |(a, b): (Option<f32>, Option<f32>)| a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= tolerance);
        assert!(a.into_iter().zip(b).all(is_same), "{sweep:?}: {a:?}, but {b:?}");
        hits += usize::from(a[0].is_some());
    }
    assert!(hits > 150, "{hits}");
}

const POINTS: [usize; 2] = [13, 9];
const SCALE: Vector = Vector::new(12.0, 0.5, 10.0);

fn height(x: usize, z: usize) -> f32 {
    (1.3 * x as f32).sin() * (0.7 * z as f32).cos()
}

fn hills() -> Vec<[Vector; 3]> {
    let point = |(x, z): (usize, usize)| {
        Vector::new(x as f32 / 12.0 - 0.5, height(x, z), z as f32 / 8.0 - 0.5).component_mul(&SCALE)
    };
    let cells = (0..POINTS[0] - 1).flat_map(|x| (0..POINTS[1] - 1).map(move |z| (x, z)));
    cells
        .flat_map(|(x, z)| [[(x, z), (x, z + 1), (x + 1, z)], [(x, z + 1), (x + 1, z + 1), (x + 1, z)]])
        .map(|corners| corners.map(point))
        .collect()
}

#[test]
fn a_mesh_and_a_heightfield_are_their_triangles() {
    let triangles = World(hills().into_iter().map(Shape::Triangle).collect());
    assert_same(&triangles, &World(vec![Shape::Mesh(&TriangleMesh::new(hills()))]), 1e-4);
    let heights = (0..POINTS[0]).flat_map(|x| (0..POINTS[1]).map(move |z| height(x, z))).collect();
    assert_same(
        &triangles,
        &World(vec![Shape::Mesh(&Heightfield::new(heights, POINTS[1], SCALE).unwrap())]),
        1e-4,
    );
    assert!(Heightfield::new(vec![0.0; 7], 3, SCALE).is_err());
}

#[test]
fn a_cache_changes_no_bit() {
    let (mesh, mut cache) = (TriangleMesh::new(hills()), MeshCache::default());
    let bounds = Aabb::around(Vector::y(), Vector::new(0.7, 1.0, 0.7));
    cache.fill(Vector::y(), bounds, |_, offer| offer("hills", &mesh, &Isometry::identity()));
    assert!(cache.serves(Vector::y()) && !cache.serves(Vector::x() * 9.0));
    assert_same(
        &World(vec![Shape::Mesh(&mesh)]),
        &World(vec![Shape::Mesh(&cache.view(&mesh, |&key| key == "hills"))]),
        0.0,
    );
}

#[test]
fn voxels_are_their_boxes() {
    let size = Vector::new(0.5, 0.25, 0.75);
    let cells = (-9..9).flat_map(|x| (-6..6).map(move |z| [x, (x * z) % 3, z]));
    let mut voxels = Voxels::new(size, cells.clone().chain([[0, 5, 0]]));
    voxels.set([0, 5, 0], false);
    let center = |cell: [i32; 3]| Vector::from(cell.map(|part| part as f32 + 0.5)).component_mul(&size);
    let boxes = cells.map(|cell| Shape::Box { center: center(cell), half_extents: size / 2.0 });
    assert_same(
        &World(boxes.collect()),
        &World(vec![Shape::Compound(&|region, visit| voxels.for_each(region, visit))]),
        1e-4,
    );
}

#[test]
fn a_hull_is_its_box() {
    let half_extents = Vector::new(4.0, 0.5, 3.0);
    let corner = |index: u8| {
        Vector::from([0, 1, 2].map(|axis| f32::from(index >> axis & 1) * 2.0 - 1.0))
            .component_mul(&half_extents)
    };
    let corners: Vec<_> = (0..8).map(corner).collect();
    assert_same(&World(vec![Shape::cuboid(half_extents)]), &World(vec![Shape::Hull(&corners)]), 1e-3);
}

#[test]
fn the_way_out_of_a_long_ramp_is_through_its_slope() {
    let ramp = [[0.0, 0.0], [40.0, 0.0], [40.0, 10.0]]
        .into_iter()
        .flat_map(|[x, y]| [-9.0, 9.0].map(|z| Vector::new(x, y, z)));
    let (ramp, normal) = (ramp.collect::<Vec<_>>(), Vector::new(-1.0, 4.0, 0.0).normalize());
    let query = ContactQuery::new(Vector::new(20.0, 5.0, 1.0) - normal * 0.2, 0.3, Vector::zeros(), 0.0);
    let contact = find_contacts(&World(vec![Shape::Hull(&ramp)]), &query).unwrap()[0];
    assert!((contact.normal - normal).norm() < 1e-3 && (contact.gap + 0.5).abs() < 1e-2, "{contact:?}");
}
