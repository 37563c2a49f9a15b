//! What the crowd preset must still do.

#![cfg(feature = "rapier")]

use surefoot::Config;
use surefoot::conformance::{Scenery, Verdict, check_scene, course, scene};

fn passes_all_but_the_awkward_scenes<W: Scenery>() {
    for scene in course().map(|name| scene(name).unwrap()).filter(|scene| scene.group != "awkward") {
        assert_eq!(check_scene::<W>(&scene.with_base_config(Config::crowd())), Verdict::Passed);
    }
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
