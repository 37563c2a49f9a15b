//! Every way out of every move, from a table.

use std::cell::RefCell;

use surefoot::conformance::{Prop, PropKind, Scenery};
use surefoot::*;

const DT: f32 = 1.0 / 60.0;

/// A way out of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    /// The input that leads to its own end.
    Finish,
    /// The dash button, the button of a game's move, or the one that a policy has a move on.
    Dash,
    GamesMove,
    Policy,
    /// The input or the call that starts that move.
    RootMotion,
    MoveTo,
    Fly,
    Noclip,
    /// A ladder, deep water, a ledge or a wall appears where the character is.
    Ladder,
    Water,
    Ledge,
    Wall,
    Jump,
    Knockback,
    Launch,
    Teleport,
    Restore,
    TurnOff,
    RemoveSurface,
}

/// What a way out leads to, in the next tick or once the move has had time to notice.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Then {
    Stays,
    /// It is in no move.
    Free,
    Is(Mode),
}

use Then::{Free, Is, Stays};

const CUSTOM: Then = Is(Mode::Custom);
const DASH: Then = Is(Mode::Dash);
const FLY: Then = Is(Mode::Fly);
const NOCLIP: Then = Is(Mode::Noclip);
const ROOT: Then = Is(Mode::RootMotion);
const MOVE_TO: Then = Is(Mode::MoveTo);
const LADDER: Then = Is(Mode::Ladder);
const MANTLE: Then = Is(Mode::Mantle);
const SWIM: Then = Is(Mode::Swim);
const MODES: [Mode; 13] = {
    use Mode::*;
    [Dash, Mantle, Ladder, Swim, WallSlide, Custom, RootMotion, MoveTo, Fly, Noclip, Slide, Hang, WallRun]
};

#[rustfmt::skip]
const TABLE: [(Way, [Then; 13]); 19] = [
    //                    dash     mantle   ladder   swim     wall     a game's root     move to  fly      noclip slide    hang     wall run
    (Way::Finish,        [Free,    Free,    Free,    Free,    Free,    Free,    Free,    Free,    Free,    Free,  Free,    Free,    Free]),
    (Way::Dash,          [Stays,   Stays,   DASH,    DASH,    DASH,    Stays,   Stays,   Stays,   Stays,   Stays, DASH,    DASH,    DASH]),
    (Way::GamesMove,     [CUSTOM,  CUSTOM,  CUSTOM,  CUSTOM,  CUSTOM,  Stays,   CUSTOM,  CUSTOM,  CUSTOM,  Stays, CUSTOM,  CUSTOM,  CUSTOM]),
    (Way::Policy,        [Stays,   Stays,   Stays,   Stays,   CUSTOM,  Stays,   Stays,   Stays,   Stays,   Stays, Stays,   Stays,   Stays]),
    (Way::RootMotion,    [ROOT,    ROOT,    ROOT,    ROOT,    ROOT,    Stays,   Stays,   Stays,   ROOT,    Stays, ROOT,    ROOT,    ROOT]),
    (Way::MoveTo,        [MOVE_TO, MOVE_TO, MOVE_TO, MOVE_TO, MOVE_TO, Stays,   MOVE_TO, Stays,   MOVE_TO, Stays, MOVE_TO, MOVE_TO, MOVE_TO]),
    (Way::Fly,           [FLY,     FLY,     FLY,     FLY,     FLY,     Stays,   Stays,   Stays,   Stays,   Stays, FLY,     FLY,     FLY]),
    (Way::Noclip,        [NOCLIP,  NOCLIP,  NOCLIP,  NOCLIP,  NOCLIP,  NOCLIP,  NOCLIP,  NOCLIP,  NOCLIP,  Stays, NOCLIP,  NOCLIP,  NOCLIP]),
    (Way::Ladder,        [Stays,   Stays,   Stays,   LADDER,  LADDER,  Stays,   Stays,   Stays,   Stays,   Stays, Stays,   Stays,   Stays]),
    (Way::Water,         [Stays,   Stays,   Stays,   Stays,   SWIM,    Stays,   Stays,   Stays,   Stays,   Stays, SWIM,    Stays,   SWIM]),
    (Way::Ledge,         [Stays,   Stays,   MANTLE,  MANTLE,  MANTLE,  Stays,   Stays,   Stays,   Stays,   Stays, Stays,   Stays,   Stays]),
    (Way::Wall,          [Stays,   Stays,   Stays,   Stays,   Stays,   Stays,   Stays,   Stays,   Stays,   Stays, Stays,   Free,    Stays]),
    (Way::Jump,          [Free,    Stays,   Free,    Stays,   Free,    Free,    Stays,   Stays,   Stays,   Stays, Free,    MANTLE,  Free]),
    (Way::Knockback,     [Free,    Free,    Free,    Stays,   Free,    Free,    Stays,   Free,    Stays,   Stays, Free,    Free,    Free]),
    (Way::Launch,        [Free,    Free,    Free,    Stays,   Free,    Free,    Stays,   Free,    Stays,   Stays, Free,    Free,    Free]),
    (Way::Teleport,      [Free,    Free,    Free,    Free,    Free,    Free,    Stays,   Free,    Stays,   Stays, Free,    Free,    Free]),
    (Way::Restore,       [Free,    Free,    Free,    Free,    Free,    Free,    Free,    Free,    Free,    Free,  Free,    Free,    Free]),
    (Way::TurnOff,       [Free,    Free,    Free,    Free,    Free,    Free,    Stays,   Stays,   Free,    Free,  Free,    Free,    Free]),
    (Way::RemoveSurface, [Stays,   Free,    Free,    Free,    Free,    Stays,   Stays,   Stays,   Stays,   Stays, Stays,   Free,    Free]),
];

