//! The playground without its window.

mod import;
mod recording;
