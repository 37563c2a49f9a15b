//! Commands, the camera arm and comparing snapshots.

use super::*;

const EAST: [f32; 3] = [1.0, 0.0, 0.0];

#[test]
fn bad_arguments_are_refused_by_name_and_change_nothing() {
    let Rig { mut physics, mut hero } = Rig::on_floor(Config::new());
    let (before, physics, size) = (hero.clone(), &mut physics, CapsuleSize::default());
    let bare = &mut surefoot_mock::MockPhysics::new();
    let refusals = [
        (hero.set_time_scale(-1.0), "time scale is -1"),
        (hero.set_time_scale(f32::NAN), "time scale is NaN"),
        (hero.lock_to_plane([0.0; 3]), "plane's normal is 0"),
        (hero.lock_to_plane([0.0, 1.0, 0.0]), "vertical part"),
        (hero.shift_origin(physics, [f32::INFINITY; 3]), "offset is inf"),
        (hero.fits(physics, [f32::NAN; 3], size).map(drop), "place is NaN"),
        (
            hero.find_room(physics, [0.0; 3], CapsuleSize::from_total_height(1.0, 1.0)).map(drop),
            "total height is 1",
        ),
        (hero.update(physics, &Input::new().with_look([f32::NAN; 3]), DT).map(drop), "input.look"),
        (hero.update(physics, &Input::new().with_vertical(f32::NAN), DT).map(drop), "input.vertical"),
        (hero.disable(bare), "release_capsule"),
        (hero.set_ignored(bare, BodyId(7), true), "set_ignored"),
        (CameraArm::new(-1.0).update(physics, &hero, [0.0; 3], EAST, DT).map(drop), "length is -1"),
        (CameraArm::new(1.0).update(physics, &hero, [0.0; 3], [0.0; 3], DT).map(drop), "forward is 0"),
    ];
    for (refusal, message) in refusals {
        assert!(
            refusal.is_err_and(|error| error.to_string().contains(message)),
            "{refusal:?}, not {message}"
        );
    }
    assert_eq!(hero, before);
}

#[test]
fn a_knockback_during_a_hit_stop_takes_effect_after_it() {
    let mut rig = Rig::on_floor(Config::new());
    rig.run(5, walk(EAST));
    let stopped_at = rig.hero.feet();
    rig.hero.set_time_scale(0.0).unwrap();
    rig.run(5, walk(EAST));
    rig.hero.knockback([0.0, 0.0, 4.0]).unwrap();
    rig.physics.set_linear_velocity(rig.hero.body(), [0.0, 0.0, 6.0].into()).unwrap();
    rig.run(30, walk(EAST));
    assert_near(rig.hero.feet(), stopped_at.into());
    rig.hero.set_time_scale(1.0).unwrap();
    rig.run(60, Input::new());
    assert_near(rig.hero.feet() - stopped_at, [0.0, 0.0, 10.0 * 10.0 / (2.0 * 20.0)]);
}

#[test]
fn a_mantle_goes_on_through_a_shift_of_the_origin() {
    let level = |at: Vector| {
        let floor = Setup::free_fall().with_plane(at, [0.0, 1.0, 0.0], Surface::default());
        floor.with_box(at + Vector::new(1.0, 0.0, -9.0), at + Vector::new(9.0, 2.6, 9.0), Surface::default())
    };
    let (config, offset) = (Config::new().with_mantle(MantleConfig::new()), Vector::new(100.0, -40.0, 7.0));
    let [mut plain, mut shifted] = [0; 2].map(|_| Rig::new(level(Vector::zeros()), config, [0.0; 3]));
    for rig in [&mut plain, &mut shifted] {
        rig.run(20, jump().with_movement(EAST));
        assert_eq!(rig.hero.mode(), Mode::Mantle);
    }
    let body = shifted.physics.body_state(shifted.hero.body()).unwrap();
    shifted.physics = Rig::new(level(offset), config, (body.position - Vector::y()).into()).physics;
    shifted.physics.set_linear_velocity(shifted.hero.body(), body.velocity).unwrap();
    shifted.hero.shift_origin(&mut shifted.physics, offset).unwrap();
    assert_eq!(shifted.run(60, walk(EAST)).len(), plain.run(60, walk(EAST)).len());
    assert_near(shifted.hero.feet() - offset, plain.hero.feet().into());
}

