//! Random worlds with random input. docs/testing.md has the rules and the command for the long run.

#![cfg(feature = "rapier")]

mod faults;
mod generate;
mod measure;
mod meshes;
mod play;
mod with_moves;

use play::{Controller, Engine};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;
use surefoot::Config;
use surefoot::rapier::RapierWorld;

const DEFAULT_SIZE: [f32; 2] = [0.4, 2.0];

/// The faults in one world.
fn faults_in<W: Engine>(
    seed: u64,
    size: [f32; 2],
    hz: u32,
    base: Config,
    controller: Controller<W>,
) -> Vec<String> {
    let scene = generate::scene(seed, size, hz);
    let faults = faults::find(&play::play(&scene, base, controller));
    save_if_faulty(&scene, &faults);
    faults
}

/// With `SUREFOOT_TRACES` set, a faulty world is saved there as a scene.
fn save_if_faulty(scene: &serde_json::Value, faults: &[String]) {
    if let Some(folder) = std::env::var_os("SUREFOOT_TRACES").filter(|_| !faults.is_empty()) {
        std::fs::create_dir_all(&folder).unwrap();
        let name = format!("{}.json", scene["name"].as_str().unwrap());
        std::fs::write(std::path::Path::new(&folder).join(name), scene.to_string()).unwrap();
    }
}

fn first_world() -> u64 {
    std::env::var("SUREFOOT_FIRST_WORLD").map_or(0, |seed| seed.parse().unwrap())
}

/// One line for each of the first `count` worlds that has a fault, at the default size and 60 Hz.
fn survey<W: Engine>(count: u64, base: Config, controller: Controller<W>) -> Vec<String> {
    let first = first_world();
    let line = |seed| {
        let faults = faults_in(seed, DEFAULT_SIZE, 60, base, controller);
        (!faults.is_empty()).then(|| format!("world {seed}: {}", faults.join("; ")))
    };
    (first..first + count).into_par_iter().filter_map(line).collect()
}

fn assert_faulty_at_most<W: Engine>(most: usize, count: u64) {
    let faulty = survey::<W>(count, Config::new(), play::surefoot);
    println!("{} of {count} worlds have a fault:\n{}", faulty.len(), faulty.join("\n"));
    assert!(faulty.len() <= most);
}

/// The crowd preset has a fault in under 1% of the worlds, and never goes through anything.
fn assert_crowd_holds<W: Engine>(count: u64) {
    let faulty = survey::<W>(count, Config::crowd(), play::surefoot);
    println!("the crowd preset has a fault in {} of {count} worlds:\n{}", faulty.len(), faulty.join("\n"));
    assert!(100 * faulty.len() < count as usize && !faulty.iter().any(|line| line.contains(faults::THROUGH)));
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
            fn at_most_one_fault_in_5000_worlds() {
                assert_faulty_at_most::<$world>(1, 5000);
            }

            #[test]
            fn a_crowd_has_no_fault_in_24_worlds() {
                assert_crowd_holds::<$world>(24);
            }

            #[test]
            #[ignore = "long"]
            fn a_crowd_has_a_fault_in_under_10_of_1000_worlds() {
                assert_crowd_holds::<$world>(1000);
            }

            proptest! {
                #![proptest_config(ProptestConfig {
                    cases: 24,
                    rng_seed: RngSeed::Fixed(1),
                    max_shrink_iters: 16,
                    failure_persistence: None,
                    ..ProptestConfig::default()
                })]

                #[test]
                fn no_fault_at_any_size_or_rate(seed: u64, radius in 0.25f32..0.55, cylinder in 0.2f32..1.5, hz in 45u32..=144) {
                    let faults = faults_in::<$world>(seed, [radius, cylinder + 2.0 * radius], hz, Config::new(), play::surefoot);
                    prop_assert!(faults.is_empty(), "{faults:?}");
                }
            }
        }
    };
}

on_engine!(rapier, RapierWorld);
#[cfg(feature = "avian")]
on_engine!(avian, surefoot::avian::AvianWorld);

/// Impulses into a sloping crease, a slide off a bank onto a step, pushes on a wedged prop, rocks that are steps
/// from one side alone, and landings between a wall and a step on a fast vehicle.
#[test]
fn no_fault_in_worlds_with_a_rare_trap() {
    for seed in [
        100_723, 103_396, 104_253, 103_608, 104_395, 113_608, 900_677, 901_022, 902_021, 903_309, 3_500_915,
        3_503_735,
    ] {
        let faults = faults_in::<RapierWorld>(seed, DEFAULT_SIZE, 60, Config::new(), play::surefoot);
        assert!(faults.is_empty(), "world {seed}: {faults:?}");
    }
}

#[test]
fn the_checker_faults_the_one_ray_recipe() {
    let faulty = survey::<RapierWorld>(48, Config::new(), play::one_ray).len();
    println!("the one-ray recipe has a fault in {faulty} of 48 worlds");
    assert!(faulty >= 12, "only {faulty} of 48");
}
