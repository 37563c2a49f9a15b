//! A level from an OBJ file, with places to stand in it.

#[path = "../../examples/npcs/obj.rs"]
mod obj;

use std::error::Error;
use std::path::Path;

use surefoot::conformance::{Mesh, Prop, Scenery, Shape};
use surefoot::rapier::RapierWorld;
use surefoot::{Character, Config, PhysicsQuery, Ray, Vector};

const MOST_CHARACTERS: usize = 200;
const TRIES: usize = 100_000;
/// How far apart they start, in metres, which is a little more than their circles are wide.
const SPACING: f32 = 3.5;

#[derive(PartialEq)]
pub struct LevelFile {
    pub mesh: Prop,
    pub starts: Vec<Vector>,
}

impl LevelFile {
    pub fn load(path: &Path) -> Result<Self, Box<dyn Error>> {
        let (vertices, triangles) = obj::load(path)?;
        let mesh = Prop::new(
            Shape::Mesh(Mesh { vertices: vertices.clone(), triangles: triangles.clone() }),
            [0.0; 3],
        );
        let (mut world, config, mut dice) = (RapierWorld::new(), Config::new(), fastrand::Rng::with_seed(1));
        world.add(&mesh)?;
        let scout = Character::spawn(&mut world, config, [0.0, -1e4, 0.0])?;
        let faces: Vec<_> =
            triangles.iter().map(|face| face.map(|index| Vector::from(vertices[index as usize]))).collect();
        let areas = faces.iter().scan(0.0, |sum, [a, b, c]| {
            let normal = (b - a).cross(&(c - a));
            *sum += if normal.y > 0.8 * normal.norm() { normal.y } else { 0.0 };
            Some(*sum)
        });
        let (areas, mut starts): (Vec<f32>, Vec<Vector>) = (areas.collect(), Vec::new());
        for _ in 0..TRIES {
            let share = dice.f32() * areas[areas.len() - 1];
            let [a, b, c] = faces[areas.partition_point(|&sum| sum < share)];
            let feet = a.lerp(&b.lerp(&c, dice.f32()), dice.f32().sqrt()) + Vector::y() * 0.1;
            // One that ran off the level would cost nothing.
            let has_ground = |turn: u8| {
                let (sin, cos) = (f32::from(turn) * std::f32::consts::FRAC_PI_4).sin_cos();
                let above = feet + Vector::new(SPACING * cos, 1.0, SPACING * sin);
                world.cast_ray(&Ray::new(above, -Vector::y(), 20.0)).is_ok_and(|hit| hit.is_some())
            };
            let is_free =
                starts.len() < MOST_CHARACTERS && starts.iter().all(|other| (other - feet).norm() > SPACING);
            if is_free && scout.fits(&world, feet, config.capsule)? && (0..8).all(has_ground) {
                starts.push(feet);
            }
        }
        if starts.is_empty() {
            return Err(format!(
                "{}: it has no place to stand, but must be in metres with Y up",
                path.display()
            )
            .into());
        }
        Ok(Self { mesh, starts })
    }
}
