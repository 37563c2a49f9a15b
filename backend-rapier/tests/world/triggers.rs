//! Sensors that lie flat on the floor, below the collider's clearance.

use super::*;

#[test]
fn a_flat_trigger_fires_under_the_foot_and_does_not_slow_it() {
    for (height, speed) in [(0.002, 5.0), (0.01, 2.0), (0.02, 9.0), (0.3, 5.0)] {
        let mut game = Game::with_floor();
        let plate =
            ColliderBuilder::cuboid(0.5, height / 2.0, 0.5).translation(Vector::new(2.0, height / 2.0, 0.0));
        let plate = game.world.insert_collider(plate.sensor(true), None);
        game.spawn([0.0; 3]);
        let mut physics = game.adapter.backend(&mut game.world);
        game.heroes[0].set_config(&mut physics, Config::new().with_speed(speed)).unwrap();
        for _ in 0..120 {
            let x = game.feet().x;
            game.run(1, east());
            let is_pressed = game.world.intersection_pairs_with(plate).any(|pair| pair.4);
            assert!(is_pressed || (x - 2.0).abs() > 0.45, "{height} m is missed at x = {x}");
            assert!(!is_pressed || (x - 2.0).abs() < 1.1, "{height} m is pressed at x = {x}");
        }
        assert_near(game.feet(), [2.0 * speed, 0.0, 0.0], 2e-3);
    }
}

#[test]
fn a_flat_trigger_does_not_make_the_seams_of_a_floor_trip_it() {
    for (height, speed) in [(0.01, 3.0), (0.01, 5.0), (0.02, 5.0), (0.02, 9.0)] {
        let mut game = Game::default();
        let heights = rapier3d::parry::utils::Array2::new(31, 31, vec![0.0; 961]);
        game.world.insert_collider(ColliderBuilder::heightfield(heights, Vector::new(30.0, 1.0, 30.0)), None);
        let plate = ColliderBuilder::cuboid(4.0, height / 2.0, 2.0).translation(Vector::Y * height / 2.0);
        let plate = game.world.insert_collider(plate.sensor(true), None);
        game.spawn([-5.03, 0.0, 0.3]);
        let mut physics = game.adapter.backend(&mut game.world);
        game.heroes[0].set_config(&mut physics, Config::new().with_speed(speed)).unwrap();
        for _ in 0..(10.0 / speed / DT) as usize {
            game.run(1, east());
            let (feet, is_pressed) =
                (game.feet(), game.world.intersection_pairs_with(plate).any(|pair| pair.4));
            assert!(
                feet.y.abs() < 2e-3 && (is_pressed || feet.x.abs() > 3.8),
                "{height} m at {speed} m/s: {feet:?}"
            );
        }
        assert!(game.feet().x > 4.8);
    }
}
