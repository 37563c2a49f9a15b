use std::f32::consts::FRAC_PI_2;

use super::*;

const UP: [f32; 3] = [0.0, 1.0, 0.0];
const FORWARD: Keys = Keys { forward: true, back: false, left: false, right: false };

#[test]
fn keys_follow_the_yaw() {
    assert_near(Heading::from_yaw(0.0, UP).keys(FORWARD), [0.0, 0.0, -1.0]);
    assert_near(Heading::from_yaw(FRAC_PI_2, UP).keys(FORWARD), [-1.0, 0.0, 0.0]);
    assert_near(Heading::default().keys(Keys { right: true, back: true, ..FORWARD }), [1.0, 0.0, 0.0]);
}

#[test]
fn a_camera_steers_the_same_at_every_pitch() {
    for degrees in [-90.0, -89.9, -45.0, 0.0, 45.0, 89.9, 90.0f32] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let heading = Heading::from_camera([cos, sin, 0.0], [-sin, cos, 0.0], UP);
        assert_near(heading.stick([0.5, 1.0]), [1.0, 0.0, 0.5]);
    }
}

#[test]
fn a_tap_between_two_ticks_reaches_one_of_them() {
    let mut controls = Controls::new();
    controls.set(jump().with_movement(Heading::default().keys(FORWARD)));
    controls.set(Input::new());
    assert_eq!([controls.take(), controls.take()], [jump().with_movement([0.0, 0.0, -1.0]), Input::new()]);
}

#[test]
fn a_release_and_a_new_press_between_two_ticks_are_two_presses() {
    let mut controls = Controls::new();
    controls.set(jump());
    let first = controls.take().jump;
    controls.set(Input::new());
    controls.set(jump());
    assert_eq!([first, controls.take().jump, controls.take().jump], [true, false, true]);
}
