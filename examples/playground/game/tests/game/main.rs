//! The playground without its window.

mod compressed;
mod import;
mod recording;
