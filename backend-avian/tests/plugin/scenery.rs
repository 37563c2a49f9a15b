//! The engine's ways of building a level.

use super::*;

fn kerb() -> impl Bundle {
    (cuboid(1.0, 0.6, 9.0), Transform::from_xyz(2.5, 0.0, 0.0))
}

#[test]
fn passes_through_what_the_engine_lets_it_pass() {
    let ways: [fn(&mut Game) -> Entity; 4] = [
        |game| game.spawn((kerb(), STATIC, Sensor)),
        |game| game.spawn((kerb(), STATIC, layers(0b100, u32::MAX))),
        |game| game.spawn((kerb(), STATIC, layers(0b001, 0b001))),
        |game| game.spawn((kerb(), STATIC, ColliderDisabled)),
    ];
    for add_kerb in ways {
        let mut game = Game::new();
        game.insert(layers(0b010, 0b011));
        add_kerb(&mut game);
        game.walk(Vec3::X, 32);
        game.assert_feet([2.5, 0.0, 0.0]);
    }
}

#[test]
fn its_own_child_colliders_are_neither_ground_nor_weight() {
    let mut game = Game::new();
    game.spawn((ChildOf(game.hero), sphere(0.3), density(500.0), Transform::from_xyz(0.4, -0.5, 0.0)));
    game.walk(Vec3::X, 64);
    game.assert_feet([5.0, 0.0, 0.0]);
    assert!((mass_of(game.app.world(), game.hero) - 70.0).abs() < 1e-3);
}

#[test]
fn does_not_cling_to_a_wall_whose_friction_rule_wins() {
    let mut game = Game::new();
    let grip = rubber(5.0);
    // Loose, so that the character really presses on it.
    let heavy = (RigidBody::Dynamic, mass(1e6), GravityScale(0.0));
    game.spawn((heavy, grip, cuboid(1.0, 30.0, 30.0), Transform::from_xyz(0.9, 15.1, 0.0)));
    game.edit::<Transform>().translation.y = 11.0;
    game.walk(Vec3::X, 64);
    game.assert_feet([0.0, 10.0 - 9.81 / 2.0, 0.0]);
}

/// Where a platform is at `time`: it slides, bobs and turns.
fn path(time: f32) -> Transform {
    Transform::from_xyz(3.0 * time, 2.0 * (2.0 * time).sin(), 0.0).with_rotation(Quat::from_rotation_y(time))
}

#[test]
fn rides_a_platform_that_is_moved_by_its_transform() {
    for (body, is_child) in [(BY_POSE, false), (BY_POSE, true), (STATIC, false)] {
        let mut game = Game::new();
        game.entity(game.floor).despawn();
        let platform = game.spawn((body, Transform::from_xyz(0.0, 0.0, 0.0)));
        let deck =
            Collider::compound(vec![(Vec3::new(0.0, -0.5, 0.0), Quat::IDENTITY, cuboid(6.0, 1.0, 6.0))]);
        if is_child {
            game.spawn((ChildOf(platform), cuboid(1.0, 1.0, 1.0), Transform::from_xyz(2.0, -0.5, 0.0)));
        } else {
            game.entity(platform).insert(deck);
        }
        game.edit::<Transform>().translation.x = 2.0;
        game.run(2);
        for tick in 1..=128 {
            let pose = path(tick as f32 * DT);
            game.entity(platform).insert(pose);
            game.run(1);
            let late = if body == STATIC { 0.1 } else { 0.01 };
            let off = game.position().distance(pose * Vec3::new(2.0, 1.0, 0.0));
            assert!(
                off < late && game.get::<CharacterState>().is_grounded(),
                "{body:?}, {is_child}, tick {tick}: {off} m off"
            );
        }
    }
}

#[test]
fn rides_the_child_collider_of_a_fast_lift() {
    let mut game = Game::new();
    game.entity(game.floor).despawn();
    let lift = game.spawn((BY_VELOCITY, Transform::from_xyz(5.0, 0.0, 0.0)));
    game.spawn((ChildOf(lift), cuboid(2.0, 0.2, 2.0), Transform::from_xyz(-5.0, -0.1, 0.0)));
    game.run(2);
    game.entity(lift).insert(velocity(Vec3::new(3.0, 12.0, 0.0)));
    game.run(64);
    game.assert_feet([3.0, 12.0, 0.0]);
    assert_eq!(game.get::<CharacterGround>().entity(), Some(lift));
}

