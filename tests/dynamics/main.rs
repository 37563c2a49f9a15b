//! A character among the other bodies: what it does to them, and what they and the game do to it.

#![cfg(feature = "rapier")]

mod floors;
mod impulses;
mod overlaps;

use surefoot::conformance::{Prop, PropKind, Scenery};
use surefoot::*;

const RATES: [f32; 3] = [30.0, 60.0, 144.0];
const EAST: Vector = Vector::new(1.0, 0.0, 0.0);

/// A world with a floor at y = 0, and one character.
struct Game<W> {
    world: W,
    hero: Character,
    props: Vec<BodyId>,
    events: Vec<Event>,
    dt: f32,
}

impl<W: Scenery> Game<W> {
    fn new(hz: f32, props: &[Prop], feet: [f32; 3]) -> Self {
        let mut world = W::empty([0.0, -9.81, 0.0].into());
        world.add(&slippery(Prop::cuboid([90.0, 1.0, 90.0], [0.0, -1.0, 0.0]))).unwrap();
        let props = props.iter().map(|prop| world.add(prop).unwrap()).collect();
        let hero = Character::spawn(&mut world, Config::new(), feet).unwrap();
        Self { world, hero, props, events: Vec::new(), dt: hz.recip() }
    }

    /// Returns where the feet are after each tick.
    fn run(&mut self, seconds: f32, input: Input) -> Vec<Vector> {
        let tick = |_| {
            self.events.extend(self.hero.update(&mut self.world, &input, self.dt).unwrap());
            self.world.step(self.dt).unwrap();
            self.world.body_state(self.hero.body()).unwrap().position - Vector::y()
        };
        let ticks = (seconds / self.dt).round() as usize;
        (0..ticks).map(tick).collect()
    }

    fn body(&self) -> BodyState {
        self.world.body_state(self.hero.body()).unwrap()
    }

    fn prop(&self, index: usize) -> BodyState {
        self.world.body_state(self.props[index]).unwrap()
    }
}

fn slippery(mut prop: Prop) -> Prop {
    prop.friction = 0.0;
    prop
}

fn walking(movement: Vector) -> Input {
    Input::new().with_movement(movement)
}

fn kinematic(half_extents: [f32; 3], at: [f32; 3]) -> Prop {
    Prop::cuboid(half_extents, at).with_kind(PropKind::Kinematic)
}

/// Makes a test on each engine of each function that is generic over the world.
macro_rules! on_each_engine {
    ($($name:ident),*) => {
        mod rapier {$(
            #[test]
            fn $name() {
                super::$name::<surefoot::rapier::RapierWorld>();
            }
        )*}

        #[cfg(feature = "avian")]
        mod avian {$(
            #[test]
            fn $name() {
                super::$name::<surefoot::avian::AvianWorld>();
            }
        )*}
    };
}
use on_each_engine;
