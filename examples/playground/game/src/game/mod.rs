//! The simulation. It is the same on every engine.

mod restart;
mod using;

use std::path::Path;

use restart::Blank;
use surefoot::conformance::{Command, PropKind};
use surefoot::nalgebra::Isometry3;
use surefoot::{
    BodyId, Cast, CastRecorder, Character, Config, Controls, Event, FixedStep, Input, MoveTo, Pose, Result,
    RootMotion, Sample, Vector,
};

use crate::Outcome;
use crate::engine::{Engine, GRAVITY};
use crate::level::{Level, Resident};
use crate::recording::{Recording, Saved, Tick};

/// The seconds for which an NPC heads for each of its spots.
const ROUND: f64 = 4.0;
/// How far a lunge goes, in metres, and how long it takes.
const LUNGE: f32 = 2.0;
const LUNGE_SECONDS: f32 = 0.4;
/// How far below the level the player has fallen off it, in metres.
const ABYSS: f32 = 20.0;

/// A piece of the level in the world, with its poses before and after the latest tick.
struct Placed {
    body: BodyId,
    poses: [Isometry3<f32>; 2],
    /// The velocity and the spin that it was given last.
    motion: Option<(Vector, Vector)>,
}

pub struct Game {
    pub physics: Box<dyn Engine>,
    pub level: Level,
    /// Change it through [`command`](Self::command), so that the change is recorded.
    hero: Character,
    /// One for each of the level's residents.
    others: Vec<Character>,
    pub controls: Controls,
    /// The casts of the latest tick.
    pub casts: Vec<Cast>,
    pub last_event: Option<Event>,
    /// The index of the place that the player went to last.
    pub place: usize,
    placed: Vec<Placed>,
    /// The height below which the player respawns.
    lowest: f32,
    clock: FixedStep,
    /// The player's in the latest tick.
    input: Input,
    time: f64,
    /// The seconds that are left of a lunge.
    lunge_left: f32,
    /// What has been done for the next tick so far.
    next: Tick,
    blank: Blank,
    recording: Recording,
}

impl Game {
    pub fn new(physics: Box<dyn Engine>, mut level: Level, config: Config) -> Result<Self> {
        level.pieces.retain(|piece| physics.is_dynamic() || piece.prop.kind != PropKind::Dynamic);
        let blank = Blank::new(physics, &level)?;
        let (mut physics, bodies) = blank.furnished(&level, &[])?;
        let place = |body| Ok(Placed { body, poses: [read_pose(&*physics, body)?; 2], motion: None });
        let placed = bodies.into_iter().map(place).collect::<Result<_>>()?;
        let hero = Character::spawn(&mut *physics, config, level.places[0].1)?;
        let other = |one: &Resident| Character::spawn(&mut *physics, one.config, one.home);
        let others: Vec<_> = level.residents.iter().map(other).collect::<Result<_>>()?;
        let clock = FixedStep::default();
        let mut game = Self {
            recording: Recording::new(clock.dt()),
            lowest: level.bounds().mins.y - ABYSS,
            physics,
            level,
            hero,
            others,
            controls: Controls::new(),
            place: 0,
            casts: Vec::new(),
            last_event: None,
            placed,
            clock,
            input: Input::new(),
            time: 0.0,
            lunge_left: 0.0,
            next: Tick::default(),
            blank,
        };
        game.restart().map(|()| game)
    }

    pub fn advance(&mut self, elapsed: f32) -> Result<()> {
        (0..self.clock.advance(elapsed)?).try_for_each(|_| self.tick(self.clock.dt()))
    }

    fn tick(&mut self, dt: f32) -> Result<()> {
        if let Some(velocity) = self.level.launch_at(self.hero.feet()) {
            self.command(Command::Launch(velocity.into()))?;
        }
        let inputs = self.inputs(dt);
        self.input = inputs[0];

        self.casts.clear();
        let recorder = CastRecorder::new(&*self.physics, |cast| self.casts.push(cast));
        let plan = self.hero.plan(&recorder, &inputs[0], dt)?;
        let events = self.hero.commit(&mut *self.physics, plan)?;
        for (other, input) in self.others.iter_mut().zip(&inputs[1..]) {
            other.update(&mut *self.physics, input, dt)?;
        }
        self.physics.step(dt)?;
        self.others.iter_mut().chain([&mut self.hero]).try_for_each(|one| one.sync(&*self.physics))?;

        self.others.iter().for_each(|other| self.hero.follow_mount(other));

        self.record(inputs)?;
        self.time += f64::from(dt);
        self.last_event = events.iter().last().or(self.last_event);
        for (piece, placed) in self.level.pieces.iter().zip(&mut self.placed) {
            let mut pose = read_pose(&*self.physics, placed.body)?;
            pose.translation.y += piece.script.lift(pose.translation.z, self.time);
            placed.poses = [placed.poses[1], pose];
        }
        if self.recording.is_full() {
            self.restart()?;
        }
        // As in a scene, the pieces get their motions for a tick before the player's commands are carried out.
        for piece in 0..self.placed.len() {
            let motion = self.level.pieces[piece].script.motion(self.time, dt);
            motion.map_or(Ok(()), |motion| self.set_motion(piece, motion))?;
        }
        if self.hero.feet().y < self.lowest { self.go_to(self.place) } else { Ok(()) }
    }

