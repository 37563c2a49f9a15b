//! The types that cross from Surefoot to other languages, declared once.
//!
//! [`structs!`] and [`enums!`] hand their lists to a macro of the caller's. The C library makes its structs and its header of
//! them, and the npm package its layouts. Settings describe themselves through [`Setting`].

mod codes;
mod flat;
mod readings;
mod settings;
mod structs;
mod words;

pub use codes::{Code, PRIORITIES};
pub use flat::{Flat, Numbers};
pub use readings::{EventKind, EventRecord, GroundReading, Now, State, Touch};
pub use settings::{Access, Field, Kind, Refusal, Setting, preset};
pub use words::{prose, snake_case};

/// A body's rotation.
pub type Rotation = surefoot_core::nalgebra::UnitQuaternion<f32>;
