//! Runs Surefoot's characters in a Rapier 0.36 world.
//!
//! Keep one [`RapierAdapter`] beside your world. In each tick it lends you a [`RapierBackend`]
//! over that world, which is what a character takes. The world, its handles, groups, hooks and
//! events stay yours. [`RapierWorld`] holds both for a program that has no world of its own.
//!
//! ```
//! use surefoot_core::{Character, Config, Input};
//! use surefoot_rapier::{RapierAdapter, rapier3d::prelude::*};
//!
//! let mut world = PhysicsWorld::new();
//! world.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0), None);
//! let mut adapter = RapierAdapter::new();
//! let mut player = Character::spawn(&mut adapter.backend(&mut world), Config::new(), [0.0, 0.5, 0.0])?;
//!
//! // Each tick:
//! let dt = world.integration_parameters.dt;
//! player.update(&mut adapter.backend(&mut world), &Input::new(), dt)?;
//! world.step();
//! assert!(player.is_grounded());
//! # Ok::<(), surefoot_core::Error>(())
//! ```

mod backend;
mod body;
mod convert;
mod culling;
mod flags;
mod hooks;
mod ignore;
mod loads;
mod marks;
mod moved;
mod nearby;
mod publish;
mod query;
#[cfg(feature = "conformance")]
mod scenery;
mod sets;
mod shapes;
mod shared_sum;
mod sleep;
mod slots;
mod soft;
mod solver;
mod world;

pub use backend::{RapierAdapter, RapierBackend};
pub use convert::{body_handle, body_id, collider_handle, collider_id};
pub use marks::{ONE_WAY_GROUP, mark, set_mark};
pub use query::RapierQuery;
pub use rapier3d;
#[cfg(feature = "conformance")]
#[doc(hidden)]
pub use scenery::build_shape;
pub use sets::RapierSets;
pub use world::RapierWorld;

/// Rapier's own types are not `Debug`, so those that hold them print their names alone.
macro_rules! debug_by_name {
    ($($name:ident$(<$lifetime:lifetime>)?),*) => {$(
        impl std::fmt::Debug for $name$(<$lifetime>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

debug_by_name!(RapierBackend<'_>, RapierQuery<'_>, RapierSets<'_>, RapierWorld);
