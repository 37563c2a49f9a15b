//! What a tick costs, counted and not timed.

use super::*;

/// The rays and the sweeps of the next tick.
fn casts(rig: &Rig, input: Input) -> [usize; 2] {
    let mut counts = [0; 2];
    let recorder = CastRecorder::new(&rig.physics, |cast| counts[usize::from(cast.sweep.radius > 0.0)] += 1);
    let _ = rig.hero.plan(&recorder, &input, DT).unwrap();
    counts
}

#[test]
fn standing_costs_a_ray_running_a_ray_and_a_sweep_and_falling_two_sweeps() {
    let east = walk([1.0, 0.0, 0.0]);
    for (height, input, expected) in [(0.0, Input::new(), [1, 0]), (0.0, east, [1, 1]), (99.0, east, [0, 2])]
    {
        let mut rig = Rig::new(Setup::flat_floor(), Config::new(), [0.0, height, 0.0]);
        rig.run(5, input);
        assert_eq!(casts(&rig, input), expected, "at {height} m with {input:?}");
    }
}

#[test]
fn a_move_that_is_off_adds_no_cast_whatever_is_pressed() {
    let east = walk([1.0, 0.0, 0.0]);
    let mashed =
        east.with_sprint(true).with_dash(true).with_crouch(true).with_drop_down(true).with_action(true);
    let mashed = mashed.with_fly(true).with_noclip(true).with_vertical(1.0);
    let room = Setup::flat_floor().with_plane([2.0, 0.0, 0.0], [-1.0, 0.0, 0.0], Surface::default());
    let mut physics = MockFullPhysics::new();
    physics.expect_cast_marked().never();
    physics.expect_set_capsule().never();
    let mut physics = physics.with_setup(room);
    let mut rig = Rig { hero: Character::spawn(&mut physics, Config::new(), [0.0; 3]).unwrap(), physics };
    for tick in 0..120 {
        assert_eq!(casts(&rig, mashed.with_jump(tick > 40)), casts(&rig, east.with_jump(tick > 40)));
        rig.tick(mashed.with_jump(tick > 40));
    }
}

#[test]
fn the_crowd_preset_casts_in_one_tick_of_four() {
    let (mut rig, east) = (Rig::on_floor(Config::crowd()), walk([1.0, 0.0, 0.0]));
    rig.run(1, east);
    let ticks: Vec<_> = (0..40).map(|_| (casts(&rig, east), rig.tick(east)).0).collect();
    assert_eq!(ticks.iter().filter(|&&casts| casts != [0, 0]).collect::<Vec<_>>(), [&[1, 1]; 10]);
}

/// Whether the next tick is skipped, and so writes no velocity.
fn rests(rig: &mut Rig, setup: Setup, input: Input) -> bool {
    let plan = rig.hero.plan(&rig.physics, &input, DT).unwrap();
    let mut physics = MockFullPhysics::new();
    physics.expect_set_linear_velocity().return_const(Err(Error::Backend("written")));
    rig.hero.clone().commit(&mut physics.with_setup(setup), plan).is_ok()
}

#[test]
fn it_rests_with_every_move_on_and_with_a_steady_look() {
    let (config, looking) =
        (Config::new().with_every_move().with_parkour(), Input::new().with_look([1.0, 0.4, 0.3]));
    for input in [Input::new(), looking, looking.with_up([0.0, 2.0, 0.0]).with_gravity([0.0, -5.0, 0.0])] {
        let mut rig = Rig::on_floor(config);
        rig.run(90, input);
        assert!(rests(&mut rig, Setup::flat_floor(), input), "{input:?}");
        assert!(!rests(&mut rig, Setup::flat_floor(), input.with_look([0.0, 0.0, 1.0])), "{input:?}");
    }
}

#[test]
fn it_rests_with_moves_of_the_games_until_one_starts() {
    struct Hop;

    impl CharacterMove for Hop {
        type State = ();
        type Input = bool;
        type Event = ();

        fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
            Ok(data.input)
        }

        fn drive(
            &self,
            _: &Situation<'_>,
            _: &mut MoveData<Self>,
            intent: &mut Intent,
        ) -> Result<MoveStatus> {
            intent.velocity = Vector::y();
            Ok(MoveStatus::Running)
        }
    }

    let mut rig = Rig::on_floor(Config::new());
    let mut hero = rig.hero.clone().with_moves(Hop);
    for _ in 0..30 {
        hero.update(&mut rig.physics, &Input::new(), false, DT).unwrap();
        rig.physics.step(DT).unwrap();
    }
    for hops in [false, true] {
        let (plan, mut physics) =
            (hero.plan(&rig.physics, &Input::new(), hops, DT).unwrap(), MockFullPhysics::new());
        physics.expect_set_linear_velocity().times(usize::from(hops)).return_const(Ok(()));
        physics.expect_set_load().return_const(Ok(()));
        physics.expect_note_move().return_const(());
        hero.commit(&mut physics, plan).unwrap();
    }
}

#[test]
fn water_that_rises_ends_a_rest() {
    let rising = Surface::kinematic(BodyId(9)).with_motion([0.0; 3], [0.0, 1.0, 0.0], [0.0; 3]);
    let flood = Setup::flat_floor().with_box(
        [-9.0, -9.0, -9.0],
        [9.0, -1.0, 9.0],
        rising.with_mark(Mark::new(MarkKind::Water)),
    );
    let mut rig = Rig::new(flood, Config::new().with_every_move(), [0.0; 3]);
    assert!(rig.run(240, Input::new()).contains(&Event::ModeBegan(Mode::Swim)));
}

#[test]
fn an_idle_character_falls_in_the_tick_in_which_its_floor_goes() {
    let mut rig = Rig::on_floor(Config::new());
    rig.run(60, Input::new());
    rig.physics = Rig::new(Setup::free_fall(), Config::new(), [0.0; 3]).physics;
    assert!(rig.tick(Input::new()).left_ground);
}

#[test]
fn a_character_fits_in_1952_bytes() {
    assert!(size_of::<Character>() <= 1952, "{}", size_of::<Character>());
}
