//! A body that is the game's for a while, or for good.

use super::*;

#[test]
fn a_ragdoll_is_left_alone_and_stands_up_again() {
    let mut game = Game::new();
    game.run(2);
    game.insert((CharacterDisabled, GravityScale(2.0), UNLOCKED));
    game.edit::<Transform>().rotate_z(0.6);
    game.edit::<CharacterController>().mass = 50.0;
    game.run(192);
    assert!(game.position().y < 0.45 && velocity_of(game.app.world(), game.hero).length() < 0.1);
    assert_eq!((game.get::<GravityScale>().0, locks_of(game.get())), (2.0, 0));

    game.entity(game.hero).remove::<CharacterDisabled>();
    game.run(2);
    let place = game.position();
    game.walk(Vec3::Z, 64);
    game.assert_feet([place.x, 0.0, place.z + 5.0]);
    assert!(
        game.get::<GravityScale>().0 == 0.0 && (mass_of(game.app.world(), game.hero) - 50.0).abs() < 1e-3
    );
    assert!((game.get::<Transform>().rotation * Vec3::Y).distance(Vec3::Y) < 1e-3);
}

#[test]
fn a_passenger_stays_kinematic() {
    for ticks_before in [0, 2] {
        let mut game = Game::new();
        game.run(ticks_before);
        game.insert((CharacterDisabled, BY_POSE));
        for tick in 1..=20 {
            game.insert(
                Transform::from_xyz(tick as f32, 3.0, 0.0)
                    .with_rotation(Quat::from_rotation_x(0.05 * tick as f32)),
            );
            game.run(1);
            assert_eq!(*game.get::<RigidBody>(), BY_POSE);
        }
        game.entity(game.hero).remove::<CharacterDisabled>().insert(Transform::from_xyz(-5.0, 1.0, 0.0));
        game.walk(Vec3::X, 64);
        game.assert_feet([0.0; 3]);
    }
}

#[test]
fn without_its_controller_the_body_has_friction_until_it_gets_one_again() {
    let mut game = Game::new();
    game.run(2);
    let controller = game.entity(game.hero).take::<CharacterController>().unwrap();
    game.run(16);
    game.insert(velocity(Vec3::X * 3.0));
    game.run(128);
    let stop = game.position().x;
    assert!(velocity_of(game.app.world(), game.hero).length() < 0.01 && (0.5..1.5).contains(&stop), "{stop}");
    game.insert(controller);
    game.run(1);
    game.walk(Vec3::Z, 64);
    game.assert_feet([stop, 0.0, 5.0]);
}

#[test]
fn a_respawn_from_a_ragdoll_keeps_its_teleport() {
    let mut game = Game::new();
    game.run(2);
    game.insert(CharacterRagdoll);
    game.run(1);
    game.insert(spin(Vec3::Z * 3.0));
    game.run(320);
    game.entity(game.hero).remove::<CharacterRagdoll>().insert(Transform::from_xyz(9.0, 1.0, 9.0));
    game.run(16);
    game.assert_feet([9.0, 0.0, 9.0]);
}
