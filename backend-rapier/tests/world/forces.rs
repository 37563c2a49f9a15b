//! Joints and impulses of the game's.

use surefoot_core::Event;

use super::*;

/// Hangs `body`, which is 60° out, on a rope of 5 m from the origin.
fn hang(world: &mut PhysicsWorld, body: RigidBodyHandle) {
    let hook = world.bodies.insert(RigidBodyBuilder::fixed());
    world.insert_impulse_joint(hook, body, RopeJointBuilder::new(5.0));
}

#[test]
fn on_a_rope_it_is_airborne_and_swings_as_a_plain_body_does() {
    let (mut game, mut plain, start) = (Game::default(), PhysicsWorld::new(), Vector::new(4.33, -2.5, 0.0));
    game.spawn((start - Vector::Y).into());
    hang(&mut game.world, body_handle(game.heroes[0].body()));
    let (bob, _) = plain.insert(RigidBodyBuilder::dynamic().translation(start), ColliderBuilder::ball(0.4));
    hang(&mut plain, bob);
    for tick in 0..600 {
        let input = Input::new().with_jump(tick % 2 == 0);
        let events = game.heroes[0].update(&mut game.adapter.backend(&mut game.world), &input, DT).unwrap();
        assert_eq!(events.iter().collect::<Vec<Event>>(), [], "tick {tick}");
        game.world.step();
        plain.step();
        assert_near(game.hero_body().translation(), plain.bodies[bob].translation().into(), 0.25);
    }
}

#[test]
fn input_leans_a_rope_and_pumps_a_swing() {
    for config in [Config::new(), Config::shooter(), Config::platformer(), Config::quake()] {
        for is_pumping in [false, true] {
            let mut game = Game::default();
            let hero = Character::spawn(&mut game.backend(), config, [0.0, -6.0, 0.0]).unwrap();
            hang(&mut game.world, body_handle(hero.body()));
            game.heroes.push(hero);
            game.run(20, Input::new());
            let mut rise = 0.0f32;
            for _ in 0..400 {
                let way = if is_pumping && game.hero_body().linvel().z < -0.01 { -1.0 } else { 1.0 };
                game.run(1, Input::new().with_movement([0.0, 0.0, way]));
                rise = rise.max(game.feet().y + 6.0);
            }
            let expected = if is_pumping { 1.0..4.0 } else { 0.1..0.5 };
            assert!(expected.contains(&rise), "{rise} m, pumping: {is_pumping}, {config:?}");
        }
    }
}

#[test]
fn a_load_on_a_joint_leaves_it_its_air_control() {
    for mass in [1.0, 20.0, 60.0] {
        let mut game = Game::with_floor();
        game.spawn([0.0; 3]);
        let body = RigidBodyBuilder::dynamic().translation(Vector::Y * 2.2);
        let (load, _) = game.world.insert(body, ColliderBuilder::ball(0.1).mass(mass));
        let joint = FixedJointBuilder::new().local_anchor1(Vector::Y * 1.2).contacts_enabled(false);
        game.world.impulse_joints.insert(body_handle(game.heroes[0].body()), load, joint, true);
        game.run(20, Input::new());
        game.run(15, Input::new().with_jump(true));
        game.run(15, east());
        assert!(game.feet().x > 0.5 && !game.heroes[0].is_grounded(), "{mass} kg: {}", game.feet());
    }
}

#[test]
fn a_leash_stops_a_walk_as_a_wall_does() {
    let mut game = Game::with_floor();
    game.spawn([0.0; 3]);
    hang(&mut game.world, body_handle(game.heroes[0].body()));
    game.run(180, east());
    assert_near(game.feet(), [4.9, 0.0, 0.0], 0.05);
    game.run(60, Input::new());
    assert_near(game.feet(), [4.9, 0.0, 0.0], 0.05);
    assert!(game.heroes[0].is_grounded());
}

#[test]
fn a_leash_from_above_does_not_lift_it() {
    let mut game = Game::default();
    game.world.insert_collider(floor().translation(Vector::Y * -5.5), None);
    game.spawn([0.0, -5.0, 0.0]);
    hang(&mut game.world, body_handle(game.heroes[0].body()));
    for _ in 0..240 {
        game.run(1, east());
        assert!(game.heroes[0].is_grounded());
    }
    assert_near(game.feet(), [3.0, -5.0, 0.0], 0.05);
}

#[test]
fn it_tows_only_what_it_could_push() {
    for (mass, is_towed) in [(40.0, true), (600.0, false)] {
        let mut game = Game::with_floor();
        let block = RigidBodyBuilder::dynamic().translation(Vector::new(-3.0, 1.0, 0.0));
        let (block, _) = game.world.insert(block, ColliderBuilder::cuboid(2.0, 1.0, 2.0).mass(mass));
        game.spawn([0.0; 3]);
        game.world.insert_impulse_joint(
            block,
            body_handle(game.heroes[0].body()),
            RopeJointBuilder::new(4.0),
        );
        game.run(180, east());
        let towed = game.world.bodies[block].translation().x + 3.0;
        assert!(if is_towed { towed > 8.0 } else { towed < 0.1 }, "{mass} kg went {towed} m");
    }
}

#[test]
fn a_heavy_fall_does_not_drive_a_swing() {
    let mut game = Game::default();
    game.heroes.push(
        Character::spawn(&mut game.adapter.backend(&mut game.world), Config::platformer(), [3.0, -5.0, 0.0])
            .unwrap(),
    );
    hang(&mut game.world, body_handle(game.heroes[0].body()));
    for _ in 0..600 {
        game.run(1, Input::new());
        assert!(game.feet().y < -4.98, "{}", game.feet());
    }
}

#[test]
fn an_impulse_is_kept_while_it_pushes_a_crate() {
    let mut game = Game::with_floor();
    let block = RigidBodyBuilder::dynamic().translation(Vector::new(1.0, 0.5, 0.0));
    game.world.insert(block, ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(900.0));
    game.spawn([0.0; 3]);
    game.run(30, east());
    game.hero_body().apply_impulse(Vector::new(-6.0, 3.0, 0.0) * 70.0, true);
    game.run(1, Input::new());
    assert_near(game.hero_body().linvel(), [-6.0, 3.0, 0.0], 0.3);
}
