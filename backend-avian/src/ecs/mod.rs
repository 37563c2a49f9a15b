//! What an adapter needs of Bevy, whatever the engine. The crates for other engines share this folder and `plugin`, so neither
//! may name an engine: each crate has the modules `clock`, `engine` and `schedule` for that.

mod body;
mod convert;
mod frames;
mod ignores;
mod marks;
mod platform;
mod poses;

pub(crate) use body::Body;
pub use convert::{body_entity, body_id, collider_entity, collider_id};
pub(crate) use convert::{from_bevy, local_segment, parents_transform, to_bevy, to_isometry};
pub(crate) use frames::Frames;
pub use ignores::CharacterIgnores;
pub use marks::SurfaceMark;
pub(crate) use marks::find_mark;
pub use platform::PlatformState;
pub(crate) use platform::shift_poses;
pub(crate) use poses::Poses;

use bevy::prelude::*;

/// Keeps track of frames, and of what the game moves by its pose.
pub(crate) fn add_systems(app: &mut App) {
    app.init_resource::<Poses>()
        .init_resource::<Frames>()
        .add_systems(FixedFirst, frames::enter)
        .add_systems(FixedLast, frames::leave);
}
