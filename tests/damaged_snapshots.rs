//! A snapshot that was damaged is refused, or else the character that it is restored to goes on.

#![cfg(feature = "rapier")]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};
use surefoot::conformance::{Prop, PropKind, Scenery};
use surefoot::rapier::RapierWorld;
use surefoot::*;

const DT: f32 = 1.0 / 60.0;
const SIZES: [f32; 14] = [0.0, 1e-40, 1e-30, 1e-9, 1e-4, 0.5, 1.0, 3.0, 200.0, 9e3, 9e4, 9e5, 9e8, 9e11];

/// How many snapshots each test damages, unless `SUREFOOT_DAMAGES` says.
fn count() -> u64 {
    std::env::var("SUREFOOT_DAMAGES").map_or(10_000, |count| count.parse().unwrap())
}

/// A yard with something for each move.
struct Game {
    world: RapierWorld,
    hero: Character,
}

impl Game {
    fn new() -> Self {
        let mut world = RapierWorld::empty([0.0, -9.81, 0.0].into());
        let sensor = |prop: Prop, kind| prop.with_kind(PropKind::Sensor).with_mark(Mark::new(kind));
        for prop in [
            Prop::cuboid([60.0, 1.0, 60.0], [0.0, -1.0, 0.0]),
            Prop::cuboid([1.0, 1.8, 9.0], [4.0, 1.8, 0.0]),
            Prop::cuboid([9.0, 1.0, 1.0], [0.0, 1.0, 4.0]),
            Prop::cuboid([9.0, 9.0, 1.0], [0.0, 9.0, -4.0]),
            Prop::cuboid([0.6, 0.15, 0.6], [-1.0, 0.15, 1.5]).with_mass(200.0),
            sensor(Prop::cuboid([0.5, 4.0, 0.02], [0.0, 4.0, -2.98]), MarkKind::Ladder),
            sensor(Prop::cuboid([2.0, 1.0, 3.0], [-5.0, 1.0, 0.0]), MarkKind::Water),
        ] {
            world.add(&prop).unwrap();
        }
        let turntable = Prop::cuboid([0.8, 0.1, 0.8], [1.5, 0.1, 1.5]).with_kind(PropKind::Kinematic);
        let turntable = world.add(&turntable).unwrap();
        world.set_motion(turntable, Vector::zeros(), Vector::y()).unwrap();
        let config = Config::shooter().with_jump_speed(5.5).with_every_move().with_parkour();
        let hero = Character::spawn(&mut world, config.with_fly(FlyConfig::new()), [0.0; 3]).unwrap();
        Self { world, hero }
    }

    fn tick(&mut self, input: &Input) -> Result<()> {
        self.hero.update(&mut self.world, input, DT)?;
        self.world.step(DT)
    }
}

fn random_input(dice: &mut Rng) -> Input {
    let (sin, cos) = (dice.f32() * std::f32::consts::TAU).sin_cos();
    let mut chance = |one_in: u8| dice.u8(..one_in) == 0;
    let input = Input::new().with_movement([cos, 0.0, sin]).with_jump(chance(2)).with_sprint(chance(2));
    input.with_dash(chance(8)).with_crouch(chance(6)).with_fly(chance(20)).with_noclip(chance(30))
}

/// Snapshots of every state that random play gets into, each with the input that goes on with it.
fn played() -> Vec<(Snapshot, Input)> {
    let (mut dice, mut found) = (Rng::with_seed(1), BTreeMap::new());
    for round in 0..150 {
        let (mut game, mut input) = (Game::new(), Input::new());
        match round % 10 {
            0 => game.hero.lock_to_plane([0.0, 0.0, 1.0]).unwrap(),
            1 => game.hero.set_time_scale(0.3).unwrap(),
            2 => game.hero.move_to(MoveTo::new([2.0, 0.0, -1.0], 0.5).with_arc_height(1.0)).unwrap(),
            _ => {}
        }
        for tick in 0..160 {
            if tick % 40 == 0 {
                input = random_input(&mut dice);
            }
            game.tick(&input).unwrap();
            let (hero, ground) = (&game.hero, game.hero.ground().contact.map(|ground| ground.surface.kind));
            let state =
                format!("{:?} {ground:?} {} {}", hero.mode(), hero.is_crouching(), (round % 10).min(2));
            found.entry(state).or_insert((hero.snapshot(&game.world).unwrap(), input));
        }
    }
    for mode in
        ["Dash", "Hang", "Ladder", "Mantle", "MoveTo", "Noclip", "Slide", "Swim", "WallRun", "WallSlide"]
    {
        assert!(found.keys().any(|state| state.starts_with(mode)), "it never got into {mode}");
    }
    found.into_values().collect()
}

