//! A character on a joint of the game's.

use super::*;

/// Ties `body` to a rope of 5 m from `hook`.
fn tie(game: &mut Game, body: Entity, hook: Vec3) {
    let hook = game.spawn((STATIC, Transform::from_translation(hook)));
    rope(game, hook, body, 5.0);
}

#[test]
fn on_a_rope_it_is_airborne_and_swings_as_a_plain_body_does() {
    let (mut game, start, aside) = (Game::new(), Vec3::new(4.33, 7.5, 0.0), Vec3::Z * 9.0);
    game.insert(Transform::from_translation(start));
    let bob = game.spawn((RigidBody::Dynamic, sphere(0.4), Transform::from_translation(start + aside)));
    let hero = game.hero;
    tie(&mut game, hero, Vec3::Y * 10.0);
    tie(&mut game, bob, Vec3::Y * 10.0 + aside);
    for tick in 0..640 {
        game.edit::<CharacterInput>().jump = tick % 2 == 0;
        game.run(1);
        let plain = Vec3::from(pose_of(game.app.world(), bob).translation) - aside;
        let gap = game.position().distance(plain);
        assert!(gap < 0.25 && !game.get::<CharacterState>().is_grounded(), "tick {tick}: {gap} m apart");
    }
}

#[test]
fn a_leash_stops_a_walk_as_a_wall_does() {
    let mut game = Game::new();
    let hero = game.hero;
    tie(&mut game, hero, Vec3::ZERO);
    for movement in [Vec3::X, Vec3::ZERO] {
        game.walk(movement, 192);
        let place = game.position();
        assert!(place.distance(Vec3::new(4.9, 1.0, 0.0)) < 0.05, "{place}");
    }
}
