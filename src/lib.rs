#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(doctest)]
mod manual;
pub mod prelude;

#[cfg(feature = "rapier")]
pub use rapier3d;
#[cfg(feature = "avian")]
pub use surefoot_avian::{self as avian, avian3d};
#[cfg(feature = "conformance")]
pub use surefoot_conformance as conformance;
pub use surefoot_core::*;
pub use surefoot_geometry as geometry;
#[cfg(feature = "mock")]
pub use surefoot_mock as mock;
#[cfg(feature = "rapier")]
pub use surefoot_rapier as rapier;
pub use surefoot_world as builtin;
