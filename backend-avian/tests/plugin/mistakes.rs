//! Each mistake gives one log line, and no panic.

use std::io::Write;
use std::sync::{Mutex, Once};

use bevy::log::tracing_subscriber;

use super::*;

/// What all tests of this program have logged.
static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn start_log() {
    static START: Once = Once::new();
    START.call_once(|| tracing_subscriber::fmt().with_writer(|| Log).init());
}

fn lines_with(text: &str) -> Vec<String> {
    String::from_utf8_lossy(&LOG.lock().unwrap())
        .lines()
        .filter(|line| line.contains(text))
        .map(str::to_owned)
        .collect()
}

fn named(name: &'static str) -> Game {
    start_log();
    let mut game = Game::new();
    game.insert(Name::new(name));
    game
}

#[track_caller]
pub fn assert_one_line(name: &str, cause: &str) {
    let lines = lines_with(name);
    assert!(matches!(&lines[..], [line] if line.contains(cause)), "{lines:#?}");
}

#[test]
fn bad_settings_at_the_start_hold_it_until_they_are_good() {
    let mut game = named("flat");
    game.edit::<CharacterController>().capsule.radius = -1.0;
    game.walk(Vec3::X, 20);
    assert_one_line("\"flat\"", "capsule radius is -1");
    game.edit::<CharacterController>().capsule.radius = 0.4;
    game.run(64);
    game.assert_feet([5.0, 0.0, 0.0]);
}

#[test]
fn bad_settings_later_leave_the_old_ones_in_force() {
    let mut game = named("hasty");
    game.run(1);
    game.edit::<Transform>().rotate_x(1.0);
    for _ in 0..64 {
        game.edit::<CharacterController>().speed = f32::NAN;
        game.walk(Vec3::X, 1);
    }
    assert_one_line("\"hasty\"", "speed is NaN");
    game.assert_feet([5.0, 0.0, 0.0]);
}

#[test]
fn bad_input_stops_it_until_the_input_is_good() {
    let mut game = named("lost");
    game.walk(Vec3::X, 32);
    game.walk(Vec3::NAN, 20);
    assert_one_line("\"lost\"", "input.movement is NaN");
    game.walk(Vec3::X, 32);
    game.assert_feet([5.0, 0.0, 0.0]);
}

#[test]
fn a_scaled_character_is_named() {
    let mut game = named("big");
    game.edit::<Transform>().scale = Vec3::splat(2.0);
    game.run(20);
    assert_one_line("\"big\"", "scale");
}

#[test]
fn a_still_parent_works_and_a_moving_one_is_named() {
    let mut game = named("child");
    let parent = game.spawn(Transform::from_xyz(3.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)));
    game.insert(ChildOf(parent));
    game.walk(Vec3::X, 64);
    game.assert_feet([8.0, 0.0, 0.0]);
    assert!(lines_with("\"child\"").is_empty());
    for _ in 0..20 {
        game.entity(parent).get_mut::<Transform>().unwrap().translation.z += 0.01;
        game.run(1);
    }
    assert_one_line("\"child\"", "parent");
}

#[test]
fn missing_physics_is_named() {
    start_log();
    Game::with_plugins(CharacterPlugin::default(), |_| ()).run(20);
    assert_one_line("CharacterPlugin does nothing", "PhysicsPlugin");
}
