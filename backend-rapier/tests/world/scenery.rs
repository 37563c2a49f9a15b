//! Every kind of collider and platform, from the first tick on.

use std::sync::Mutex;

use surefoot_rapier::rapier3d::parry::utils::Array2;

use super::*;

#[test]
fn stands_on_every_shape_in_its_first_tick_and_walks_on() {
    let corners = [[-20.0, -20.0], [20.0, -20.0], [20.0, 20.0], [-20.0, 20.0]];
    let level = |y| corners.map(|[x, z]| Vector::new(x, y, z));
    let half = |x| (Pose::translation(x, -0.5, 0.0), SharedShape::cuboid(10.0, 0.5, 20.0));
    let floors = [
        floor(),
        ColliderBuilder::convex_hull(&[level(0.0), level(-1.0)].concat()).unwrap(),
        ColliderBuilder::compound(vec![half(-8.0), half(12.0)]),
        ColliderBuilder::trimesh(level(0.0).to_vec(), vec![[0, 2, 1], [0, 3, 2]]).unwrap(),
        ColliderBuilder::heightfield(Array2::zeros(41, 41), Vector::new(40.0, 1.0, 40.0)),
        ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
    ];
    for floor in floors {
        let (mut game, shape) = (Game::default(), floor.shape.shape_type());
        game.spawn([0.0; 3]);
        game.world.insert_collider(floor, None);
        for tick in 1..=60 {
            game.run(1, east());
            assert!(game.heroes[0].is_grounded(), "{shape:?}, tick {tick}");
            assert_near(game.feet(), [5.0 * tick as f32 * DT, 0.0, 0.0], 2e-3);
        }
    }
}

#[test]
fn sees_a_platform_that_was_moved_since_the_step() {
    let mut game = Game::default();
    let (platform, _) = game.world.insert(RigidBodyBuilder::fixed().translation(Vector::X * 100.0), floor());
    game.world.step();
    game.world.bodies[platform].set_translation(Vector::ZERO, true);
    game.spawn([0.0; 3]);
    game.update(Input::new());
    assert_eq!(game.heroes[0].ground().contact.unwrap().surface.body, Some(body_id(platform)));
}

#[test]
fn sees_a_collider_that_was_moved_on_its_body() {
    let mut game = Game::default();
    let (_, deck) = game.world.insert(RigidBodyBuilder::fixed(), floor().translation(Vector::X * 100.0));
    game.world.step();
    game.world.colliders[deck].set_translation_wrt_parent(Vector::Y * -0.5);
    game.spawn([0.0; 3]);
    game.update(Input::new());
    assert!(game.heroes[0].is_grounded());
}

#[test]
fn rides_a_platform_that_is_moved_by_its_next_pose() {
    let mut game = Game::default();
    let (platform, _) = game.world.insert(RigidBodyBuilder::kinematic_position_based(), floor());
    game.spawn([2.0, 0.0, 0.0]);
    for tick in 1..=120 {
        let time = tick as f32 * DT;
        let pose = Pose::new(Vector::new(time, time.sin(), 0.0), Vector::Y * time);
        game.world.bodies[platform].set_next_kinematic_position(pose);
        game.run(1, Input::new());
        assert_near(pose.inverse() * game.feet(), [2.0, 0.0, 0.0], 2e-3);
    }
}

