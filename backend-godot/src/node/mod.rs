//! The nodes that a user adds.

mod character;
mod commands;
mod mark;
mod netcode;
mod readings;
mod set_up;

pub use character::SurefootCharacter3D;
pub use mark::SurefootMark;