/// A game's move, which flies up at 9 m/s while its button is down, and notes why it ended.
#[derive(Default)]
struct Rocket {
    exits: RefCell<Vec<MoveExit>>,
}

impl CharacterMove for Rocket {
    /// Whether the button was down, and whether that is new.
    type State = (bool, bool);
    type Input = bool;
    type Event = ();

    fn update(&self, _: &Situation<'_>, data: &mut MoveData<Self>, _: &mut Modifiers) -> Result<()> {
        data.state = (data.input, data.input && !data.state.0);
        Ok(())
    }

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.state.1)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        intent.hold_on([0.0; 3]);
        intent.displacement = now.up * 9.0 * now.dt;
        Ok(if data.input { MoveStatus::Running } else { MoveStatus::Finished })
    }

    fn exit(&self, _: &Situation<'_>, _: &mut MoveData<Self>, exit: MoveExit, _: &mut Intent) {
        self.exits.borrow_mut().push(exit);
    }
}

fn hover(now: &Situation<'_>, intent: &mut Intent) {
    DirectPolicy.steer(now, intent).unwrap();
    intent.is_custom = now.input.action;
}

/// Slow in the air, so that any speed which a move leaves behind shows.
fn config() -> Config {
    let config = Config::new()
        .with_every_move()
        .with_parkour()
        .with_fly(FlyConfig::new())
        .with_feel(FeelConfig::new().with_air_control(10.0));
    config.with_jump(JumpConfig::new().with_air_jumps(1)).with_dash(DashConfig::new().with_distance(12.0))
}

struct Game<W> {
    world: W,
    hero: CharacterWith<Rocket>,
    /// What the move is on or in.
    surfaces: Vec<BodyId>,
    input: Input,
    rocket: bool,
    /// The move and the footing that the events so far add up to.
    told: (Option<Mode>, bool),
    start: SnapshotWith<(bool, bool)>,
}

fn marked(prop: Prop, kind: MarkKind) -> Prop {
    prop.with_kind(PropKind::Sensor).with_mark(Mark::new(kind))
}

/// A block with its face at x = 1.
fn wall(top: f32) -> Prop {
    Prop::cuboid([9.0, top / 2.0, 9.0], [10.0, top / 2.0, 0.0])
}

fn ladder() -> Prop {
    marked(Prop::cuboid([0.02, 20.0, 0.5], [0.98, 20.0, 0.0]), MarkKind::Ladder)
}

fn water(level: f32) -> Prop {
    marked(Prop::cuboid([9.0, level / 2.0, 9.0], [0.0, level / 2.0, 0.0]), MarkKind::Water)
}

