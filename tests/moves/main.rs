//! Moves, contacts and commands on engines: families of scenes with random measures, and every way out of every move.

#![cfg(feature = "rapier")]

mod contacts;
mod exits;
mod ladders;
mod leaving;
mod ledges;
mod one_ways;
mod take_over;
mod twin;

/// Makes a test on each engine of each function that describes a [`twin::Twin`].
macro_rules! families {
    ($($name:ident),*) => {
        mod rapier {$(
            #[test]
            fn $name() {
                crate::twin::check::<surefoot::rapier::RapierWorld>(stringify!($name), super::$name);
            }
        )*}

        #[cfg(feature = "avian")]
        mod avian {$(
            #[test]
            fn $name() {
                crate::twin::check::<surefoot::avian::AvianWorld>(stringify!($name), super::$name);
            }
        )*}
    };
}
use families;
