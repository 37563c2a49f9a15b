//! What the WebAssembly modules need to talk to JavaScript. Values cross as numbers in one buffer, whose other end is
//! `src/slots.ts`: who writes to it does so just before a call or a return, and the other side reads it at once.

mod backend;
mod image;
mod slots;

pub use backend::{Host, Method};
pub use image::Image;
pub use slots::{Slots, answer};
pub use surefoot_boundary::{Flat, Numbers};
