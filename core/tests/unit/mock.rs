//! The full mock, and its set-up.

use super::*;

#[test]
fn the_full_mock_has_and_answers_every_method_of_the_traits() {
    let (traits, mock) = (include_str!("../../src/backend/mod.rs"), include_str!("../../../mock/src/lib.rs"));
    let methods = traits.lines().filter_map(|line| Some(line.strip_prefix("    fn ")?.split_once('(')?.0));
    let methods: Vec<_> = methods.collect();
    assert!(methods.len() >= 20, "{methods:?}");
    // A set-up can only name an expectation that the mock has.
    let is_answered =
        |name: &str| [" =>", "()"].iter().any(|end| mock.contains(&format!("expect_{name}{end}")));
    let missing: Vec<_> = methods.into_iter().filter(|name| !is_answered(name)).collect();
    assert!(missing.is_empty(), "`MockFullPhysics` lacks {missing:?}");
}

#[test]
fn a_ragdoll_falls_to_the_floor_and_gets_up() {
    let mut rig = Rig::new(Setup::flat_floor(), Config::new(), [0.0, 2.0, 0.0]);
    rig.hero.disable(&mut rig.physics).unwrap();
    rig.run(90, Input::new());
    assert_about(rig.hero.feet().y, 0.0, 0.05);
    rig.hero.resume(&mut rig.physics).unwrap();
    rig.run(60, walk([1.0, 0.0, 0.0]));
    assert_near(rig.hero.feet(), [5.0, 0.0, 0.0]);
}

#[test]
fn an_ignored_wall_lets_it_through_until_that_is_undone() {
    let wall = BodyId(7);
    let room = Setup::flat_floor().with_box([2.0, 0.0, -9.0], [2.5, 3.0, 9.0], Surface::fixed(wall));
    let mut rig = Rig::new(room, Config::new(), [0.0; 3]);
    rig.hero.set_ignored(&mut rig.physics, wall, true).unwrap();
    rig.run(60, walk([1.0, 0.0, 0.0]));
    assert_about(rig.hero.feet().x, 5.0, 0.01);
    rig.hero.set_ignored(&mut rig.physics, wall, false).unwrap();
    rig.run(60, walk([-1.0, 0.0, 0.0]));
    assert_about(rig.hero.feet().x, 2.9, 0.01);
}

#[test]
fn noclip_reaches_an_expectation() {
    let mut physics = MockFullPhysics::new();
    physics.expect_set_solid().withf(|_, is_solid| !is_solid).once().return_const(Ok(()));
    let mut physics = physics.with_setup(Setup::flat_floor());
    let mut hero =
        Character::spawn(&mut physics, Config::new().with_fly(FlyConfig::new()), [0.0; 3]).unwrap();
    hero.update(&mut physics, &Input::new().with_noclip(true), DT).unwrap();
    assert_eq!(hero.mode(), Mode::Noclip);
}
