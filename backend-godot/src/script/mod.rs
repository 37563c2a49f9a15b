//! What scripts handle. Its properties and their help are made from the declarations in `boundary`.

mod moves;
mod records;
mod register;
mod settings;
mod tick;
mod value;

pub use moves::{MoveStates, SurefootMove};
pub use records::{SurefootContact, SurefootInput, SurefootPose, SurefootState};
pub use register::{register_help, register_properties};
pub use settings::SurefootSettings;
pub use value::{Value, dictionary};
