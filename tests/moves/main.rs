//! Moves, contacts and commands on engines: families of scenes with random measures, and every way out of every move.

#![cfg(feature = "rapier")]

mod animation;
mod calls;
mod carrying;
mod climbing;
mod contacts;
mod corners;
mod doors;
mod drawing;
mod drift;
mod elsewhere;
mod exits;
mod flying;
mod ground;
mod guard;
mod hanging;
mod ladders;
mod leaving;
mod ledges;
mod long_bodies;
mod long_ticks;
mod meeting;
mod npcs;
mod one_ways;
mod parkour;
mod quake;
mod slopes;
mod solver;
mod take_over;
mod turning;
mod twin;

/// Makes a test on each engine of each function that describes a [`twin::Twin`].
macro_rules! families {
    ($($name:ident),*) => {
        mod rapier {$(
            #[test]
            fn $name() {
                crate::twin::check::<surefoot::rapier::RapierWorld>(stringify!($name), super::$name, 24);
            }
        )*}

        #[cfg(feature = "avian")]
        mod avian {$(
            #[test]
            fn $name() {
                crate::twin::check::<surefoot::avian::AvianWorld>(stringify!($name), super::$name, 12);
            }
        )*}
    };
}
use families;
