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