#[test]
fn falls_when_its_floor_is_teleported_away() {
    let mut game = Game::new();
    game.run(2);
    game.entity(game.floor).insert(Transform::from_xyz(500.0, -0.5, 0.0));
    game.run(64);
    game.assert_feet([0.0, -9.81 / 2.0, 0.0]);
}

#[test]
fn rides_a_lift_that_starts_from_sleep() {
    let mut game = Game::new();
    game.entity(game.floor).insert(BY_VELOCITY);
    game.run(200);
    game.entity(game.floor).insert(velocity(Vec3::new(3.0, 3.0, 0.0)));
    for _ in 0..10 {
        game.run(1);
        let deck = Vec3::from(pose_of(game.app.world(), game.floor).translation);
        game.assert_feet((deck + Vec3::Y * 0.5).into());
    }
}

#[test]
fn walks_on_a_margin() {
    for width in [0.03, 0.1] {
        let mut game = Game::new();
        game.entity(game.floor).insert(margin(width));
        game.insert((margin(0.2), Transform::from_xyz(0.0, 1.0 + width, 0.0)));
        for tick in 1..=128 {
            game.walk(Vec3::X, 1);
            game.assert_feet([5.0 * DT * tick as f32, width, 0.0]);
            assert!(game.get::<CharacterState>().is_grounded());
        }
    }
}

#[test]
fn a_mark_reaches_the_colliders_below_it_in_its_own_axes() {
    use surefoot_core::{Mark, MarkKind, SurfaceConfig};
    let belt = Mark::default().with_conveyor([2.0, 0.0, 0.0]);
    for (mark, is_on_body) in [(belt, true), (belt, false), (Mark::new(MarkKind::OneWay), true)] {
        let mut game = Game::new();
        game.insert(CharacterController::from(Config::new().with_surfaces(SurfaceConfig::new())));
        let is_belt = mark == belt;
        let body = game.spawn((STATIC, Transform::from_xyz(0.0, if is_belt { 0.0 } else { 1.0 }, 0.0)));
        let node = game.spawn((ChildOf(body), Transform::default()));
        game.spawn((
            ChildOf(node),
            cuboid(20.0, 0.1, 20.0),
            Transform::from_rotation(Quat::from_rotation_y(1.0)),
        ));
        game.entity(if is_on_body { body } else { node }).insert(SurfaceMark(mark));
        game.edit::<Transform>().translation.y = if is_belt { 1.05 } else { 1.0 };
        game.run(64);
        game.assert_feet(if is_belt { [2.0, 0.05, 0.0] } else { [0.0; 3] });
    }
}

#[test]
fn a_light_body_that_it_cannot_move_is_a_step() {
    let ways: [fn(&mut EntityWorldMut<'_>); 2] =
        [|body| _ = body.insert(ALL_LOCKED), |body| _ = body.insert(dominance(1))];
    for fix in ways {
        let mut game = Game::new();
        let step = (RigidBody::Dynamic, mass(0.5), GravityScale(0.0), cuboid(2.0, 0.2, 2.0));
        let step = game.spawn((step, Transform::from_xyz(2.5, 0.2, 0.0)));
        fix(&mut game.entity(step));
        game.walk(Vec3::X, 32);
        game.assert_feet([2.5, 0.3, 0.0]);
    }
}

#[test]
fn water_needs_no_body_and_takes_its_parents_mark() {
    use surefoot_core::{Mark, MarkKind, SwimConfig};

    let mut game = Game::new();
    let current = Mark::new(MarkKind::Water).with_conveyor([0.0, 0.0, 1.0]);
    let river = game.spawn((SurfaceMark(current), Transform::from_xyz(30.0, 0.0, 0.0)));
    game.spawn((ChildOf(river), Sensor, cuboid(12.0, 14.0, 30.0), Transform::from_xyz(-30.0, 0.0, 0.0)));
    game.insert(CharacterController::from(Config::new().with_swim(SwimConfig::new())));
    game.run(400);
    assert!((game.position().y - 6.6).abs() < 0.01 && game.position().z > 5.0, "{}", game.position());
}

#[test]
fn ground_that_is_enabled_holds_at_once() {
    let mut game = Game::new();
    let next = game.spawn((slab(STATIC, -0.5), RigidBodyDisabled));
    game.walk(Vec3::X * 0.2, 20);
    game.entity(next).remove::<RigidBodyDisabled>();
    game.entity(game.floor).insert(RigidBodyDisabled);
    for _ in 0..44 {
        game.run(1);
        assert_eq!(game.get::<CharacterGround>().collider(), Some(next));
    }
    game.assert_feet([1.0, 0.0, 0.0]);
}
