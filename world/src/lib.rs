//! A world for characters that needs no physics engine.
//!
//! A [`BuiltinWorld`] holds [`Collider`]s that stand still or that the game moves, and characters, which meet those and each other.
//! It has no dynamic props. It needs no `std`, a clone of it is a whole saved world, and it gives the same bits on every machine.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod collider;
mod control;
mod moving;
mod query;
#[cfg(feature = "conformance")]
mod scenery;
mod shape;
mod slots;
mod space;
mod step;
mod tree;
mod triggers;
mod world;

pub use collider::{Collider, Layers};
pub use triggers::TriggerEvent;
pub use world::BuiltinWorld;
