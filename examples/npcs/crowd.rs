//! Characters that are steered along a navmesh.

use std::sync::Arc;

use landmass::{Agent, AgentId, TargetReachedCondition};
use surefoot::Vector;
use surefoot::prelude::*;
use surefoot::rapier3d::prelude::{ColliderBuilder, Vector as RapierVector};

use crate::Fallible;
use crate::level::Level;
use crate::navmesh::Navmesh;

const DT: f32 = 1.0 / 60.0;
/// How near to its goal an NPC leaves the path and walks straight there, in metres.
const LAST_STRETCH: f32 = 0.6;
/// It gives up after this many times the time that its path should take, and these seconds more.
const PATIENCE: f32 = 3.0;
const GRACE: f32 = 10.0;
/// How many pairs of places are tried for each trip that is wanted.
const TRIES: usize = 200;

pub struct Trip {
    from: Vector,
    to: Vector,
    length: f32,
}

struct Npc<'a> {
    character: Character,
    agent: AgentId,
    trip: &'a Trip,
}

pub struct Crowd {
    physics: RapierWorld,
    config: Arc<Config>,
}

impl Crowd {
    pub fn new(level: &Level, config: Config) -> Fallible<Self> {
        let vertices = level.vertices.iter().map(|&vertex| RapierVector::from_array(vertex.into())).collect();
        let (mut physics, mesh) =
            (RapierWorld::new(), ColliderBuilder::trimesh(vertices, level.triangles.clone())?);
        physics.edit(|world| world.insert_collider(mesh, None));
        Ok(Self { physics, config: Arc::new(config) })
    }

    /// Up to `count` trips that have a path, between places that are spread evenly over the navmesh. Unless they are
    /// walked `alone`, no two start on one spot.
    pub fn plan_trips(
        &mut self,
        navmesh: &Navmesh,
        count: usize,
        seed: u64,
        alone: bool,
    ) -> Fallible<Vec<Trip>> {
        let areas = navmesh.triangles.iter().scan(0.0, |sum, [a, b, c]| {
            *sum += (b - a).cross(&(c - a)).y.abs();
            Some(*sum)
        });
        let (areas, mut dice): (Vec<f32>, _) = (areas.collect(), fastrand::Rng::with_seed(seed));
        let mut place = || {
            let share = dice.f32() * areas[areas.len() - 1];
            let [a, b, c] = navmesh.triangles[areas.partition_point(|&sum| sum < share)];
            a.lerp(&b.lerp(&c, dice.f32()), dice.f32().sqrt())
        };
        let (size, mut trips) = (self.config.capsule, Vec::<Trip>::new());
        let scout = Character::spawn(&mut self.physics, self.config.clone(), Vector::zeros())?;
        for _ in 0..count * TRIES {
            // The navmesh is only near the ground.
            let stand = |at: Vector| {
                scout.find_room(&self.physics, at + Vector::y() * size.total_height() / 2.0, size)
            };
            let (Some(from), Some(to)) = (stand(place())?, stand(place())?) else { continue };
            let is_free = alone || trips.iter().all(|other| (other.from - from).norm() > 2.5 * size.radius());
            if let Some(length) = navmesh.distance(from, to).filter(|&length| is_free && length > 5.0) {
                trips.push(Trip { from, to, length });
            }
            if trips.len() == count {
                break;
            }
        }
        scout.despawn(&mut self.physics)?;
        Ok(trips)
    }

    /// Walks `trips` at once, and returns how many arrived. Each leaves the level when it has, or gives up.
    pub fn walk(&mut self, navmesh: &Navmesh, trips: &[Trip]) -> Fallible<usize> {
        let (mut ways, mut npcs, speed) = (navmesh.archipelago(), Vec::new(), self.config.speed);
        for trip in trips {
            let mut agent =
                Agent::create(trip.from, Vector::zeros(), self.config.capsule.radius(), speed, speed);
            (agent.current_target, agent.target_reached_condition) =
                (Some(trip.to), TargetReachedCondition::Distance(Some(0.0)));
            let character = Character::spawn(&mut self.physics, self.config.clone(), trip.from)?;
            npcs.push(Npc { character, agent: ways.add_agent(agent), trip });
        }
        let (mut arrived, mut time) = (0, 0.0);
        while !npcs.is_empty() {
            ways.update(DT);
            for npc in &mut npcs {
                let agent = ways.get_agent(npc.agent).ok_or("an agent is gone")?;
                let input = if (npc.trip.to - npc.character.feet()).norm() < LAST_STRETCH {
                    Input::new().with_destination(npc.trip.to)
                } else {
                    Input::new().with_movement(agent.get_desired_velocity() / speed)
                };
                npc.character.update(&mut self.physics, &input, DT)?;
            }
            self.physics.step(DT)?;
            time += DT;
            for npc in &mut npcs {
                npc.character.sync(&self.physics)?;
                let agent = ways.get_agent_mut(npc.agent).ok_or("an agent is gone")?;
                (agent.position, agent.velocity) = (npc.character.feet(), npc.character.velocity());
            }
            let is_done = |npc: &mut Npc<'_>| {
                npc.character.has_arrived() || time > GRACE + PATIENCE * npc.trip.length / speed
            };
            for Npc { character, agent, trip } in npcs.extract_if(.., is_done) {
                if character.has_arrived() {
                    arrived += 1;
                } else {
                    let [at, to] = [character.feet(), trip.to].map(<[f32; 3]>::from);
                    println!("one gave up at {at:.2?} on its way to {to:.2?}");
                }
                ways.remove_agent(agent);
                character.despawn(&mut self.physics)?;
            }
        }
        Ok(arrived)
    }
}
