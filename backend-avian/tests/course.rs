//! The conformance kit and every variant of the course on Avian: through the owned world, and
//! through the plugin's systems.

#[cfg(avian08)]
extern crate surefoot_avian08 as surefoot_avian;

mod driver;

use surefoot_avian::{self as plugin_crate, AvianWorld, AvianWorld as Host};
use surefoot_conformance::*;

conformance_tests!(AvianWorld, skips = []);
variant_tests!(replay::<AvianWorld>, skips = ["at_30_hz::load_on_head"]);
geometry_tests!(replay::<AvianWorld>, skips = []);

fn host(gravity: surefoot_core::Vector) -> Host {
    let mut physics = AvianWorld::with_plugins(surefoot_avian::CharacterPlugin::default());
    physics.edit(|world| world.insert_resource(avian3d::prelude::Gravity(gravity.into())));
    physics
}

mod plugin {
    use super::driver::Spawned;
    use super::*;

    test_module!(as_is: course_tests, Some(&[]), |name| {
        check_variant(name, Variant::AS_IS, replay_with::<AvianWorld, Spawned>)
    });
    variant_tests!(replay_with::<AvianWorld, Spawned>, skips = ["at_30_hz::load_on_head"]);
}
