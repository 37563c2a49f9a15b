//! Platforms that move as Bevy's animations move them: by a `Transform`, once a frame.

use super::*;

#[derive(Component)]
struct Path(fn(f32) -> Transform);

/// A game whose only floor follows `path`, as a body or as the child of one.
fn on_deck(fps: f32, body: RigidBody, is_child: bool, path: fn(f32) -> Transform) -> Game {
    let animate = |mut decks: Query<(&Path, &mut Transform)>, time: Res<Time>| {
        decks
            .iter_mut()
            .for_each(|(path, mut transform)| *transform = path.0((time.elapsed_secs() - 0.5).max(0.0)))
    };
    let mut game =
        Game::with(|app| _ = app.add_systems(PostUpdate, animate.before(TransformSystems::Propagate)));
    game.entity(game.floor).despawn();
    let deck = Collider::compound(vec![(Vec3::NEG_Y * 0.5, Quat::IDENTITY, cuboid(8.0, 1.0, 8.0))]);
    game.floor = game.spawn((deck, Path(path), Transform::default()));
    if is_child {
        let level = game.spawn((body, Transform::default()));
        game.entity(game.floor).insert(ChildOf(level));
    } else {
        game.entity(game.floor).insert(body);
    }
    game.edit::<Transform>().translation.x = 2.0;
    game.set_frame_time(1.0 / fps);
    game
}

const DECKS: [(RigidBody, bool); 4] = [(BY_POSE, false), (STATIC, false), (BY_POSE, true), (STATIC, true)];

/// Where the feet are in the deck's own frame, as of the latest tick.
fn on_board(game: &Game) -> Vec3 {
    pose_of(game.app.world(), game.floor).inverse() * game.position() - Vec3::Y
}

#[test]
fn carries_its_rider() {
    let path = |time: f32| {
        Transform::from_xyz(3.0 * time, (2.0 * time).sin(), 0.0).with_rotation(Quat::from_rotation_y(time))
    };
    for fps in [20.0, 30.0, 64.0, 144.0] {
        for (body, is_child) in DECKS {
            let mut game = on_deck(fps, body, is_child, path);
            game.run(3);
            for frame in 0..3 * fps as usize {
                game.run(1);
                let place = on_board(&game);
                assert!(
                    place.distance(Vec3::X * 2.0) < 0.02,
                    "{fps}, {body:?}, {is_child}, frame {frame}: {place}"
                );
            }
        }
    }
}

/// The height of a jump after `frame` frames above the deck, and where on it the jump ends.
fn jump(mut game: Game, fps: f32, frame: usize) -> (f32, Vec3) {
    game.run(frame);
    game.edit::<CharacterInput>().jump = true;
    game.run(1);
    game.edit::<CharacterInput>().jump = false;
    let heights = (0..2 * fps as usize).map(|_| {
        game.run(1);
        on_board(&game).y
    });
    (heights.fold(0.0, f32::max), on_board(&game))
}

#[test]
fn a_jump_keeps_its_true_speed_at_any_frame_rate() {
    for fps in [20.0, 30.0, 60.0, 144.0] {
        for (index, (body, is_child)) in DECKS.into_iter().enumerate() {
            let game = on_deck(fps, body, is_child, |time| Transform::from_xyz(3.0 * time, 2.0 * time, 0.0));
            let (height, end) = jump(game, fps, fps as usize + index);
            // The deck stands still for the rest of a frame, and the jump does not.
            let lead = (1.0 / fps - DT).max(DT);
            assert!(
                (height - 1.54).abs() < 2.0 * lead + 0.01 && (end.x - 2.0).abs() < 3.0 * lead + 0.01,
                "{fps}, {index}: {height}, {end}"
            );
        }
    }
}

#[test]
fn a_snap_throws_nobody() {
    let paths: [fn(f32) -> Transform; 2] = [
        |time| Transform::from_xyz(0.0, if time > 0.51 { 1.5 } else { 0.0 }, 0.0),
        |time| Transform::from_xyz(if time > 0.51 { 0.3 } else { 0.0 }, 0.0, 0.0),
    ];
    for path in paths {
        for (frame, (body, is_child)) in
            [65, 66].into_iter().flat_map(|frame| DECKS.map(|deck| (frame, deck)))
        {
            let (height, end) = jump(on_deck(64.0, body, is_child, path), 64.0, frame);
            // Scenery that snaps up unannounced catches the jump.
            let lowest = if body == STATIC { 0.0 } else { 1.5 };
            let is_plain = (lowest..1.58).contains(&height) && end.distance(Vec3::X * 2.0) < 0.31;
            assert!(is_plain, "frame {frame}, {body:?}, {is_child}: {height}, {end}");
        }
    }
}

#[test]
fn a_slow_frame_loses_no_rider() {
    let paths: [fn(f32) -> Transform; 3] = [
        |time| Transform::from_xyz(0.0, 10.0 * time, 0.0),
        |time| Transform::from_xyz(0.0, -10.0 * time, 0.0),
        |time| Transform::from_xyz(25.0 * time, 0.0, 0.0),
    ];
    for path in paths {
        let mut game = on_deck(60.0, BY_POSE, false, path);
        game.run(3);
        for frame in 0..120 {
            game.set_frame_time(if frame == 60 { 0.25 } else { 1.0 / 60.0 });
            game.run(1);
            let place = on_board(&game);
            assert!(
                place.distance(Vec3::X * 2.0) < 0.02 && game.get::<CharacterState>().is_grounded(),
                "{frame}: {place}"
            );
        }
    }
}

#[test]
fn its_rider_is_drawn_where_it_is_drawn() {
    for fps in [24.0, 60.0, 144.0] {
        let mut game = on_deck(fps, BY_POSE, false, |time| Transform::from_xyz(10.0 * time, 3.0 * time, 0.0));
        game.run(fps as usize);
        for _ in 0..60 {
            game.run(1);
            let deck = game.app.world().get::<Transform>(game.floor).unwrap().translation;
            let off = game.get::<CharacterPose>().feet - deck;
            assert!(off.distance(Vec3::X * 2.0) < 5e-3, "{fps}: {off}");
        }
    }
}

#[test]
fn a_jump_off_a_sinking_deck_is_told() {
    let mut game = on_deck(30.0, BY_POSE, false, |time| Transform::from_xyz(0.0, -6.0 * time, 0.0));
    game.run(30);
    game.edit::<CharacterInput>().jump = true;
    game.run(1);
    let events = game.app.world().resource::<Messages<CharacterEvent>>();
    assert!(events.get_cursor().read(events).any(|event| event.kind == Kind::Jumped));
}
