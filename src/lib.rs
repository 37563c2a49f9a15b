#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "rapier")]
pub use rapier3d;
#[cfg(feature = "avian")]
pub use surefoot_avian as avian;
#[cfg(feature = "conformance")]
pub use surefoot_conformance as conformance;
pub use surefoot_core::*;
#[cfg(feature = "rapier")]
pub use surefoot_rapier as rapier;
