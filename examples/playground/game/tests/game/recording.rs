//! A saved scene plays to where the game was.

use playground_game::engine::Backend;
use playground_game::game::Game;
use playground_game::import::{Options, load};
use playground_game::level::Level;
use playground_game::recording::Saved;
use surefoot::conformance::{Command, Scene, Shape};
use surefoot::{ClimbConfig, Config, FlyConfig, Input, ProneConfig, Vector};

use crate::import::cuboid;

const BACKENDS: &[Backend] = &[
    Backend::Rapier,
    Backend::Builtin,
    #[cfg(feature = "avian")]
    Backend::Avian,
];

fn game(backend: Backend, level: Level) -> Game {
    let config = Config::platformer().with_every_move().with_parkour().with_fly(FlyConfig::new());
    let config = config.with_prone(ProneConfig::new()).with_climb(ClimbConfig::new());
    let config = config.with_up_turn_time(0.4).with_follows_vehicles(true);
    Game::new(backend.create().unwrap(), level, config).unwrap()
}

fn play(game: &mut Game, ticks: usize) {
    (0..ticks).for_each(|_| game.advance(1.0 / 60.0).unwrap());
}

fn go_to(game: &mut Game, name: &str) {
    game.go_to(game.level.places.iter().position(|place| place.0.starts_with(name)).unwrap()).unwrap();
}

/// Plays for `seconds` with every button and command, never far from `home`.
fn roam(game: &mut Game, home: Vector, seconds: usize, random: &mut fastrand::Rng) {
    for _ in 0..3 * seconds {
        let mut chance = |share| random.f32() < share;
        let buttons = Input::new().with_jump(chance(0.3)).with_sprint(chance(0.4)).with_dash(chance(0.1));
        let buttons = buttons.with_crouch(chance(0.15)).with_fly(chance(0.03));
        let buttons = buttons.with_prone(chance(0.05)).with_climb(chance(0.1));
        let goal = home + Vector::new(random.f32() * 6.0 - 3.0, 0.0, random.f32() * -9.0);
        game.controls.set(buttons.with_movement(goal - game.hero().feet()));
        match random.u8(..40) {
            0 => game.knock_back().unwrap(),
            1 => game.vault().unwrap(),
            2 => game.lunge(),
            3 => game.command(Command::Teleport(home.into())).unwrap(),
            4 => {
                game.command(Command::SetConfig(game.hero().config().with_speed(4.0 + random.f32()))).unwrap()
            }
            5..10 => game.use_nearest().unwrap(),
            _ => {}
        }
        play(game, 20);
    }
}

/// Saves a scene, and checks that the file meets what it expects, as `replay --check` does.
fn save(game: &Game) -> (Scene, Saved) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json");
    let saved = game.save_scene(&path).unwrap();
    let scene = Scene::load(path).unwrap();
    assert_eq!(scene.faults(&game.physics.replay(&scene).unwrap()), [], "{}", game.physics.name());
    (scene, saved)
}

/// Random play of 11 to 29 s from `home`, and what is saved of that.
fn try_once(mut game: Game, home: Vector, seed: u64) -> Saved {
    let mut random = fastrand::Rng::with_seed(seed);
    game.command(Command::Teleport(home.into())).unwrap();
    roam(&mut game, home, random.usize(11..30), &mut random);
    save(&game).1
}

fn among_crates(backend: Backend, seed: u64) -> Saved {
    let homes = [Vector::new(4.3, 0.0, -1.5), Vector::new(-6.0, 0.0, 80.5)];
    try_once(game(backend, Level::built_in()), homes[seed as usize % 2], seed)
}

fn at_a_place(backend: Backend, level: Level, seed: u64) -> Saved {
    let home = level.places[seed as usize % level.places.len()].1;
    try_once(game(backend, level), home, seed)
}

#[test]
fn play_among_crates_replays_exactly() {
    for (&backend, seed) in BACKENDS.iter().cycle().zip(0..6) {
        let saved = among_crates(backend, seed);
        assert!(saved.gap == 0.0 && (10.0..20.0).contains(&saved.seconds), "{seed}: {saved}");
    }
}

#[test]
fn each_place_of_the_level_replays_from_the_middle_of_play() {
    for place in 0..Level::built_in().places.len() {
        let saved = at_a_place(Backend::Rapier, Level::built_in(), place as u64);
        assert_eq!(saved.gap, 0.0, "{}", Level::built_in().places[place].0);
    }
}

#[test]
fn a_ride_replays_on_each_thing_that_moves() {
    for feet in [[2.9, 0.3, -11.1], [5.6, 2.5, -11.1], [12.5, 0.3, -4.0], [9.0, 1.0, 2.0], [-18.0, 0.1, 4.0]]
    {
        let mut game = game(Backend::Rapier, Level::built_in());
        game.command(Command::Teleport(feet)).unwrap();
        play(&mut game, 700);
        assert_eq!(save(&game).1.gap, 0.0, "{feet:?}");
    }
}

