//! What scripts handle. Its properties and their help are made from the declarations in `boundary`.

mod config;
mod moves;
mod records;
mod register;
mod tick;
mod value;

pub use config::SurefootConfig;
pub use moves::{MoveStates, SurefootMove};
pub use records::{SurefootContact, SurefootInput, SurefootPose, SurefootState};
pub use register::{register_help, register_properties};
pub use value::{Value, dictionary};