/// The samples of the released formats whose files end in `extension`.
fn samples(extension: &str) -> Vec<(Vec<u8>, Input)> {
    let folder =
        |format| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("core/tests/samples/snapshots-{format}"));
    let files = [1, 2].into_iter().flat_map(|format| fs::read_dir(folder(format)).unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == extension && !path.ends_with("outcomes.json"));
    paths.sort();
    paths.iter().map(|path| (fs::read(path).unwrap(), Input::new())).collect()
}

/// Restores what `damage` makes of `whole` ones, which it describes, and plays on from each that is accepted.
fn check<T>(whole: &[(T, Input)], damage: impl Fn(&T, &mut Rng) -> (Option<Snapshot>, String)) {
    let (mut game, mut accepted, mut failures) = (Game::new(), 0, Vec::new());
    for seed in 0..count() {
        let dice = &mut Rng::with_seed(seed);
        let (stored, input) = &whole[dice.usize(..whole.len())];
        let (Some(snapshot), what) = damage(stored, dice) else { continue };
        if seed % 50 == 0 {
            game = Game::new();
        }
        let before = game.hero.clone();
        if game.hero.restore(&mut game.world, &snapshot).is_err() {
            assert!(snapshot.validate().is_err() && game.hero == before, "{seed}: {what}");
            continue;
        }
        accepted += 1;
        let inputs = [*input, random_input(dice), Input::new()];
        if let Err(error) = inputs.iter().flat_map(|input| [input; 3]).try_for_each(|input| game.tick(input))
        {
            failures.push(format!("{seed}: {what}: {error}"));
            game = Game::new();
        }
    }
    assert!(failures.is_empty(), "{} of {accepted}:\n{}", failures.len(), failures.join("\n"));
    assert!(accepted > count() / 10, "only {accepted} were accepted");
}

/// The JSON pointers to the numbers and switches in `value`.
fn leaves(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, part)| leaves(part, &format!("{path}/{key}"))).collect()
        }
        Value::Array(parts) => {
            (0..).zip(parts).flat_map(|(at, part)| leaves(part, &format!("{path}/{at}"))).collect()
        }
        Value::Number(_) | Value::Bool(_) => vec![path.to_owned()],
        _ => Vec::new(),
    }
}

fn with_bytes_changed(bytes: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.u8(1..4) {
        let at = dice.usize(..bytes.len());
        bytes[at] = if dice.bool() { dice.u8(..) } else { bytes[at] ^ (1 << dice.u8(..8)) };
    }
    bytes
}

#[test]
fn with_fields_changed() {
    let old =
        samples("json").into_iter().map(|(text, input)| (serde_json::from_slice(&text).unwrap(), input));
    let all = played().into_iter().map(|(snapshot, input)| (json!(snapshot), input)).chain(old);
    let all: Vec<_> = all.map(|(whole, input)| ((leaves(&whole, ""), whole), input)).collect();
    check(&all, |(paths, whole), dice| {
        let (mut damaged, mut what) = (whole.clone(), String::new());
        for _ in 0..dice.u8(1..5) {
            let path = &paths[dice.usize(..paths.len())];
            let leaf = damaged.pointer_mut(path).unwrap();
            *leaf = match *leaf {
                Value::Bool(switch) => json!(!switch),
                _ if leaf.is_u64() => json!(dice.u8(..)),
                _ => json!(SIZES[dice.usize(..SIZES.len())] * if dice.bool() { 1.0 } else { -1.0 }),
            };
            what += &format!("{path} = {leaf} ");
        }
        (serde_json::from_value(damaged).ok(), what)
    });
}

#[test]
fn with_bytes_changed_in_a_format_without_keys() {
    let new = played().into_iter().map(|(snapshot, input)| (postcard::to_stdvec(&snapshot).unwrap(), input));
    check(&new.chain(samples("postcard")).collect::<Vec<_>>(), |bytes, dice| {
        (postcard::from_bytes(&with_bytes_changed(bytes, dice)).ok(), String::new())
    });
}

#[test]
fn with_bytes_changed_in_the_compact_form() {
    check(&played(), |whole, dice| {
        let bytes = with_bytes_changed(&postcard::to_stdvec(&whole.compact()).unwrap(), dice);
        let compact = postcard::from_bytes::<CompactSnapshot>(&bytes).ok();
        (compact.map(|compact| compact.expand(whole.position, whole.velocity)), String::new())
    });
}

#[test]
fn whole_ones_are_accepted() {
    played().iter().for_each(|(snapshot, _)| assert_eq!(snapshot.validate(), Ok(())));
}
