//! Runs Surefoot's characters on Avian: as a Bevy plugin, or in a headless world of its own.
//!
//! In a Bevy app, add [`CharacterPlugin`], spawn a [`CharacterController`] with a `Transform`, and
//! write its [`CharacterInput`]. Without an app, [`AvianWorld`] is a
//! [`PhysicsBackend`](surefoot_core::PhysicsBackend).

mod adapter;
mod clock;
mod ecs;
mod engine;
mod plugin;
#[cfg(feature = "conformance")]
mod scenery;
mod schedule;
mod world;

pub use adapter::AvianQuery;
pub use ecs::{
    CharacterIgnores, PlatformState, SurfaceMark, body_entity, body_id, collider_entity, collider_id,
};
pub use plugin::*;
pub use world::AvianWorld;
pub use {avian3d, bevy, surefoot_core};
