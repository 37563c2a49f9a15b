use surefoot_mock::mockall::Sequence;

use super::*;

#[test]
fn reads_the_body_then_senses_then_writes_once_and_never_steps() {
    let (mut physics, mut order) = (MockFullPhysics::new(), Sequence::new());
    let state = BodyState::new([0.0, 5.0, 0.0], [0.0; 3]);
    physics.expect_with_cache().once().in_sequence(&mut order).return_const(());
    physics.expect_body_state().once().in_sequence(&mut order).return_const(Ok(state));
    physics.expect_gravity().once().in_sequence(&mut order).return_const(None);
    // The ground, the way ahead, and the ground where that ends.
    physics.expect_cast_shape().withf(Sweep::is_sphere).once().in_sequence(&mut order).return_const(Ok(None));
    physics
        .expect_cast_shape()
        .withf(|sweep| !sweep.is_sphere())
        .once()
        .in_sequence(&mut order)
        .return_const(Ok(None));
    physics.expect_cast_shape().withf(Sweep::is_sphere).once().in_sequence(&mut order).return_const(Ok(None));
    physics.expect_cast_ray().return_const(Ok(None));
    physics.expect_set_load().once().in_sequence(&mut order).return_const(Ok(()));
    physics.expect_set_linear_velocity().once().in_sequence(&mut order).return_const(Ok(()));
    physics.expect_note_move().once().in_sequence(&mut order).return_const(());
    physics.expect_step().never();

    let mut hero = Character::new(BodyId(0), Config::new(), state.position).unwrap();
    hero.update(&mut physics, &Input::new(), DT).unwrap();
}

#[test]
fn the_policy_sees_this_ticks_ground_and_take_off() {
    let mut rig = Rig::on_floor(Config::new());
    let policy = |situation: &Situation<'_>, intent: &mut Intent| {
        assert_eq!(situation.ground.footing, Footing::Grounded);
        assert_near(intent.velocity, [0.0, 5.5, 0.0]);
    };
    assert!(rig.hero.update_with(&mut rig.physics, &policy, &jump(), DT).unwrap().jumped);
}

#[test]
fn a_plan_changes_nothing_and_commits_once() {
    let mut rig = Rig::on_floor(Config::new());
    let before = rig.hero.clone();
    let plan = rig.hero.plan(&rig.physics, &jump(), DT).unwrap();
    assert_eq!(rig.hero, before);
    assert_near(rig.physics.body_state(rig.hero.body()).unwrap().velocity, [0.0; 3]);
    assert!(rig.hero.commit(&mut rig.physics, plan).unwrap().jumped);
    assert_eq!(rig.hero.commit(&mut rig.physics, plan), Err(Error::StalePlan));
}

#[test]
fn a_failed_write_leaves_the_character_as_it_was() {
    let mut physics = MockFullPhysics::new();
    physics.expect_set_linear_velocity().once().return_const(Err(Error::Backend("busy")));
    let mut physics = physics.with_setup(Setup::flat_floor());
    let mut hero = Character::spawn(&mut physics, Config::new(), [0.0; 3]).unwrap();
    let before = hero.clone();
    assert_eq!(hero.update(&mut physics, &jump(), DT), Err(Error::Backend("busy")));
    assert_eq!(hero, before);
    assert!(hero.update(&mut physics, &jump(), DT).unwrap().jumped);
}

#[test]
fn weighs_on_a_loose_floor() {
    let mut physics = MockFullPhysics::new();
    let is_weight = |load: Load| load.body == BodyId(9) && (load.force.y + 70.0 * 9.81).abs() < 0.01;
    physics.expect_set_load().withf(move |_, load| load.is_some_and(is_weight)).once().return_const(Ok(()));
    let raft = Setup::free_fall().with_plane([0.0; 3], [0.0, 1.0, 0.0], Surface::dynamic(BodyId(9), 100.0));
    let mut physics = physics.with_setup(raft);
    Character::spawn(&mut physics, Config::new(), [0.0; 3])
        .unwrap()
        .update(&mut physics, &Input::new(), DT)
        .unwrap();
}

#[test]
fn hands_out_its_casts_as_data() {
    let rig = Rig::on_floor(Config::new());
    let mut casts = Vec::new();
    let plan = rig.hero.plan(&CastRecorder::new(&rig.physics, |cast| casts.push(cast)), &Input::new(), DT);
    assert_eq!(plan, rig.hero.plan(&rig.physics, &Input::new(), DT));
    assert_near(casts[0].hit.unwrap().point, [0.0; 3]);
}

#[test]
fn moves_the_same_whichever_way_is_up() {
    let turn = nalgebra::UnitQuaternion::from_euler_angles(1.0, 0.3, 2.0);
    let setup = |turn: nalgebra::UnitQuaternion<f32>| {
        let slope =
            Setup::free_fall().with_plane([0.0; 3], turn * Vector::new(-0.3, 1.0, 0.0), Surface::default());
        let mut rig = Rig::new(slope, Config::new().with_up(turn * Vector::y()), (turn * Vector::y()).into());
        rig.run(100, jump().with_movement(turn * Vector::x()));
        rig.hero.feet()
    };
    assert_near(turn.inverse() * setup(turn), setup(Default::default()).into());
}

#[test]
fn a_teleport_leaves_no_speed_ground_or_pose_behind() {
    let mut rig = Rig::on_floor(Config::new());
    rig.run(5, walk([1.0, 0.0, 0.0]));
    rig.hero.teleport(&mut rig.physics, [9.0, 9.0, 9.0]).unwrap();
    assert_eq!(rig.hero.ground(), Ground::default());
    assert_near(rig.hero.pose(0.0).feet, [9.0; 3]);
    assert!(!rig.tick(jump()).jumped);
    assert_about(rig.hero.feet().x, 9.0, 1e-6);
}

#[test]
fn a_new_size_keeps_the_feet_in_place() {
    let mut rig = Rig::on_floor(Config::new());
    rig.tick(Input::new());
    rig.hero
        .set_config(&mut rig.physics, Config::new().with_capsule(CapsuleSize::from_total_height(0.2, 1.0)))
        .unwrap();
    assert_eq!(rig.run(3, Input::new()), []);
    assert_near(rig.hero.pose(1.0).center, [0.0, 0.5, 0.0]);
}
