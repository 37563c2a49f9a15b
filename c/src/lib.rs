//! Surefoot as a C library. `include/surefoot.h` is written from the declarations here, and is the API to read.
//!
//! C's pointers come in as the types of `pointers`, which check what can be checked and trust the rest, as the header says.

mod actor;
mod api;
mod backend;
mod collider;
mod cross;
mod declare;
mod header;
mod kit;
mod moves;
mod pieces;
mod pointers;
mod settings;
mod status;
mod world;

pub use header::{header, layout};
