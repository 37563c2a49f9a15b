//! The conformance kit and every variant of the course on Avian: through the owned world, and
//! through the plugin's systems.

#[cfg(avian08)]
extern crate surefoot_avian08 as surefoot_avian;

use surefoot_avian::AvianWorld;
use surefoot_conformance::*;

conformance_tests!(AvianWorld);
variant_tests!(replay::<AvianWorld>);
geometry_tests!(replay::<AvianWorld>);

mod plugin {
    use bevy::prelude::{Entity, Transform, Vec3};
    use surefoot_avian::*;
    use surefoot_core::{BodyId, Character, Config, Event, Input, Result, Vector};

    use super::*;

    struct Spawned(Entity, bevy::ecs::message::MessageCursor<CharacterEvent>);

    impl Driver<AvianWorld> for Spawned {
        fn world(gravity: Vector) -> AvianWorld {
            let mut physics = AvianWorld::with_plugins(CharacterPlugin::default());
            physics.edit(|world| {
                world.insert_resource(avian3d::prelude::Gravity(Vec3::from_array(gravity.into())))
            });
            physics
        }

        fn spawn(physics: &mut AvianWorld, config: Config, feet: Vector) -> Result<Self> {
            let center = Vec3::from_array((feet + config.up * config.capsule.total_height() / 2.0).into());
            let hero = (CharacterController::from(config), Transform::from_translation(center));
            Ok(Self(physics.edit(|world| world.spawn(hero).id()), Default::default()))
        }

        fn body(&self) -> BodyId {
            body_id(self.0)
        }

        fn obey(&mut self, physics: &mut AvianWorld, command: Command) -> Result<()> {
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
                        let half_height =
                            hero.get::<CharacterController>().unwrap().capsule.total_height / 2.0;
                        hero.insert(Transform::from_translation(Vec3::from(feet) + Vec3::Y * half_height));
                        Ok(())
                    }
                    _ => Err(surefoot_core::Error::Unsupported("this command")),
                }
            })
        }

        fn steer(&mut self, physics: &mut AvianWorld, input: &Input, _: f32) -> Result<()> {
            physics.edit(|world| *world.get_mut::<CharacterInput>(self.0).unwrap() = (*input).into());
            Ok(())
        }

        fn read(&mut self, physics: &AvianWorld) -> Result<(Character, Vec<Event>)> {
            let events = self.1.read(physics.world().resource()).filter(|event| event.entity == self.0);
            let character = physics.world().get::<CharacterState>(self.0).unwrap().character().unwrap();
            Ok((character.clone(), events.map(|event| event.kind).collect()))
        }
    }

    mod as_is {
        use super::*;

        course_tests!(
            |name| check_variant(name, Variant::AS_IS, replay_with::<AvianWorld, Spawned>).report(name)
        );
    }

    variant_tests!(replay_with::<AvianWorld, Spawned>);
}