    /// Gives a piece a velocity and a spin, unless they are those that it was given last.
    fn set_motion(&mut self, piece: usize, motion @ (velocity, spin): (Vector, Vector)) -> Result<()> {
        if self.placed[piece].motion.replace(motion) != Some(motion) {
            self.physics.set_motion(self.placed[piece].body, velocity, spin)?;
            self.next.motions.push((piece, velocity, spin));
        }
        Ok(())
    }

    /// This tick's input for each character, the player's first.
    fn inputs(&mut self, dt: f32) -> Vec<Input> {
        let mut input = self.controls.take();
        input.up = self.level.up_at(self.hero.pose(1.0).center);
        input.gravity = input.up.map(|up| up * -GRAVITY.norm());
        input.root_motion = self.play_lunge(dt);
        input.water = self.level.water_at(self.hero.feet(), self.time);
        let is_way_out = (self.time / ROUND) as u64 % 2 == 1;
        let others = self.others.iter().zip(&self.level.residents).map(|(other, one)| match one.patrol {
            _ if self.hero.riding() == Some(other.body()) => {
                Input::new().with_movement(input.movement).with_jump(input.jump)
            }
            _ if one.config.long_body.is_some() => Input::new(),
            Some(spot) => Input::new().with_destination(if is_way_out { spot } else { one.home }),
            None => Input::new().with_movement((one.home - other.feet()).cap_magnitude(1.0) * 0.2),
        });
        [input].into_iter().chain(others).collect()
    }

    /// Adds the tick that was just played with these `inputs` to the recording.
    fn record(&mut self, inputs: Vec<Input>) -> Result<()> {
        let position = |body| self.physics.body_state(body).map(|state| state.position);
        let characters = [&self.hero].into_iter().chain(&self.others).map(Character::body);
        let bodies = self.level.movers().map(|piece| self.placed[piece].body).chain(characters);
        let positions = bodies.map(position).collect::<Result<_>>()?;
        let pose = self.hero.pose(1.0);
        let center = if self.hero.riding().is_some() { pose.center } else { position(self.hero.body())? };
        let to_feet = pose.up * (self.hero.config().capsule.total_height() / -2.0);
        let feet = (center.cast::<f64>() + to_feet.cast()).into();
        self.recording.push(Tick { inputs, positions, feet, ..std::mem::take(&mut self.next) });
        Ok(())
    }

    /// Saves the last ten to twenty seconds as a scene in a new file, and plays that to see how well it repeats them.
    pub fn save_scene(&self, path: &Path) -> Outcome<Saved> {
        self.recording.save(path, &self.level, &*self.physics)
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        let mount = |body| self.others.iter().find(|other| other.body() == BodyId(body));
        match command {
            Command::Mount(body, seat) if let Some(horse) = mount(body) => {
                self.hero.mount(&mut *self.physics, horse, seat)?;
            }
            _ => command.carry_out(&mut self.hero, &mut *self.physics)?,
        }
        self.next.commands.push(command.map_body(|body| self.place_of(body)));
        Ok(())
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
        let target = self.hero.feet() + self.hero.facing() * 3.0;
        self.command(Command::MoveTo(MoveTo::new(target, 0.7).with_arc_height(1.3)))
    }

    pub fn knock_back(&mut self) -> Result<()> {
        self.command(Command::Knockback((self.hero.facing() * -9.0 + self.hero_pose().up * 4.0).into()))
    }

    /// The place after the last is the first.
    pub fn go_to(&mut self, place: usize) -> Result<()> {
        self.place = place % self.level.places.len();
        // Coming from the planet, it turns upright about its centre.
        let (pose, half_height) = (self.hero.pose(1.0), self.hero.config().capsule.total_height() / 2.0);
        let feet = self.level.places[self.place].1 + (Vector::y() - pose.up) * half_height;
        self.command(Command::Teleport(feet.into()))
    }

    /// Where the player will be in the next second, if the buttons stay as they are.
    pub fn look_ahead(&self) -> Result<Vec<Sample>> {
        let mut input = self.input;
        input.root_motion = None;
        self.hero.look_ahead(&*self.physics, self.clock.dt())?.samples(&input, 1.0).collect()
    }

    pub fn hero(&self) -> &Character {
        &self.hero
    }

    /// Every character with its pose for drawing, the player's first.
    pub fn characters(&self) -> impl Iterator<Item = (&Character, Pose)> {
        [&self.hero].into_iter().chain(&self.others).map(|one| (one, one.pose(self.clock.alpha())))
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
    let state = physics.body_state(body)?;
    Ok(Isometry3::from_parts(state.position.into(), state.rotation.unwrap_or_default()))
}
