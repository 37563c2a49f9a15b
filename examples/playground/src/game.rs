//! The simulation. It is the same on every engine.

use surefoot::nalgebra::{Isometry3, Quaternion, UnitQuaternion};
use surefoot::{
    BodyId, Cast, CastRecorder, Character, Config, Controls, Event, FixedStep, Input, MoveTo, Pose, Result,
    RootMotion, Vector,
};

use crate::engine::{Engine, GRAVITY};
use crate::level::{Level, PATROL, Script, launch_at, up_at};

/// Where each of the other characters starts, and its mass in kg.
const OTHERS: [([f32; 3], f32); 2] = [([10.5, 0.0, 10.0], 30.0), ([13.5, 0.0, 10.0], 200.0)];
/// The seconds for which the NPC heads for each of its spots.
const ROUND: f64 = 4.0;
/// How far a lunge goes, in metres, and how long it takes.
const LUNGE: f32 = 2.0;
const LUNGE_SECONDS: f32 = 0.4;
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
    pub others: Vec<Character>,
    npc: Character,
    pub controls: Controls,
    /// The casts of the latest tick.
    pub casts: Vec<Cast>,
    pub last_event: Option<Event>,
    /// The index of the place that the player went to last.
    place: usize,
    placed: Vec<Placed>,
    clock: FixedStep,
    time: f64,
    /// The seconds that are left of a lunge.
    lunge_left: f32,
}

impl Game {
    pub fn new(mut physics: Box<dyn Engine>, config: Config) -> Result<Self> {
        let (level, mut placed) = (Level::new(), Vec::new());
        for piece in &level.pieces {
            let body = physics.add(&piece.prop)?;
            if matches!(piece.script, Script::Seesaw) {
                physics.hinge(body);
            }
            placed.push(Placed { body, poses: [read_pose(&*physics, body)?; 2] });
        }
        let hero = Character::spawn(&mut *physics, config, level.places[0].1)?;
        let other = |(feet, mass)| Character::spawn(&mut *physics, Config::new().with_mass(mass), feet);
        let others = OTHERS.into_iter().map(other).collect::<Result<_>>()?;
        let npc = Character::spawn(&mut *physics, Config::shooter(), PATROL[0])?;
        let (controls, clock) = (Controls::new(), FixedStep::default());
        Ok(Self {
            physics,
            level,
            hero,
            others,
            npc,
            controls,
            place: 0,
            casts: Vec::new(),
            last_event: None,
            placed,
            clock,
            time: 0.0,
            lunge_left: 0.0,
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
        launch_at(self.hero.feet()).map_or(Ok(()), |velocity| self.hero.launch(velocity))?;
        let up = up_at(self.hero.pose(1.0).center);
        let mut input = self.controls.take().with_up(up).with_gravity(up * -GRAVITY.norm());
        input.root_motion = self.play_lunge(dt);
        self.casts.clear();
        let recorder = CastRecorder::new(&*self.physics, |cast| self.casts.push(cast));
        let plan = self.hero.plan(&recorder, &input, dt)?;
        let events = self.hero.commit(&mut *self.physics, plan)?;
        for (other, (home, _)) in self.others.iter_mut().zip(OTHERS) {
            let homeward = (Vector::from(home) - other.feet()).cap_magnitude(1.0) * 0.2;
            other.update(&mut *self.physics, &Input::new().with_movement(homeward), dt)?;
        }
        let spot = PATROL[(self.time / ROUND) as usize % PATROL.len()];
        self.npc.update(&mut *self.physics, &Input::new().with_destination(spot), dt)?;
        self.physics.step(dt)?;
        self.others
            .iter_mut()
            .chain([&mut self.hero, &mut self.npc])
            .try_for_each(|one| one.sync(&*self.physics))?;

        self.time += f64::from(dt);
        self.last_event = events.iter().last().or(self.last_event);
        for placed in &mut self.placed {
            placed.poses = [placed.poses[1], read_pose(&*self.physics, placed.body)?];
        }
        if self.hero.feet().y < ABYSS { self.respawn() } else { Ok(()) }
    }

    pub fn lunge(&mut self) {
        self.lunge_left = LUNGE_SECONDS;
    }

    /// This tick's part of a lunge, which eases out as an animation would.
    fn play_lunge(&mut self, dt: f32) -> Option<RootMotion> {
        let way_left = |seconds: f32| LUNGE * (seconds / LUNGE_SECONDS).powi(2);
        let before = self.lunge_left;
        self.lunge_left = (before - dt).max(0.0);
        (before > 0.0)
            .then(|| RootMotion::new(self.hero.facing() * (way_left(before) - way_left(self.lunge_left))))
    }

    pub fn vault(&mut self) -> Result<()> {
        self.hero.move_to(MoveTo::new(self.hero.feet() + self.hero.facing() * 3.0, 0.7).with_arc_height(1.3))
    }

    pub fn respawn(&mut self) -> Result<()> {
        self.go_to(0)
    }

    pub fn go_to_next_place(&mut self) -> Result<()> {
        self.go_to((self.place + 1) % self.level.places.len())
    }

    pub fn go_to(&mut self, place: usize) -> Result<()> {
        self.place = place;
        // Coming from the planet, it turns upright about its centre.
        let (pose, half_height) = (self.hero.pose(1.0), self.hero.config().capsule.total_height() / 2.0);
        self.hero
            .teleport(&mut *self.physics, self.level.places[place].1 + (Vector::y() - pose.up) * half_height)
    }

    /// Every character with its pose for drawing, the player's first.
    pub fn characters(&self) -> impl Iterator<Item = (&Character, Pose)> {
        [&self.hero, &self.npc].into_iter().chain(&self.others).map(|one| (one, one.pose(self.clock.alpha())))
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
