//! The conformance kit's rules on the adapter, and every variant of the course through the plugin's systems.

#[path = "../../backend-avian/tests/driver/mod.rs"]
mod driver;

use driver::Spawned;
use surefoot_bevy_rapier::{self as plugin_crate, RapierApp as Host};
use surefoot_conformance::*;

fn host(gravity: surefoot_core::Vector) -> Host {
    Host::empty(gravity)
}

// `CharacterIgnores` takes the place of `set_ignored`.
conformance_tests!(Host, skips = ["set_ignored"]);
variant_tests!(replay_with::<Host, Spawned>, skips = ["at_30_hz::load_on_head"]);
test_module!(through_the_plugin: course_tests, Some(&[]), |name| {
    check_variant(name, Variant::AS_IS, replay_with::<Host, Spawned>)
});
