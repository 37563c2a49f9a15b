//! A small third-person game: collect the coins, with the keyboard and mouse or a gamepad.

mod animation;
mod level;

use animation::{Dodge, Stance, figure, model};
use avian3d::prelude::*;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use clap::Parser;
use surefoot::avian::{CharacterCasts, CharacterGizmosPlugin};
use surefoot::prelude::*;

const START: Vec3 = Vec3::new(0.0, 1.0, 4.0);
const CAMERA_DISTANCE: f32 = 6.0;
/// The share of the full speed while Shift is held.
const WALK: f32 = 0.22;

/// A small third-person game with an animated character.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    model: model::Options,
}

fn main() -> AppExit {
    let options = Args::parse().model;
    App::new()
        .add_plugins((
            DefaultPlugins.set(options.assets()),
            PhysicsPlugins::default(),
            CharacterPlugin::default(),
            CharacterGizmosPlugin,
        ))
        .add_plugins((level::plugin, animation::plugin))
        .insert_resource(options)
        .add_systems(Startup, spawn_player)
        .add_systems(
            Update,
            ((look, steer, follow).chain(), face, respawn, toggle_casts, model::spawn_when_loaded),
        )
        .run()
}

#[derive(Component)]
struct Orbit {
    yaw: f32,
    pitch: f32,
}

fn spawn_player(mut commands: Commands, options: Res<model::Options>, server: Res<AssetServer>) {
    let config = Config::shooter().with_speed(6.0).with_jump_height(1.5);
    let controller = (
        CharacterController::from(config),
        CharacterLean::default(),
        Dodge::default(),
        Transform::from_translation(START),
    );
    let player = commands.spawn((Name::new("player"), controller, Visibility::default())).id();
    let body = commands.spawn((ChildOf(player), Stance::default(), Visibility::default())).id();
    match &options.model {
        Some(path) => _ = commands.entity(body).insert(model::Loading::new(path, &server)),
        None => commands.run_system_cached_with(figure::spawn, (body, options.dodge_distance)),
    }
    let tonemapping = bevy::core_pipeline::tonemapping::Tonemapping::SomewhatBoringDisplayTransform;
    commands.spawn((Camera3d::default(), tonemapping, Orbit { yaw: 0.0, pitch: -0.35 }));
}

/// Drag with a mouse button, or use the right stick.
fn look(
    mut orbit: Single<&mut Orbit>,
    motion: Res<AccumulatedMouseMotion>,
    buttons: Res<ButtonInput<MouseButton>>,
    gamepads: Query<&Gamepad>,
    time: Res<Time>,
) {
    let drag =
        if buttons.get_pressed().len() > 0 { motion.delta * Vec2::new(0.005, -0.005) } else { Vec2::ZERO };
    let turn = drag + gamepads.iter().map(Gamepad::right_stick).sum::<Vec2>() * 2.5 * time.delta_secs();
    orbit.yaw -= turn.x;
    orbit.pitch = (orbit.pitch + turn.y).clamp(-1.4, 0.15);
}

/// WASD, Shift, Space and E, or the left stick and the south and east buttons.
fn steer(
    player: Single<(&mut CharacterInput, &mut Dodge)>,
    orbit: Single<&Orbit>,
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
) {
    let (mut input, mut dodge) = player.into_inner();
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    let stick = Vec2::new(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS));
    let pace = if keys.pressed(KeyCode::ShiftLeft) { WALK } else { 1.0 };
    let stick = stick.normalize_or_zero() * pace + gamepads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    input.movement = Heading::from_yaw(orbit.yaw, Vec3::Y).stick(stick).into();
    // `just_pressed` catches a tap that began and ended within one frame.
    input.jump = keys.pressed(KeyCode::Space)
        || keys.just_pressed(KeyCode::Space)
        || gamepads.iter().any(|gamepad| gamepad.pressed(GamepadButton::South));
    dodge.is_asked |= keys.just_pressed(KeyCode::KeyE)
        || gamepads.iter().any(|gamepad| gamepad.just_pressed(GamepadButton::East));
}

fn follow(camera: Single<(&mut Transform, &Orbit)>, pose: Single<&CharacterPose>) {
    let (mut transform, orbit) = camera.into_inner();
    transform.rotation = Quat::from_euler(EulerRot::YXZ, orbit.yaw, orbit.pitch, 0.0);
    transform.translation = pose.eye + transform.back() * CAMERA_DISTANCE;
}

fn face(player: Single<(&mut Transform, &CharacterPose)>) {
    let (mut transform, pose) = player.into_inner();
    transform.look_to(pose.facing, pose.up);
}

fn respawn(mut transform: Single<&mut Transform, With<CharacterController>>) {
    if transform.translation.y < -15.0 {
        transform.translation = START;
    }
}

/// C shows the controller's casts.
fn toggle_casts(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    player: Single<(Entity, Has<CharacterCasts>), With<CharacterController>>,
) {
    match *player {
        _ if !keys.just_pressed(KeyCode::KeyC) => {}
        (entity, true) => _ = commands.entity(entity).remove::<CharacterCasts>(),
        (entity, false) => _ = commands.entity(entity).insert(CharacterCasts::default()),
    }
}

/// Only this package turns on Avian's default features, and the owned world has to bear them.
#[test]
fn the_owned_world_works_with_avians_default_features() {
    let mut physics = AvianWorld::new();
    physics.edit(|world| world.spawn((RigidBody::Static, Collider::cuboid(20.0, 1.0, 20.0))).id());
    let mut hero = Character::spawn(&mut physics, Config::new(), [0.0, 0.5, 0.0]).unwrap();
    for _ in 0..60 {
        hero.update(&mut physics, &Input::new().with_movement([1.0, 0.0, 0.0]), 1.0 / 60.0).unwrap();
        physics.step(1.0 / 60.0).unwrap();
    }
    assert!(hero.is_grounded() && (hero.feet().x - 5.0).abs() < 1e-3);
}