#[test]
fn a_camera_comes_in_at_once_eases_out_and_passes_characters() {
    let other = Surface::character(BodyId(5), 70.0);
    let world = Setup::flat_floor().with_box([-2.0, 0.0, -1.0], [-1.0, 2.0, 1.0], other);
    let rig = Rig::new(world.with_plane([-3.0, 0.0, 0.0], EAST, Surface::default()), Config::new(), [0.0; 3]);
    let (mut arm, pivot) = (CameraArm::new(5.0), [0.0, 1.5, 0.0]);
    let mut frame =
        |forward: [f32; 3], elapsed| arm.update(&rig.physics, &rig.hero, pivot, forward, elapsed).unwrap();
    assert_near(frame([-1.0, 0.0, 0.0], DT), [5.0, 1.5, 0.0]);
    assert_near(frame(EAST, DT), [-2.8, 1.5, 0.0]);
    assert_near(frame([-1.0, 0.0, 0.0], 0.25), [5.0 - 2.2 / std::f32::consts::E, 1.5, 0.0]);
    let stopped = arm.update_ignoring(&rig.physics, &rig.hero, pivot, EAST, DT, |_, _| false);
    assert_near(stopped.unwrap(), [-0.8, 1.5, 0.0]);
}

#[test]
fn snapshots_match_whatever_their_ids_are() {
    let snapshot = |floor: u64, x: f32, input: Input| {
        let setup = Setup::free_fall().with_plane([0.0; 3], [0.0, 1.0, 0.0], Surface::fixed(BodyId(floor)));
        let mut rig = Rig::new(setup, Config::new().with_every_move(), [x, 0.0, 0.0]);
        rig.run(9, input);
        rig.hero.snapshot(&rig.physics).unwrap()
    };
    let [server, client] = [7, 8].map(|floor| snapshot(floor, 0.0, walk(EAST)));
    assert!(server != client && server.matches(&client, 0.0));
    assert_eq!(server.map_ids(|body| BodyId(body.0 + 1), |collider| collider), client);
    let behind = snapshot(8, -0.005, walk(EAST));
    assert!(server.matches(&behind, 0.01) && !server.matches(&behind, 0.001));
    assert!(!snapshot(7, 0.0, Input::new()).matches(&snapshot(7, 0.0, Input::new().with_crouch(true)), 9.0));
}

#[test]
fn of_too_many_contacts_it_keeps_the_ground_and_the_hardest() {
    let mut setup = Setup::flat_floor();
    for side in 0..6u8 {
        let (sin, cos) = (f32::from(side) * 60.0).to_radians().sin_cos();
        let normal = Vector::new(-cos, 0.0, -sin);
        setup = setup.with_plane(normal * -0.403, normal, Surface::fixed(BodyId(10 + u64::from(side))));
    }
    let mut rig = Rig::new(setup, Config::new(), [0.0; 3]);
    rig.run(3, walk(EAST));
    let contacts = rig.hero.contacts();
    assert_eq!((contacts.len(), contacts[0].kind), (CharacterContact::CAPACITY, ContactKind::Ground));
    assert_eq!(rig.hero.blocked_by().unwrap().body, Some(BodyId(10)));
    assert_eq!(rig.hero.touch_events().count(), 0);
}

#[test]
fn look_and_vertical_input_go_through_every_format() {
    let input = jump().with_look(EAST).with_vertical(-0.5);
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&input).unwrap()), Ok(input));
    assert_eq!(serde_json::from_value::<Input>(serde_json::json!(input)).unwrap(), input);
}

#[test]
fn its_pose_turns_between_ticks_and_at_once_when_it_is_told_to() {
    let mut rig = Rig::on_floor(Config::new());
    rig.run(2, walk(EAST));
    let degrees = |hero: &Character, alpha| hero.pose(alpha).facing.x.asin().to_degrees();
    for (alpha, expected) in [(0.0, 12.0), (0.25, 15.0), (0.5, 18.0), (1.0, 24.0)] {
        assert!((degrees(&rig.hero, alpha) - expected).abs() < 0.05, "{}", degrees(&rig.hero, alpha));
    }
    rig.hero.set_facing([0.0, 0.0, 1.0]).unwrap();
    assert_near(rig.hero.pose(0.0).facing, [0.0, 0.0, 1.0]);
}
