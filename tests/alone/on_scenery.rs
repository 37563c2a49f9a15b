//! Where nothing else moves, it goes just where the world's steps take it.

use std::cell::RefCell;
use std::collections::VecDeque;

use rayon::prelude::*;
use surefoot::conformance::{Command, Driver, Scene, replay_with};

use super::*;

on_each_backend!(a_look_ahead_tells_where_it_lands, a_refused_replay_changes_nothing);

const REWIND: usize = 8;

thread_local! {
    /// How far from the stepped character each replay of a scene has ended.
    static MISSES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
}

/// After each tick, it plays the latest ones again. Before each, it looks ahead.
struct Doubter {
    hero: Character,
    events: Vec<Event>,
    /// The start of each tick since the latest command, with its input.
    past: VecDeque<(Snapshot, Input)>,
    dt: f32,
}

impl<W: Scenery> Driver<W> for Doubter {
    fn spawn(world: &mut W, config: Config, feet: Vector) -> Result<Self> {
        Ok(Self {
            hero: Character::spawn(world, config, feet)?,
            events: Vec::new(),
            past: VecDeque::new(),
            dt: DT,
        })
    }

    fn body(&self) -> BodyId {
        self.hero.body()
    }

    fn obey(&mut self, world: &mut W, command: Command) -> Result<()> {
        self.past.clear();
        command.carry_out(&mut self.hero, world)
    }

    fn steer(&mut self, world: &mut W, input: &Input, dt: f32) -> Result<()> {
        // A ragdoll is the engine's to move.
        if self.past.len() == REWIND || self.hero.is_disabled() {
            self.past.pop_front();
        }
        self.past.extend((!self.hero.is_disabled()).then_some((self.hero.snapshot(world)?, *input)));
        let foreseen = self.hero.look_ahead(world, dt)?.tick(input)?;
        (self.events, self.dt) = (self.hero.update(world, input, dt)?.iter().collect(), dt);
        assert_eq!(foreseen.mode, self.hero.mode());
        if !self.hero.is_disabled() {
            assert!((foreseen.velocity - self.hero.velocity()).norm() * dt < 1e-3);
        }
        Ok(())
    }

    fn read(&mut self, world: &W) -> Result<(Character, Vec<Event>)> {
        self.hero.sync(world)?;
        if let Some((from, _)) = self.past.front() {
            let (_, end) =
                self.hero.play_alone(world, from, self.past.len(), self.dt, |hero, solo, tick| {
                    hero.update(solo, &self.past[tick].1, self.dt).map(drop)
                })?;
            let miss = (end.position - self.hero.snapshot(world)?.position).norm();
            MISSES.with_borrow_mut(|misses| misses.push(miss));
        }
        Ok((self.hero.clone(), std::mem::take(&mut self.events)))
    }
}

/// Over every scene in which nothing else moves: the share of replays that miss by over a millimetre, and the largest miss.
fn misses<W: Scenery>() -> [f32; 2] {
    let is_still = |text: &String| {
        !["\"others\"", "\"kicks\"", "\"kinematic\"", "\"dynamic\""].iter().any(|word| text.contains(word))
    };
    let folders =
        ["conformance/scenes", "conformance/extra-scenes"].map(|name| std::fs::read_dir(name).unwrap());
    let texts =
        folders.into_iter().flatten().map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let scenes: Vec<_> = texts.filter(is_still).map(|text| Scene::from_json(&text).unwrap()).collect();
    let play = |scene: &Scene| replay_with::<W, Doubter>(scene).map(|_| MISSES.take()).unwrap();
    let all: Vec<_> = scenes.par_iter().flat_map_iter(play).collect();
    let share = all.iter().filter(|&&miss| miss > 1e-3).count() as f32 / all.len() as f32;
    let worst = all.iter().copied().fold(0.0, f32::max);
    println!(
        "{} replays in {} scenes: {:.2}% over 1 mm, and {worst} m at worst",
        all.len(),
        scenes.len(),
        100.0 * share
    );
    assert!(scenes.len() > 200);
    [share, worst]
}

#[test]
fn in_the_builtin_world_every_replay_is_exact() {
    assert_eq!(misses::<builtin::BuiltinWorld>(), [0.0; 2]);
}

/// An engine rounds otherwise, bumps the body at inner edges, and frees it from an overlap at a pace of its own.
fn check_engine<W: Scenery>() {
    let [share, worst] = misses::<W>();
    assert!(share < 0.005 && worst < 0.11, "docs/testing.md states these");
}

