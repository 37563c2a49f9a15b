//! Mouse look, from the eye or from behind.

use surefoot::{Heading, Ray, Sweep, Vector};
use three_d::{Camera, Vec3, Viewport, degrees};

use crate::game::Game;

const RADIANS_PER_PIXEL: f32 = 0.0025;
const STEEPEST_PITCH: f32 = 1.55;
/// How far behind the eye the third-person camera is, in heights of the character.
const BOOM: f32 = 3.0;
/// How far the camera keeps from walls, in radii of the character.
const LENS: f32 = 0.4;

pub struct Look {
    yaw: f32,
    pitch: f32,
    pub first_person: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: -0.3, first_person: false }
    }
}

impl Look {
    pub fn turn(&mut self, (right, down): (f64, f64)) {
        self.yaw -= right as f32 * RADIANS_PER_PIXEL;
        self.pitch = (self.pitch - down as f32 * RADIANS_PER_PIXEL).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    pub fn heading(&self) -> Heading {
        Heading::from_yaw(self.yaw, Vector::y())
    }

    pub fn camera(&self, game: &Game, viewport: Viewport) -> Camera {
        let forward = self.heading().forward() * self.pitch.cos() + Vector::y() * self.pitch.sin();
        let (eye, capsule) = (game.hero_pose().eye, game.hero.config().capsule);
        let length = if self.first_person { 0.0 } else { BOOM * capsule.total_height() };
        let boom = Ray::new(eye, -forward, length).with_caster(game.hero.body());
        let wall = game.physics.cast_shape(&Sweep::sphere(boom, LENS * capsule.radius())).ok().flatten();
        let position = boom.point_at(wall.map_or(length, |wall| wall.distance));
        let (position, target) = (to_vec3(position), to_vec3(position + forward));
        Camera::new_perspective(viewport, position, target, Vec3::unit_y(), degrees(65.0), 0.05, 200.0)
    }
}

pub fn to_vec3(vector: Vector) -> Vec3 {
    Vec3::from(<[f32; 3]>::from(vector))
}
