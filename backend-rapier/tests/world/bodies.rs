//! The character's own body.

use surefoot_core::Error;
use surefoot_rapier::RapierSets;

use super::*;

#[test]
fn an_attached_body_is_set_up_like_a_spawned_one_and_keeps_what_is_the_games() {
    let mut game = Game::with_floor();
    game.world.insert_collider(
        ColliderBuilder::cuboid(0.5, 9.0, 20.0).translation(Vector::X * 1.5).friction(2.0),
        None,
    );
    let body =
        RigidBodyBuilder::kinematic_position_based().linear_damping(5.0).additional_mass(9.0).user_data(7);
    let body = body.pose(Pose::new(Vector::Y, Vector::Z * 0.7));
    let (body, collider) = game.world.insert(body, ColliderBuilder::ball(3.0).friction(1.0).user_data(8));
    let hero = Character::attach(&mut game.backend(), Config::new(), body_id(body)).unwrap();
    game.heroes.push(hero);
    game.run(60, Input::new().with_movement([0.6, 0.0, 0.8]));

    assert_near(game.feet(), [0.6, 0.0, 4.0], 0.01);
    let (body, collider) = (&game.world.bodies[body], &game.world.colliders[collider]);
    assert!(body.is_dynamic() && (body.mass() - 70.0).abs() < 1e-3 && body.is_rotation_locked() == [true; 3]);
    assert_eq!((body.user_data, collider.user_data, body.colliders().len()), (7, 8, 1));
    assert!((collider.compute_aabb().maxs.y - 2.0).abs() < 1e-3, "the capsule is upright");
}

#[test]
fn a_steady_force_from_the_game_lifts_it() {
    let mut game = Game::with_floor();
    game.spawn([0.0; 3]);
    game.run(5, Input::new());
    game.hero_body().add_force(Vector::Y * 70.0 * (9.81 + 4.0), true);
    game.run(60, Input::new());
    assert_near(game.feet(), [0.0, 2.0, 0.0], 0.3);
}

#[test]
fn a_removed_body_is_an_error_even_when_its_slot_is_taken() {
    let mut game = Game::with_floor();
    game.spawn([0.0; 3]);
    let mut hero = game.heroes.remove(0);
    game.world.remove_body(body_handle(hero.body()));
    game.spawn([0.0; 3]);
    assert_eq!(hero.update(&mut game.backend(), &east(), DT), Err(Error::UnknownBody(hero.body())));
    assert_eq!(game.hero_body().linvel(), Vector::ZERO);
}

#[test]
fn works_on_separate_sets() {
    let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
    colliders.insert(floor());
    let sets = RapierSets {
        gravity: Vector::Y * -9.81,
        integration_parameters: &IntegrationParameters::default(),
        physics_pipeline: &mut PhysicsPipeline::new(),
        islands: &mut IslandManager::new(),
        broad_phase: &mut BroadPhaseBvh::new(),
        narrow_phase: &mut NarrowPhase::new(),
        bodies: &mut bodies,
        colliders: &mut colliders,
        impulse_joints: &mut ImpulseJointSet::new(),
        multibody_joints: &mut MultibodyJointSet::new(),
        soft_bodies: &mut SoftBodySet::new(),
        ccd_solver: &mut CCDSolver::new(),
    };
    let mut adapter = RapierAdapter::new();
    let mut physics = adapter.backend(sets);
    let mut hero = Character::spawn(&mut physics, Config::new(), [0.0; 3]).unwrap();
    for _ in 0..100 {
        hero.update(&mut physics, &east(), 0.01).unwrap();
        physics.step(0.01).unwrap();
    }
    assert!(hero.is_grounded() && (physics.body_state(hero.body()).unwrap().position.x - 5.0).abs() < 1e-3);
}
