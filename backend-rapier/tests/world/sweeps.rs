//! The closed-form sweeps, against Parry's distances to points along the axis.

use surefoot_core::{Feature, Sweep};
use surefoot_rapier::rapier3d::parry::query::PointQuery;

use super::*;

/// Numbers from -1 to 1 that are the same in every run.
fn numbers() -> impl FnMut() -> Vector {
    let mut random = fastrand::Rng::with_seed(7);
    move || Vector::from_array([0; 3].map(|_| 2.0 * random.f32() - 1.0))
}

#[test]
fn a_sweep_stops_where_the_gap_first_closes() {
    let mut next = numbers();
    let mut hits = 0;
    for round in 0..1800 {
        let shape = match round % 9 {
            0 => SharedShape::new(Cuboid::new(next().abs() + 0.01)),
            1 => SharedShape::triangle(next() * 2.0, next() * 2.0, next() * 2.0),
            2 => SharedShape::capsule(next(), next(), 0.3),
            3 => SharedShape::convex_hull(&[0; 12].map(|_| next() * 2.0)).unwrap(),
            4 => SharedShape::cylinder(next().x.abs() + 0.1, next().x.abs() + 0.1),
            5 => SharedShape::cone(next().x.abs() + 0.1, next().x.abs() + 0.1),
            6 => SharedShape::round_cuboid(0.7, 0.2, 0.5, 0.2),
            7 => SharedShape::segment(next() * 2.0, next() * 2.0),
            _ => SharedShape::voxels_from_points(Vector::new(0.5, 0.3, 0.4), &[0; 12].map(|_| next())),
        };
        let (pose, mut game) = (Pose::new(next(), next() * 3.0), Game::default());
        game.world.insert_collider(ColliderBuilder::new(shape.clone()).position(pose), None);
        let (origin, half_axis) =
            (next().normalize() * 7.0, if round % 2 == 0 { next() } else { Vector::ZERO });
        let direction = (next() * 1.5 - origin).normalize();
        let path = surefoot_core::Ray::new(origin.to_array(), direction.to_array(), 12.0);
        let hit = game.backend().cast_shape(&Sweep::capsule(path, 0.4, half_axis.to_array())).unwrap();

        // Parry's distance to a rounded box is rough.
        let distance = |point| match shape.as_round_cuboid() {
            Some(round) => round.inner_shape.distance_to_point(&pose, point, true) - round.border_radius,
            None => shape.distance_to_point(&pose, point, true),
        };
        let gap = |along: f32| {
            let points =
                (-100..=100).map(|step| origin + direction * along + half_axis * (step as f32 / 100.0));
            points.map(distance).fold(f32::MAX, f32::min) - 0.4
        };
        let end = hit.map_or(12.0, |hit| hit.distance);
        assert!((0..=30).all(|step| gap(end * step as f32 / 30.0) > -2e-3), "round {round} goes through");
        if let Some(hit) = hit {
            hits += 1;
            assert!(gap(end).abs() < 2e-3, "round {round} stops {} m short", gap(end));
            let point = Vector::from_array(hit.point.into());
            assert!(distance(point) < 1e-3, "round {round}: the point is off the shape");
        }
    }
    assert!(hits > 600);
}

#[test]
fn tells_a_face_from_an_edge() {
    let mut game = Game::with_floor();
    for (x, feature) in [(19.9, Feature::Face), (20.1, Feature::Edge)] {
        let sweep = Sweep::sphere(surefoot_core::Ray::new([x, 2.0, 0.0], [0.0, -1.0, 0.0], 5.0), 0.4);
        assert_eq!(game.backend().cast_shape(&sweep).unwrap().unwrap().feature, feature);
    }
}
