//! What only Avian has.

use super::frames::walk_with_own_loop;
use super::*;

#[test]
fn runs_when_the_game_steps_avian_by_hand() {
    walk_with_own_loop(|world| {
        world.resource_mut::<Time<Physics>>().advance_by(Duration::from_secs_f32(DT));
        world.run_schedule(PhysicsSchedule);
    });
}

#[test]
fn can_be_stepped_by_hand_in_a_pause() {
    let mut game = Game::new();
    game.run(2);
    game.app.world_mut().resource_mut::<Time<Physics>>().pause();
    game.run(2);
    for _ in 0..32 {
        game.edit::<CharacterInput>().movement = Vec3::X;
        let world = game.app.world_mut();
        world.resource_mut::<Time<Physics>>().advance_by(Duration::from_secs_f32(DT));
        world.run_schedule(PhysicsSchedule);
        world.resource_mut::<Time<Physics>>().advance_by(Duration::ZERO);
        game.run(1);
    }
    game.assert_feet([2.5, 0.0, 0.0]);
}

#[test]
fn a_speed_limit_is_no_shove() {
    let mut game = Game::new();
    game.insert(MaxLinearSpeed(2.0));
    game.walk(Vec3::X, 64);
    game.walk(Vec3::ZERO, 32);
    game.assert_feet([2.0, 0.0, 0.0]);
}

#[test]
fn a_collider_without_a_body_stops_nothing() {
    let mut game = Game::new();
    game.spawn((cuboid(1.0, 0.6, 9.0), Transform::from_xyz(2.5, 0.0, 0.0)));
    game.walk(Vec3::X, 32);
    game.assert_feet([2.5, 0.0, 0.0]);
}

#[test]
fn a_child_collider_has_the_margin_of_its_body() {
    let mut game = Game::new();
    let shape = game.entity(game.floor).insert(margin(0.1)).take::<Collider>().unwrap();
    game.spawn((shape, ChildOf(game.floor)));
    game.insert(Transform::from_xyz(0.0, 1.1, 0.0));
    for tick in 1..=128 {
        game.walk(Vec3::X, 1);
        game.assert_feet([5.0 * DT * tick as f32, 0.1, 0.0]);
        assert!(game.get::<CharacterState>().is_grounded());
    }
}

#[test]
fn a_look_ahead_foresees_a_jump() {
    let mut game = Game::new();
    game.walk(Vec3::X, 10);
    let (query, leap) = (
        AvianQuery::new(game.app.world()),
        surefoot_core::Input::new().with_movement([1.0, 0.0, 0.0]).with_jump(true),
    );
    let mut ahead = game.get::<CharacterState>().character().unwrap().look_ahead(&query, DT).unwrap();
    let foreseen = ahead.samples(&leap, 20.0 * DT).last().unwrap().unwrap().feet;
    game.edit::<CharacterInput>().jump = true;
    game.walk(Vec3::X, 20);
    let feet = game.get::<CharacterState>().character().unwrap().feet();
    assert!(feet.y > 1.0 && (feet - foreseen).norm() < 1e-3, "{feet:?}, not {foreseen:?}");
}
