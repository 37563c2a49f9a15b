//! Finds where to stand in a mesh.

use surefoot::conformance::{Mesh, Prop, Scenery, Shape};
use surefoot::rapier::RapierWorld;
use surefoot::rapier3d::parry::query::{Ray, RayCast};
use surefoot::rapier3d::parry::shape::TriMesh;
use surefoot::{Character, Config, Vector};

use super::area_normal;
use crate::Outcome;
use crate::engine::GRAVITY;

/// The fewest and the most points that are tried.
const SAMPLES: [f64; 2] = [16.0, 1500.0];
const PLACES: usize = 8;
/// How many directions the floor around a place is tried in, and for how many strides.
const DIRECTIONS: u8 = 8;
const STRIDES: u8 = 3;
/// What room for the camera behind a place is worth, in strides.
const VIEW: usize = 14;
/// Likewise for floor on every side.
const SURROUNDED: usize = 12;

/// A place where the character fits.
struct Spot {
    feet: Vector,
    /// How many of the strides around it are on open floor, with `VIEW` and `SURROUNDED` if it has those.
    openness: usize,
}

/// Places for the feet, far from each other. The first is in the open, on the level's main floor.
pub fn find(mesh: &Mesh, config: &Config) -> Outcome<Vec<Vector>> {
    let mut physics = RapierWorld::empty(GRAVITY);
    physics.add(&Prop::new(Shape::Mesh(mesh.clone()), [0.0; 3]))?;
    let character = Character::spawn(&mut physics, *config, [0.0; 3])?;
    let shape = TriMesh::new(mesh.vertices.iter().map(|&at| at.into()).collect(), mesh.triangles.clone())?;
    // Faces tell a floor from the top of a ceiling, and the open from the inside of a wall. But some files have them reversed.
    for front in [1.0, -1.0] {
        let survey = Survey { mesh, shape: &shape, config, front };
        let mut spots = Vec::new();
        for (ground, normal) in
            survey.samples().into_iter().filter(|&(ground, _)| survey.is_in_the_open(ground))
        {
            // On a slope, the round foot stands higher than the ground under its middle.
            let feet = ground + Vector::y() * config.capsule.radius() * (normal.y.recip() - 1.0);
            if character.fits(&physics, feet, config.capsule)? {
                spots.push(Spot { feet, openness: survey.openness(ground) });
            }
        }
        if !spots.is_empty() {
            return Ok(choose(spots, config.capsule.total_height()));
        }
    }
    Ok(Vec::new())
}

fn choose(mut spots: Vec<Spot>, height: f32) -> Vec<Vector> {
    let most = spots.iter().map(|spot| spot.openness).max().unwrap_or(0);
    spots.retain(|spot| 4 * spot.openness >= 3 * most);
    let all: Vec<_> = spots.iter().map(|spot| spot.feet).collect();
    let floor_of = |at: &Vector| -> Vec<_> {
        all.iter().copied().filter(|other| (other.y - at.y).abs() < height / 2.0).collect()
    };
    let floor = all.iter().map(floor_of).max_by_key(Vec::len).unwrap_or_default();
    let middle = floor.iter().sum::<Vector>() / floor.len() as f32;
    let mut places =
        Vec::from_iter(floor.into_iter().min_by(|a, b| (a - middle).norm().total_cmp(&(b - middle).norm())));
    while places.len() < PLACES {
        let gap = |at: &Vector| places.iter().map(|place| (place - at).norm()).fold(f32::MAX, f32::min);
        let Some(next) =
            all.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|at| gap(at) > 2.0 * height)
        else {
            break;
        };
        places.push(*next);
    }
    places
}

struct Survey<'a> {
    mesh: &'a Mesh,
    shape: &'a TriMesh,
    config: &'a Config,
    /// 1 if the faces are as they should be, and −1 if they are reversed.
    front: f32,
}

