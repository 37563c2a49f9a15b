//! Surefoot's Rapier adapter over the components of a Bevy `World`. Ids are entities here, and handles there.

mod context;
mod control;
mod held;
mod hooks;
mod marks;
mod moved;
mod query;
mod transform;

pub(crate) use context::{Context, edit_all, is_simulated};
pub(crate) use control::Control;
pub(crate) use held::{CharacterBody, keeping_set_up, let_go, repair, unlock_released};
pub use hooks::CharacterHooks;
pub(crate) use hooks::apply_ignores;
pub(crate) use marks::apply_marks;
pub(crate) use moved::{find_glides, forget_removed, remember, with_gliders_at_start};
pub use query::BevyRapierQuery;
pub(crate) use transform::{follow_transform, write_transform};
