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
        Game::with_plugins((PhysicsPlugins::new(PostUpdate), CharacterPlugin::new(PostUpdate)), |_| ()),
        Game::with_plugins((PhysicsPlugins::default(), CharacterPlugin::new(FixedUpdate)), |_| ()),
    ];
    for mut game in games {
        game.walk(Vec3::X, 64);
        game.assert_feet([5.0, 0.0, 0.0]);
    }
}

#[test]
fn follows_the_physics_clock() {
    let mut game = Game::new();
    game.app.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(0.5);
    game.walk(Vec3::X, 64);
    game.assert_feet([2.5, 0.0, 0.0]);
    game.app.world_mut().resource_mut::<Time<Physics>>().pause();
    game.run(2);
    let paused_at = game.get::<Position>().x;
    game.set_frame_time(DT / 3.0);
    for _ in 0..4 {
        game.run(1);
        assert!(
            (game.get::<CharacterPose>().feet.x - paused_at).abs() < 1e-3,
            "the pose shakes during a pause"
        );
    }
}
