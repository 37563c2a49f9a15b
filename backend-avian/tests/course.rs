//! The conformance kit and every variant of the course on Avian: through the owned world, and
//! through the plugin's systems.

#[cfg(avian08)]
extern crate surefoot_avian08 as surefoot_avian;

use surefoot_avian::AvianWorld;
use surefoot_conformance::*;

conformance_tests!(AvianWorld);
variant_tests!(replay::<AvianWorld>);

mod plugin {
    use bevy::prelude::{Entity, Transform, Vec3};
    use surefoot_avian::*;
    use surefoot_core::{BodyId, Config, Input, PhysicsBackend, Result, Vector};

    use super::*;

    struct Spawned(Entity);

    impl Driver<AvianWorld> for Spawned {
        fn world(gravity: Vector) -> AvianWorld {
            let mut physics = AvianWorld::with_plugins(CharacterPlugin::default());
            physics.edit(|world| {
                world.insert_resource(avian3d::prelude::Gravity(Vec3::from_array(gravity.into())))
            });
            physics
        }

        fn spawn(physics: &mut AvianWorld, config: Config, feet: Vector) -> Result<Self> {
            let center = Vec3::from_array(feet.into()) + Vec3::Y * config.capsule.total_height() / 2.0;
            let hero = (CharacterController::from(config), Transform::from_translation(center));
            Ok(Self(physics.edit(|world| world.spawn(hero).id())))
        }

        fn body(&self) -> BodyId {
            body_id(self.0)
        }

        fn tick(&mut self, physics: &mut AvianWorld, input: &Input, dt: f32) -> Result<bool> {
            physics.edit(|world| *world.get_mut::<CharacterInput>(self.0).unwrap() = (*input).into());
            physics.step(dt)?;
            Ok(physics.world().get::<CharacterState>(self.0).unwrap().is_grounded())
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
