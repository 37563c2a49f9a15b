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

#[cfg(feature = "rapier")]
#[test]
fn the_preset_suits_a_capsule_of_any_size() {
    use surefoot::conformance::{Prop, Scenery};
    use surefoot::prelude::*;
    for radius in [0.05, 0.15, 0.25] {
        let mut physics = RapierWorld::new();
        physics.add(&Prop::cuboid([9.0, 0.5, 9.0], [0.0, -0.5, 0.0])).unwrap();
        physics.add(&Prop::cuboid([0.5, 2.0, 9.0], [3.5, 0.0, 0.0])).unwrap();
        let config = Config::crowd().with_capsule(CapsuleSize::from_total_height(radius, 4.0 * radius));
        let mut hero = Character::spawn(&mut physics, config, [0.0; 3]).unwrap();
        for _ in 0..60 {
            hero.update(&mut physics, &Input::new().with_movement([1.0, 0.0, 0.0]), 1.0 / 60.0).unwrap();
            physics.step(1.0 / 60.0).unwrap();
        }
        assert!((hero.feet() - surefoot::Vector::x() * (3.0 - radius)).norm() < 0.01, "{}", hero.feet());
    }
}
