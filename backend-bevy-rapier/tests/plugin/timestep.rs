//! Each of bevy_rapier's timestep modes, in its default schedule.

use super::mistakes::{assert_one_line, start_log};
use super::*;

const MODES: [TimestepMode; 5] = [
    TimestepMode::Variable { max_dt: 1.0, time_scale: 1.0, substeps: 1 },
    TimestepMode::Variable { max_dt: 1.0, time_scale: 1.0, substeps: 3 },
    TimestepMode::Interpolated { dt: 1.0 / 60.0, time_scale: 1.0, substeps: 1 },
    TimestepMode::Interpolated { dt: 1.0 / 200.0, time_scale: 1.0, substeps: 2 },
    TimestepMode::Interpolated { dt: 1.0 / 30.0, time_scale: 1.0, substeps: 1 },
];

fn in_mode(mode: TimestepMode) -> Game {
    let plugins = (CharacterPlugin::default(), RapierPhysicsPlugin::<NoUserData>::default());
    Game::with_plugins(plugins, |app| _ = app.insert_resource(mode))
}

/// Runs uneven frames, from 4 to 30 ms long, for about so many `seconds`. `each` is given each one's length.
fn run_for(game: &mut Game, seconds: f32, mut each: impl FnMut(&mut Game, f32)) {
    let frames = [0.016, 0.004, 0.030, 0.007, 0.011, 0.022, 0.010];
    for frame in frames.into_iter().cycle().take((seconds * 70.0) as usize) {
        game.set_frame_time(frame);
        game.run(1);
        each(game, frame);
    }
}

#[test]
fn it_is_drawn_at_an_even_speed_up_a_stair() {
    for mode in MODES {
        let mut game = in_mode(mode);
        for step in 1..=8 {
            game.spawn((
                cuboid(30.0, 0.4 * step as f32, 9.0),
                Transform::from_xyz(17.0 + 0.4 * step as f32, 0.0, 0.0),
            ));
        }
        game.edit::<CharacterInput>().movement = Vec3::X;
        run_for(&mut game, 0.2, |_, _| ());
        let mut last = game.get::<Transform>().translation.x;
        run_for(&mut game, 2.0, |game, frame| {
            let x = game.get::<Transform>().translation.x;
            let off = x - std::mem::replace(&mut last, x) - 5.0 * frame;
            // At any timestep, a stride of 15 cm loses a little to the edge of a step.
            let most = if x < 2.0 { 2e-3 } else { 0.02 };
            assert!(
                off.abs() < most && game.get::<CharacterState>().is_grounded(),
                "{mode:?}: {off} m off at {x}"
            );
        });
        assert!((game.get::<CharacterPose>().feet.y - 1.6).abs() < 0.01, "{mode:?}");
    }
}

#[test]
fn a_tap_is_a_jump_of_the_same_height() {
    for mode in MODES {
        let (mut game, mut top) = (in_mode(mode), 0f32);
        run_for(&mut game, 0.2, |_, _| ());
        game.edit::<CharacterInput>().jump = true;
        run_for(&mut game, 1.5, |game, _| {
            game.edit::<CharacterInput>().jump = false;
            top = top.max(game.get::<CharacterPose>().feet.y);
        });
        assert!((top - 1.54).abs() < 0.01, "{mode:?}: {top}");
        game.assert_feet([0.0; 3]);
    }
}

#[test]
fn it_rides_a_deck_of_any_kind() {
    let slide = |mut decks: Query<(&mut Transform, &PlatformState)>, time: Res<Time>| {
        decks.iter_mut().for_each(|(mut deck, _)| {
            deck.translation = Vec3::new(3.0, 1.0, 0.0) * (time.elapsed_secs() - 0.2) - Vec3::Y * 0.5
        })
    };
    for (mode, body) in MODES
        .into_iter()
        .flat_map(|mode| [Some(BY_VELOCITY), Some(BY_POSE), Some(STATIC), None].map(|body| (mode, body)))
    {
        let mut game = in_mode(mode);
        match body {
            Some(body) => game.entity(game.floor).insert(body),
            None => game.entity(game.floor).remove::<RigidBody>(),
        };
        run_for(&mut game, 0.2, |_, _| ());
        game.app.add_systems(Update, slide);
        match body {
            Some(BY_VELOCITY) => game.entity(game.floor).insert(velocity(Vec3::new(3.0, 1.0, 0.0))),
            _ => game.entity(game.floor).insert(PlatformState::default()),
        };
        run_for(&mut game, 0.2, |_, _| ());
        let on_board = |game: &Game| pose_of(game.app.world(), game.floor).inverse() * game.position();
        let start = on_board(&game);
        run_for(&mut game, 2.0, |game, _| {
            assert!(game.get::<CharacterState>().is_grounded(), "{mode:?}, {body:?}")
        });
        assert!(
            game.position().x > 6.0 && on_board(&game).distance(start) < 0.05,
            "{mode:?}, {body:?}: {}",
            on_board(&game)
        );
    }
}

#[test]
fn a_jump_keeps_the_speed_of_a_deck_that_moves_once_a_frame() {
    let slide = |mut deck: Single<&mut Transform, With<PlatformState>>, time: Res<Time>| {
        deck.translation.x = 2.0 * time.elapsed_secs()
    };
    for (fps, body) in [40.0, 50.0, 75.0, 144.0].into_iter().flat_map(|fps| [(fps, BY_POSE), (fps, STATIC)]) {
        let mut game = in_mode(MODES[2]);
        game.app.add_systems(Update, slide);
        game.entity(game.floor).insert((body, PlatformState::default()));
        game.set_frame_time(1.0 / fps);
        for wait in 10..14 {
            game.run(wait);
            let on_board =
                |game: &Game| game.position().x - pose_of(game.app.world(), game.floor).translation.x;
            let start = on_board(&game);
            for (jump, frames) in [(true, 1), (false, (1.3 * fps) as usize)] {
                game.edit::<CharacterInput>().jump = jump;
                game.run(frames);
            }
            assert!((on_board(&game) - start).abs() < 0.06, "{fps}, {body:?}: {}", on_board(&game) - start);
        }
    }
}

#[test]
fn the_default_mode_slows_down_with_the_engine_below_60_frames_a_second() {
    for (fps, distance) in [(144.0, 5.0), (30.0, 2.5)] {
        let mut game = in_mode(TimestepMode::default());
        game.set_frame_time(1.0 / fps);
        game.walk(Vec3::X, fps as usize);
        game.assert_feet([distance, 0.0, 0.0]);
    }
}

#[test]
fn another_schedule_than_the_engines_is_named() {
    start_log();
    Game::with_plugins((CharacterPlugin::new(Update), physics()), |_| ()).run(3);
    assert_one_line("was given the schedule Update", "CharacterPlugin::default()");
}
