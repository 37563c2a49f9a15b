//! A scene on a moving deck, or with another up and a rollback in every tick. The trace is in the scene's own frame.

use serde_json::{Value, json};
use surefoot::conformance::{Command, Driver, Scene, Scenery, Trace, replay, replay_with};
use surefoot::nalgebra::{Quaternion, UnitQuaternion};
use surefoot::*;

const DECK: [f64; 3] = [-3.0, 0.7, 4.0];

fn tilt() -> UnitQuaternion<f32> {
    UnitQuaternion::from_euler_angles(1.1, 0.4, -2.0)
}

/// Plays the scene with all its scenery moving as one.
pub fn on_deck<W: Scenery>(file: &Value) -> Trace {
    let mut file = file.clone();
    for body in file["bodies"].as_array_mut().unwrap() {
        (body["kind"], body["motion"]) = (json!("kinematic"), json!([{"velocity": DECK}]));
    }
    let mut trace = replay::<W>(&Scene::from_json(&file.to_string()).unwrap()).unwrap();
    for row in &mut trace.rows {
        row.feet = [0, 1, 2].map(|axis| row.feet[axis] - DECK[axis] * row.time);
    }
    trace
}

pub fn tilted<W: Scenery>(scene: &Scene) -> Trace {
    let (mut scene, turned) = (scene.clone(), |vector: [f32; 3]| (tilt() * Vector::from(vector)).into());
    scene.gravity = turned(scene.gravity);
    for body in &mut scene.bodies {
        (body.at, body.rotation) =
            (turned(body.at), (*tilt() * Quaternion::from(body.rotation)).coords.into());
        body.motion.iter_mut().for_each(|motion| {
            (motion.velocity, motion.spin) = (turned(motion.velocity), turned(motion.spin))
        });
    }
    let mut trace = replay_with::<W, Tilted>(&scene).unwrap();
    for row in &mut trace.rows {
        for point in row.bodies.iter_mut().chain([&mut row.feet]) {
            *point = (tilt().cast::<f64>().inverse() * nalgebra::Vector3::from(*point)).into();
        }
    }
    trace
}

/// Steers in the tilted frame, and goes on from a stored snapshot in each tick.
struct Tilted(Character, Vec<Event>);

impl<W: Scenery> Driver<W> for Tilted {
    fn spawn(world: &mut W, config: Config, feet: Vector) -> Result<Self> {
        Ok(Self(Character::spawn(world, config.with_up(tilt() * Vector::y()), tilt() * feet)?, Vec::new()))
    }

    fn body(&self) -> BodyId {
        self.0.body()
    }

    fn obey(&mut self, world: &mut W, mut command: Command) -> Result<()> {
        match &mut command {
            Command::MoveTo(order) => order.target = tilt() * order.target,
            Command::Knockback(vector)
            | Command::Launch(vector)
            | Command::Teleport(vector)
            | Command::Throw(vector) => {
                *vector = (tilt() * Vector::from(*vector)).into();
            }
            _ => {}
        }
        command.carry_out(&mut self.0, world)
    }

    fn steer(&mut self, world: &mut W, input: &Input, dt: f32) -> Result<()> {
        let stored = postcard::to_stdvec(&self.0.snapshot(world)?).unwrap();
        self.0.restore(world, &postcard::from_bytes(&stored).unwrap())?;
        let mut input = *input;
        let displacement = input.root_motion.iter_mut().map(|motion| &mut motion.displacement);
        let water = input.water.iter_mut().flat_map(|water| [&mut water.surface, &mut water.flow]);
        let displacement = displacement.chain(water).chain(&mut input.up).chain(&mut input.gravity);
        let vectors =
            displacement.chain(&mut input.look).chain(&mut input.destination).chain([&mut input.movement]);
        vectors.for_each(|vector| *vector = tilt() * *vector);
        self.0.update(world, &input, dt).map(|events| self.1.extend(events))
    }

    fn read(&mut self, world: &W) -> Result<(Character, Vec<Event>)> {
        self.0.sync(world).map(|()| (self.0.clone(), std::mem::take(&mut self.1)))
    }
}