impl Survey<'_> {
    fn corners(&self, face: usize) -> [Vector; 3] {
        self.mesh.triangles[face].map(|index| self.mesh.vertices[index as usize].into())
    }

    fn normal(&self, face: usize) -> Vector {
        area_normal(&self.corners(face)).normalize() * self.front
    }

    fn is_floor(&self, normal: Vector) -> bool {
        normal.y >= self.config.max_slope_degrees.to_radians().cos()
    }

    /// Points that are spread evenly over all floors, with the normals there.
    fn samples(&self) -> Vec<(Vector, Vector)> {
        let floors = (0..self.mesh.triangles.len()).filter(|&face| self.is_floor(self.normal(face)));
        let floors: Vec<_> = floors.map(|face| self.corners(face)).collect();
        let area = |floor| f64::from(area_normal(floor).norm());
        let total = floors.iter().map(area).sum::<f64>();
        // In a tiny level, each try meets most of the triangles. Points much closer than a radius tell nothing new.
        let worth = 2.0 * total / f64::from(self.config.capsule.radius()).powi(2);
        let share = total / worth.clamp(SAMPLES[0], SAMPLES[1]);
        let (mut random, mut owed, mut samples) = (fastrand::Rng::with_seed(0), 0.0, Vec::new());
        for floor @ [a, b, c] in &floors {
            owed += area(floor) / share;
            while owed >= 1.0 {
                let point = a.lerp(&b.lerp(c, random.f32()), random.f32().sqrt());
                samples.push((point, area_normal(floor).normalize() * self.front));
                owed -= 1.0;
            }
        }
        samples
    }

    /// The distance to the first face along a ray, and its normal.
    fn cast(&self, from: Vector, direction: Vector, length: f32) -> Option<(f32, Vector)> {
        let ray = Ray::new(<[f32; 3]>::from(from).into(), <[f32; 3]>::from(direction).into());
        let hit = self.shape.cast_local_ray_and_get_normal(&ray, length, false)?;
        Some((hit.time_of_impact, self.normal(hit.subshape as usize)))
    }

    /// Whether there is headroom over `ground`, and it is not inside something that stands on the floor.
    fn is_in_the_open(&self, ground: Vector) -> bool {
        let height = self.config.capsule.total_height();
        let from = ground + Vector::y() * height * 0.05;
        let sees_a_back =
            |way: Vector| self.cast(from, way, f32::MAX).is_some_and(|(_, normal)| normal.dot(&way) > 0.0);
        let ways = [Vector::y(), Vector::x(), -Vector::x(), Vector::z(), -Vector::z()];
        self.cast(from, Vector::y(), height * 0.95).is_none() && !ways.into_iter().all(sees_a_back)
    }

    /// The floor within half a height of `feet`.
    fn ground_under(&self, feet: Vector) -> Option<Vector> {
        let height = self.config.capsule.total_height();
        let from = feet + Vector::y() * height / 2.0;
        let (distance, _) =
            self.cast(from, -Vector::y(), height).filter(|(_, normal)| self.is_floor(*normal))?;
        Some(from - Vector::y() * distance)
    }

    fn openness(&self, ground: Vector) -> usize {
        let height = self.config.capsule.total_height();
        let strides = |direction: u8| {
            let (sin, cos) = (std::f32::consts::TAU * f32::from(direction) / f32::from(DIRECTIONS)).sin_cos();
            let way = Vector::new(cos, 0.0, sin);
            let stride = move |at: &Vector| {
                let is_clear = self.cast(at + Vector::y() * height / 2.0, way, height / 2.0).is_none();
                self.ground_under(at + way * height / 2.0).filter(|_| is_clear)
            };
            std::iter::successors(Some(ground), stride).skip(1).take(STRIDES.into()).count()
        };
        let behind = Vector::new(0.0, 0.3, 1.0).normalize();
        let has_view = self.cast(ground + Vector::y() * height * 0.9, behind, 3.0 * height).is_none();
        let strides: Vec<_> = (0..DIRECTIONS).map(strides).collect();
        let surrounded = if strides.contains(&0) { 0 } else { SURROUNDED };
        strides.iter().sum::<usize>() + surrounded + if has_view { VIEW } else { 0 }
    }
}
