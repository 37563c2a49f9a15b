//! Mouse look, from the eye or from behind.

use playground_game::game::Game;
use surefoot::nalgebra::UnitQuaternion;
use surefoot::{CameraArm, Heading, Vector};
use three_d::{Camera, Vec3, Viewport, degrees};

const RADIANS_PER_PIXEL: f32 = 0.0025;
const STEEPEST_PITCH: f32 = 1.55;
/// How far behind the eye the third-person camera is, in heights of the character.
const BOOM: f32 = 3.0;
/// How far the camera keeps from walls, in radii of the character.
const LENS: f32 = 0.4;

/// How fast the view rolls to a new up, as a rate of decay in 1/s.
const ROLL_RATE: f32 = 10.0;

pub struct Look {
    /// The turn from the world's axes to those in which `yaw` and `pitch` count.
    frame: UnitQuaternion<f32>,
    yaw: f32,
    pitch: f32,
    arm: CameraArm,
    pub first_person: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            frame: UnitQuaternion::identity(),
            yaw: 0.0,
            pitch: -0.3,
            arm: CameraArm::new(0.0),
            first_person: false,
        }
    }
}

impl Look {
    pub fn turn(&mut self, (right, down): (f64, f64)) {
        self.yaw -= right as f32 * RADIANS_PER_PIXEL;
        self.pitch = (self.pitch - down as f32 * RADIANS_PER_PIXEL).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// Rolls the view towards `up` for `elapsed` seconds.
    pub fn follow(&mut self, up: Vector, elapsed: f32) {
        let share = 1.0 - (-ROLL_RATE * elapsed).exp();
        let roll = UnitQuaternion::scaled_rotation_between(&self.up(), &up, share);
        self.frame = roll.unwrap_or_default() * self.frame;
        self.frame.renormalize();
    }

    /// Looks the way that every place faces.
    pub fn reset(&mut self) {
        *self = Self { first_person: self.first_person, ..Self::default() };
    }

    fn up(&self) -> Vector {
        self.frame * Vector::y()
    }

    fn forward(&self) -> Vector {
        self.frame * Heading::from_yaw(self.yaw, Vector::y()).forward() * self.pitch.cos()
            + self.up() * self.pitch.sin()
    }

    pub fn heading(&self) -> Heading {
        Heading::from_camera(self.forward(), self.up(), self.up())
    }

    /// The camera after a frame of `elapsed` seconds.
    pub fn camera(&mut self, game: &Game, viewport: Viewport, elapsed: f32) -> Camera {
        let forward = self.forward();
        let (eye, capsule) = (game.hero_pose().eye, game.hero().config().capsule);
        self.arm.length = if self.first_person { 0.0 } else { BOOM * capsule.total_height() };
        self.arm.radius = LENS * capsule.radius();
        let position = self.arm.update(&*game.physics, game.hero(), eye, forward, elapsed).unwrap_or(eye);
        let (position, target) = (to_vec3(position), to_vec3(position + forward));
        Camera::new_perspective(viewport, position, target, to_vec3(self.up()), degrees(65.0), 0.05, 1000.0)
    }
}

pub fn to_vec3(vector: Vector) -> Vec3 {
    Vec3::from(<[f32; 3]>::from(vector))
}
