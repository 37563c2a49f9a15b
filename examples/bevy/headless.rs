//! An app with no window, for tests and the netcode examples.

use std::time::Duration;

use bevy::ecs::error::{BevyError, ErrorContext};
use bevy::ecs::system::SystemParamValidationError;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// The length of a frame, and of a tick.
pub const TICK: Duration = Duration::from_nanos(16_666_667);

/// Each `update` of it is one frame, however long that really takes.
pub fn app() -> App {
    let mut app = App::new();
    set_up(&mut app);
    app
}

pub fn set_up(app: &mut App) -> &mut App {
    app.set_error_handler(skip_systems_without_assets)
        .add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
}

/// Built together with the rendered example, Avian has systems that want meshes and scenes.
fn skip_systems_without_assets(error: BevyError, context: ErrorContext) {
    if error.downcast_ref::<SystemParamValidationError>().is_none() {
        bevy::ecs::error::panic(error, context);
    }
}
