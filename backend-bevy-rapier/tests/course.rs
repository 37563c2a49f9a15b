//! The conformance kit's rules on the adapter, and every variant of the course through the plugin's systems.

#[path = "../../backend-avian/tests/driver/mod.rs"]
mod driver;

use driver::Spawned;
use surefoot_bevy_rapier::{self as plugin_crate, RapierApp as Host};
use surefoot_conformance::*;

fn host(gravity: surefoot_core::Vector) -> Host {
    Host::empty(gravity)
}

conformance_tests!(Host);
variant_tests!(replay_with::<Host, Spawned>);

mod through_the_plugin {
    use super::*;

    course_tests!(|name| check_variant(name, Variant::AS_IS, replay_with::<Host, Spawned>).report(name));
}
