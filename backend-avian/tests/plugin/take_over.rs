//! What a game is told, and what it takes over.

use super::*;

#[derive(Resource, Default)]
struct Heard(Vec<Entity>);

fn wall(x: f32) -> impl Bundle {
    (cuboid(1.0, 9.0, 9.0), Transform::from_xyz(x + 0.5, 0.0, 0.0))
}

#[test]
fn touches_name_child_colliders_and_an_ignored_one_is_passed() {
    let mut game = Game::with(|app| {
        app.init_resource::<Heard>();
        app.add_observer(|touch: On<CharacterTouchEvent>, mut heard: ResMut<Heard>| {
            heard.0.extend(touch.began())
        });
    });
    let house = game.spawn((STATIC, Transform::default()));
    let [door, back] = [2.0, 5.0].map(|x| game.spawn((wall(x), ChildOf(house))));
    game.insert(CharacterIgnores { colliders: vec![door], ..default() });
    game.walk(Vec3::X, 96);
    game.assert_feet([4.6, 0.0, 0.0]);
    assert_eq!(game.app.world().resource::<Heard>().0, [game.floor, back]);
    assert_eq!(game.get::<CharacterGround>().collider(), Some(game.floor));
}

#[test]
fn a_sensor_makes_the_engines_events_fire() {
    let mut game = Game::with(|app| {
        app.init_resource::<Heard>();
        on_collision(app, |world, other| world.resource_mut::<Heard>().0.push(other));
    });
    let plate = game.spawn((STATIC, Sensor, cuboid(1.0, 0.01, 1.0), Transform::from_xyz(2.0, 0.005, 0.0)));
    let wall = game.spawn((STATIC, wall(5.0)));
    game.insert(CharacterTouchSensor::default());
    game.walk(Vec3::X, 96);
    game.assert_feet([4.6, 0.0, 0.0]);
    assert_eq!(game.app.world().resource::<Heard>().0, [game.floor, plate, wall]);
}

#[test]
fn a_box_on_a_joint_without_contacts_is_not_in_its_way() {
    let mut game = Game::new();
    let held = Vec3::new(0.45, -0.8, 0.0);
    let parcel = (RigidBody::Dynamic, cuboid(0.3, 0.3, 0.3), mass(1.0), GravityScale(0.0));
    let parcel = game.spawn((parcel, Transform::from_translation(Vec3::Y + held)));
    weld(&mut game, parcel, held);
    game.walk(Vec3::X, 128);
    assert!(game.position().distance(Vec3::new(10.0, 1.0, 0.0)) < 0.2, "{:?}", game.position());
}

#[test]
fn a_released_body_tumbles_and_stands_up_again() {
    let mut game = Game::new();
    game.run(2);
    game.insert(CharacterRagdoll);
    game.run(1);
    game.insert(spin(Vec3::Z * 3.0));
    game.walk(Vec3::Z, 192);
    assert!(game.position().y < 0.45 && game.position().z.abs() < 0.1, "{:?}", game.position());
    game.entity(game.hero).remove::<CharacterRagdoll>();
    game.walk(Vec3::ZERO, 32);
    assert!((game.position().y - 1.0).abs() < 0.01 && game.get::<CharacterState>().is_grounded());
    assert!((game.get::<Transform>().rotation * Vec3::Y).distance(Vec3::Y) < 1e-3);
}

#[test]
fn a_plane_and_a_time_scale_hold() {
    let mut game = Game::new();
    game.insert(CharacterPlane(Vec3::Z));
    game.run(1);
    game.edit::<CharacterState>().set_time_scale(0.5).unwrap();
    game.walk(Vec3::new(0.6, 0.0, 0.8), 64);
    game.assert_feet([1.5, 0.0, 0.0]);
    game.entity(game.hero).remove::<CharacterPlane>();
    game.walk(Vec3::Z, 64);
    game.assert_feet([1.5, 0.0, 2.5]);
}

#[test]
fn a_shift_of_the_origin_in_mid_jump_changes_nothing_else() {
    for offset in [Vec3::new(-500.0, 20.0, 300.0), Vec3::X * 1.5] {
        let [mut plain, mut shifted] = [Game::new(), Game::new()];
        for game in [&mut plain, &mut shifted] {
            game.edit::<CharacterInput>().jump = true;
            game.walk(Vec3::X, 20);
        }
        shift_origin(shifted.app.world_mut(), offset).unwrap();
        for _ in 0..100 {
            [&mut plain, &mut shifted].into_iter().for_each(|game| game.run(1));
            let gap = shifted.get::<Transform>().translation - offset - plain.get::<Transform>().translation;
            assert!(gap.length() < 5e-3, "{gap}");
        }
    }
}

#[test]
fn a_knockback_throws_a_ragdoll() {
    for ticks_between in [0, 1, 9] {
        let mut game = Game::new();
        game.run(2);
        game.insert(CharacterRagdoll);
        game.run(ticks_between);
        game.edit::<CharacterState>().knockback(Vec3::new(6.0, 5.0, 0.0)).unwrap();
        game.run(32);
        let state = game.get::<CharacterState>();
        assert!(state.is_ragdoll() && (state.velocity().x - 6.0).abs() < 0.1, "{}", state.velocity());
        assert!((game.position().x - 3.0).abs() < 0.1, "after {ticks_between}: {}", game.position());
    }
}