#[test]
fn ignores_what_its_groups_let_through() {
    let only = |group| InteractionGroups::new(group, group, InteractionTestMode::And);
    let kerb = || ColliderBuilder::cuboid(0.5, 0.3, 5.0).translation(Vector::X * 2.0);
    for kerb in [
        kerb().collision_groups(only(Group::GROUP_2)),
        kerb().solver_groups(only(Group::GROUP_2)),
        kerb().enabled(false),
    ] {
        let mut game = Game::with_floor();
        game.world.insert_collider(kerb, None);
        game.spawn([0.0; 3]);
        game.hero_collider().set_collision_groups(only(Group::GROUP_1));
        game.hero_collider().set_solver_groups(only(Group::GROUP_1));
        game.run(24, east());
        assert_near(game.feet(), [2.0, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn the_games_events_and_hooks_still_work() {
    struct Ghosts(Mutex<u32>);
    impl PhysicsHooks for Ghosts {
        fn filter_contact_pair(&self, _: &PairFilterContext<'_>) -> Option<SolverFlags> {
            *self.0.lock().unwrap() += 1;
            None
        }
    }
    let mut game = Game::with_floor();
    let trigger = ColliderBuilder::ball(1.0).sensor(true).active_events(ActiveEvents::COLLISION_EVENTS);
    let trigger = game.world.insert_collider(trigger, None);
    let ghost = ColliderBuilder::ball(0.5).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    game.world.insert(RigidBodyBuilder::dynamic().translation(Vector::X * 9.0), ghost);
    game.spawn([0.0; 3]);
    game.update(Input::new());

    let (sender, events) = std::sync::mpsc::channel();
    let collector =
        ChannelEventCollector::new(sender, std::sync::mpsc::channel().0, std::sync::mpsc::channel().0);
    let hooks = Ghosts(Mutex::new(0));
    game.backend().with_events(&hooks, &collector).step(DT).unwrap();
    let events: Vec<_> =
        events.try_iter().map(|event| (event.started(), [event.collider1(), event.collider2()])).collect();
    assert!(matches!(events[..], [(true, pair)] if pair.contains(&trigger)), "{events:?}");
    assert_eq!(*hooks.0.lock().unwrap(), 1);
}

#[test]
fn a_collider_that_comes_and_goes_between_two_steps_leaves_no_trace() {
    let mut game = Game::with_floor();
    game.spawn([0.0; 3]);
    let wall =
        game.world.insert_collider(ColliderBuilder::cuboid(0.1, 3.0, 3.0).translation(Vector::X), None);
    game.update(Input::new());
    game.world.remove_collider(wall);
    game.run(60, east());
    assert_near(game.feet(), [5.0, 0.0, 0.0], 1e-3);
}

#[test]
fn the_eye_glides_up_a_step() {
    let mut game = Game::with_floor();
    game.world.insert_collider(ColliderBuilder::cuboid(9.0, 0.3, 9.0).translation(Vector::X * 10.0), None);
    game.spawn([0.0; 3]);
    let (mut eye_speed, mut body_speed) = (0.0f32, 0.0f32);
    for _ in 0..60 {
        game.run(1, east());
        let [from, to] = [0.0, 1.0].map(|alpha| game.heroes[0].pose(alpha));
        eye_speed = eye_speed.max((to.eye.y - from.eye.y) / DT);
        body_speed = body_speed.max((to.center.y - from.center.y) / DT);
    }
    assert!(eye_speed < body_speed / 2.0, "{eye_speed} against {body_speed}");
    assert!((game.heroes[0].pose(1.0).eye.y - 1.9).abs() < 1e-3);
}

#[test]
fn the_step_still_gets_the_changes_that_casts_have_seen() {
    let mut game = Game::default();
    let ground = game.world.insert_collider(floor().translation(Vector::X * 100.0), None);
    let (ball, _) =
        game.world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y), ColliderBuilder::ball(0.5));
    game.run(1, Input::new());
    game.world.colliders[ground].set_translation(Vector::Y * -0.5);
    (0..3).for_each(|_| _ = game.backend());
    game.run(90, Input::new());
    assert_near(game.world.bodies[ball].translation(), [0.0, 0.5, 0.0], 0.01);
    assert!(game.world.colliders[ground].shape().as_cuboid().is_some());
}

#[test]
fn a_jump_keeps_a_platforms_speed_and_not_its_snap() {
    for (speed, snap) in [(0.0, 1.5), (2.0, 0.3), (3.0, 0.0)] {
        let mut game = Game::default();
        let (deck, _) = game.world.insert(RigidBodyBuilder::kinematic_position_based(), floor());
        game.spawn([0.0; 3]);
        let mut highest = 0.0f32;
        for tick in 1..120 {
            let height = speed * tick as f32 * DT + if tick >= 30 { snap } else { 0.0 };
            game.world.bodies[deck].set_next_kinematic_translation(Vector::Y * height);
            game.run(1, Input::new().with_jump(tick == 30));
            highest = highest.max(game.feet().y - height);
        }
        assert!((highest - 1.54).abs() < 0.02, "{speed} m/s and {snap} m: {highest}");
    }
}

#[test]
fn ground_that_is_enabled_holds_at_once_but_for_its_disabled_colliders() {
    for body in [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_position_based()] {
        let mut game = Game::default();
        let [old, next] =
            [true, false].map(|is_on| game.world.insert(body.clone().enabled(is_on), floor()).0);
        let wall = ColliderBuilder::cuboid(0.1, 2.0, 9.0).translation(Vector::X * 3.0).enabled(false);
        game.world.insert_collider(wall, Some(next));
        game.spawn([0.0; 3]);
        for tick in 0..60 {
            let is_swapped = tick / 10 % 2 == 1;
            game.world.bodies[old].set_enabled(!is_swapped);
            game.world.bodies[next].set_enabled(is_swapped);
            game.run(1, east());
            let ground = game.heroes[0].ground().contact.and_then(|ground| ground.surface.body);
            assert_eq!(ground, Some(body_id(if is_swapped { next } else { old })), "tick {tick}");
        }
        assert_near(game.feet(), [5.0, 0.0, 0.0], 2e-3);
    }
}
