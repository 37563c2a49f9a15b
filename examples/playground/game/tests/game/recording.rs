//! A saved scene plays to where the game was.

use playground_game::engine::Backend;
use playground_game::game::Game;
use playground_game::import::{Options, load};
use playground_game::level::Level;
use surefoot::conformance::{Command, Scene, Shape};
use surefoot::{Config, FlyConfig, Input};

use crate::import::cuboid;

fn game(level: Level) -> Game {
    let config = Config::platformer().with_every_move().with_parkour().with_fly(FlyConfig::new());
    Game::new(Backend::Rapier.create().unwrap(), level, config).unwrap()
}

/// Plays for `seconds` with every button and command, never far from the game's place.
fn roam(game: &mut Game, seconds: usize, random: &mut fastrand::Rng) {
    let home = game.level.places[game.place].1;
    for _ in 0..3 * seconds {
        let mut chance = |share| random.f32() < share;
        let buttons = Input::new().with_jump(chance(0.3)).with_sprint(chance(0.4)).with_dash(chance(0.1));
        let buttons = buttons.with_crouch(chance(0.15)).with_fly(chance(0.03));
        let goal = home + surefoot::Vector::new(random.f32() * 6.0 - 3.0, 0.0, random.f32() * -9.0);
        game.controls.set(buttons.with_movement(goal - game.hero().feet()));
        match random.u8(..40) {
            0 => game.knock_back().unwrap(),
            1 => game.vault().unwrap(),
            2 => game.lunge(),
            3 => game.go_to(game.place).unwrap(),
            4 => {
                game.command(Command::SetConfig(game.hero().config().with_speed(4.0 + random.f32()))).unwrap()
            }
            _ => {}
        }
        (0..20).for_each(|_| game.advance(1.0 / 60.0).unwrap());
    }
}

/// The scene, and how far from the player its replay ends.
fn save(game: &Game) -> (Scene, f32) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json");
    let gap = game.save_scene(&path).unwrap();
    assert!(game.save_scene(&path).is_err(), "it has written over a file");
    (Scene::load(path).unwrap(), gap)
}

#[test]
fn each_place_of_the_level_replays_from_the_middle_of_play() {
    for place in 0..Level::built_in().places.len() {
        let mut game = game(Level::built_in());
        game.go_to(place).unwrap();
        roam(&mut game, 13, &mut fastrand::Rng::with_seed(place as u64));
        let (scene, gap) = save(&game);
        assert!(gap < 0.001, "{}: {gap}", game.level.places[place].0);
        assert_eq!(scene.ticks(), 600);
        assert!(scene.bodies.len() < game.level.pieces.len());
    }
}

#[test]
fn a_ride_replays_on_each_thing_that_moves() {
    for feet in [[2.9, 0.3, -11.1], [5.6, 2.5, -11.1], [12.5, 0.3, -4.0], [9.0, 1.0, 2.0], [-18.0, 0.1, 4.0]]
    {
        let mut game = game(Level::built_in());
        game.command(Command::Teleport(feet)).unwrap();
        (0..700).for_each(|_| game.advance(1.0 / 60.0).unwrap());
        let (scene, gap) = save(&game);
        assert!(gap < 0.01, "{feet:?}: {gap}");
        assert_eq!(scene.faults(&game.physics.replay(&scene).unwrap()), []);
    }
}

#[test]
fn a_scene_has_only_the_triangles_that_were_near() {
    let steps = (0..200u8)
        .map(f32::from)
        .map(|step| cuboid([0.0, 0.1 * (step % 3.0), -2.0 * step], [40.0, 1.0, 2.0]));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("road.obj");
    std::fs::write(&path, steps.collect::<String>()).unwrap();
    let mut game = game(load(&path, Options::default(), &Config::new()).unwrap());
    assert!(game.save_scene(&folder.path().join("early.json")).is_err());
    for seconds in [2, 12] {
        roam(&mut game, seconds, &mut fastrand::Rng::with_seed(7));
        let (scene, gap) = save(&game);
        assert!(gap < 0.001, "{gap}");
        assert!(matches!(&scene.bodies[0].shape, Shape::Mesh(mesh) if mesh.triangles.len() < 300));
    }
}
