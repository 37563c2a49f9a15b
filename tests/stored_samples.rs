//! Snapshots that a release wrote restore, and play on as they did in that release.

#![cfg(feature = "rapier")]

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surefoot::conformance::{Scene, Scenery, scene};
use surefoot::rapier::RapierWorld;
use surefoot::*;

/// How many ticks a sample is played on for.
const TICKS: usize = 30;

/// Whether the character is in the state that a sample is wanted of.
type Moment = fn(&Character) -> bool;

/// Each sample's name, the scene that it is from, and when. It is taken three ticks into that state.
const SAMPLES: [(&str, &str, Moment); 32] = [
    ("ground", "walk", |hero| hero.velocity().x > 0.0),
    ("stairs", "stairs-up", |hero| hero.feet().y > 0.4),
    ("wedged", "ditch", |hero| hero.is_grounded()),
    ("jump", "jump-running", |hero| hero.jump_state() == JumpState::Jumping),
    ("fall", "ledge-walk-off", |hero| hero.air_time() > 0.0),
    ("slide", "steep-is-not-ground", |hero| hero.velocity().x.abs() > 1.0),
    ("blast", "blast", |hero| hero.velocity().y > 1.0),
    ("ride", "carousel", |hero| hero.feet().z.abs() > 1.0),
    ("ride-jump", "platform-jump", |hero| hero.mode() == Mode::Air),
    ("sprint", "sprint", Character::is_sprinting),
    ("crouch", "crouch-tunnel", Character::is_crouching),
    ("dash", "dash", |hero| hero.mode() == Mode::Dash),
    ("wall-slide", "wall-slide-capped", |hero| hero.mode() == Mode::WallSlide),
    ("mantle", "mantle", |hero| hero.mode() == Mode::Mantle),
    ("ladder", "ladder-up", |hero| hero.mode() == Mode::Ladder),
    ("swim", "swim-dive", |hero| hero.mode() == Mode::Swim),
    ("custom", "walk", |hero| hero.mode() == Mode::Custom),
    ("power-slide", "slide-downhill", |hero| hero.mode() == Mode::Slide),
    ("hang", "hang-and-climb", |hero| hero.mode() == Mode::Hang),
    ("wall-run", "wall-run-round-a-curve", |hero| hero.mode() == Mode::WallRun),
    ("fly", "fly-and-hover", |hero| hero.mode() == Mode::Fly),
    ("noclip", "noclip-through-a-wall", |hero| hero.mode() == Mode::Noclip),
    ("root-motion", "lunge-on-stairs", |hero| hero.mode() == Mode::RootMotion),
    ("at-ledge", "guard-slides-along-the-edge", Character::is_at_ledge),
    ("ordered", "walk", |hero| hero.mode() == Mode::MoveTo && hero.time_scale() == 0.5),
    ("prone", "prone-through-a-vent", |hero| hero.mode() == Mode::Prone && hero.feet().x > 1.0),
    ("climb", "climb-and-mantle", |hero| hero.mode() == Mode::Climb),
    ("slope-slide", "slope-slide", |hero| hero.mode() == Mode::SlopeSlide),
    ("horse", "horse-on-stairs", |hero| hero.pose(1.0).pitch.abs() > 0.05),
    ("turning", "gravity-turns", |hero| (0.3..0.9).contains(&hero.up().y)),
    ("seated", "ride-a-cart", |hero| hero.riding().is_some()),
    ("holding", "carry-up-stairs", |hero| hero.held().is_some()),
];

/// Each released format, and how many of the samples it has.
const FORMATS: [(u8, usize); 3] = [(1, 17), (2, 25), (3, 32)];
/// The format that is written today.
const WRITTEN: u8 = 3;

/// A move of a game's own, which rises for as long as its memory says.
fn hover(now: &Situation<'_>, intent: &mut Intent) {
    DirectPolicy.steer(now, intent).unwrap();
    if now.input.movement != Vector::zeros() && intent.memory[0] < 0.29 {
        intent.memory[0] += now.dt;
        (intent.velocity.y, intent.gravity_scale, intent.is_custom) = (2.0, 0.0, true);
    }
}

struct Game {
    scene: Scene,
    world: RapierWorld,
    props: Vec<BodyId>,
    policy: &'static dyn VelocityPolicy,
    tick: usize,
}

impl Game {
    fn new(sample: &str, name: &str) -> Self {
        let scene = scene(name).unwrap();
        let mut world = RapierWorld::empty(scene.gravity.into());
        let props = scene.bodies.iter().map(|prop| world.add(prop).unwrap()).collect();
        Self { scene, world, props, policy: if sample == "custom" { &hover } else { &DirectPolicy }, tick: 0 }
    }

    fn spawn(&mut self) -> Character {
        Character::spawn(&mut self.world, self.scene.config(), self.scene.feet()).unwrap()
    }

    fn step(&mut self, hero: Option<&mut Character>) {
        let (dt, input) = (self.scene.hz.recip() as f32, self.scene.input_at(self.tick));
        for (index, motion) in self.scene.motions_at(self.tick) {
            self.world.set_motion(self.props[index], motion.velocity.into(), motion.spin.into()).unwrap();
        }
        if let Some(hero) = hero {
            if self.scene.name == "blast" && self.tick == 10 {
                self.world.set_linear_velocity(hero.body(), [6.0, 4.0, 0.0].into()).unwrap();
            }
            hero.update_with(&mut self.world, self.policy, &input, dt).unwrap();
        }
        self.world.step(dt).unwrap();
        self.tick += 1;
    }