impl<W: Scenery> Game<W> {
    /// A character that has been in `mode` for a few ticks, high above the floor and next to x = 1.
    fn in_mode(mode: Mode) -> Self {
        let mut world = W::empty([0.0, -9.81, 0.0].into());
        world.add(&Prop::cuboid([90.0, 1.0, 90.0], [0.0, -1.0, 0.0])).unwrap();
        let props = match mode {
            Mode::Mantle => vec![wall(11.6)],
            Mode::Ladder => vec![ladder()],
            Mode::Swim => vec![water(11.4)],
            Mode::WallSlide | Mode::WallRun => vec![wall(40.0)],
            Mode::Hang => vec![wall(12.1)],
            Mode::Slide => vec![Prop::cuboid([0.45, 5.0, 40.0], [0.5, 5.0, 0.0])],
            _ => vec![],
        };
        let surfaces = props.iter().map(|prop| world.add(prop).unwrap()).collect();
        let hero =
            Character::spawn(&mut world, config(), [-30.0, 0.0, 0.0]).unwrap().with_moves(Rocket::default());
        let start = hero.snapshot(&world).unwrap();
        let mut game =
            Self { world, hero, surfaces, input: Input::new(), rocket: false, told: (None, true), start };
        game.run(3);
        game.start = game.hero.snapshot(&game.world).unwrap();
        game.hero.teleport(&mut game.world, [0.595, 10.0, 0.0]).unwrap();
        let along = if mode == Mode::Dash { -1.0 } else { 1.0 };
        game.input = Input::new().with_movement([along, 0.0, 0.0]).with_dash(mode == Mode::Dash);
        game.rocket = mode == Mode::Custom;
        game.begin(mode);
        game.run(if mode == Mode::Swim { 1 } else { 6 });
        assert_eq!(game.hero.mode(), mode);
        game.input.dash = false;
        game
    }

    /// Gives the input or makes the call that starts `mode`, if heading for x = 1 does not.
    fn begin(&mut self, mode: Mode) {
        match mode {
            Mode::RootMotion => {
                self.input.root_motion = Some(RootMotion::new([-0.05, 0.0, 0.0]).ignoring_gravity())
            }
            Mode::MoveTo => self.hero.move_to(MoveTo::new([-5.0, 10.0, 0.0], 1.0)).unwrap(),
            Mode::Fly => self.input.fly = true,
            Mode::Noclip => self.input.noclip = true,
            Mode::Slide => {
                self.input = Input::new().with_movement(-Vector::z()).with_sprint(true);
                self.run(20);
                self.input.crouch = true;
            }
            Mode::WallRun => {
                self.hero.launch([0.0, 1.0, -6.0]).unwrap();
                self.input.movement = Vector::new(0.4, 0.0, -0.9);
                self.run(14);
            }
            _ => {}
        }
    }

