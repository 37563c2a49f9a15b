//! Random worlds with every move on, in levels that invite them.

mod action;
mod faults;
mod generate;
mod placement;
mod rough;
mod watch;

use std::collections::BTreeMap;

use rayon::prelude::*;
use surefoot::rapier::RapierWorld;
use surefoot::{Config, Event, FlyConfig, LedgeGuardConfig, Mode, QuakeConfig};

use crate::play::{self, Engine};
use generate::Kind;
use watch::Watcher;

/// What is counted, and the least share of the worlds that it has to happen in.
const COUNTED: [(Event, f32); 19] = [
    (Event::ModeBegan(Mode::Dash), 0.9),
    (Event::ModeBegan(Mode::Mantle), 0.5),
    (Event::ModeBegan(Mode::Ladder), 0.25),
    (Event::ModeBegan(Mode::Swim), 0.1),
    (Event::ModeBegan(Mode::WallSlide), 0.5),
    (Event::WallJumped, 0.3),
    (Event::AirJumped, 0.2),
    (Event::Crouched, 0.9),
    (Event::SprintBegan, 0.9),
    (Event::DroppedDown, 0.05),
    (Event::ModeBegan(Mode::Slide), 0.1),
    (Event::ModeBegan(Mode::Hang), 0.05),
    (Event::ModeBegan(Mode::WallRun), 0.1),
    (Event::ModeBegan(Mode::Fly), 0.1),
    (Event::ModeBegan(Mode::Noclip), 0.1),
    (Event::ModeBegan(Mode::RootMotion), 0.1),
    (Event::ModeBegan(Mode::MoveTo), 0.1),
    (Event::StoppedAtLedge, 0.02),
    (Event::Arrived, 0.1),
];

/// The faults of one world, and how often each counted event happened in it.
fn world<W: Engine>(seed: u64, kind: Kind) -> (Vec<String>, [usize; COUNTED.len()]) {
    let (file, config) = generate::scene(seed, kind);
    let (faults, samples) = judge::<W>(&file, config);
    crate::save_if_faulty(&file, &faults);
    let events = || samples.iter().flat_map(|sample| sample.events);
    (faults, COUNTED.map(|(counted, _)| events().filter(|&event| event == counted).count()))
}

/// Plays a world, and returns its faults too.
fn judge<W: Engine>(file: &serde_json::Value, config: Config) -> (Vec<String>, Vec<play::Sample>) {
    let mut watcher = Watcher::new(file);
    let samples =
        play::play_watched::<W>(file, config, play::surefoot, |hero, world| watcher.look(hero, world));
    ([faults::find, placement::find].map(|find| find(&samples, &watcher.seen, &config)).concat(), samples)
}

/// Each kind comes with each of the six [`config`]s in turn.
fn kind(seed: u64) -> Kind {
    use Kind::{Guarded, Plane, Ragdoll, Rough, Square};
    [Square, Rough, Ragdoll, Square, Rough, Plane, Square, Guarded][(seed / 6 % 8) as usize]
}

fn assert_faulty_at_most<W: Engine>(most: usize, count: u64) {
    let first = crate::first_world();
    let worlds: BTreeMap<_, _> =
        (first..first + count).into_par_iter().map(|seed| (seed, world::<W>(seed, kind(seed)))).collect();
    let faulty: Vec<_> = worlds.iter().filter(|(_, (faults, _))| !faults.is_empty()).collect();
    println!("{} of {count} worlds with every move have a fault:", faulty.len());
    faulty.iter().for_each(|(seed, (faults, _))| println!("world {seed}: {}", faults.join("; ")));
    let mut rare = Vec::new();
    for (index, (event, least)) in COUNTED.into_iter().enumerate() {
        let counts = || worlds.values().map(|(_, counts)| counts[index]);
        let (times, seen_in) = (counts().sum::<usize>(), counts().filter(|&times| times > 0).count());
        println!("{event:?}: {times} times, in {seen_in} worlds");
        rare.extend(((seen_in as f32) < least * count as f32).then_some(event));
    }
    assert!(rare.is_empty(), "the worlds no longer invite {rare:?}");
    assert!(faulty.len() <= most);
}

macro_rules! on_engine {
    ($name:ident, $world:ty) => {
        mod $name {
            use super::*;

            #[test]
            fn no_fault_in_48_worlds() {
                assert_faulty_at_most::<$world>(0, 48);
            }

            #[test]
            #[ignore = "long"]
            fn at_most_one_fault_in_2000_worlds() {
                assert_faulty_at_most::<$world>(1, 2000);
            }

            #[test]
            fn no_fault_in_42_worlds_of_an_action_game() {
                action::assert_faulty_at_most::<$world>(0, 42);
            }

            #[test]
            #[ignore = "long"]
            fn at_most_7_faults_in_1400_worlds_of_an_action_game() {
                action::assert_faulty_at_most::<$world>(7, 1400);
            }
        }
    };
}

on_engine!(rapier, RapierWorld);
#[cfg(feature = "avian")]
on_engine!(avian, surefoot::avian::AvianWorld);

/// The moves of [`Config::with_every_move`], with one of three feels, and parkour where things are rough. Every other
/// world has all the rest too, and at times Quake's feel.
fn config(seed: u64, kind: Kind) -> Config {
    let config =
        [Config::new(), Config::shooter(), Config::platformer()][(seed % 3) as usize].with_every_move();
    if seed.is_multiple_of(2) {
        return match kind {
            Kind::Square => config,
            Kind::Guarded => config.with_ledge_guard(LedgeGuardConfig::new()),
            _ => config.with_parkour(),
        };
    }
    let mut dice = fastrand::Rng::with_seed(seed);
    let guard = LedgeGuardConfig::new().with_only_crouched(dice.bool() && kind != Kind::Guarded);
    let config =
        config.with_parkour().with_fly(FlyConfig::new()).with_ledge_guard(guard).with_flat_foot(dice.bool());
    let config = config
        .with_crest_speed(dice.bool().then_some(7.5))
        .with_snap_distance(dice.bool().then(|| dice.f32()));
    config.with_quake((dice.u8(..4) == 0).then(QuakeConfig::new))
}

/// A drop through a one-way platform that is over within one tick, and noclip that ends inside a lift.
#[test]
fn no_fault_in_worlds_with_a_rare_trap() {
    for seed in [60_451, 60_755, 60_309, 61_123] {
        assert_eq!(world::<RapierWorld>(seed, Kind::Square).0, [""; 0], "world {seed}");
    }
}

/// A horse's trunk between walls that are nearly opposite, dashes with a held prop behind, and a swimmer who takes hold
/// of a wall at the bottom.
#[test]
fn no_fault_in_action_worlds_with_a_rare_trap() {
    for seed in [3_400_061, 3_400_824, 3_400_302, 3_301_021, 3_501_304, 3_401_372] {
        assert_eq!(action::play::<surefoot::rapier::RapierWorld>(seed).0, None);
    }
}
