//! The simulation. It is the same on every engine.

use surefoot::nalgebra::{Isometry3, Quaternion, UnitQuaternion};
use surefoot::{BodyId, Cast, CastRecorder, Character, Config, Controls, Event, FixedStep, Pose, Result};

use crate::engine::Engine;
use crate::level::{Level, Script};

const START: [f32; 3] = [0.0; 3];
/// The height below which the player has fallen off the level.
const ABYSS: f32 = -20.0;

/// A piece of the level in the world, with its poses before and after the latest tick.
struct Placed {
    body: BodyId,
    poses: [Isometry3<f32>; 2],
}

pub struct Game {
    pub physics: Box<dyn Engine>,
    pub level: Level,
    pub hero: Character,
    pub controls: Controls,
    /// The casts of the latest tick.
    pub casts: Vec<Cast>,
    pub last_event: Option<Event>,
    placed: Vec<Placed>,
    clock: FixedStep,
    time: f64,
}

impl Game {
    pub fn new(mut physics: Box<dyn Engine>) -> Result<Self> {
        let (level, mut placed) = (Level::new(), Vec::new());
        for piece in &level.pieces {
            let body = physics.add(&piece.prop)?;
            if matches!(piece.script, Script::Seesaw) {
                physics.hinge(body);
            }
            placed.push(Placed { body, poses: [read_pose(&*physics, body)?; 2] });
        }
        let hero = Character::spawn(&mut *physics, Config::new(), START)?;
        let (controls, clock) = (Controls::new(), FixedStep::default());
        Ok(Self {
            physics,
            level,
            hero,
            controls,
            casts: Vec::new(),
            last_event: None,
            placed,
            clock,
            time: 0.0,
        })
    }

    pub fn advance(&mut self, elapsed: f32) -> Result<()> {
        (0..self.clock.advance(elapsed)?).try_for_each(|_| self.tick(self.clock.dt()))
    }

    fn tick(&mut self, dt: f32) -> Result<()> {
        for (piece, placed) in self.level.pieces.iter().zip(&self.placed) {
            if let Some((velocity, spin)) = piece.script.motion(self.time, dt) {
                self.physics.set_motion(placed.body, velocity, spin)?;
            }
        }
        self.casts.clear();
        let recorder = CastRecorder::new(&*self.physics, |cast| self.casts.push(cast));
        let plan = self.hero.plan(&recorder, &self.controls.take(), dt)?;
        let events = self.hero.commit(&mut *self.physics, plan)?;
        self.physics.step(dt)?;
        self.hero.sync(&*self.physics)?;

        self.time += f64::from(dt);
        self.last_event = events.iter().last().or(self.last_event);
        for placed in &mut self.placed {
            placed.poses = [placed.poses[1], read_pose(&*self.physics, placed.body)?];
        }
        if self.hero.feet().y < ABYSS { self.respawn() } else { Ok(()) }
    }

    pub fn respawn(&mut self) -> Result<()> {
        self.hero.teleport(&mut *self.physics, START)
    }

    pub fn hero_pose(&self) -> Pose {
        self.hero.pose(self.clock.alpha())
    }

    /// Where to draw each piece of the level.
    pub fn piece_poses(&self) -> impl Iterator<Item = Isometry3<f32>> {
        self.placed.iter().map(|Placed { poses: [from, to], .. }| from.lerp_slerp(to, self.clock.alpha()))
    }
}

fn read_pose(physics: &dyn Engine, body: BodyId) -> Result<Isometry3<f32>> {
    let rotation = UnitQuaternion::new_normalize(Quaternion::from(physics.rotation(body)));
    Ok(Isometry3::from_parts(physics.body_state(body)?.position.into(), rotation))
}