#[test]
fn the_horse_the_truck_and_a_crate_are_kept_in_each_new_world_and_replay() {
    for (&backend, thing) in
        BACKENDS.iter().flat_map(|one| ["horse", "truck", "pick up"].map(|thing| (one, thing)))
    {
        let mut game = game(backend, Level::built_in());
        if thing == "pick up" && !game.physics.is_dynamic() {
            continue;
        }
        go_to(&mut game, thing);
        if thing == "truck" {
            game.command(Command::Teleport([25.0, 0.3, 98.0])).unwrap();
        }
        play(&mut game, 2);
        game.use_nearest().unwrap();
        // The first scene has the command, and the second starts from what came of it.
        for _ in 0..2 {
            for turn in (0..65u8).map(f32::from) {
                game.controls.set(Input::new().with_movement(Vector::new(turn.sin(), 0.0, turn.cos()) * 0.5));
                play(&mut game, 10);
            }
            let on = format!("{thing} on {}", game.physics.name());
            assert!(game.hero().riding().or(game.hero().held()).is_some(), "{on}");
            assert_eq!(save(&game).1.gap, 0.0, "{on}");
        }
    }
}

#[test]
fn the_vent_lets_only_one_who_lies_down_through() {
    let mut game = game(Backend::Rapier, Level::built_in());
    go_to(&mut game, "prone");
    for is_prone in [false, true] {
        game.controls.set(Input::new().with_movement(-Vector::z()).with_crouch(true).with_prone(is_prone));
        play(&mut game, 500);
        assert_eq!(game.hero().feet().z < 74.0, is_prone, "{}", game.hero().feet());
    }
}

#[test]
fn a_new_world_does_not_show_in_a_walk() {
    for &backend in BACKENDS {
        let mut game = game(backend, Level::built_in());
        game.command(Command::Teleport([28.0, 0.0, 60.0])).unwrap();
        play(&mut game, 540);
        game.controls.set(Input::new().with_movement(-Vector::z()));
        play(&mut game, 50);
        let (stride, mut drawn) = (game.hero().velocity() / 60.0, game.hero_pose().feet);
        for _ in 0..20 {
            play(&mut game, 1);
            let moved = game.hero_pose().feet - std::mem::replace(&mut drawn, game.hero_pose().feet);
            assert!((moved - stride).norm() < 1e-4 && game.hero().is_grounded(), "{moved} {stride}");
        }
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
    for &backend in BACKENDS {
        let mut game = game(backend, load(&path, Options::default(), &Config::new()).unwrap());
        assert!(game.save_scene(&folder.path().join("early.json")).is_err());
        play(&mut game, 30);
        assert!(game.save_scene(&path).is_err(), "it has written over a file");
        let (scene, saved) = save(&game);
        assert!(saved.gap == 0.0 && !saved.is_whole, "{saved}");
        assert!(matches!(&scene.bodies[0].shape, Shape::Mesh(mesh) if mesh.triangles.len() < 300));
        let home = game.level.places[0].1;
        assert_eq!(try_once(game, home, 7).gap, 0.0);
    }
}

/// Prints the table in `docs/playground.md`. `LEVELS` may name a folder of OBJ files.
#[test]
#[ignore = "it takes minutes"]
fn many_recordings_replay_exactly() {
    let files = std::env::var_os("LEVELS").into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "obj"));
    files.sort();
    let mut worst = 0.0;
    for &backend in BACKENDS {
        let imported = |seed: u64| {
            let level = load(&files[seed as usize / 4 % files.len()], Options::default(), &Config::new());
            at_a_place(backend, level.unwrap(), seed)
        };
        let rows: [(_, usize, &dyn Fn(u64) -> Saved); 3] = [
            ("crates", 120, &|seed| among_crates(backend, seed)),
            ("places", Level::built_in().places.len(), &|seed| at_a_place(backend, Level::built_in(), seed)),
            ("imported", 4 * files.len(), &imported),
        ];
        for (name, tries, once) in rows {
            let all: Vec<_> = (9000..).take(tries).map(once).collect();
            let exact = all.iter().filter(|saved| saved.gap == 0.0).count();
            let whole = all.iter().filter(|saved| saved.is_whole).count();
            worst = all.iter().map(|saved| saved.gap).fold(worst, f64::max);
            println!("{backend:?}, {name}: {exact} of {tries} are exact, and {whole} have the whole level");
        }
    }
    assert_eq!(worst, 0.0);
}

#[test]
fn a_scene_goes_on_through_its_restarts() {
    let text = |restarts: &str| {
        format!(
            r#"{{ "hz": 60, "seconds": 2, "gravity": [0, -9.81, 0], {restarts}
            "character": {{ "feet": [0, 0, 0], "config": {} }},
            "input": [{{ "from": 0, "move": [1, 0] }}],
            "commands": [{{ "at": 0, "call": {{ "ignore": 1 }} }}],
            "bodies": [
                {{ "box": [50, 0.5, 50], "at": [0, -0.5, 0], "kind": "kinematic", "motion": [{{ "spin": [0, 0.02, 0] }}] }},
                {{ "box": [0.2, 2, 9], "at": [7, 2, 0] }}
            ] }}"#,
            serde_json::json!(Config::new())
        )
    };
    for backend in BACKENDS {
        let end = |restarts| {
            let trace =
                backend.create().unwrap().replay(&Scene::from_json(&text(restarts)).unwrap()).unwrap();
            Vector::from(trace.rows[119].feet.map(|part| part as f32))
        };
        let (plain, restarted) = (end(""), end(r#""restarts": [0, 0.5, 1],"#));
        assert!(plain.x > 9.0 && (plain - restarted).norm() < 0.001, "{backend:?}: {plain} {restarted}");
    }
    let error = Scene::from_json(&text(&format!(r#""restarts": {:?},"#, [1; 11]))).unwrap_err();
    assert!(error.to_string().contains("the number of restarts is 11"), "{error}");
}