    /// Where the feet are, and the mode, after playing on.
    fn play_on(&mut self, hero: &mut Character) -> (Vector, Mode) {
        (0..TICKS).for_each(|_| self.step(Some(hero)));
        (hero.feet(), hero.mode())
    }
}

fn folder(version: &Value) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("core/tests/samples/snapshots-{version}"))
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_sample_of_every_format_restores_and_plays_on() {
    FORMATS.into_iter().for_each(|(version, count)| check_samples(version, count));
}

/// They have snapshots, raw input, a hinge, new settings on the way, riding, holding, and a restart of the world.
#[test]
fn the_scenes_that_the_playground_recorded_play_to_their_ends() {
    for name in ["recorded", "action", "restarted"] {
        let scene = Scene::load(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("core/tests/samples/scene-1-{name}.json")),
        )
        .unwrap();
        assert_eq!(scene.faults(&conformance::replay::<RapierWorld>(&scene).unwrap()), [], "{name}");
    }
}

#[test]
fn the_format_that_is_written_reads_back_in_every_state() {
    for (sample, name, is_the_moment) in SAMPLES {
        let (snapshot, ..) = take_sample(sample, name, is_the_moment);
        assert_eq!(json!(snapshot)["version"], WRITTEN);
        assert_reads_back(&snapshot, sample);
    }
}

fn assert_reads_back(snapshot: &Snapshot, sample: &str) {
    let (text, bytes) = (serde_json::to_value(snapshot).unwrap(), postcard::to_stdvec(snapshot).unwrap());
    assert_eq!(serde_json::from_value::<Snapshot>(text).unwrap(), *snapshot, "{sample}, saved again");
    assert_eq!(postcard::from_bytes(&bytes), Ok(*snapshot), "{sample}, saved again");
}

/// The snapshot, its tick, and how it plays on.
fn take_sample(sample: &str, name: &str, is_the_moment: Moment) -> (Snapshot, usize, (Vector, Mode)) {
    let mut game = Game::new(sample, name);
    let mut hero = game.spawn();
    if sample == "ordered" {
        hero.lock_to_plane([0.0, 0.0, 1.0]).unwrap();
        hero.set_time_scale(0.5).unwrap();
        hero.move_to(MoveTo::new([3.0, 0.0, 0.0], 1.0).with_arc_height(1.0)).unwrap();
    }
    if sample == "seated" {
        hero.mount(&mut game.world, game.props[1], Seat::new([0.3, 0.2, 0.0])).unwrap();
    }
    if sample == "holding" {
        hero.hold(&game.world, game.props[1], Hold::new([0.0, 1.1, -1.0])).unwrap();
    }
    while game.tick == 0 || !is_the_moment(&hero) {
        assert!(game.tick < game.scene.ticks(), "{sample} never happens");
        game.step(Some(&mut hero));
    }
    (0..3).for_each(|_| game.step(Some(&mut hero)));
    let (snapshot, tick) = (hero.snapshot(&game.world).unwrap(), game.tick);
    (snapshot, tick, game.play_on(&mut hero))
}

fn check_samples(version: u8, count: usize) {
    let folder = folder(&json!(version));
    let outcomes = read_json(&folder.join("outcomes.json"));
    for &(sample, name, is_the_moment) in &SAMPLES[..count] {
        let (text, bytes) =
            (folder.join(format!("{sample}.json")), folder.join(format!("{sample}.postcard")));
        let snapshot: Snapshot = serde_json::from_slice(&fs::read(&text).unwrap()).unwrap();
        assert_eq!(postcard::from_bytes(&fs::read(bytes).unwrap()), Ok(snapshot), "{sample}");
        // A `Value` gives the keys in another order.
        assert_eq!(serde_json::from_value::<Snapshot>(read_json(&text)).unwrap(), snapshot, "{sample}");
        assert_reads_back(&snapshot, sample);

        let (tick, feet, mode): (usize, Vector, Mode) =
            serde_json::from_value(outcomes[sample].clone()).unwrap();
        let mut game = Game::new(sample, name);
        (0..tick).for_each(|_| game.step(None));
        let mut hero = game.spawn();
        hero.restore(&mut game.world, &snapshot).unwrap();
        assert!(is_the_moment(&hero), "{sample}: {hero:?}");
        let played = game.play_on(&mut hero);
        // The ledge guard that wrote format 2 let the character out over the edge, which is at x = 2, and so further along it.
        let (feet, slack) = if (version, sample) == (2, "at-ledge") {
            (Vector::new(2.0, feet.y, feet.z), 0.06)
        } else {
            (feet, 0.02)
        };
        assert!((played.0 - feet).norm() < slack && played.1 == mode, "{sample}: {played:?}, not {feet:?}");
    }
}

#[test]
#[ignore = "writes the samples of a new format, for a release"]
fn store_samples() {
    let mut files = Vec::new();
    let (mut outcomes, mut version) = (json!({}), Value::Null);
    for (sample, name, is_the_moment) in SAMPLES {
        let (snapshot, tick, (feet, mode)) = take_sample(sample, name, is_the_moment);
        (outcomes[sample], version) = (json!([tick, feet, mode]), json!(snapshot)["version"].take());
        files.push((format!("{sample}.json"), serde_json::to_vec(&snapshot).unwrap()));
        files.push((format!("{sample}.postcard"), postcard::to_stdvec(&snapshot).unwrap()));
    }
    files.push(("outcomes.json".to_owned(), serde_json::to_vec(&outcomes).unwrap()));
    let folder = folder(&version);
    fs::create_dir(&folder).expect("a format's samples are written once");
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
}
