//! Plays a world, and measures the character against its geometry.

use serde_json::Value;
use surefoot::conformance::{Command, PropKind, Scene, Scenery};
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

/// Runs one tick, and returns whether the character is grounded, and what happened.
pub type Controller<W> = fn(&mut Character, &mut W, &Input, f32) -> (bool, Events);

pub fn surefoot<W: Engine>(
    character: &mut Character,
    world: &mut W,
    input: &Input,
    dt: f32,
) -> (bool, Events) {
    let events = character.update(world, input, dt).unwrap();
    (character.is_grounded(), events)
}

/// The usual recipe: one ray from the centre, and the horizontal velocity set.
pub fn one_ray<W: Engine>(
    character: &mut Character,
    world: &mut W,
    input: &Input,
    dt: f32,
) -> (bool, Events) {
    let body = world.body_state(character.body()).unwrap();
    let ray = Ray::new(body.position, -Vector::y(), 1.15).with_caster(character.body());
    let grounded = world.cast_ray(&ray).unwrap().is_some();
    let rise = if grounded && input.jump { 5.5 } else { body.velocity.y - 9.81 * dt };
    world.set_linear_velocity(character.body(), input.movement * 5.0 + Vector::y() * rise).unwrap();
    (grounded, Events::default())
}

/// The character after a tick. On a deck, its feet are relative to that.
pub struct Sample {
    pub time: f64,
    pub feet: Vector,
    pub input: Input,
    /// The velocity that the game added before the tick.
    pub kick: Option<Vector>,
    pub commands: Vec<Command>,
    pub grounded: bool,
    pub mode: Mode,
    pub events: Events,
    pub height: f32,
    /// How far the feet are above each one-way platform that the character's axis is well within.
    pub one_ways: Vec<Option<f32>>,
    pub near: Vec<Nearest>,
    /// How far the whole capsule is inside anything.
    pub depth: f32,
    /// Whether anything has reached the capsule's axis.
    pub is_pierced: bool,
    /// Whether anything that can move is within a hand's breadth.
    pub is_near_mover: bool,
    pub is_on_unwalkable: bool,
    pub is_holding: bool,
}

pub fn play<W: Engine>(file: &Value, base: Config, controller: Controller<W>) -> Vec<Sample> {
    play_watched(file, base, controller, |_, _| {})
}

/// [`play`] that calls `watch` after each step.
pub fn play_watched<W: Engine>(
    file: &Value,
    base: Config,
    controller: Controller<W>,
    mut watch: impl FnMut(&Character, &W),
) -> Vec<Sample> {
    let scene = Scene::from_json(&file.to_string()).unwrap().with_base_config(base);
    let (config, dt) = (scene.config(), scene.hz.recip() as f32);
    let (mut world, mut shapes) = (W::empty(scene.gravity.into()), RapierWorld::new());
    let ids: Vec<_> =
        scene.bodies.iter().map(|prop| (world.add(prop).unwrap(), shapes.add(prop).unwrap())).collect();
    let mut hero = Character::spawn(&mut world, config, scene.feet()).unwrap();
    let vector = |value: &Value| serde_json::from_value::<Vector>(value.clone()).ok();
    let is_on_deck = scene.bodies.last().unwrap().kind == PropKind::Kinematic;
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
        let orders = file["commands"].as_array().unwrap().iter().filter(is_due);
        let commands: Vec<Command> =
            orders.map(|order| serde_json::from_value(order["call"].clone()).unwrap()).collect();
        for call in &commands {
            let call = call.map_body(|place| ids[place.0 as usize].0);
            // A ragdoll with no room to get up stays down, and nobody picks up what they stand on.
            let result = call.carry_out(&mut hero, &mut world);
            assert!(matches!(result, Ok(()) | Err(Error::NoRoom | Error::Refused(_))), "{result:?}");
        }
        let input = scene.input_at(tick);
        let (grounded, events) = controller(&mut hero, &mut world, &input, dt);
        world.step(dt).unwrap();
        watch(&hero, &world);
        let place = |body| world.body_state(body).unwrap().position;
        let (center, mut near, mut is_near_lift) = (place(hero.body()), Vec::new(), false);
        let (Pose { up, height, .. }, to_feet) = (hero.pose(1.0), -config.capsule.total_height() / 2.0);
        let radius = config.capsule.radius().min(height / 2.0);
        let [low, high] =
            [radius, height - radius].map(|end| parry::Vector::from_array(up.into()) * (to_feet + end));
        let (capsule, mut one_ways) = (parry::Capsule::new(low, high, radius), Vec::new());
        for (prop, &(id, twin)) in scene.bodies.iter().zip(&ids) {
            let offset = parry::Vector::from_array((place(id) - center).into());
            let pose = parry::Pose::from_parts(offset, parry::Rotation::from_array(world.rotation(id)));
            let shape =
                shapes.world().colliders[shapes.world().bodies[body_handle(twin)].colliders()[0]].shape();
            let scenery = if is_on_deck { PropKind::Kinematic } else { PropKind::Static };
            let pieces = nearest(&pose, shape, &capsule, prop.kind != scenery);
            if prop.mark.is_some_and(|mark| mark.kind == MarkKind::OneWay) {
                let (feet, half) =
                    (pose.inverse() * (parry::Vector::Y * to_feet), shape.compute_local_aabb().maxs);
                one_ways.push(
                    (feet.x.abs() < half.x - 0.05 && feet.z.abs() < half.z - 0.05).then_some(feet.y - half.y),
                );
                is_near_lift |= pieces.iter().any(|piece| piece.can_move);
            } else if prop.kind != PropKind::Sensor {
                near.extend(pieces);
            }
        }
        let depth = near.iter().fold(0.0, |depth, piece| (-piece.gap).max(depth));
        Sample {
            time: (tick + 1) as f64 / scene.hz,
            feet: center - (place(wall) - wall_start) - Vector::y() * config.capsule.total_height() / 2.0,
            input,
            kick,
            commands,
            grounded,
            mode: hero.mode(),
            is_on_unwalkable: hero
                .ground()
                .contact
                .is_some_and(|ground| ground.surface.mark.kind == MarkKind::Unwalkable),
            is_holding: hero.held().is_some(),
            events,
            height,
            one_ways,
            depth,
            is_pierced: depth > 0.9 * capsule.radius,
            is_near_mover: is_near_lift || near.iter().any(|piece| piece.can_move),
            near,
        }
    };
    (0..scene.ticks()).map(sample).collect()
}
