//! What the scenes of the moves do not show.

use surefoot_mock::MockPhysics;

use super::*;

/// Where a script ends at a tick rate.
fn end_at(hz: u16, config: Config, height: f32, script: fn(f32) -> Input) -> Vector {
    let (mut rig, dt) = (Rig::new(Setup::flat_floor(), config, [0.0, height, 0.0]), 1.0 / f32::from(hz));
    for tick in 0..2 * hz {
        rig.hero.update(&mut rig.physics, &script((f32::from(tick) + 0.5) * dt), dt).unwrap();
        rig.physics.step(dt).unwrap();
    }
    rig.hero.feet() - Vector::y() * height
}

#[test]
fn every_feel_gives_the_same_result_at_30_and_240_hz() {
    let scripts: [fn(f32) -> Input; 3] = [
        |time| walk([f32::from(time < 0.1), 0.0, 0.0]),
        |time| walk([f32::from(time < 0.5), 0.0, f32::from((0.5..1.0).contains(&time))]),
        |time| walk([f32::from(time < 0.8), 0.0, 0.0]).with_jump((0.5..0.6).contains(&time)),
    ];
    let sluggish = FeelConfig::new()
        .with_acceleration(8.0)
        .with_braking(5.0)
        .with_air_control(3.0)
        .with_air_damping(1.0);
    for config in
        [Config::shooter(), Config::platformer(), Config::new().with_feel(sluggish.with_terminal_speed(9.0))]
    {
        for (height, script) in
            [0.0, 500.0].into_iter().flat_map(|height| scripts.map(|script| (height, script)))
        {
            let [slow, fast] = [30, 240].map(|hz| end_at(hz, config, height, script));
            assert!((slow - fast).xz().norm() <= 0.02 * fast.xz().norm(), "{slow:?} against {fast:?}");
            assert_about(slow.y, fast.y, 0.02 * fast.y.abs() + 1e-3);
        }
    }
}

#[test]
fn mashing_the_key_in_every_other_tick_gives_exactly_the_air_jumps() {
    for count in [0, 1, 3] {
        let mut rig = Rig::new(
            Setup::free_fall(),
            Config::new().with_jump(JumpConfig::new().with_air_jumps(count)),
            [0.0; 3],
        );
        let jumps = (0..200).filter(|tick| rig.tick(Input::new().with_jump(tick % 2 == 0)).air_jumped);
        assert_eq!(jumps.count(), usize::from(count));
    }
}

#[test]
fn each_move_has_its_events() {
    let (mut rig, east) = (Rig::on_floor(Config::new().with_every_move()), walk([1.0, 0.0, 0.0]));
    assert_eq!(rig.run(2, east.with_sprint(true)), [Event::SprintBegan]);
    assert_eq!(rig.run(2, east.with_sprint(true).with_crouch(true)), [Event::Crouched, Event::SprintEnded]);
    assert_eq!(
        rig.run(30, east.with_dash(true)),
        [Event::StoodUp, Event::ModeBegan(Mode::Dash), Event::ModeEnded(Mode::Dash)]
    );
}

#[test]
fn a_move_that_the_backend_cannot_do_is_refused_at_set_up() {
    for (config, method) in [
        (Config::new().with_crouch(CrouchConfig::new()), "set_capsule"),
        (Config::new().with_swim(SwimConfig::new()), "cast_marked"),
        (Config::new().with_ladder(LadderConfig::new()), "cast_marked"),
        (Config::new().with_surfaces(SurfaceConfig::new()), "cast_marked"),
    ] {
        let mut physics = MockPhysics::new().with_setup(Setup::flat_floor());
        assert_eq!(Character::spawn(&mut physics, config, [0.0; 3]), Err(Error::Unsupported(method)));
        assert!(physics.body_state(BodyId(0)).is_err(), "no body is left behind");
        let mut hero = Character::spawn(&mut physics, Config::new(), [0.0; 3]).unwrap();
        assert_eq!(hero.set_config(&mut physics, config), Err(Error::Unsupported(method)));
    }
}

#[test]
fn a_switch_of_gravity_drops_it_onto_the_ceiling() {
    let room = Setup::flat_floor().with_plane([0.0, 5.0, 0.0], [0.0, -1.0, 0.0], Surface::default());
    let mut rig = Rig::new(room, Config::new(), [0.0; 3]);
    rig.run(5, Input::new());
    rig.run(90, Input::new().with_up([0.0, -1.0, 0.0]));
    assert!(rig.hero.is_grounded());
    assert_near(rig.hero.feet(), [0.0, 5.0, 0.0]);
}

#[test]
fn root_motion_turns_it_at_once_and_input_does_not() {
    let mut rig = Rig::on_floor(Config::new());
    let quarter = RootMotion::default().with_turn(std::f32::consts::FRAC_PI_2 / 3.0);
    rig.run(3, walk([1.0, 0.0, 0.0]).with_root_motion(quarter));
    assert_near(rig.hero.facing(), [-1.0, 0.0, 0.0]);
    assert_near(rig.hero.feet(), [0.0; 3]);
}

#[test]
fn it_turns_to_the_look_during_root_motion() {
    for motion in [RootMotion::new([0.0, 0.0, 0.05]), RootMotion::new([0.0, 0.0, 0.05]).additive()] {
        let mut rig = Rig::on_floor(Config::new());
        rig.run(30, Input::new().with_look([1.0, 0.0, 0.0]).with_root_motion(motion));
        assert_near(rig.hero.facing(), [1.0, 0.0, 0.0]);
        assert_near(rig.hero.feet(), [0.0, 0.0, 1.5]);
    }
}

#[test]
fn an_air_jump_in_the_tick_in_which_the_legs_stretch_is_made_and_spent() {
    let config = Config::new().with_parkour().with_jump(JumpConfig::new().with_air_jumps(1));
    let mut rig = Rig::new(Setup::free_fall(), config, [0.0; 3]);
    rig.run(30, Input::new().with_crouch(true));
    assert!(rig.tick(jump()).iter().any(|event| event == Event::AirJumped));
    rig.run(5, Input::new());
    assert!(rig.hero.velocity().y > 3.0);
    assert!(!rig.run(5, jump()).contains(&Event::AirJumped));
}
