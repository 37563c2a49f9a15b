//! A game's own moves.

use surefoot_core::{CharacterMove, Intent, Mode, MoveData, MoveExit, MoveStatus, Situation};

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
