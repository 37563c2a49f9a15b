//! What a game that steps its own world can take over.

use surefoot_core::{CameraArm, CapsuleSize, Error};
use surefoot_rapier::collider_id;

use super::*;

#[test]
fn ignores_one_collider_of_a_body_with_the_adapters_hooks() {
    let mut game = Game::with_floor();
    let wall = |x: f32| ColliderBuilder::cuboid(0.2, 2.0, 5.0).translation(Vector::X * x);
    let (body, door) = game.world.insert(RigidBodyBuilder::fixed(), wall(2.0));
    let far = game.world.insert_collider(wall(5.2), Some(body));
    game.spawn([0.0; 3]);
    game.heroes[0].set_ignored(&mut game.adapter.backend(&mut game.world), collider_id(door), true).unwrap();
    for _ in 0..90 {
        game.update(east());
        game.world.step_with_events(&game.adapter.hooks(&()), &());
    }
    assert_near(game.feet(), [4.6, 0.0, 0.0], 0.01);
    let wall = game.heroes[0].blocked_by().unwrap();
    assert_eq!((wall.body, wall.collider), (Some(body_id(body)), Some(collider_id(far))));
    assert_eq!(game.heroes[0].contacts()[0].body, None, "the floor has no body");
}

#[test]
fn a_box_on_a_joint_without_contacts_is_not_in_its_way() {
    for height in [0.0, -0.8] {
        let mut game = Game::with_floor();
        game.spawn([0.0; 3]);
        let held = Vector::new(0.45, height, 0.0);
        let body = RigidBodyBuilder::dynamic().translation(Vector::Y + held).gravity_scale(0.0);
        let (parcel, _) = game.world.insert(body, ColliderBuilder::cuboid(0.15, 0.15, 0.15).mass(1.0));
        let joint = FixedJointBuilder::new().local_anchor1(held).contacts_enabled(false);
        game.world.impulse_joints.insert(body_handle(game.heroes[0].body()), parcel, joint, true);
        game.run(120, east());
        assert_near(game.feet(), [10.0, 0.0, 0.0], 0.1);
    }
}

#[test]
fn attaching_stands_a_tilted_capsule_up_and_keeps_the_games_locks() {
    let mut game = Game::with_floor();
    let body = RigidBodyBuilder::dynamic().translation(Vector::Y).rotation(Vector::Z * 1.4);
    let (body, _) = game
        .world
        .insert(body.locked_axes(LockedAxes::TRANSLATION_LOCKED_Z), ColliderBuilder::capsule_y(0.6, 0.4));
    let hero = Character::attach(&mut game.backend(), Config::new(), body_id(body)).unwrap();
    game.heroes.push(hero);
    game.run(30, Input::new());
    assert_near(*game.hero_body().rotation() * Vector::Y, [0.0, 1.0, 0.0], 1e-5);
    assert_near(game.feet(), [0.0; 3], 1e-3);
    assert!(game.hero_body().locked_axes().contains(LockedAxes::TRANSLATION_LOCKED_Z));
}

#[test]
fn a_body_that_the_engine_has_disabled_gathers_no_fall() {
    let mut game = Game::with_floor();
    game.spawn([0.0, 9.0, 0.0]);
    game.hero_body().set_enabled(false);
    game.run(300, east());
    game.hero_body().set_enabled(true);
    game.run(1, Input::new());
    assert_near(game.feet(), [0.0, 9.0, 0.0], 0.01);
}

#[test]
fn growing_is_refused_only_where_it_would_be_crushed() {
    let mut game = Game::with_floor();
    game.world.insert_collider(ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vector::Y * 3.0), None);
    for x in [-0.6, 1.4] {
        game.world.insert_collider(ColliderBuilder::cuboid(0.2, 9.0, 9.0).translation(Vector::X * x), None);
    }
    game.spawn([0.0; 3]);
    game.run(2, Input::new());
    let sizes =
        [(0.4, 4.0, false, false), (0.9, 2.0, false, false), (0.4, 2.4, true, true), (0.6, 2.0, false, true)];
    for (radius, height, fits, grows) in sizes {
        let (size, physics) =
            (CapsuleSize::from_total_height(radius, height), &mut game.adapter.backend(&mut game.world));
        assert_eq!(game.heroes[0].fits(physics, [0.0; 3], size), Ok(fits), "{size:?}");
        let result = game.heroes[0].set_config(physics, Config::new().with_capsule(size));
        assert_eq!(result, if grows { Ok(()) } else { Err(Error::NoRoom) }, "{size:?}");
    }
}

#[test]
fn a_touch_sensor_meets_a_thin_plate_and_a_wall() {
    let mut game = Game::with_floor();
    let plate = ColliderBuilder::cuboid(0.5, 0.005, 0.5).translation([2.0, 0.005, 0.0].into()).sensor(true);
    let plate = game.world.insert_collider(plate, None);
    let wall =
        game.world.insert_collider(ColliderBuilder::cuboid(0.5, 9.0, 9.0).translation(Vector::X * 6.0), None);
    game.spawn([0.0; 3]);
    let sensor = game.adapter.backend(&mut game.world).add_touch_sensor(&game.heroes[0]).unwrap();
    for (ticks, expected) in [(1, [false, false]), (23, [true, false]), (60, [false, true])] {
        game.run(ticks, east());
        assert_eq!(
            [plate, wall].map(|other| game.world.narrow_phase.intersection_pair(sensor, other) == Some(true)),
            expected
        );
    }
    assert!((game.hero_body().mass() - 70.0).abs() < 1e-3);
}

#[test]
fn a_camera_passes_a_character_and_stops_at_the_wall_that_it_leans_on() {
    let mut game = Game::with_floor();
    game.world.insert_collider(ColliderBuilder::cuboid(0.5, 9.0, 9.0).translation(Vector::X * 3.5), None);
    game.spawn([0.0; 3]);
    game.spawn([2.598, 0.0, 0.0]);
    let physics = game.adapter.backend(&mut game.world);
    let camera = CameraArm::new(6.0).update(&physics, &game.heroes[0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], DT);
    assert_near(Vector::from_array(camera.unwrap().into()), [2.8, 1.0, 0.0], 1e-3);
}
