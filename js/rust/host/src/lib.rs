//! What the WebAssembly modules need to talk to JavaScript. Values cross as numbers in one buffer, whose other end is
//! `src/slots.ts`: who writes to it does so just before a call or a return, and the other side reads it at once.

mod backend;
mod codes;
mod flat;
mod image;
mod settings;
mod slots;

pub use backend::{Host, Method};
pub use codes::{Code, EVENTS};
pub use flat::Flat;
pub use image::Image;
pub use settings::{Kind, Setting};
pub use slots::{Slots, answer};
