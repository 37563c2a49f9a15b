//! A game's own moves.

use surefoot_core::{CharacterMove, Intent, Mode, Modifiers, MoveData, MoveExit, MoveStatus, Situation};

use super::*;

/// Rises at this speed for as many ticks as its input says, once.
#[derive(Clone, Debug, PartialEq)]
struct Lift(f32);

impl CharacterMove for Lift {
    type State = u8;
    type Input = u8;
    type Event = MoveExit;

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> surefoot_core::Result<bool> {
        Ok(data.state == 0 && data.input > 0)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> surefoot_core::Result<MoveStatus> {
        if data.state == data.input {
            return Ok(MoveStatus::Finished);
        }
        data.state += 1;
        intent.hold_on([0.0; 3]);
        intent.displacement = now.up * self.0 * now.dt;
        Ok(MoveStatus::Running)
    }

    fn exit(&self, _: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, _: &mut Intent) {
        data.emit(exit);
    }
}

#[derive(Resource, Default)]
struct Heard(Vec<MoveExit>);

/// A character that has risen for 16 ticks of 32.
fn rising() -> Game {
    let mut game = Game::with(|app| {
        app.add_plugins((
            CharacterMovesPlugin::<Lift>::default(),
            CharacterMovesPlugin::<(Lift, Lift)>::default(),
        ));
        app.init_resource::<Heard>();
        app.add_observer(|on: On<CharacterMovesEvent<Lift>>, mut heard: ResMut<Heard>| {
            heard.0.extend(on.events)
        });
    });
    game.insert(CharacterMoves::new(Lift(4.0)));
    game.run(2);
    game.edit::<CharacterMoves<Lift>>().input = 32;
    game.run(16);
    game.assert_feet([0.0, 1.0, 0.0]);
    game
}

fn heard(game: &Game) -> &[MoveExit] {
    &game.app.world().resource::<Heard>().0
}

#[test]
fn each_character_runs_its_own_set() {
    let mut game = rising();
    let mut pair = CharacterMoves::new((Lift(1.0), Lift(8.0)));
    pair.input.1 = 16;
    let other = game.spawn((CharacterController::default(), Transform::from_xyz(5.0, 1.0, 0.0), pair));
    game.run(16);
    game.assert_feet([0.0, 2.0, 0.0]);
    assert!((pose_of(game.app.world(), other).translation.y - 3.0).abs() < 0.01);
    assert_eq!((game.get::<CharacterState>().mode(), heard(&game)), (Mode::Custom, &[][..]));
    game.run(1);
    assert_eq!((game.get::<CharacterState>().mode(), heard(&game)), (Mode::Air, &[MoveExit::Finished][..]));
}

#[test]
fn a_snapshot_holds_their_state() {
    let mut game = rising();
    let saved = snapshot_character_with::<Lift>(game.app.world(), game.hero).unwrap();
    game.run(90);
    restore_character_with::<Lift>(game.app.world_mut(), game.hero, &saved).unwrap();
    game.run(16);
    game.assert_feet([0.0, 2.0, 0.0]);
    assert!(snapshot_character_with::<(Lift, Lift)>(game.app.world(), game.hero).is_err());
}

#[test]
fn a_teleport_or_taking_the_moves_away_ends_the_move() {
    let mut game = rising();
    game.edit::<Transform>().translation.x = 9.0;
    game.run(1);
    assert_eq!(heard(&game), [MoveExit::Teleported]);

    let mut game = rising();
    game.entity(game.hero).remove::<CharacterMoves<Lift>>();
    game.run(1);
    assert_eq!(game.get::<CharacterState>().mode(), Mode::Air);
}

/// Counts the presses of its trigger, and notes the latest aim.
#[derive(Clone)]
struct Gun;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Trigger {
    is_held: bool,
    aim: Vec3,
}

impl CharacterMove for Gun {
    type State = (Trigger, u32);
    type Input = Trigger;
    type Event = ();

    fn update(
        &self,
        _: &Situation<'_>,
        data: &mut MoveData<Self>,
        _: &mut Modifiers,
    ) -> surefoot_core::Result<()> {
        let (before, shots) = data.state;
        data.state = (data.input, shots + u32::from(data.input.is_held && !before.is_held));
        Ok(())
    }
}

type Guns = CharacterMoves<(Gun, Gun)>;

fn with_guns(frame_time: f32) -> Game {
    let mut game = Game::with(|app| _ = app.add_plugins(CharacterMovesPlugin::<(Gun, Gun)>::default()));
    game.insert(Guns::new((Gun, Gun)));
    game.run(2);
    game.set_frame_time(frame_time);
    game
}

#[test]
fn each_tap_of_one_frame_reaches_one_tick_while_the_aim_moves() {
    for (fps, period) in [(30.0, 4), (90.0, 7), (144.0, 13), (500.0, 37)] {
        let mut game = with_guns(1.0 / fps);
        for frame in 0..40 * period {
            let aim = Vec3::new((frame as f32).sin(), 1e-9 * frame as f32, 0.0);
            // The second is held, and only let go for a frame.
            let held = [frame % period == 0, frame % period != 2];
            game.edit::<Guns>().input = held.map(|is_held| Trigger { is_held, aim }).into();
            game.run(1);
        }
        let Guns { input, .. } = *game.get();
        game.run(fps as usize / 30);
        assert_eq!(game.get::<Guns>().state, ((input.0, 40), (input.1, 41)), "at {fps} fps");
    }
}

#[test]
fn an_aim_that_moves_in_every_frame_does_not_lag() {
    let mut game = with_guns(DT / 3.3);
    for frame in 0..200 {
        let (ticks, aim) = (game.get::<CharacterState>().ticks(), Vec3::X * (frame as f32 - 99.5) * 1e-6);
        game.edit::<Guns>().input.0.aim = aim;
        game.run(1);
        assert!(game.get::<CharacterState>().ticks() == ticks || game.get::<Guns>().state.0.0.aim == aim);
    }
}

#[test]
fn a_pause_and_a_restore_drop_their_taps() {
    let mut game = with_guns(DT / 10.0);
    let tap = |game: &mut Game| {
        for is_held in [true, false] {
            game.edit::<Guns>().input.0.is_held = is_held;
            game.run(1);
        }
    };
    let saved = snapshot_character(game.app.world(), game.hero).unwrap();
    tap(&mut game);
    restore_character(game.app.world_mut(), game.hero, &saved).unwrap();
    game.run(40);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    tap(&mut game);
    game.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.run(40);
    assert_eq!(game.get::<Guns>().state.0.1, 0);
    tap(&mut game);
    game.run(40);
    assert_eq!(game.get::<Guns>().state.0.1, 1);
}
