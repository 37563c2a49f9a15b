//! Avian's ways of building a level.

use super::*;

fn kerb() -> impl Bundle {
    (Collider::cuboid(1.0, 0.6, 9.0), Transform::from_xyz(2.5, 0.0, 0.0))
}

#[test]
fn passes_through_what_avian_lets_it_pass() {
    let ways: [fn(&mut Game) -> Entity; 5] = [
        |game| game.spawn((kerb(), RigidBody::Static, Sensor)),
        |game| game.spawn((kerb(), RigidBody::Static, CollisionLayers::new(0b100, LayerMask::ALL))),
        |game| game.spawn((kerb(), RigidBody::Static, CollisionLayers::new(0b001, 0b001))),
        |game| game.spawn((kerb(), RigidBody::Static, ColliderDisabled)),
        |game| game.spawn(kerb()),
    ];
    for add_kerb in ways {
        let mut game = Game::new();
        game.insert(CollisionLayers::new(0b010, 0b011));
        add_kerb(&mut game);
        game.walk(Vec3::X, 32);
        game.assert_feet([2.5, 0.0, 0.0]);
    }
}

#[test]
fn its_own_child_colliders_are_neither_ground_nor_weight() {
    let mut game = Game::new();
    game.spawn((
        ChildOf(game.hero),
        Collider::sphere(0.3),
        ColliderDensity(500.0),
        Transform::from_xyz(0.4, -0.5, 0.0),
    ));
    game.walk(Vec3::X, 64);
    game.assert_feet([5.0, 0.0, 0.0]);
    assert!((game.get::<ComputedMass>().value() - 70.0).abs() < 1e-3);
}

#[test]
fn does_not_cling_to_a_wall_whose_friction_rule_wins() {
    let mut game = Game::new();
    let grip = (
        Friction::new(5.0).with_combine_rule(CoefficientCombine::Max),
        Restitution::new(1.0).with_combine_rule(CoefficientCombine::Max),
    );
    // Loose, so that the character really presses on it.
    let heavy = (RigidBody::Dynamic, Mass(1e6), GravityScale(0.0));
    game.spawn((heavy, grip, Collider::cuboid(1.0, 30.0, 30.0), Transform::from_xyz(0.9, 15.1, 0.0)));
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
    for (body, is_child) in
        [(RigidBody::Kinematic, false), (RigidBody::Kinematic, true), (RigidBody::Static, false)]
    {
        let mut game = Game::new();
        game.entity(game.floor).despawn();
        let platform = game.spawn((body, Transform::from_xyz(0.0, 0.0, 0.0)));
        let deck = Collider::compound(vec![(
            Vec3::new(0.0, -0.5, 0.0),
            Quat::IDENTITY,
            Collider::cuboid(6.0, 1.0, 6.0),
        )]);
        if is_child {
            game.spawn((
                ChildOf(platform),
                Collider::cuboid(1.0, 1.0, 1.0),
                Transform::from_xyz(2.0, -0.5, 0.0),
            ));
        } else {
            game.entity(platform).insert(deck);
        }
        game.edit::<Transform>().translation.x = 2.0;
        game.run(2);
        for tick in 1..=128 {
            let pose = path(tick as f32 * DT);
            game.entity(platform).insert(pose);
            game.run(1);
            let late = if body.is_static() { 0.1 } else { 0.01 };
            let off = game.get::<Position>().distance(pose * Vec3::new(2.0, 1.0, 0.0));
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
    let lift = game.spawn((RigidBody::Kinematic, Transform::from_xyz(5.0, 0.0, 0.0)));
    game.spawn((ChildOf(lift), Collider::cuboid(2.0, 0.2, 2.0), Transform::from_xyz(-5.0, -0.1, 0.0)));
    game.run(2);
    game.entity(lift).insert(LinearVelocity(Vec3::new(3.0, 12.0, 0.0)));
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
    game.entity(game.floor).insert(RigidBody::Kinematic);
    game.run(200);
    game.entity(game.floor).insert(LinearVelocity(Vec3::new(3.0, 3.0, 0.0)));
    for _ in 0..10 {
        game.run(1);
        let deck = game.app.world().get::<Position>(game.floor).unwrap().0;
        game.assert_feet((deck + Vec3::Y * 0.5).into());
    }
}

#[test]
fn walks_on_a_margin_of_its_collider_or_of_its_body() {
    for (margin, is_child) in [(0.03, false), (0.1, false), (0.1, true)] {
        let mut game = Game::new();
        game.entity(game.floor).insert(CollisionMargin(margin));
        if is_child {
            let shape = game.entity(game.floor).take::<Collider>().unwrap();
            game.spawn((shape, ChildOf(game.floor)));
        }
        game.insert((CollisionMargin(0.2), Transform::from_xyz(0.0, 1.0 + margin, 0.0)));
        for tick in 1..=128 {
            game.walk(Vec3::X, 1);
            game.assert_feet([5.0 * DT * tick as f32, margin, 0.0]);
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
        let body =
            game.spawn((RigidBody::Static, Transform::from_xyz(0.0, if is_belt { 0.0 } else { 1.0 }, 0.0)));
        let node = game.spawn((ChildOf(body), Transform::default()));
        game.spawn((
            ChildOf(node),
            Collider::cuboid(20.0, 0.1, 20.0),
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
        [|body| _ = body.insert(LockedAxes::ALL_LOCKED), |body| _ = body.insert(Dominance(1))];
    for fix in ways {
        let mut game = Game::new();
        let step = (RigidBody::Dynamic, Mass(0.5), GravityScale(0.0), Collider::cuboid(2.0, 0.2, 2.0));
        let step = game.spawn((step, Transform::from_xyz(2.5, 0.2, 0.0)));
        fix(&mut game.entity(step));
        game.walk(Vec3::X, 32);
        game.assert_feet([2.5, 0.3, 0.0]);
    }
}

#[test]
fn a_speed_limit_is_no_shove() {
    let mut game = Game::new();
    game.insert(MaxLinearSpeed(2.0));
    game.walk(Vec3::X, 64);
    game.walk(Vec3::ZERO, 32);
    game.assert_feet([2.0, 0.0, 0.0]);
}
