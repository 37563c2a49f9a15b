//! What steers a scene's characters.

use surefoot_core::{BodyId, Character, Config, Event, Input, Result, Seat, Vector};

use crate::{Command, Scenery};

/// What steers one character in a world `W`. [`Direct`] calls a [`Character`]; a plugin that runs
/// inside its engine's step can be another. Each method gives whatever the controller refuses.
pub trait Driver<W: Scenery>: Sized {
    /// The world to play in, with nothing in it yet.
    fn world(gravity: Vector) -> W {
        W::empty(gravity)
    }

    /// Adds the character to the world.
    fn spawn(world: &mut W, config: Config, feet: Vector) -> Result<Self>;

    /// The character's rigid body.
    fn body(&self) -> BodyId;

    /// Carries out a command before a tick.
    fn obey(&mut self, world: &mut W, command: Command) -> Result<()>;

    /// Seats the character on that of `mount`. By default that is as on any other body, which does not turn its rider.
    fn mount(&mut self, world: &mut W, mount: &Self, seat: Seat) -> Result<()> {
        self.obey(world, Command::Mount(mount.body().0, seat))
    }

    /// After a step, turns the character with that of `mount` if it rides that. By default it does nothing.
    fn follow_mount(&mut self, _world: &W, _mount: &mut Self) -> Result<()> {
        Ok(())
    }

    /// Does the character's part of a tick. The world is stepped next.
    fn steer(&mut self, world: &mut W, input: &Input, dt: f32) -> Result<()>;

    /// The character after the step, and what happened to it in that tick.
    fn read(&mut self, world: &W) -> Result<(Character, Vec<Event>)>;
}

/// The [`Driver`] that calls a [`Character`] itself.
#[derive(Clone, Debug)]
pub struct Direct {
    character: Character,
    events: Vec<Event>,
}

impl<W: Scenery> Driver<W> for Direct {
    fn spawn(world: &mut W, config: Config, feet: Vector) -> Result<Self> {
        Ok(Self { character: Character::spawn(world, config, feet)?, events: Vec::new() })
    }

    fn body(&self) -> BodyId {
        self.character.body()
    }

    fn obey(&mut self, world: &mut W, command: Command) -> Result<()> {
        command.carry_out(&mut self.character, world)
    }

    fn mount(&mut self, world: &mut W, mount: &Self, seat: Seat) -> Result<()> {
        self.character.mount(world, &mount.character, seat)
    }

    fn follow_mount(&mut self, world: &W, mount: &mut Self) -> Result<()> {
        if self.character.riding() == Some(mount.character.body()) {
            mount.character.sync(world)?;
            self.character.sync(world)?;
            self.character.follow_mount(&mount.character);
        }
        Ok(())
    }

    fn steer(&mut self, world: &mut W, input: &Input, dt: f32) -> Result<()> {
        self.events.extend(self.character.update(world, input, dt)?.iter());
        Ok(())
    }

    fn read(&mut self, world: &W) -> Result<(Character, Vec<Event>)> {
        self.character.sync(world)?;
        Ok((self.character.clone(), std::mem::take(&mut self.events)))
    }
}
