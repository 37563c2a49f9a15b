//! What the crowd preset must still do.

#![cfg(feature = "rapier")]

use surefoot::Config;
use surefoot::conformance::{Scenery, Verdict, check_scene, course, scene};

fn passes_all_but_the_awkward_scenes<W: Scenery>() {
    let scenes = course().map(|name| scene(name).unwrap()).filter(|scene| scene.group != "awkward");
    let verdicts = scenes.map(|scene| check_scene::<W>(&scene.with_base_config(Config::crowd())));
    assert_eq!(verdicts.filter(|verdict| *verdict != Verdict::Passed).collect::<Vec<_>>(), []);
}

#[test]
fn on_rapier() {
    passes_all_but_the_awkward_scenes::<surefoot::rapier::RapierWorld>();
}

#[cfg(feature = "avian")]
#[test]
fn on_avian() {
    passes_all_but_the_awkward_scenes::<surefoot::avian::AvianWorld>();
}
