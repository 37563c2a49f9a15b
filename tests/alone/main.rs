//! One character that moves with no step of the world: its replay, and its look ahead.

#![cfg(feature = "rapier")]

mod action;
mod among_others;
mod on_scenery;
mod riders;

use surefoot::conformance::{Prop, Scenery};
use surefoot::*;

const DT: f32 = 1.0 / 60.0;

/// Makes a test on each backend of each function that is generic over one.
macro_rules! on_each_backend {
    ($($name:ident),*) => {$(
        mod $name {
            #[test]
            fn builtin() {
                super::$name::<surefoot::builtin::BuiltinWorld>();
            }

            #[test]
            fn rapier() {
                super::$name::<surefoot::rapier::RapierWorld>();
            }

            #[cfg(feature = "avian")]
            #[test]
            fn avian() {
                super::$name::<surefoot::avian::AvianWorld>();
            }
        }
    )*};
}
use on_each_backend;

/// A world with a floor at y = 0.
fn field<W: Scenery>() -> W {
    let mut world = W::empty([0.0, -9.81, 0.0].into());
    world.add(&Prop::cuboid([200.0, 0.5, 200.0], [0.0, -0.5, 0.0])).unwrap();
    world
}

fn tick(world: &mut impl PhysicsBackend, hero: &mut Character, input: &Input, dt: f32) -> Snapshot {
    hero.update(world, input, dt).unwrap();
    world.step(dt).unwrap();
    hero.sync(world).unwrap();
    hero.snapshot(world).unwrap()
}
