//! Makes a test of every Rust block in the manual's page on Bevy. The game is in `main.rs`.

#[path = "../headless.rs"]
pub mod headless;

use bevy::prelude::*;
use surefoot::prelude::*;

#[cfg(doctest)]
#[doc = include_str!(concat!(env!("OUT_DIR"), "/bevy.md"))]
mod manual {}

/// Stands in for `DefaultPlugins`: holds W for 60 frames, and panics unless the character is moving by then.
pub struct OneSecond;

impl Plugin for OneSecond {
    fn build(&self, app: &mut App) {
        let mut keys = ButtonInput::default();
        keys.press(KeyCode::KeyW);
        headless::set_up(app).insert_resource(keys).set_runner(|mut app| {
            app.finish();
            app.cleanup();
            (0..60).for_each(|_| app.update());
            let world = app.world_mut();
            let state = world.query::<&CharacterState>().single(world).expect("there is one character");
            assert!(state.velocity().length() > 1.0);
            AppExit::Success
        });
    }
}
