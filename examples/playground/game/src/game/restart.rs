//! Goes on in a new world, by the same calls in the same order as the replay of a scene makes.

use surefoot::{BodyId, Character, ColliderId, Result, Vector};

use super::{Game, read_pose};
use crate::engine::Engine;
use crate::level::Level;
use crate::recording::{Actor, Mover, Start};

/// A world with only the level's first piece, from which each new world is copied.
pub struct Blank {
    physics: Box<dyn Engine>,
    floor: BodyId,
}

impl Blank {
    pub fn new(mut physics: Box<dyn Engine>, level: &Level) -> Result<Self> {
        physics.add(&level.pieces[0].prop).map(|floor| Self { physics, floor })
    }

    /// A world with all of the level, and the body of each piece. The pieces among `movers` start as those say.
    pub fn furnished(&self, level: &Level, movers: &[Mover]) -> Result<(Box<dyn Engine>, Vec<BodyId>)> {
        let (mut physics, floor) = self.physics.copy(self.floor, &level.pieces[0].prop);
        let mut bodies = vec![floor];
        for (index, piece) in level.pieces.iter().enumerate().skip(1) {
            let mut prop = piece.prop.clone();
            if let Some(mover) = movers.iter().find(|mover| mover.piece == index) {
                (prop.at, prop.rotation, prop.velocity) = (mover.at, mover.rotation, mover.velocity);
            }
            let body = physics.add(&prop)?;
            prop.hinge.map_or(Ok(()), |axis| physics.add_hinge(body, axis))?;
            bodies.push(body);
        }
        Ok((physics, bodies))
    }
}

impl Game {
    /// Call it between a step and anything that is done for the next.
    pub(super) fn restart(&mut self) -> Result<()> {
        let start = self.read_start()?;
        let (mut physics, mut bodies) = self.blank.furnished(&self.level, &start.movers)?;
        let spawn = |actor: &Actor| Character::spawn(&mut *physics, actor.config, actor.feet);
        let mut characters = start.actors.iter().map(spawn).collect::<Result<Vec<_>>>()?;
        bodies.extend(characters[1..].iter().chain(&characters[..1]).map(Character::body));
        let body_at = |place: BodyId| bodies.get(place.0 as usize).copied().unwrap_or(BodyId(u64::MAX));
        for (character, actor) in characters.iter_mut().zip(&start.actors) {
            character.restore(&mut *physics, &actor.snapshot.map_ids(body_at, |collider| collider))?;
        }

        let old = std::mem::replace(&mut self.physics, physics);
        for (character, new) in [&mut self.hero].into_iter().chain(&mut self.others).zip(characters) {
            *character = new.with_smoothing_of(character);
        }
        let spins: Vec<_> =
            start.movers.iter().map(|mover| old.spin(self.placed[mover.piece].body)).collect();
        for (placed, &body) in self.placed.iter_mut().zip(&bodies) {
            (placed.body, placed.motion) = (body, None);
        }
        for (mover, spin) in start.movers.iter().zip(spins) {
            let scripted = self.level.pieces[mover.piece].script.motion(self.time, self.clock.dt());
            self.set_motion(mover.piece, scripted.unwrap_or((mover.velocity.into(), Vector::from(spin))))?;
        }
        self.recording.restart(start);
        Ok(())
    }

    fn read_start(&self) -> Result<Start> {
        let mover = |piece: usize| {
            let body = self.placed[piece].body;
            let (pose, velocity) =
                (read_pose(&*self.physics, body)?, self.physics.body_state(body)?.velocity);
            let (at, rotation) = (pose.translation.into(), pose.rotation.coords.into());
            Ok(Mover { piece, at, rotation, velocity: velocity.into() })
        };
        let actor = |one: &Character| {
            let snapshot = one.snapshot(&*self.physics)?;
            let snapshot = snapshot.map_ids(|body| self.place_of(body), |_| ColliderId(u64::MAX));
            Ok(Actor { feet: one.feet(), config: *one.config(), snapshot })
        };
        Ok(Start {
            movers: self.level.movers().map(mover).collect::<Result<_>>()?,
            actors: [&self.hero].into_iter().chain(&self.others).map(actor).collect::<Result<_>>()?,
        })
    }

    /// The name that a recording has for `body`.
    pub(super) fn place_of(&self, body: BodyId) -> BodyId {
        let characters = self.others.iter().chain([&self.hero]).map(Character::body);
        let place =
            self.placed.iter().map(|placed| placed.body).chain(characters).position(|one| one == body);
        BodyId(place.map_or(u64::MAX, |place| place as u64))
    }
}