    /// Runs ticks, and checks that each event follows from the ones before.
    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let (events, _) =
                self.hero.update_with(&mut self.world, &hover, &self.input, self.rocket, DT).unwrap();
            self.world.step(DT).unwrap();
            for event in events {
                match event {
                    Event::ModeBegan(mode) => assert_eq!(self.told.0.replace(mode), None),
                    Event::ModeEnded(mode) => assert_eq!(self.told.0.take(), Some(mode)),
                    Event::LeftGround => assert!(std::mem::replace(&mut self.told.1, false)),
                    Event::Landed { .. } => assert!(!std::mem::replace(&mut self.told.1, true)),
                    Event::Jumped => assert!(self.hero.velocity().y > 5.0),
                    _ => {}
                }
            }
            let mode = Some(self.hero.mode()).filter(|mode| MODES.contains(mode));
            assert_eq!(self.told, (mode, self.hero.is_grounded()));
        }
    }

    /// Takes `way` out of `mode`, and returns how many ticks that may take.
    fn leave(&mut self, mode: Mode, way: Way) -> usize {
        let (feet, world, hero, input) = (self.hero.feet(), &mut self.world, &mut self.hero, &mut self.input);
        let mut add = |prop: Prop| world.add(&prop).map(drop).unwrap();
        match way {
            Way::Finish => {
                (*input, self.rocket) =
                    (Input::new().with_movement(-Vector::x()).with_drop_down(true), false);
                return 400;
            }
            Way::Dash => input.dash = true,
            Way::GamesMove => self.rocket = true,
            Way::Policy => input.action = true,
            Way::RootMotion => self.begin(Mode::RootMotion),
            Way::MoveTo => self.begin(Mode::MoveTo),
            Way::Fly => self.begin(Mode::Fly),
            Way::Noclip => self.begin(Mode::Noclip),
            Way::Ladder => add(ladder()),
            Way::Water => add(water(30.0)),
            Way::Ledge | Way::Wall if mode != Mode::Mantle => {
                add(wall(if way == Way::Ledge { feet.y + 0.9 } else { 40.0 }));
                if mode == Mode::WallSlide {
                    world.despawn(self.surfaces[0]).unwrap();
                }
                return 6;
            }
            Way::Ledge | Way::Wall => add(Prop::cuboid([9.0, 20.0, 1.0], [0.0, 20.0, 1.402])),
            Way::Jump => input.jump = true,
            Way::Knockback => hero.knockback([-3.0, 1.0, 0.0]).unwrap(),
            Way::Launch => hero.launch([-3.0, 4.0, 0.0]).unwrap(),
            Way::Teleport => hero.teleport(world, [-30.0, 0.0, 9.0]).unwrap(),
            Way::Restore => {
                hero.restore(world, &self.start).unwrap();
                (self.told, self.rocket, *input) =
                    ((None, true), false, Input::new().with_movement(input.movement));
            }
            Way::TurnOff => {
                hero.set_config(world, Config::new().with_feel(config().feel)).unwrap();
                self.rocket = false;
            }
            Way::RemoveSurface => {
                self.surfaces.iter().for_each(|&body| world.despawn(body).unwrap());
                return 8;
            }
        }
        1
    }
}

fn check<W: Scenery>(mode: Mode, way: Way, then: Then) {
    let mut game = Game::<W>::in_mode(mode);
    for _ in 0..game.leave(mode, way) {
        game.run(1);
        if game.hero.mode() != mode {
            break;
        }
    }
    match (then, game.hero.mode()) {
        (Stays, now) => assert_eq!(now, mode),
        (Free, now) => assert!(matches!(now, Mode::Ground | Mode::Air), "{now:?}"),
        (Is(next), now) => assert_eq!(now, next),
    }
    if mode == Mode::Custom {
        let exit = match way {
            Way::Finish | Way::TurnOff => Some(MoveExit::Finished),
            Way::Noclip => Some(MoveExit::Replaced),
            Way::Jump => Some(MoveExit::Jumped),
            Way::Knockback => Some(MoveExit::KnockedBack),
            Way::Launch => Some(MoveExit::Launched),
            Way::Teleport => Some(MoveExit::Teleported),
            _ => None,
        };
        assert_eq!(*game.hero.moves().exits.borrow(), Vec::from_iter(exit));
    }
    if then == Free {
        let velocity = game.hero.velocity();
        let fastest = match (mode, way) {
            (Mode::WallRun, Way::Jump) => WallRunConfig::new().push_speed.hypot(9.0),
            (Mode::Slide | Mode::WallRun, _) => 9.0,
            _ => 8.01,
        };
        assert!(velocity.xz().norm() <= fastest && velocity.y <= 5.5, "it goes on at {velocity:?}");
    }
    // Whatever came of it, it ends, and its events with it.
    (game.input, game.rocket) = (Input::new(), false);
    game.hero.teleport(&mut game.world, [-30.0, 1.0, 0.0]).unwrap();
    game.run(40);
    assert_eq!(game.told, (None, true));
}

fn check_table<W: Scenery>() {
    let mut failed = Vec::new();
    for (way, outcomes) in TABLE {
        for (mode, then) in MODES.into_iter().zip(outcomes) {
            if std::panic::catch_unwind(|| check::<W>(mode, way, then)).is_err() {
                failed.push(format!("out of {mode:?} by {way:?}"));
            }
        }
    }
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn on_rapier() {
    check_table::<rapier::RapierWorld>();
}

#[cfg(feature = "avian")]
#[test]
fn on_avian() {
    check_table::<avian::AvianWorld>();
}
