//! Plays a scene's character through the plugin's components, in the `Host` of the module above.

use bevy::prelude::{Entity, Transform, Vec3};
use surefoot_conformance::{Command, Driver};
use surefoot_core::{BodyId, Character, Config, Event, Input, Result, Vector};

use super::plugin_crate::*;
use super::{Host, host};

/// A character that the plugin moves.
pub struct Spawned(Entity, bevy::ecs::message::MessageCursor<CharacterEvent>);

impl Driver<Host> for Spawned {
    fn world(gravity: Vector) -> Host {
        host(gravity)
    }

    fn spawn(physics: &mut Host, config: Config, feet: Vector) -> Result<Self> {
        let center = Vec3::from_array((feet + config.up * config.capsule.total_height() / 2.0).into());
        let hero = (CharacterController::from(config), Transform::from_translation(center));
        Ok(Self(physics.edit(|world| world.spawn(hero).id()), Default::default()))
    }

    fn body(&self) -> BodyId {
        body_id(self.0)
    }

    fn obey(&mut self, physics: &mut Host, command: Command) -> Result<()> {
        physics.edit(|world| {
            let mut hero = world.entity_mut(self.0);
            match command {
                Command::Knockback(velocity) => {
                    hero.get_mut::<CharacterState>().unwrap().knockback(velocity.into())
                }
                Command::Launch(velocity) => {
                    hero.get_mut::<CharacterState>().unwrap().launch(velocity.into())
                }
                Command::MoveTo(order) => hero.get_mut::<CharacterState>().unwrap().move_to(order),
                Command::Teleport(feet) => {
                    let half_height = hero.get::<CharacterController>().unwrap().capsule.total_height / 2.0;
                    hero.insert(Transform::from_translation(Vec3::from(feet) + Vec3::Y * half_height));
                    Ok(())
                }
                Command::TimeScale(scale) => hero.get_mut::<CharacterState>().unwrap().set_time_scale(scale),
                Command::LockToPlane(normal) => {
                    hero.insert(CharacterPlane(normal.into()));
                    Ok(())
                }
                Command::Disable => {
                    hero.insert(CharacterRagdoll);
                    Ok(())
                }
                Command::Resume => {
                    hero.remove::<CharacterRagdoll>();
                    Ok(())
                }
                Command::Mount(body, seat) => {
                    hero.get_mut::<CharacterState>().unwrap().mount(body_entity(BodyId(body)), seat)
                }
                Command::Hold(body, hold) => {
                    hero.get_mut::<CharacterState>().unwrap().hold(body_entity(BodyId(body)), hold)
                }
                Command::Throw(velocity) => hero.get_mut::<CharacterState>().unwrap().throw(velocity.into()),
                Command::Dismount => {
                    hero.get_mut::<CharacterState>().unwrap().dismount();
                    Ok(())
                }
                _ => Err(surefoot_core::Error::Unsupported("this command")),
            }
        })
    }

    fn steer(&mut self, physics: &mut Host, input: &Input, _: f32) -> Result<()> {
        physics.edit(|world| *world.get_mut::<CharacterInput>(self.0).unwrap() = (*input).into());
        Ok(())
    }

    fn read(&mut self, physics: &Host) -> Result<(Character, Vec<Event>)> {
        let events = self.1.read(physics.world().resource()).filter(|event| event.entity == self.0);
        let character = physics.world().get::<CharacterState>(self.0).unwrap().character().unwrap();
        Ok((character.clone(), events.map(|event| event.kind).collect()))
    }
}
