//! Characters on soft bodies, and soft bodies in a world that is shifted.

use surefoot_core::Ray;

use super::*;

const SIDE: usize = 11;

/// A cloth of 5 m square at a height of 3 m, which is pinned at its rim.
fn trampoline(game: &mut Game, mass: f32) -> SoftBodyHandle {
    let rim = (0..SIDE * SIDE).filter(|at| [at / SIDE, at % SIDE].iter().any(|line| line % (SIDE - 1) == 0));
    let cloth =
        SoftBodyBuilder::cloth(Vector::new(-2.5, 3.0, -2.5), Vector::X * 0.5, Vector::Z * 0.5, SIDE, SIDE);
    game.world.insert_soft_body(cloth.mass(mass).pinned_particles(rim.map(|at| at as u32)))
}

fn lowest(game: &Game, soft: SoftBodyHandle) -> Vector {
    game.world.soft_bodies[soft].particle_positions().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap()
}

fn force_on(game: &Game, soft: SoftBodyHandle) -> Vector {
    game.world.soft_bodies[soft].particles().iter().map(|particle| particle.force()).sum()
}

#[test]
fn a_cloth_sags_under_the_feet_as_under_a_ball_of_that_weight() {
    for (mass, x, z) in [(12.0, 0.0, 0.0), (30.0, 1.0, -0.5), (90.0, -0.6, 0.8), (20.0, 0.25, 0.2)] {
        let [mut stood_on, mut with_ball] = [Game::with_floor(), Game::with_floor()];
        let cloths = [&mut stood_on, &mut with_ball].map(|game| trampoline(game, mass));
        stood_on.spawn([x, 3.3, z]);
        let on_rail = RigidBodyBuilder::dynamic().enabled_translations(false, true, false);
        with_ball
            .world
            .insert(on_rail.translation(Vector::new(x, 3.7, z)), ColliderBuilder::ball(0.4).mass(70.0));
        [&mut stood_on, &mut with_ball].into_iter().for_each(|game| game.run(400, Input::new()));
        let (seen, expected) = (lowest(&stood_on, cloths[0]), lowest(&with_ball, cloths[1]));
        assert!(expected.y < 2.9 && (seen.y - expected.y).abs() < 0.08, "{mass} kg: {seen}, not {expected}");

        let feet = stood_on.feet();
        assert_near(feet.with_y(0.0), [x, 0.0, z], 0.2);
        for _ in 0..60 {
            stood_on.run(1, Input::new());
            assert!(stood_on.heroes[0].is_grounded());
            assert_near(stood_on.feet(), feet.into(), 0.05);
        }
    }
}

#[test]
fn it_walks_across_a_cloth_and_leaves_only_the_games_force() {
    let mut game = Game::with_floor();
    let cloth = trampoline(&mut game, 25.0);
    game.world.soft_bodies[cloth].add_force(Vector::Z * 0.25, true);
    let wind = Vector::Z * 0.25 * (SIDE * SIDE) as f32;
    game.spawn([-1.5, 3.3, 0.2]);
    game.run(240, Input::new());
    assert!((force_on(&game, cloth).y + 70.0 * 9.81).abs() < 0.1);
    game.adapter.release_soft_loads(&mut game.world.soft_bodies);
    assert_eq!(force_on(&game, cloth), wind);
    game.run(240, Input::new().with_movement([0.5, 0.0, 0.0]));
    assert!(game.feet().x > 6.0 && game.feet().y.abs() < 0.01, "{}", game.feet());
    assert_eq!(force_on(&game, cloth), wind);
}

#[test]
fn a_tear_leaves_no_weight_behind() {
    let mut game = Game::with_floor();
    let cloth = trampoline(&mut game, 25.0);
    game.spawn([0.1, 3.3, 0.2]);
    game.run(240, Input::new());
    let soft = &mut game.world.soft_bodies[cloth];
    (0..soft.edges().len()).step_by(2).for_each(|edge| soft.tear_edge(edge));
    game.world.step();
    game.heroes[0].teleport(&mut game.adapter.backend(&mut game.world), [9.0, 0.0, 0.0]).unwrap();
    assert!(game.world.soft_bodies.iter().any(|(_, soft)| soft.topology_version() > 0));
    assert!(game.world.soft_bodies.iter().all(|(soft, _)| force_on(&game, soft) == Vector::ZERO));
}

#[test]
fn a_shift_of_the_origin_takes_a_cloth_along_with_its_rider() {
    let (mut game, offset) = (Game::with_floor(), Vector::new(64.0, -30.0, 200.0));
    let cloth = trampoline(&mut game, 25.0);
    let jelly = SoftBodyBuilder::cuboid(Vector::new(8.0, 0.7, 0.0), Vector::splat(0.5), 3, 3, 3);
    let jelly = game.world.insert_soft_body(jelly.mass(5.0));
    game.spawn([0.0, 3.3, 0.0]);
    game.run(400, Input::new());
    let places = |game: &mut Game| {
        let [cloth, jelly] = [cloth, jelly].map(|soft| game.world.soft_bodies[soft].center_of_mass());
        [game.feet(), cloth, jelly]
    };
    let before = places(&mut game);
    let mut physics = game.adapter.backend(&mut game.world);
    physics.shift_origin(offset.to_array()).unwrap();
    game.heroes[0].shift_origin(&mut physics, offset.to_array()).unwrap();
    let at_jelly = Ray::new((before[2] + offset + Vector::Y * 2.0).to_array(), [0.0, -1.0, 0.0], 1.9);
    assert!(physics.cast_ray(&at_jelly).unwrap().is_some(), "casts see it before the next step");
    for _ in 0..60 {
        game.run(1, Input::new());
        assert!(game.heroes[0].is_grounded());
        places(&mut game)
            .into_iter()
            .zip(before)
            .for_each(|(now, old)| assert_near(now - offset, old.into(), 0.03));
    }
}
