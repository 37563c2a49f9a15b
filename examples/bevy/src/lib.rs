//! Makes a test of every Rust block in the manual's page on Bevy. The game is in `main.rs`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