#[test]
fn a_launch_replaces_a_ragdolls_velocity() {
    let mut game = Game::new();
    game.walk(Vec3::Z, 5);
    game.edit::<CharacterState>().launch(Vec3::new(4.0, 9.0, 0.0)).unwrap();
    game.insert(CharacterRagdoll);
    game.run(8);
    game.edit::<CharacterState>().set_time_scale(0.5).unwrap();
    game.run(8);
    game.edit::<CharacterState>().set_time_scale(1.0).unwrap();
    assert!(game.get::<CharacterState>().velocity().xz().abs_diff_eq(Vec2::X * 4.0, 0.01));
    game.edit::<CharacterState>().launch(Vec3::new(0.0, 5.0, -2.0)).unwrap();
    game.run(2);
    let velocity = game.get::<CharacterState>().velocity();
    assert!(velocity.abs_diff_eq(Vec3::new(0.0, 4.8, -2.0), 0.2), "{velocity}");
}

#[test]
fn a_kill_zone_can_teleport_it_from_the_engines_event() {
    let respawn = |world: &mut World, other| {
        if world.get::<Sensor>(other).is_some() {
            let mut heroes = world.query_filtered::<&mut Transform, With<CharacterController>>();
            heroes.single_mut(world).unwrap().translation = Vec3::new(-15.0, 1.0, 9.0);
        }
    };
    let mut game = Game::with(|app| on_collision(app, respawn));
    game.spawn((STATIC, Sensor, cuboid(1.0, 1.0, 1.0), Transform::from_xyz(2.0, 0.5, 0.0)));
    game.insert(CharacterTouchSensor::default());
    game.walk(Vec3::X, 32);
    assert!(game.position().x < -13.0 && (game.position().z - 9.0).abs() < 0.01, "{}", game.position());
}

#[test]
fn commands_hold_through_a_teleport_of_the_same_frame() {
    const EXIT: Vec3 = Vec3::new(-8.0, 12.0, 6.0);
    for (teleport, frame_time) in TELEPORTS.iter().flat_map(|way| [(way, DT), (way, DT / 3.0)]) {
        let through_portal = |give: fn(&mut CharacterState)| {
            let mut game = Game::new();
            game.walk(Vec3::X, 10);
            game.edit::<CharacterInput>().movement = Vec3::ZERO;
            game.set_frame_time(frame_time);
            teleport(&mut game, EXIT);
            give(&mut game.edit::<CharacterState>());
            while game.get::<CharacterState>().ticks() < 10 + 32 {
                game.run(1);
            }
            game.get::<CharacterState>()
                .character()
                .map(|hero| Vec3::from(<[f32; 3]>::from(hero.pose(1.0).center)))
                .unwrap()
                - EXIT
        };
        let fall = Vec3::NEG_Y * 9.81 / 8.0;
        let launched = through_portal(|state| {
            state.knockback(Vec3::X * 50.0).unwrap();
            state.launch(Vec3::new(0.0, 4.0, -7.0)).unwrap();
        });
        assert!(launched.distance(Vec3::new(0.0, 2.0, -3.5) + fall) < 0.02, "{launched}");
        let knocked = through_portal(|state| (0..2).for_each(|_| state.knockback(Vec3::Y * 3.0).unwrap()));
        assert!(knocked.distance(Vec3::Y * 3.0 + fall) < 0.02, "{knocked}");
        let led = through_portal(|state| {
            state.move_to(surefoot_core::MoveTo::new([-8.0, 11.0, 2.0], 1.0)).unwrap()
        });
        assert!(led.distance(Vec3::NEG_Z * 2.0) < 0.02, "{led}");
    }
}

#[test]
fn a_teleport_ends_a_launch_of_an_earlier_tick() {
    let mut game = Game::new();
    game.run(2);
    game.edit::<CharacterState>().launch(Vec3::new(6.0, 6.0, 0.0)).unwrap();
    game.run(1);
    game.edit::<Transform>().translation = Vec3::new(0.0, 1.0, 9.0);
    game.run(16);
    game.assert_feet([0.0, 0.0, 9.0]);
}

#[test]
fn a_launch_holds_as_the_body_is_handed_back() {
    fn check<Marker: Component + Default>() {
        let mut game = Game::new();
        game.run(2);
        game.insert(Marker::default());
        game.run(8);
        game.entity(game.hero).remove::<Marker>();
        game.edit::<CharacterState>().launch(Vec3::new(3.0, 8.0, 0.0)).unwrap();
        game.run(16);
        let velocity = game.get::<CharacterState>().velocity();
        assert!(velocity.abs_diff_eq(Vec3::new(3.0, 8.0 - 9.81 / 4.0, 0.0), 0.15), "{velocity}");
    }
    check::<CharacterDisabled>();
    check::<CharacterRagdoll>();
}

#[test]
fn a_ragdoll_goes_on_through_a_one_way_platform_and_lies_on_the_next() {
    use surefoot_core::{Mark, MarkKind, SurfaceConfig};

    let mut game = Game::new();
    for top in [3.0, 6.0] {
        let shelf = (STATIC, cuboid(30.0, 0.1, 30.0), Transform::from_xyz(0.0, top - 0.05, 0.0));
        game.spawn((shelf, SurfaceMark(Mark::new(MarkKind::OneWay))));
    }
    game.insert(CharacterController::from(Config::new().with_surfaces(SurfaceConfig::new())));
    game.insert(Transform::from_xyz(0.0, 6.3, 0.0));
    game.run(2);
    game.insert(CharacterRagdoll);
    game.run(200);
    assert!((3.35..4.02).contains(&game.position().y), "{}", game.position());
}
