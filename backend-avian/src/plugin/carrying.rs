//! Riding and holding. Both need the world, so a [`CharacterState`] notes them for the next tick.

use bevy::prelude::*;
use surefoot_core::{Character, Error, Hold, Mount, PhysicsControl, Result, Seat};

use super::CharacterState;
use super::body::is_teleported;
use super::watch::{Problem, conclude, edit};
use crate::ecs::{body_entity, body_id, from_bevy};
use crate::engine;

/// What has been asked for since the last tick. An inner `None` gets off, or lets go.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Requests {
    seat: Option<Option<(Entity, Seat)>>,
    throw: Option<Vec3>,
    hold: Option<Option<(Entity, Hold)>>,
}

impl CharacterState {
    /// Seats it on `mount` in the next tick: see [`Character::mount`]. That is another character, or any rigid body.
    /// What goes wrong then is logged.
    ///
    /// # Errors
    /// If the seat is bad.
    pub fn mount(&mut self, mount: Entity, seat: Seat) -> Result<()> {
        seat.validate().map(|()| self.requests.seat = Some(Some((mount, seat))))
    }

    /// Gets it off its mount in the next tick, if there is room: see [`Character::dismount`].
    pub fn dismount(&mut self) {
        self.requests.seat = Some(None);
    }

    /// What it rides.
    pub fn riding(&self) -> Option<Entity> {
        self.character()?.riding().map(body_entity)
    }

    /// Picks the rigid body `prop` up in the next tick: see [`Character::hold`]. What goes wrong then is logged.
    ///
    /// # Errors
    /// If the hold is bad.
    pub fn hold(&mut self, prop: Entity, hold: Hold) -> Result<()> {
        hold.validate().map(|()| self.requests.hold = Some(Some((prop, hold))))
    }

    /// Lets go of what it holds, in the next tick.
    pub fn release(&mut self) {
        self.requests.hold = Some(None);
    }

    /// Throws what it holds, in the next tick: see [`Character::throw`].
    ///
    /// # Errors
    /// If the velocity is not finite.
    pub fn throw(&mut self, velocity: Vec3) -> Result<()> {
        Error::check_vector("velocity", from_bevy(velocity))?;
        (self.requests.throw, self.requests.hold) = (Some(velocity), None);
        Ok(())
    }

    /// The prop that it holds.
    pub fn held(&self) -> Option<Entity> {
        self.character()?.held().map(body_entity)
    }
}

/// Carries the requests out. Those of a character that the coming tick starts anew wait for the next.
pub(super) fn apply(world: &mut World, characters: &mut QueryState<(Entity, &CharacterState)>) {
    let asking = characters.iter(world).filter(|(_, state)| state.requests != Requests::default());
    let asking: Vec<_> = asking
        .filter(|(_, state)| state.step.is_running)
        .filter_map(|(entity, state)| Some((entity, state.character()?.clone(), state.requests)))
        .collect();
    for (entity, mut character, Requests { seat, throw, hold }) in asking {
        let (seat_on, prop) = (seat.flatten().map(|seat| seat.0), hold.flatten().map(|hold| hold.0));
        for body in [entity]
            .into_iter()
            .chain(seat_on)
            .chain(prop)
            .filter(|&body| world.get_entity(body).is_ok())
            .collect::<Vec<_>>()
        {
            engine::follow_transform(world, body);
        }
        if engine::body(world, entity).is_none_or(|body| is_teleported(&character, body.position)) {
            continue;
        }
        engine::refresh(world);
        let other = seat_on.and_then(|mount| character_on(world, mount));
        let physics = &mut engine::control(world, entity);
        let seated = match seat {
            Some(Some((mount, seat))) => character.mount(
                physics,
                other.as_ref().map_or(Mount::Body(body_id(mount)), Mount::from),
                seat,
            ),
            Some(None) => character
                .dismount(physics)
                .or_else(|error| if error == Error::NoRoom { Ok(()) } else { Err(error) }),
            None => Ok(()),
        };
        let thrown = throw.map_or(Ok(()), |velocity| character.throw(physics, from_bevy(velocity)));
        let held = match hold {
            Some(Some((prop, hold))) => character.hold(physics, body_id(prop), hold),
            Some(None) => {
                character.release();
                Ok(())
            }
            None => Ok(()),
        };
        edit(world, entity, |state, _| state.requests = Requests::default());
        conclude(world, entity, Some(character), Problem::TakeOver, seated.and(thrown).and(held).err());
    }
}

fn character_on(world: &World, entity: Entity) -> Option<Character> {
    world.get::<CharacterState>(entity)?.character().cloned()
}

/// Puts each rider where the step has left its seat.
pub(super) fn seat_riders(world: &mut World, characters: &mut QueryState<(Entity, &CharacterState)>) {
    let riders = characters.iter(world).filter(|(_, state)| state.step.is_running);
    let riders =
        riders.filter_map(|(entity, state)| Some((entity, state.riding()?, state.character()?.clone())));
    for (entity, mount, mut rider) in riders.collect::<Vec<_>>() {
        let mount = character_on(world, mount);
        let physics = &mut engine::control(world, entity);
        // If its body is gone, the tick says so.
        if rider.sync(physics).is_ok() {
            mount.inspect(|mount| rider.follow_mount(mount));
            if physics.set_position(rider.body(), rider.center()).is_ok() {
                edit(world, entity, |state, _| state.character = Some(rider));
            }
        }
    }
}
