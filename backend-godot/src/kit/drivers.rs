//! What plays a scene's character: our node, or Godot's own.

use std::cell::RefCell;

use godot::classes::{CharacterBody3D, GDScript};
use godot::prelude::*;
use surefoot_conformance::{Command, Driver};
use surefoot_core::{BodyId, Character, Config, Error, Event, Input, Result, Vector};

use super::level::Level;
use crate::convert::{body_id, vector3};
use crate::node::SurefootCharacter3D;
use crate::script::{SurefootConfig, SurefootInput};

thread_local! {
    /// Whether Godot's own character was on the floor, after each tick.
    pub static FOOTINGS: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
}

pub struct Ours(Gd<SurefootCharacter3D>);

impl Ours {
    fn actor(&self) -> Result<std::rc::Rc<crate::actor::Actor>> {
        self.0
            .bind()
            .actor
            .clone()
            .filter(|actor| actor.error.borrow().is_none())
            .ok_or(Error::Backend("the node has printed an error"))
    }
}

impl Driver<Level> for Ours {
    fn spawn(level: &mut Level, config: Config, feet: Vector) -> Result<Self> {
        let mut node = SurefootCharacter3D::new_alloc();
        node.bind_mut().config = Some(SurefootConfig::of(config));
        node.bind_mut().stands_against_gravity = false;
        node.set_position(vector3(feet));
        level.node.add_child(&node);
        // A scene starts with the facing that the core gives.
        let (ours, facing) = (Self(node), Character::new(BodyId(0), config, feet)?.facing());
        ours.actor()?.character.borrow_mut().set_facing(facing)?;
        Ok(ours)
    }

    fn body(&self) -> BodyId {
        body_id(self.0.get_rid())
    }

    fn obey(&mut self, _: &mut Level, command: Command) -> Result<()> {
        let (actor, mut result) = (self.actor()?, Ok(()));
        let told = match command {
            Command::SetConfig(config) => {
                self.0.bind_mut().config = Some(SurefootConfig::of(config));
                actor.catch_up().map(drop)
            }
            _ => actor.command(|character, physics| {
                result = command.carry_out(character, physics);
                Ok(())
            }),
        };
        told.or(Err(Error::Backend("a command"))).and(result)
    }

    fn steer(&mut self, _: &mut Level, input: &Input, _: f32) -> Result<()> {
        self.0.bind_mut().input = SurefootInput::of(*input, &VarDictionary::new());
        Ok(())
    }

    fn read(&mut self, _: &Level) -> Result<(Character, Vec<Event>)> {
        self.actor().map(|actor| (actor.character.borrow().clone(), actor.events.get().iter().collect()))
    }
}

/// Godot's own character, under the script `rival.gd`.
pub struct Theirs(Gd<CharacterBody3D>, Character);

impl Driver<Level> for Theirs {
    fn spawn(level: &mut Level, config: Config, feet: Vector) -> Result<Self> {
        let mut node = load::<GDScript>("res://tests/rival.gd").instantiate(&[]).to::<Gd<CharacterBody3D>>();
        node.call(
            "set_up",
            &[SurefootConfig::of(config).to_variant(), config.resolved_step_height().to_variant()],
        );
        let center = feet + config.up * config.capsule.total_height() / 2.0;
        node.set_position(vector3(center));
        level.node.add_child(&node);
        Ok(Self(node, Character::new(BodyId(0), config, center)?))
    }

    fn body(&self) -> BodyId {
        body_id(self.0.get_rid())
    }

    fn obey(&mut self, _: &mut Level, command: Command) -> Result<()> {
        let Command::Teleport(feet) = command else { return Err(Error::Unsupported("this command")) };
        self.0.set_position(
            Vector3::from_array(feet) + Vector3::UP * self.1.config().capsule.total_height() / 2.0,
        );
        self.0.set_velocity(Vector3::ZERO);
        Ok(())
    }

    fn steer(&mut self, _: &mut Level, input: &Input, dt: f32) -> Result<()> {
        self.0.call("tick", vslice![vector3(input.movement), input.jump, dt]);
        Ok(())
    }

    fn read(&mut self, _: &Level) -> Result<(Character, Vec<Event>)> {
        FOOTINGS.with_borrow_mut(|all| all.push(self.0.is_on_floor()));
        Ok((self.1.clone(), Vec::new()))
    }
}
