//! What a game does to a character besides steering it.

use surefoot_core::{Footing, Intent, Situation};

use super::*;

#[test]
fn walks_and_tells_its_state_and_ground() {
    let mut game = Game::new();
    game.insert(CharacterCasts::default());
    game.walk(Vec3::X, 64);
    game.assert_feet([5.0, 0.0, 0.0]);
    let (state, ground) = (game.get::<CharacterState>(), game.get::<CharacterGround>());
    assert!(state.is_grounded() && state.velocity().abs_diff_eq(Vec3::X * 5.0, 1e-3));
    assert_eq!(
        (ground.footing(), ground.entity(), ground.normal()),
        (Footing::Grounded, Some(game.floor), Some(Vec3::Y))
    );
    assert!(game.get::<CharacterCasts>().iter().any(|cast| cast.hit.is_some()));
}

#[test]
fn takes_a_policy_of_the_games() {
    let mut game = Game::new();
    game.insert(CharacterPolicy::new(|_: &Situation<'_>, intent: &mut Intent| intent.velocity.z = 2.0));
    game.walk(Vec3::X, 64);
    game.assert_feet([0.0, 0.0, 2.0]);
}

#[test]
fn is_teleported_by_its_transform_or_its_position() {
    for teleport in TELEPORTS {
        let mut game = Game::new();
        game.walk(Vec3::X, 10);
        teleport(&mut game, Vec3::new(10.0, 1.0, 10.0));
        game.set_frame_time(DT * 1.3);
        game.walk(Vec3::ZERO, 1);
        for shown in [game.get::<Transform>().translation, game.get::<CharacterPose>().center] {
            assert!(
                shown.abs_diff_eq(Vec3::new(10.0, 1.0, 10.0), 1e-3),
                "it is drawn on the way, at {shown}"
            );
        }
        game.run(20);
        game.assert_feet([10.0, 0.0, 10.0]);
    }
}

#[test]
fn stops_while_disabled_and_forgets_presses_from_then() {
    fn check<Marker: Component + Default>() {
        let mut game = Game::new();
        game.walk(Vec3::X, 32);
        game.insert(Marker::default());
        game.edit::<CharacterInput>().jump = true;
        game.run(5);
        game.edit::<CharacterInput>().jump = false;
        game.run(5);
        game.assert_feet([2.5, 0.0, 0.0]);
        game.entity(game.hero).remove::<Marker>();
        game.run(32);
        game.assert_feet([5.0, 0.0, 0.0]);
    }
    check::<CharacterDisabled>();
    check::<RigidBodyDisabled>();
}

#[test]
fn others_come_and_go_without_disturbing_it() {
    let despawn_jumpers =
        |event: On<CharacterEvent>, mut commands: Commands| commands.entity(event.entity).try_despawn();
    let mut game = Game::with(|app| _ = app.add_observer(despawn_jumpers));
    let others = [3.0, 6.0, 9.0]
        .map(|z| game.spawn((CharacterController::default(), Transform::from_xyz(0.0, 1.0, z))));
    game.walk(Vec3::X, 32);
    game.entity(others[0]).despawn();
    game.entity(others[1]).remove::<RigidBody>();
    game.entity(others[2]).get_mut::<CharacterInput>().unwrap().jump = true;
    game.run(32);
    game.assert_feet([5.0, 0.0, 0.0]);
    assert!(game.app.world().get_entity(others[2]).is_err());
}

#[test]
fn its_collider_stays_upright_when_the_entity_is_tilted() {
    let mut game = Game::new();
    game.run(2);
    game.edit::<Transform>().rotate_x(1.0);
    game.run(4);
    game.assert_feet([0.0; 3]);
    assert!((top_of(game.app.world(), game.hero) - 2.0).abs() < 0.03);
}

#[test]
fn a_restored_character_goes_on_as_the_saved_one_did() {
    for is_new in [false, true] {
        let mut game = Game::new();
        game.edit::<CharacterInput>().jump = true;
        game.walk(Vec3::X, 10);
        let (input, saved) =
            (*game.get::<CharacterInput>(), snapshot_character(game.app.world(), game.hero).unwrap());
        game.run(20);
        let expected = snapshot_character(game.app.world(), game.hero).unwrap();
        if is_new {
            game.entity(game.hero).despawn();
            game.hero = game.spawn((CharacterController::default(), input));
        }
        restore_character(game.app.world_mut(), game.hero, &saved).unwrap();
        game.run(20);
        assert_eq!(snapshot_character(game.app.world(), game.hero), Ok(expected));
        assert!(restore_character(game.app.world_mut(), game.floor, &saved).is_err());
    }
}

#[test]
fn starts_facing_the_way_that_its_transform_does() {
    let mut game = Game::new();
    let place = Transform::from_xyz(5.0, 1.0, 0.0).looking_to(Vec3::X, Vec3::Y);
    game.hero = game.spawn((CharacterController::default(), place));
    game.run(2);
    assert!(game.get::<CharacterState>().facing().abs_diff_eq(Vec3::X, 1e-5));
}

#[test]
fn a_teleport_and_a_new_height_can_come_in_one_frame() {
    for (teleport, height) in TELEPORTS.iter().flat_map(|way| [(way, 1.2), (way, 3.0)]) {
        let mut game = Game::new();
        game.walk(Vec3::X, 10);
        teleport(&mut game, Vec3::new(10.0, height / 2.0, 10.0));
        game.edit::<CharacterController>().capsule.total_height = height;
        for _ in 0..3 {
            game.walk(Vec3::ZERO, 1);
            game.assert_feet([10.0, 0.0, 10.0]);
            assert_eq!(game.get::<CharacterPose>().height, height);
        }
    }
}

#[test]
fn a_restore_forgets_presses_that_no_tick_has_seen() {
    let mut game = Game::new();
    game.run(4);
    let saved = snapshot_character(game.app.world(), game.hero).unwrap();
    game.set_frame_time(DT / 10.0);
    for jump in [true, false] {
        game.edit::<CharacterInput>().jump = jump;
        game.run(1);
    }
    restore_character(game.app.world_mut(), game.hero, &saved).unwrap();
    game.run(50);
    game.assert_feet([0.0; 3]);
}

#[test]
fn an_observer_of_its_events_can_teleport_it() {
    const START: Vec3 = Vec3::new(10.0, 1.0, 10.0);
    let respawn = |event: On<CharacterEvent>, mut transforms: Query<&mut Transform>| {
        if event.kind == Kind::Jumped {
            transforms.get_mut(event.entity).unwrap().translation = START;
        }
    };
    for frame_time in [DT, DT * 0.4, DT * 2.5] {
        let mut game = Game::with(|app| _ = app.add_observer(respawn));
        game.edit::<CharacterController>().jump.repeat = false;
        game.run(5);
        game.set_frame_time(frame_time);
        game.edit::<CharacterInput>().jump = true;
        game.run(1);
        game.edit::<CharacterInput>().jump = false;
        game.run(2);
        for _ in 0..10 {
            game.run(1);
            let shown = game.get::<CharacterPose>().center;
            assert!(shown.abs_diff_eq(START, 0.01), "with frames of {frame_time} s, it is drawn at {shown}");
        }
        game.assert_feet([10.0, 0.0, 10.0]);
    }
}

#[test]
fn has_a_pose_before_its_first_tick() {
    let mut game = Game::new();
    game.set_frame_time(0.0);
    let place = Transform::from_xyz(5.0, 1.0, 0.0).looking_to(Vec3::X, Vec3::Y);
    game.hero = game.spawn((CharacterController::default(), place));
    game.run(1);
    let before = *game.get::<CharacterPose>();
    assert!(game.get::<CharacterState>().character().is_none());
    game.set_frame_time(DT);
    game.run(5);
    let after = game.get::<CharacterPose>();
    for (before, after) in [(before.feet, after.feet), (before.eye, after.eye), (before.facing, after.facing)]
    {
        assert!(before.abs_diff_eq(after, 0.01), "{before} is not {after}");
    }
    assert_eq!(before.height, after.height);
}
