use super::*;

fn steer(movement: [f32; 3], velocity: [f32; 3]) -> Vector {
    let mut intent = Intent::new(velocity);
    DirectPolicy.steer(&Situation::new(&Config::new(), &walk(movement), DT), &mut intent).unwrap();
    intent.velocity
}

#[test]
fn sets_the_horizontal_velocity_and_keeps_the_vertical() {
    assert_near(steer([0.6, 0.0, 0.0], [-9.0, -2.0, 4.0]), [3.0, -2.0, 0.0]);
}

#[test]
fn clamps_long_input_and_ignores_its_vertical_part() {
    for (movement, velocity) in [
        ([3.0, 0.0, 4.0], [3.0, 0.0, 4.0]),
        ([f32::MAX, 0.0, 0.0], [5.0, 0.0, 0.0]),
        ([0.5, 9.0, 0.0], [2.5, 0.0, 0.0]),
    ] {
        assert_near(steer(movement, [0.0; 3]), velocity);
    }
}

#[test]
fn starts_and_stops_in_one_tick() {
    let mut rig = Rig::on_floor(Config::new());
    rig.tick(walk([0.0, 0.0, -1.0]));
    assert_near(rig.hero.velocity(), [0.0, 0.0, -5.0]);
    rig.tick(Input::new());
    assert_near(rig.hero.velocity(), [0.0; 3]);
}

#[test]
fn falls_under_the_worlds_gravity_with_full_air_control() {
    let mut rig = Rig::new(Setup::free_fall().with_gravity([0.0, -4.0, 0.0]), Config::new(), [0.0; 3]);
    rig.run(60, walk([1.0, 0.0, 0.0]));
    assert_near(rig.hero.feet(), [5.0, -2.0, 0.0]);
}

#[test]
fn holds_on_a_slope_and_follows_it_down() {
    let mut rig = Rig::new(Setup::slope(30.0), Config::new(), [0.0, 0.1, 0.0]);
    rig.run(30, Input::new());
    assert_near(rig.hero.velocity(), [0.0; 3]);
    assert_eq!(rig.run(30, walk([-1.0, 0.0, 0.0])), []);
    assert_near(rig.hero.velocity(), [-5.0, -5.0 * 30f32.to_radians().tan(), 0.0]);
}

#[test]
fn slides_along_a_wall() {
    let setup = Setup::flat_floor().with_plane([1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], Surface::default());
    let mut rig = Rig::new(setup, Config::new(), [0.0; 3]);
    rig.run(60, walk([0.6, 0.0, 0.8]));
    assert_near(rig.hero.velocity(), [0.0, 0.0, 4.0]);
    assert_about(rig.hero.feet().x, 0.6, 0.005);
}

#[test]
fn rides_a_platform_and_keeps_its_momentum_in_the_air() {
    let mut rig = Rig::new(Setup::moving_platform([3.0, 0.0, 0.0]), Config::new(), [0.0; 3]);
    rig.run(10, Input::new());
    assert_near(rig.hero.velocity(), [3.0, 0.0, 0.0]);
    rig.run(20, jump());
    assert!(!rig.hero.is_grounded());
    assert_about(rig.hero.velocity().x, 3.0, 1e-4);
}

#[test]
fn keeps_a_shove_until_it_wears_off() {
    let mut rig = Rig::on_floor(Config::new());
    rig.tick(Input::new());
    rig.physics.set_linear_velocity(rig.hero.body(), [10.0, 0.0, 0.0].into()).unwrap();
    rig.run(60, Input::new());
    assert_near(rig.hero.feet(), [10.0 * 10.0 / (2.0 * 20.0), 0.0, 0.0]);
}

#[test]
fn keeps_a_small_shove_against_its_run() {
    let mut rig = Rig::on_floor(Config::new());
    rig.run(5, walk([1.0, 0.0, 0.0]));
    rig.physics.set_linear_velocity(rig.hero.body(), [2.0, 2.0, 0.0].into()).unwrap();
    assert!(rig.tick(walk([1.0, 0.0, 0.0])).left_ground);
    assert_about(rig.hero.velocity().x, 2.0, 0.05);
}

#[test]
fn a_users_policy_replaces_the_default() {
    let mut rig = Rig::on_floor(Config::new());
    let sideways = |_: &Situation<'_>, intent: &mut Intent| intent.velocity.z = 1.5;
    rig.hero.update_with(&mut rig.physics, &sideways, &walk([1.0, 0.0, 0.0]), DT).unwrap();
    assert_near(rig.hero.velocity(), [0.0, 0.0, 1.5]);
}
