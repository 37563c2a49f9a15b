//! Plays a world, and measures the character against its geometry.

use serde_json::Value;
use surefoot::conformance::{PropKind, Scene, Scenery};
use surefoot::rapier::{RapierWorld, body_handle};
use surefoot::rapier3d::prelude as parry;
use surefoot::*;

/// A backend whose bodies' rotations can be read.
pub trait Engine: Scenery + Sized {
    fn rotation(&self, body: BodyId) -> [f32; 4];
}

impl Engine for RapierWorld {
    fn rotation(&self, body: BodyId) -> [f32; 4] {
        self.world().bodies[body_handle(body)].rotation().to_array()
    }
}

#[cfg(feature = "avian")]
impl Engine for avian::AvianWorld {
    fn rotation(&self, body: BodyId) -> [f32; 4] {
        self.world().get::<avian::avian3d::prelude::Rotation>(avian::body_entity(body)).unwrap().to_array()
    }
}

/// Runs one tick, and returns whether the character is grounded.
pub type Controller<W> = fn(&mut Character, &mut W, &Input, f32) -> bool;

pub fn surefoot<W: Engine>(character: &mut Character, world: &mut W, input: &Input, dt: f32) -> bool {
    character.update(world, input, dt).unwrap();
    character.is_grounded()
}

/// The usual recipe: one ray from the centre, and the horizontal velocity set.
pub fn one_ray<W: Engine>(character: &mut Character, world: &mut W, input: &Input, dt: f32) -> bool {
    let body = world.body_state(character.body()).unwrap();
    let ray = Ray::new(body.position, -Vector::y(), 1.15).with_caster(character.body());
    let grounded = world.cast_ray(&ray).unwrap().is_some();
    let rise = if grounded && input.jump { 5.5 } else { body.velocity.y - 9.81 * dt };
    world.set_linear_velocity(character.body(), input.movement * 5.0 + Vector::y() * rise).unwrap();
    grounded
}

pub struct Sample {
    pub time: f64,
    pub feet: Vector,
    pub input: Input,
    pub grounded: bool,
    /// How far the whole capsule is inside anything.
    pub depth: f32,
    /// Whether anything has reached the capsule's axis.
    pub is_pierced: bool,
    /// Whether anything that can move is within a hand's breadth.
    pub is_near_mover: bool,
}

pub fn play<W: Engine>(file: &Value, base: Config, controller: Controller<W>) -> Vec<Sample> {
    let scene = Scene::from_json(&file.to_string()).unwrap().with_base_config(base);
    let (config, dt) = (scene.config(), scene.hz.recip() as f32);
    let (mut world, mut shapes) = (W::empty(scene.gravity.into()), RapierWorld::new());
    let ids: Vec<_> =
        scene.bodies.iter().map(|prop| (world.add(prop).unwrap(), shapes.add(prop).unwrap())).collect();
    let mut hero = Character::spawn(&mut world, config, scene.feet()).unwrap();
    let capsule = parry::Capsule::new_y(config.capsule.cylinder_height() / 2.0, config.capsule.radius());

    let sample = |tick| {
        for (index, motion) in scene.motions_at(tick) {
            world.set_motion(ids[index].0, motion.velocity.into(), motion.spin.into()).unwrap();
        }
        let input = scene.input_at(tick);
        let grounded = controller(&mut hero, &mut world, &input, dt);
        world.step(dt).unwrap();
        let place = |body| parry::Vector::from_array(world.body_state(body).unwrap().position.into());
        let (center, mut depth, mut is_near_mover) = (place(hero.body()), 0.0f32, false);
        for (prop, &(id, twin)) in scene.bodies.iter().zip(&ids) {
            let pose =
                parry::Pose::from_parts(place(id) - center, parry::Rotation::from_array(world.rotation(id)));
            let shape =
                shapes.world().colliders[shapes.world().bodies[body_handle(twin)].colliders()[0]].shape();
            if let Some(gap) = gap(&pose, shape, &capsule) {
                depth = depth.max(-gap);
                is_near_mover |= prop.kind != PropKind::Static;
            }
        }
        let feet = Vector::from(center.to_array()) - Vector::y() * config.capsule.total_height() / 2.0;
        Sample {
            time: (tick + 1) as f64 / scene.hz,
            feet,
            input,
            grounded,
            depth,
            is_pierced: depth > 0.9 * capsule.radius,
            is_near_mover,
        }
    };
    (0..scene.ticks()).map(sample).collect()
}

/// The distance from a shape to the capsule, which is at the origin, if it is under 0.15 m.
/// It is taken from points along the axis: Parry's contact query can be decimetres off.
fn gap(pose: &parry::Pose, shape: &dyn parry::Shape, capsule: &parry::Capsule) -> Option<f32> {
    const NEAR: f32 = 0.15;
    let axis = capsule.segment.transformed(&pose.inverse());
    let to = |shape: &dyn parry::Shape| {
        let points = (0..=16).map(|step| axis.a.lerp(axis.b, step as f32 / 16.0));
        points.map(|point| shape.distance_to_local_point(point, true)).fold(f32::MAX, f32::min)
            - capsule.radius
    };
    let (bounds, mut gap) =
        (axis.local_aabb().add_half_extents(parry::Vector::splat(capsule.radius + NEAR)), NEAR);
    match shape.as_typed_shape() {
        _ if !parry::BoundingVolume::intersects(&shape.compute_local_aabb(), &bounds) => {}
        parry::TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&bounds, &mut |_, face| gap = gap.min(to(face)))
        }
        parry::TypedShape::TriMesh(mesh) => {
            mesh.bvh().intersect_aabb(&bounds).for_each(|face| gap = gap.min(to(&mesh.triangle(face))))
        }
        _ => gap = to(shape),
    }
    (gap < NEAR).then_some(gap)
}