#[test]
fn on_rapier_nearly_every_replay_is_within_a_millimetre() {
    check_engine::<rapier::RapierWorld>();
}

#[cfg(feature = "avian")]
#[test]
fn on_avian_nearly_every_replay_is_within_a_millimetre() {
    check_engine::<avian::AvianWorld>();
}

fn a_look_ahead_tells_where_it_lands<W: Scenery>() {
    for (gap, hz) in [(3.0, 30.0), (4.5, 60.0), (5.0, 144.0), (7.5, 60.0)] {
        let (mut world, dt) = (field::<W>(), 1.0 / hz);
        world.add(&Prop::cuboid([5.0, 1.0, 5.0], [-5.0, 1.0, 0.0])).unwrap();
        world.add(&Prop::cuboid([5.0, 1.0, 5.0], [gap + 5.0, 1.0, 0.0])).unwrap();
        let mut hero = Character::spawn(&mut world, Config::new(), [-0.2, 2.0, 0.0]).unwrap();
        let before = tick(&mut world, &mut hero, &Input::new(), dt);
        let leap = Input::new().with_movement([1.0, 0.0, 0.0]).with_jump(true);

        let landing = hero.look_ahead(&world, dt).unwrap().landing(&leap, 3.0).unwrap().unwrap();
        let samples: Vec<_> = hero.look_ahead(&world, dt).unwrap().samples(&leap, landing.time).collect();
        assert_eq!(hero.snapshot(&world).unwrap(), before);
        assert_eq!((samples.last(), landing.feet.y > 1.9), (Some(&Ok(landing)), gap < 6.0));
        for sample in samples.into_iter().map(Result::unwrap) {
            tick(&mut world, &mut hero, &leap, dt);
            assert!(
                (sample.feet - hero.feet()).norm() < 1e-3 && (sample.facing - hero.facing()).norm() < 1e-3
            );
            assert_eq!(sample.mode, hero.mode());
        }
    }
}

fn a_refused_replay_changes_nothing<W: Scenery>() {
    let (mut world, run) = (field::<W>(), Input::new().with_movement([1.0, 0.0, 0.0]));
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap();
    let from = tick(&mut world, &mut hero, &run, DT);
    let now = tick(&mut world, &mut hero, &run, DT);
    for dt in [0.0, -1.0, f32::NAN] {
        assert!(matches!(
            hero.replay(&mut world, &from, 2, dt, |_, _, _| Ok(())),
            Err(Error::InvalidValue { name: "dt", .. })
        ));
    }
    let bad = run.with_movement([f32::NAN; 3]);
    let result = hero.replay(&mut world, &from, 9, DT, |hero, solo, tick| {
        hero.update(solo, if tick < 5 { &run } else { &bad }, DT).map(drop)
    });
    assert!(result.is_err());
    assert_eq!(hero.snapshot(&world).unwrap(), now);
}

/// Rises for as long as its fuel lasts.
#[derive(Clone)]
struct Jet;

impl CharacterMove for Jet {
    type State = u8;
    type Input = bool;
    type Event = ();

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.input && data.state < 12)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        (data.state, intent.velocity, intent.keeps_to_ground) = (data.state + 1, now.up * 4.0, false);
        Ok(if data.state < 12 { MoveStatus::Running } else { MoveStatus::Finished })
    }
}

#[test]
fn a_games_own_move_is_replayed_and_foreseen() {
    let (mut world, input) = (field::<rapier::RapierWorld>(), Input::new());
    let mut hero = Character::spawn(&mut world, Config::new(), [0.0; 3]).unwrap().with_moves(Jet);
    let from = hero.snapshot(&world).unwrap();
    let mut ahead = hero.look_ahead(&world, DT).unwrap();
    let foreseen = (0..20).map(|_| ahead.tick(&input, true).unwrap()).last().unwrap();
    for _ in 0..20 {
        hero.update(&mut world, &input, false, DT).unwrap();
        world.step(DT).unwrap();
    }
    hero.replay(&mut world, &from, 20, DT, |hero, solo, _| hero.update(solo, &input, true, DT).map(drop))
        .unwrap();
    assert!(hero.feet().y > 0.9 && (hero.feet() - foreseen.feet).norm() < 1e-3, "{}", hero.feet());
    assert_eq!(*hero.state(), 12);
}
