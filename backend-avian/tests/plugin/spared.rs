//! The pairs that the narrow phase is spared.

use avian3d::collision::narrow_phase::NarrowPhaseSystems;

use super::*;

/// A game with a thin wall at x = 3.
fn walled(extend: impl FnOnce(&mut App)) -> (Game, Entity) {
    let mut game = Game::with(extend);
    let wall = game.spawn((
        RigidBody::Static,
        Collider::cuboid(0.04, 9.0, 30.0),
        Transform::from_xyz(3.02, 0.0, 0.0),
    ));
    (game, wall)
}

#[test]
fn the_games_systems_see_whole_pairs_and_its_events_fire() {
    fn check(graph: Res<ContactGraph>, colliders: Query<(), With<Collider>>) {
        for pair in graph.iter_active() {
            assert!(colliders.contains(pair.collider1) && colliders.contains(pair.collider2));
        }
    }
    let (mut game, wall) = walled(|app| {
        let around = (check.in_set(NarrowPhaseSystems::First), check.in_set(NarrowPhaseSystems::Last));
        app.add_systems(PhysicsSchedule, around.ambiguous_with_all());
    });
    game.insert(CollidingEntities::default());
    game.walk(Vec3::X, 64);
    // A walk stops short of a wall, where Avian keeps no contact.
    game.insert(Transform::from_xyz(2.7, 1.0, 0.0));
    game.run(1);
    assert!(game.get::<CollidingEntities>().contains(&wall));
    game.walk(Vec3::NEG_X, 64);
    assert!(game.get::<CollidingEntities>().is_empty());
    let graph = game.app.world().resource::<ContactGraph>();
    assert!(!graph.contains(game.hero, wall), "the pair has outlived its bounds");
}

#[test]
fn a_blast_between_the_tick_and_the_step_goes_through_nothing() {
    #[derive(Resource)]
    struct Blast(Vec3);
    fn blast(
        mut commands: Commands,
        blast: Res<Blast>,
        mut hero: Single<&mut LinearVelocity, With<CharacterState>>,
    ) {
        hero.0 = blast.0;
        commands.remove_resource::<Blast>();
    }
    for velocity in [Vec3::X * 20.0, Vec3::NEG_Y * 20.0, Vec3::new(15.0, -15.0, 0.0)] {
        let (mut game, _) = walled(|app| {
            let late = blast.after(CharacterSystems::Move).before(PhysicsSystems::StepSimulation);
            app.add_systems(FixedPostUpdate, late.run_if(resource_exists::<Blast>));
        });
        game.walk(Vec3::X, 30);
        game.app.insert_resource(Blast(velocity));
        game.run(64);
        game.assert_feet([2.6, 0.0, 0.0]);
    }
}
