//! Each of the ways to pause a game.

use super::*;

const PAUSES: [fn(&mut World, bool); 4] = [
    |world, on| set_speed(world, f32::from(!on)),
    |world, on| world.resource_mut::<Time<Virtual>>().set_relative_speed(f32::from(!on)),
    set_paused,
    |world, on| {
        let mut time = world.resource_mut::<Time<Virtual>>();
        if on { time.pause() } else { time.unpause() }
    },
];

fn paused(pause: fn(&mut World, bool)) -> Game {
    let mut game = Game::new();
    game.set_frame_time(DT * 0.7);
    game.walk(Vec3::X, 20);
    pause(game.app.world_mut(), true);
    game.run(4);
    game
}

#[test]
fn the_eye_is_still_and_never_goes_back() {
    for pause in PAUSES {
        let mut game = paused(pause);
        let mut eye = game.get::<CharacterPose>().eye;
        for frame in 0..20 {
            pause(game.app.world_mut(), frame < 10);
            game.run(1);
            let moved = game.get::<CharacterPose>().eye.x - eye.x;
            assert!(moved >= 0.0 && (frame >= 10 || moved == 0.0), "frame {frame}: {moved}");
            eye = game.get::<CharacterPose>().eye;
        }
    }
}

#[test]
fn a_tap_is_forgotten() {
    for pause in PAUSES {
        let mut game = paused(pause);
        for jump in [true, false] {
            game.edit::<CharacterInput>().jump = jump;
            game.run(1);
        }
        pause(game.app.world_mut(), false);
        game.run(10);
        assert!(game.get::<CharacterState>().is_grounded());
    }
}

#[test]
fn the_pose_follows_a_teleport() {
    for pause in PAUSES {
        let (mut game, place) = (paused(pause), Vec3::new(-9.0, 1.0, 9.0));
        game.edit::<Transform>().translation = place;
        for frame in 0..10 {
            pause(game.app.world_mut(), frame < 5);
            game.walk(Vec3::ZERO, 1);
            assert!(game.get::<CharacterPose>().eye.distance(place + Vec3::Y * 0.6) < 1e-3, "frame {frame}");
        }
    }
}
