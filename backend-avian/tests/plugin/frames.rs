//! Frames of any length, and ticks of one.

use super::*;

#[derive(Resource, Default)]
struct Seen {
    read: Vec<Kind>,
    observed: Vec<Kind>,
}

fn note_events(app: &mut App) {
    let read = |mut events: MessageReader<CharacterEvent>, mut seen: ResMut<Seen>| {
        seen.read.extend(events.read().map(|event| event.kind))
    };
    let observe = |event: On<CharacterEvent>, mut seen: ResMut<Seen>| seen.observed.push(event.kind);
    app.init_resource::<Seen>().add_systems(Update, read).add_observer(observe);
}

#[test]
fn a_press_of_one_frame_is_one_jump_at_any_frame_rate() {
    for fps in [15.0, 64.0, 1000.0] {
        let tap = |mut frame: Local<u32>, mut inputs: Query<&mut CharacterInput>| {
            *frame += 1;
            inputs.iter_mut().for_each(|mut input| input.jump = *frame == 40);
        };
        let mut game = Game::with(|app| note_events(app.add_systems(Update, tap)));
        game.set_frame_time(1.0 / fps);
        game.run(40 + 3 * fps as usize);
        let seen = game.app.world().resource::<Seen>();
        assert!(
            matches!(seen.read[..], [Kind::Jumped, Kind::LeftGround, Kind::Landed { .. }]),
            "{fps}: {:?}",
            seen.read
        );
        assert_eq!(seen.read, seen.observed);
    }
}

#[test]
fn the_transform_and_the_eye_move_evenly_at_any_frame_rate() {
    for fps in [25.0, 60.0, 144.0] {
        let turn = |mut heroes: Query<&mut Transform, With<CharacterInput>>| {
            heroes.iter_mut().for_each(|mut at| at.rotate_y(0.1))
        };
        let mut game = Game::with(|app| _ = app.add_systems(Update, turn));
        game.set_frame_time(1.0 / fps);
        game.walk(Vec3::X, 10);
        for _ in 0..50 {
            let before = game.get::<Transform>().translation;
            game.run(1);
            let now = game.get::<Transform>().translation;
            assert!((now - before).abs_diff_eq(Vec3::X * 5.0 / fps, 1e-3), "{fps}: {}", now - before);
            assert!(game.get::<CharacterPose>().eye.abs_diff_eq(now + Vec3::Y * 0.6, 1e-3));
        }
    }
}

#[test]
fn runs_in_the_schedule_that_it_is_given() {
    let games = [
        Game::with_plugins((physics_in(PostUpdate), CharacterPlugin::new(PostUpdate)), |_| ()),
        Game::with_plugins((physics_for_fixed_update(), CharacterPlugin::new(FixedUpdate)), |_| ()),
    ];
    for mut game in games {
        game.walk(Vec3::X, 64);
        game.assert_feet([5.0, 0.0, 0.0]);
    }
}

#[test]
fn follows_the_physics_clock() {
    let mut game = Game::new();
    set_speed(game.app.world_mut(), 0.5);
    game.walk(Vec3::X, 64);
    game.assert_feet([2.5, 0.0, 0.0]);
    set_paused(game.app.world_mut(), true);
    game.run(2);
    let paused_at = game.position().x;
    game.set_frame_time(DT / 3.0);
    for _ in 0..4 {
        game.run(1);
        assert!(
            (game.get::<CharacterPose>().feet.x - paused_at).abs() < 1e-3,
            "the pose shakes during a pause"
        );
    }
}

#[derive(bevy::ecs::schedule::ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OwnTick;

/// Runs `tick` 128 times from `PreUpdate`, at 64 Hz on a clock of its own.
pub fn walk_with_own_loop(tick: fn(&mut World)) {
    for fps in [30.0, 64.0, 100.0, 144.0] {
        let run = move |world: &mut World, mut done: Local<u32>| {
            let frames = *world.resource::<Time>();
            while *done < ((frames.elapsed_secs() / DT) as u32).min(128) {
                *done += 1;
                tick(world);
            }
            world.insert_resource(frames);
        };
        let plugins = (physics_in(OwnTick), CharacterPlugin::new(OwnTick));
        let mut game = Game::with_plugins(plugins, |app| _ = app.add_systems(PreUpdate, run));
        game.set_frame_time(1.0 / fps);
        game.walk(Vec3::X, 3 * fps as usize);
        game.assert_feet([10.0, 0.0, 0.0]);
        for shown in [game.get::<Transform>().translation, game.get::<CharacterPose>().center] {
            assert!(shown.distance(Vec3::new(10.0, 1.0, 0.0)) < 0.01, "{fps}: {shown}");
        }
    }
}

#[test]
fn runs_in_a_schedule_of_the_games_own() {
    walk_with_own_loop(|world| {
        world.resource_mut::<Time>().advance_by(Duration::from_secs_f32(DT));
        world.run_schedule(OwnTick);
    });
}
