//! One character's replay, and the rules by which characters meet.

use surefoot_core::{Input, Meeting};

use super::*;

#[test]
fn a_replay_on_a_truck_takes_a_correction_and_moves_nothing_else() {
    let mut game = Game::new();
    game.entity(game.floor).despawn();
    let truck = game.spawn((slab(BY_VELOCITY, -0.5), velocity(Vec3::X * 20.0)));
    let prop = game.spawn((RigidBody::Dynamic, sphere(0.2), Transform::from_xyz(0.0, 30.0, 0.0)));
    game.walk(Vec3::Z, 32);
    let from = snapshot_character(game.app.world(), game.hero).unwrap();
    game.run(8);
    let (before, others) = (game.position(), [truck, prop].map(|other| pose_of(game.app.world(), other)));

    // The server has it that the player stood still in those ticks.
    replay_character(game.app.world_mut(), game.hero, &from, 8, DT, |hero, solo, _| {
        hero.update(solo, &Input::new(), DT).map(drop)
    })
    .unwrap();
    assert_eq!([truck, prop].map(|other| pose_of(game.app.world(), other)), others);
    game.walk(Vec3::ZERO, 1);
    let expected = before + Vec3::new(20.0, 0.0, -8.0 * 5.0) * DT;
    assert!(game.position().distance(expected) < 2e-3, "{}, not {expected}", game.position());
}

#[test]
fn it_passes_through_its_team_and_is_blocked_by_others() {
    let mut crowd = CharacterCrowd::new(Meeting::Block);
    crowd.set_team_rule(1, 1, Some(Meeting::PassThrough.into()));
    let (mut game, team) =
        (Game::with(|app| _ = app.insert_resource(crowd)), CharacterMeeting { team: Some(1), ..default() });
    game.insert(team);
    let friend = game.spawn((CharacterController::default(), Transform::from_xyz(2.0, 1.0, 0.0), team));
    let enemy = game.spawn((CharacterController::default(), Transform::from_xyz(9.0, 1.0, 0.0)));
    game.walk(Vec3::X, 200);
    let xs = [game.hero, friend, enemy].map(|entity| pose_of(game.app.world(), entity).translation.x);
    assert!(Vec3::from(xs).distance(Vec3::new(8.2, 2.0, 9.0)) < 0.05, "{xs:?}");
    assert!(game.get::<CharacterIgnores>().bodies.is_empty());
}
