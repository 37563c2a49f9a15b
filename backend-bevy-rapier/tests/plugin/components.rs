//! bevy_rapier's own components, contexts and hooks.

use bevy::ecs::system::SystemParam;
use surefoot_core::{FlyConfig, Mark, MarkKind, SurfaceConfig};

use super::mistakes::{assert_one_line, start_log};
use super::*;

#[test]
fn what_the_game_overwrites_is_set_up_again() {
    let mut game = Game::new();
    game.run(2);
    game.insert((rubber(2.0), mass(5.0), sphere(2.0), ActiveHooks::empty(), margin(0.3)));
    game.spawn((ChildOf(game.hero), sphere(0.2), density(900.0), Transform::default()));
    game.walk(Vec3::X, 64);
    game.assert_feet([5.0, 0.0, 0.0]);
    let world = game.app.world();
    assert_eq!(raw_collider(world, game.hero).friction(), 0.0);
    assert!((mass_of(world, game.hero) - 70.0).abs() < 1e-3 && (top_of(world, game.hero) - 2.0).abs() < 0.03);
    assert!(game.get::<Collider>().as_capsule().is_some());
}

#[test]
fn noclip_outlasts_new_hooks() {
    let mut game = Game::new();
    game.spawn((cuboid(1.0, 9.0, 9.0), Transform::from_xyz(3.0, 0.0, 0.0)));
    game.insert(CharacterController::from(Config::new().with_fly(FlyConfig::new())));
    game.edit::<CharacterInput>().noclip = true;
    game.run(2);
    game.insert(ActiveHooks::empty());
    game.walk(Vec3::X, 96);
    game.edit::<CharacterInput>().noclip = false;
    game.walk(Vec3::NEG_X, 256);
    game.assert_feet([3.9, 0.0, 0.0]);
}

#[test]
fn an_impulse_is_a_shove_and_a_rider_has_weight() {
    let mut game = Game::new();
    game.run(2);
    game.insert(ExternalImpulse { impulse: Vec3::X * 70.0 * 8.0, ..default() });
    game.run(64);
    assert!((game.position().x - 1.6).abs() < 0.1, "{}", game.position());

    let raft = (
        RigidBody::Dynamic,
        mass(700.0),
        GravityScale(0.0),
        LockedAxes::ROTATION_LOCKED,
        ExternalForce::default(),
    );
    let raft = game.spawn((raft, cuboid(4.0, 1.0, 4.0), Transform::from_xyz(0.0, 9.5, 0.0)));
    game.insert(Transform::from_xyz(0.0, 11.0, 0.0));
    game.run(64);
    assert!((velocity_of(game.app.world(), raft).y + 9.81 / 11.0).abs() < 0.1);
}

#[test]
fn the_blow_that_releases_it_spins_it() {
    let mut game = Game::new();
    game.run(2);
    game.insert((CharacterRagdoll, ExternalImpulse { torque_impulse: Vec3::Z * 100.0, ..default() }));
    game.run(1);
    assert!(game.get::<Velocity>().angular.z > 3.0);
}

#[test]
fn a_mark_outlasts_new_solver_groups_and_can_be_taken_off() {
    let mut game = Game::new();
    game.insert(CharacterController::from(Config::new().with_surfaces(SurfaceConfig::new())));
    let shelf =
        (cuboid(2.0, 0.1, 9.0), Transform::from_xyz(3.0, 1.0, 0.0), SurfaceMark(Mark::new(MarkKind::OneWay)));
    let shelf = game.spawn(shelf);
    game.run(2);
    game.entity(shelf).insert(SolverGroups::default());
    game.walk(Vec3::X, 64);
    game.assert_feet([5.0, 0.0, 0.0]);
    game.entity(shelf).remove::<SurfaceMark>();
    game.walk(Vec3::NEG_X, 64);
    game.assert_feet([4.4, 0.0, 0.0]);
}

#[test]
fn each_context_has_its_own_characters_and_its_own_pause() {
    let mut game = Game::new();
    let other = game.spawn(RapierContextSimulation::default());
    game.spawn((slab(STATIC, -3.5), RapierContextEntityLink(other)));
    let ghost = game.spawn((
        CharacterController::default(),
        Transform::from_xyz(0.0, 1.0, 0.0),
        RapierContextEntityLink(other),
    ));
    game.run(30);
    game.entity(other).get_mut::<RapierConfiguration>().unwrap().physics_pipeline_active = false;
    game.walk(Vec3::X, 64);
    game.assert_feet([5.0, 0.0, 0.0]);
    game.entity(other).get_mut::<RapierConfiguration>().unwrap().physics_pipeline_active = true;
    game.run(2);
    assert!((pose_of(game.app.world(), ghost).translation.y - (1.0 - 9.81 / 8.0)).abs() < 0.01);
    game.run(32);
    assert!((pose_of(game.app.world(), ghost).translation.y + 2.0).abs() < 0.01);
}

