use super::*;

#[test]
fn runs_at_most_ten_ticks_and_drops_the_rest() {
    let mut clock = FixedStep::default();
    assert_eq!([clock.advance(3.0), clock.advance(0.0), clock.advance(DT)], [Ok(10), Ok(0), Ok(1)]);
}

#[test]
fn characters_share_one_step() {
    let mut physics = MockFullPhysics::new();
    physics.expect_step().times(2).return_const(Ok(()));
    let mut physics = physics.with_setup(Setup::flat_floor());
    let mut crowd =
        [0.0, 2.0, 4.0].map(|x| Character::spawn(&mut physics, Config::new(), [x, 0.0, 0.0]).unwrap());
    let mut jumpers = Vec::new();
    let input = |index| Input::new().with_jump(index == 1);
    let note = |index, event| jumpers.extend((event == Event::Jumped).then_some(index));
    assert_eq!(FixedStep::default().run(&mut physics, &mut crowd, 2.5 * DT, input, note), Ok(2));
    assert_eq!(jumpers, [1]);
}

#[test]
fn the_pose_moves_evenly_at_any_frame_rate() {
    for fps in [23.0, 60.0, 144.0, 500.0] {
        let Rig { mut physics, hero } = Rig::on_floor(Config::new());
        let (mut clock, mut heroes) = (FixedStep::default(), [hero]);
        for frame in 1..=100 {
            clock.run(&mut physics, &mut heroes, 1.0 / fps, |_| walk([1.0, 0.0, 0.0]), |_, _| ()).unwrap();
            let x = 5.0 * (frame as f32 / fps - DT).max(0.0);
            assert_near(heroes[0].pose(clock.alpha()).eye, [x, 1.6, 0.0]);
        }
    }
}
