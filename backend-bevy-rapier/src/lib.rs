#![doc = include_str!("../README.md")]

mod adapter;
#[cfg(feature = "conformance")]
mod app;
mod clock;
#[path = "../../backend-avian/src/ecs/mod.rs"]
mod ecs;
mod engine;
#[path = "../../backend-avian/src/plugin/mod.rs"]
mod plugin;
mod schedule;

pub use adapter::{BevyRapierQuery, CharacterHooks};
#[cfg(feature = "conformance")]
pub use app::RapierApp;
pub use ecs::{
    CharacterIgnores, PlatformState, SurfaceMark, body_entity, body_id, collider_entity, collider_id,
};
pub use plugin::*;
pub use {bevy, bevy_rapier3d, surefoot_core};
