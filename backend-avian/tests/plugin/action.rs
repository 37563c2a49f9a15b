//! Riding, holding, leaning, and root motion that is written once a frame.

use surefoot_core::{Hold, RootMotion, Seat};

use super::*;

#[test]
fn root_motion_that_is_written_once_a_frame_adds_up() {
    for fps in [20u16, 45, 64, 144] {
        let mut game = Game::new();
        game.set_frame_time(f32::from(fps).recip());
        game.run(10);
        for _ in 0..fps {
            game.edit::<CharacterInput>().root_motion =
                Some(RootMotion::new([f32::from(fps).recip(), 0.0, 0.0]));
            game.run(1);
        }
        game.edit::<CharacterInput>().root_motion = None;
        game.run(10);
        game.assert_feet([1.0, 0.0, 0.0]);
    }
}

#[test]
fn a_rider_is_drawn_in_the_saddle_and_gets_off() {
    let mut game = Game::new();
    let horse = game.spawn((CharacterController::default(), Transform::from_xyz(2.0, 1.0, 0.0)));
    game.set_frame_time(0.011);
    game.run(5);
    game.edit::<CharacterState>().mount(horse, Seat::new([0.0, 1.5, 0.4])).unwrap();
    game.run(3);
    for frame in 0..150u8 {
        let (sin, cos) = (f32::from(frame) / 40.0).sin_cos();
        game.entity(horse).get_mut::<CharacterInput>().unwrap().movement = vec3(cos, 0.0, sin);
        game.run(1);
        let (horse, rider) =
            (*game.entity(horse).get::<CharacterPose>().unwrap(), game.get::<CharacterPose>());
        let miss = rider.feet.distance(horse.feet + Vec3::Y * 1.5 - horse.facing * 0.4);
        assert!(miss < 0.02 && horse.feet.y.abs() < 1e-3, "{miss} m in frame {frame}");
    }
    assert_eq!(game.get::<CharacterState>().riding(), Some(horse));
    game.edit::<CharacterState>().dismount();
    game.run(100);
    let state = game.get::<CharacterState>();
    assert!(state.riding().is_none() && state.is_grounded() && game.position().y < 1.01);
}

#[test]
fn a_prop_is_carried_and_thrown() {
    let mut game = Game::new();
    let prop = game.spawn((RigidBody::Dynamic, cuboid(0.3, 0.3, 0.3), Transform::from_xyz(0.0, 0.15, -1.0)));
    game.insert(CharacterLean::default());
    game.run(5);
    game.edit::<CharacterState>().hold(prop, Hold::new([0.0, 1.2, -1.0])).unwrap();
    game.walk(Vec3::NEG_Z, 3);
    assert!(game.get::<CharacterLean>().acceleration().z < -5.0);
    game.run(90);
    let place = |game: &Game| Vec3::from(pose_of(game.app.world(), prop).translation) - game.position();
    assert!(place(&game).distance(vec3(0.0, 0.2, -1.0)) < 0.02, "{}", place(&game));
    game.edit::<CharacterState>().throw(vec3(8.0, 3.0, 0.0)).unwrap();
    game.run(32);
    assert!(
        game.get::<CharacterState>().held().is_none() && (place(&game).x - 4.0).abs() < 0.1,
        "{}",
        place(&game)
    );
}
