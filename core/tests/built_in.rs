//! The built-in moves, compiled outside the crate. They can so use nothing that a game cannot, and as a game's
//! moves they have to do exactly what they do inside it.

#[expect(dead_code, reason = "a set holds 12 moves, and the rest only have to compile")]
#[path = "../src/moves/built_in/mod.rs"]
mod built_in;

use built_in::{
    crouch::Crouch, dash::Dash, hang::Hang, ladder::Ladder, mantle::Mantle, slide::Slide, sprint::Sprint,
    swim::Swim, wall::Wall, wall_run::WallRun,
};
use surefoot_core::*;
use surefoot_mock::Setup;

/// Stands in for the macro that makes a state storable.
mod stored {
    macro_rules! plain {
        ($state:item) => {
            #[derive(Clone, Copy, Debug, Default, PartialEq)]
            $state
        };
    }
    pub(crate) use plain;
}

const DT: f32 = 1.0 / 60.0;

/// Shows a move the settings with every move on, while the character that it runs on has them off.
struct With<M>(M, Config);

impl<M: CharacterMove> With<M> {
    fn call<T>(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        method: impl FnOnce(&M, &Situation<'_>, &mut MoveData<M>) -> T,
    ) -> T {
        let (mut now, mut own) = (*now, MoveData::new(data.state, data.input));
        (now.config, own.is_active) = (&self.1, data.is_active);
        let result = method(&self.0, &now, &mut own);
        data.state = own.state;
        result
    }
}

impl<M: CharacterMove> CharacterMove for With<M> {
    type State = M::State;
    type Input = M::Input;
    type Event = ();

    fn priority(&self) -> Priority {
        self.0.priority()
    }

    fn mode(&self) -> Mode {
        self.0.mode()
    }

    fn update(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        modifiers: &mut Modifiers,
    ) -> Result<()> {
        self.call(now, data, |own, now, data| own.update(now, data, modifiers))
    }

    fn start(&self, now: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        self.call(now, data, M::start)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        self.call(now, data, |own, now, data| own.drive(now, data, intent))
    }

    fn on_jump(&self, now: &Situation<'_>, data: &MoveData<Self>) -> OnJump {
        self.0.on_jump(now, &MoveData::new(data.state, data.input))
    }

    fn survives(&self, exit: MoveExit) -> bool {
        self.0.survives(exit)
    }

    fn exit(&self, now: &Situation<'_>, data: &mut MoveData<Self>, exit: MoveExit, intent: &mut Intent) {
        self.call(now, data, |own, now, data| own.exit(now, data, exit, intent));
    }

    fn end_tick(&self, data: &mut MoveData<Self>, events: &Events) {
        self.call(&Situation::new(&self.1, &Input::new(), DT), data, |own, _, data| {
            own.end_tick(data, events)
        });
    }
}

/// Along +X: a ledge, a tower with a ladder, a pool, and a wall with no top.
fn level() -> Setup {
    let (solid, marked) = (Surface::default(), |kind| Surface::default().with_mark(Mark::new(kind)));
    Setup::flat_floor()
        .with_box([3.0, 0.0, -90.0], [5.0, 2.4, 90.0], solid)
        .with_box([9.0, 0.0, -90.0], [11.0, 6.0, 90.0], marked(MarkKind::Ladder))
        .with_box([11.0, 0.0, -90.0], [30.0, 3.0, 90.0], marked(MarkKind::Water))
        .with_box([30.0, 0.0, -90.0], [33.0, 3.2, 90.0], solid)
        .with_plane([33.0, 0.0, 0.0], [-1.0, 0.0, 0.0], solid)
}

#[test]
fn as_a_games_moves_they_do_the_same() {
    let (all, none) =
        (Config::new().with_every_move().with_parkour(), Config::new().with_surfaces(SurfaceConfig::new()));
    let moves = (
        With(Dash(DashConfig::new()), all),
        With(Mantle::of(&all).unwrap(), all),
        With(Ladder(LadderConfig::new()), all),
        With(Swim(SwimConfig::new()), all),
        With(Wall(WallConfig::new()), all),
        With(Crouch(all.crouch.unwrap()), all),
        With(Sprint(SprintConfig::new()), all),
        With(Slide(SlideConfig::new()), all),
        With(Hang(HangConfig::new()), all),
        With(WallRun(WallRunConfig::new()), all),
    );
    let ([mut inside, mut outside], mut dice) = ([level(), level()], fastrand::Rng::with_seed(1));
    let mut built_in = Character::spawn(&mut inside, all, [0.0; 3]).unwrap();
    let mut games = Character::spawn(&mut outside, none, [0.0; 3]).unwrap().with_moves(moves);
    let (mut input, mut seen) = (Input::new(), Vec::new());
    for tick in 0..3000 {
        if tick % 15 == 0 {
            input = Input::new().with_movement([1.0, 0.0, dice.f32() - 0.5]).with_jump(dice.u8(..4) == 0);
            input =
                input.with_dash(dice.u8(..9) == 0).with_crouch(dice.u8(..6) == 0).with_sprint(dice.bool());
        }
        let mut events = built_in.update(&mut inside, &input, DT).unwrap();
        seen.extend(events);
        // Only the sprint is reported by name: `is_sprinting` reads its state.
        events.sprinting = None;
        assert_eq!(
            games.update(&mut outside, &input, Default::default(), DT).unwrap().0,
            events,
            "in tick {tick}"
        );
        assert_eq!((games.pose(1.0), games.state().6.is_on), (built_in.pose(1.0), built_in.is_sprinting()));
        inside.step(DT).and(outside.step(DT)).unwrap();
    }
    let began = [Mode::Dash, Mode::Mantle, Mode::Ladder, Mode::Swim, Mode::WallSlide].map(Event::ModeBegan);
    for event in began.into_iter().chain([Event::Crouched, Event::SprintBegan, Event::WallJumped]) {
        assert!(seen.contains(&event), "{event:?} never happened, up to {:?}", built_in.feet());
    }
}
