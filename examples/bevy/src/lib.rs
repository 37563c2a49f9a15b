//! Makes a test of every Rust block in the manual's page on Bevy. The game is in `main.rs`.

#[path = "../headless.rs"]
pub mod headless;

use bevy::gilrs::GilrsPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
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

/// Stands in for `DefaultPlugins` in a game that loads `level.glb` and `hero.glb`. It has no window and no GPU. It holds W,
/// and panics unless the character comes to run on the ground with the second clip of its graph.
pub struct WithFiles;

impl Plugin for WithFiles {
    fn build(&self, app: &mut App) {
        let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/start").to_owned();
        let render_creation = WgpuSettings { backends: None, ..default() }.into();
        let plugins = DefaultPlugins
            .set(AssetPlugin { file_path, ..default() })
            .set(RenderPlugin { render_creation, ..default() })
            .disable::<WinitPlugin>()
            .disable::<GilrsPlugin>();
        app.add_plugins(plugins).insert_resource(TimeUpdateStrategy::ManualDuration(headless::TICK));
        app.set_runner(|mut app| {
            app.finish();
            app.cleanup();
            app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::KeyW);
            let is_running = |_| {
                app.update();
                let world = app.world_mut();
                let clip = world.query::<&AnimationTransitions>().single(world).ok()?.get_main_animation()?;
                let state = world.query::<&CharacterState>().single(world).ok()?;
                (state.is_grounded() && state.velocity().z < -4.0 && clip.index() == 2)
                    .then_some(AppExit::Success)
            };
            (0..10_000).find_map(is_running).expect("the character runs")
        });
    }
}
