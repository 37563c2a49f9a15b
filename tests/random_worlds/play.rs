//! Plays a world, and measures the character against its geometry.

use serde_json::Value;
use surefoot::conformance::{PropKind, Scene, Scenery};
use surefoot::rapier::{RapierWorld, body_handle};
use surefoot::rapier3d::prelude as parry;
use surefoot::*;

use crate::measure::{Nearest, nearest};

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

/// The character after a tick. On a deck, its feet are relative to that.
pub struct Sample {
    pub time: f64,
    pub feet: Vector,
    pub input: Input,
    /// The velocity that the game added before the tick.
    pub kick: Option<Vector>,
    pub grounded: bool,
    pub near: Vec<Nearest>,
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
    let vector = |value: &Value| serde_json::from_value::<Vector>(value.clone()).ok();
    let deck = vector(&file["commands"][0]["call"]["launch"]).inspect(|&along| hero.launch(along).unwrap());
    let (wall, wall_start) = (ids[ids.len() - 1].0, Vector::from(scene.bodies[ids.len() - 1].at));

    let sample = |tick| {
        for (index, motion) in scene.motions_at(tick) {
            world.set_motion(ids[index].0, motion.velocity.into(), motion.spin.into()).unwrap();
        }
        let is_due = |kick: &&Value| (kick["at"].as_f64().unwrap() * scene.hz - 1e-4).ceil() as usize == tick;
        let kick =
            file["kicks"].as_array().unwrap().iter().find(is_due).and_then(|kick| vector(&kick["velocity"]));
        if let Some(kick) = kick {
            world
                .set_linear_velocity(hero.body(), world.body_state(hero.body()).unwrap().velocity + kick)
                .unwrap();
        }
        let input = scene.input_at(tick);
        let grounded = controller(&mut hero, &mut world, &input, dt);
        world.step(dt).unwrap();
        let place = |body| world.body_state(body).unwrap().position;
        let (center, mut near) = (place(hero.body()), Vec::new());
        for (prop, &(id, twin)) in scene.bodies.iter().zip(&ids) {
            let offset = parry::Vector::from_array((place(id) - center).into());
            let pose = parry::Pose::from_parts(offset, parry::Rotation::from_array(world.rotation(id)));
            let shape =
                shapes.world().colliders[shapes.world().bodies[body_handle(twin)].colliders()[0]].shape();
            let scenery = if deck.is_some() { PropKind::Kinematic } else { PropKind::Static };
            near.extend(nearest(&pose, shape, &capsule, prop.kind != scenery));
        }
        let depth = near.iter().fold(0.0, |depth, piece| (-piece.gap).max(depth));
        Sample {
            time: (tick + 1) as f64 / scene.hz,
            feet: center - (place(wall) - wall_start) - Vector::y() * config.capsule.total_height() / 2.0,
            input,
            kick,
            grounded,
            depth,
            is_pierced: depth > 0.9 * capsule.radius,
            is_near_mover: near.iter().any(|piece| piece.can_move),
            near,
        }
    };
    (0..scene.ticks()).map(sample).collect()
}
