//! A character's weight is one part of a force that the game shares.

use super::*;

const WEIGHT: f32 = 70.0 * 9.81;

/// Characters on a loose slab.
fn on_slab(feet: &[[f32; 3]]) -> (Game, RigidBodyHandle) {
    let mut game = Game::with_floor();
    let slab = ColliderBuilder::cuboid(2.0, 0.25, 2.0).mass(500.0);
    let (slab, _) = game.world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * 0.25), slab);
    feet.iter().for_each(|&feet| game.spawn(feet));
    game.run(30, Input::new());
    (game, slab)
}

#[test]
fn two_weights_add() {
    let (game, slab) = on_slab(&[[1.0, 0.5, 0.0], [0.0, 0.5, 1.0]]);
    assert_near(game.world.bodies[slab].user_force(), [0.0, -2.0 * WEIGHT, 0.0], 0.01);
    assert_near(game.world.bodies[slab].user_torque(), [WEIGHT, 0.0, -WEIGHT], 2.0);
}

#[test]
fn the_games_force_survives_and_none_of_ours_is_left_after_a_jump() {
    for force in [[30.0, 0.0, 0.0], [0.0, 500.0, 0.0], [0.0, -900.0, 0.0]] {
        let (mut game, slab) = on_slab(&[[1.0, 0.5, 0.0]]);
        game.world.bodies[slab].add_force(force.into(), true);
        game.run(30, Input::new());
        assert_near(game.world.bodies[slab].user_force() + Vector::Y * WEIGHT, force, 0.01);
        game.run(2, Input::new().with_jump(true));
        assert_near(game.world.bodies[slab].user_force(), force, 1e-3);
        assert_eq!(game.world.bodies[slab].user_torque(), Vector::ZERO);
    }
}

#[test]
fn a_game_that_resets_and_refills_the_force_keeps_the_weight() {
    let (mut game, slab) = on_slab(&[[0.0, 0.5, 0.0]]);
    for tick in 0..30 {
        let lift = 20.0 * tick as f32;
        game.world.bodies[slab].reset_forces(true);
        game.world.bodies[slab].add_force(Vector::Y * lift, true);
        game.run(1, Input::new());
        assert_near(game.world.bodies[slab].user_force(), [0.0, lift - WEIGHT, 0.0], 0.01);
    }
}

#[test]
fn none_is_left_however_the_character_goes() {
    let ways: [fn(&mut Game); 5] = [
        |game| game.heroes.remove(0).despawn(&mut game.backend()).unwrap(),
        |game| game.heroes.remove(0).teleport(&mut game.backend(), [9.0; 3]).unwrap(),
        |game| game.adapter.release_loads(&mut game.world.bodies),
        |game| game.backend().step(DT).unwrap(),
        |game| {
            game.world.remove_body(body_handle(game.heroes.remove(0).body()));
            game.run(1, Input::new());
        },
    ];
    for leave in ways {
        let (mut game, slab) = on_slab(&[[1.0, 0.5, 0.0]]);
        leave(&mut game);
        let slab = &game.world.bodies[slab];
        assert_eq!([slab.user_force(), slab.user_torque()], [Vector::ZERO; 2]);
    }
}

#[test]
fn the_last_character_that_the_game_removes_leaves_no_weight_in_its_own_steps() {
    let (mut game, slab) = on_slab(&[[0.0, 0.5, 0.0]]);
    game.update(Input::new());
    game.world.remove_body(body_handle(game.heroes[0].body()));
    game.adapter.begin_step(&mut game.world);
    assert_eq!(game.world.bodies[slab].user_force(), Vector::ZERO);
}

#[test]
fn falls_when_the_body_underfoot_is_removed() {
    let (mut game, slab) = on_slab(&[[0.0, 0.5, 0.0]]);
    game.world.remove_body(slab);
    game.run(60, Input::new());
    assert_near(game.feet(), [0.0; 3], 1e-3);
}

#[test]
fn a_force_of_the_games_that_is_as_large_as_the_weight_stays_the_games() {
    for share in [0.92, 1.0, 1.05, -1.0] {
        for [x, z] in [[0.0, 0.0], [20.0, 0.0], [5.0, -7.0]] {
            let (mut game, slab) = on_slab(&[[0.0, 0.5, 0.0]]);
            let force = [x, share * WEIGHT, z];
            game.world.bodies[slab].add_force(force.into(), true);
            game.run(30, Input::new());
            assert_near(game.world.bodies[slab].user_force() + Vector::Y * WEIGHT, force, 0.1);
            game.world.bodies[slab].add_force(-Vector::from(force) / 4.0 * 3.0, true);
            game.run(2, Input::new().with_jump(true));
            assert_near(game.world.bodies[slab].user_force() * 4.0, force, 0.01);
        }
    }
}

#[test]
fn a_refill_is_told_from_an_addition_whatever_it_holds() {
    let refills: [fn(f32) -> Vector; 2] = [
        |tick| Vector::Y * 900.0 * tick.sin(),
        |tick| Vector::new(9.0 + tick, 20.0 * tick + 5.0, -3.0 - tick),
    ];
    for refill in refills {
        let (mut game, slab) = on_slab(&[[0.0, 0.5, 0.0]]);
        for tick in 0..30 {
            let force = refill(tick as f32);
            game.world.bodies[slab].reset_forces(true);
            game.world.bodies[slab].add_force(force, true);
            game.run(1, Input::new());
            if tick > 0 {
                assert_near(game.world.bodies[slab].user_force() - force, [0.0, -WEIGHT, 0.0], 1.0);
            }
        }
    }
}
