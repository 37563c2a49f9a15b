//! Water that is made of triangles.

use surefoot_core::{Mark, MarkKind, Ray, SwimConfig};
use surefoot_rapier::rapier3d::parry::utils::Array2;
use surefoot_rapier::set_mark;

use super::*;

type Mesh = (Vec<Vector>, Vec<[u32; 3]>);

fn boxes(all: &[Aabb]) -> Mesh {
    let mut mesh = Mesh::default();
    for own in all {
        let ((vertices, triangles), first) = (own.to_trimesh(), mesh.0.len() as u32);
        mesh.0.extend(vertices);
        mesh.1.extend(triangles.into_iter().map(|corners| corners.map(|corner| first + corner)));
    }
    mesh
}

fn with_water(shape: ColliderBuilder) -> Game {
    let (mut game, mut water) = (Game::default(), shape.build());
    set_mark(&mut water, Mark::new(MarkKind::Water)).unwrap();
    game.world.insert_collider(water, None);
    game
}

#[test]
fn a_ray_starts_in_a_mesh_where_it_does_in_the_boxes_that_make_it_up() {
    let mut dice = fastrand::Rng::with_seed(7);
    let mut wet = 0;
    for round in 0..60 {
        // On a grid they overlap and touch, and points lie right under their walls.
        let mut on_grid =
            |range: std::ops::Range<i8>| Vector::from_array([(); 3].map(|()| dice.i8(range.clone()).into()));
        let all = [(); 4].map(|()| Aabb::from_half_extents(on_grid(-4..5), on_grid(1..4)));
        let (vertices, mut triangles) = boxes(&all);
        triangles.iter_mut().filter(|_| round % 2 == 1).for_each(|corners| corners.swap(0, 1));
        let flags = if round % 3 == 0 { TriMeshFlags::FIX_INTERNAL_EDGES } else { TriMeshFlags::empty() };
        let mut game = with_water(ColliderBuilder::trimesh_with_flags(vertices, triangles, flags).unwrap());
        let physics = game.backend();
        for point in (0..300).map(|_| on_grid(-7..8) + Vector::Y * 0.5) {
            let is_in = |slack: f32| {
                all.iter().any(|own| (point - own.center()).abs().cmple(own.half_extents() + slack).all())
            };
            let hit = physics
                .cast_marked(&Ray::new(point.to_array(), [0.0, -1.0, 0.0], 1.0), MarkKind::Water)
                .unwrap();
            let distance = hit.map(|hit| hit.distance);
            if is_in(-0.01) {
                wet += 1;
                assert_eq!(distance, Some(0.0), "round {round}, at {point}");
            } else if !is_in(0.01) {
                let is_over = all.iter().any(|own| own.contains_local_point(point - Vector::Y));
                assert!(
                    distance.map_or(!is_over, |distance| (distance - 0.5).abs() < 1e-4),
                    "round {round}, at {point}"
                );
            }
        }
    }
    assert!(wet > 500);
}

#[test]
fn it_comes_up_from_deep_under_an_open_surface() {
    let corners =
        [[-30.0, -30.0], [30.0, -30.0], [30.0, 30.0], [-30.0, 30.0]].map(|[x, z]| Vector::new(x, 0.0, z));
    let sheet =
        |triangles: &[[u32; 3]]| ColliderBuilder::trimesh(corners.to_vec(), triangles.to_vec()).unwrap();
    let surfaces = [
        sheet(&[[0, 2, 1], [0, 3, 2]]),
        sheet(&[[0, 1, 2], [0, 2, 3]]),
        sheet(&[[0, 2, 1], [0, 3, 2], [0, 1, 2], [0, 2, 3]]),
        ColliderBuilder::heightfield(Array2::zeros(7, 7), Vector::new(60.0, 1.0, 60.0)),
    ];
    for (index, surface) in surfaces.into_iter().enumerate() {
        let mut game = with_water(surface.translation(Vector::Y * 4.0).rotation(Vector::Y * index as f32));
        let config = Config::new().with_swim(SwimConfig::new());
        let diver = Character::spawn(&mut game.backend(), config, [0.0, -8.0, 0.0]).unwrap();
        game.heroes.push(diver);
        game.run(700, Input::new());
        assert_near(game.feet(), [0.0, 2.6, 0.0], 0.01);
    }
}