/// Drops every pair that it is asked about.
#[derive(SystemParam)]
struct Void;

impl BevyPhysicsHooks for Void {
    fn filter_contact_pair(&self, _: PairFilterContextView) -> Option<SolverFlags> {
        None
    }
}

#[test]
fn the_games_hooks_are_asked_about_its_own_pairs_alone() {
    let plugins = (CharacterPlugin::default(), RapierPhysicsPlugin::<CharacterHooks<Void>>::default());
    let mut game = Game::with_plugins(plugins, |_| ());
    let crate_at =
        |x, y| (RigidBody::Dynamic, mass(5.0), cuboid(1.0, 1.0, 1.0), Transform::from_xyz(x, y, 0.0));
    let [ignored, pushed] = [2.0, 4.0].map(|x| game.spawn(crate_at(x, 0.5)));
    let sinking = game.spawn((crate_at(-3.0, 0.5), ActiveHooks::FILTER_CONTACT_PAIRS));
    game.insert(CharacterIgnores { bodies: vec![ignored], ..default() });
    game.walk(Vec3::X, 64);
    let [ignored, pushed, sinking] =
        [ignored, pushed, sinking].map(|body| pose_of(game.app.world(), body).translation);
    assert!(
        (ignored.x - 2.0).abs() < 0.01 && pushed.x > 5.0 && sinking.y < -3.0,
        "{ignored}, {pushed}, {sinking}"
    );
}

#[test]
fn ignoring_without_the_hooks_is_named() {
    start_log();
    let mut game = Game::with_plugins(
        (CharacterPlugin::default(), RapierPhysicsPlugin::<NoUserData>::default()),
        |_| (),
    );
    game.insert(CharacterIgnores { bodies: vec![game.floor], ..default() });
    game.run(8);
    game.assert_feet([0.0; 3]);
    assert_one_line("`CharacterIgnores` does nothing", "RapierPhysicsPlugin::<CharacterHooks>::default()");
}

#[test]
fn mass_that_is_added_later_is_undone() {
    let mut game = Game::new();
    let backpack = game.spawn((ChildOf(game.hero), sphere(0.2), Transform::default()));
    let properties = MassProperties { mass: 45.0, local_center_of_mass: Vec3::X, ..default() };
    game.run(2);
    for added in [AdditionalMassProperties::Mass(130.0), AdditionalMassProperties::MassProperties(properties)]
    {
        game.insert(added);
        game.run(2);
        assert!((mass_of(game.app.world(), game.hero) - 70.0).abs() < 1e-3, "{added:?}");
    }
    game.entity(backpack).insert(mass(25.0));
    game.run(2);
    assert!((mass_of(game.app.world(), game.hero) - 70.0).abs() < 1e-3);
}

#[test]
fn a_world_that_only_detects_collisions_is_paused() {
    let set_mode = |game: &mut Game, mode| {
        let world = game.app.world_mut();
        world.query::<&mut RapierConfiguration>().single_mut(world).unwrap().simulation_mode = mode;
    };
    let [mut plain, mut paused] = [Game::new(), Game::new()];
    for game in [&mut plain, &mut paused] {
        game.edit::<CharacterInput>().jump = true;
        game.walk(Vec3::X, 12);
    }
    set_mode(&mut paused, SimulationMode::CollisionOnly);
    paused.run(90);
    assert_eq!(paused.get::<CharacterState>().ticks(), plain.get::<CharacterState>().ticks());
    set_mode(&mut paused, SimulationMode::Full);
    [&mut plain, &mut paused].into_iter().for_each(|game| game.run(20));
    assert!(
        plain.position().y > 2.0 && paused.position().distance(plain.position()) < 1e-3,
        "{}",
        paused.position()
    );
}

#[test]
fn a_character_that_ignores_something_leaves_no_collider_behind() {
    let mut game = Game::new();
    game.insert(CharacterIgnores { bodies: vec![game.floor], ..default() });
    game.run(3);
    game.entity(game.hero).despawn();
    game.run(3);
    let world = game.app.world_mut();
    assert_eq!(world.query::<&RapierContextColliders>().single(world).unwrap().colliders.len(), 1);
}
