//! The conformance kit and every variant of the course on Avian: through the owned world, and
//! through the plugin's systems.

#[cfg(avian08)]
extern crate surefoot_avian08 as surefoot_avian;

mod driver;

use surefoot_avian::{self as plugin_crate, AvianWorld, AvianWorld as Host};
use surefoot_conformance::*;

conformance_tests!(AvianWorld);
variant_tests!(replay::<AvianWorld>);
geometry_tests!(replay::<AvianWorld>);

fn host(gravity: surefoot_core::Vector) -> Host {
    let mut physics = AvianWorld::with_plugins(surefoot_avian::CharacterPlugin::default());
    physics.edit(|world| world.insert_resource(avian3d::prelude::Gravity(gravity.into())));
    physics
}

mod plugin {
    use super::driver::Spawned;
    use super::*;

    mod as_is {
        use super::*;

        course_tests!(
            |name| check_variant(name, Variant::AS_IS, replay_with::<AvianWorld, Spawned>).report(name)
        );
    }

    variant_tests!(replay_with::<AvianWorld, Spawned>);
}
