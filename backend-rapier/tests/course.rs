//! The conformance kit and every variant of the course, on Rapier.

use surefoot_conformance::{conformance_tests, geometry_tests, replay, variant_tests};
use surefoot_rapier::RapierWorld;

conformance_tests!(RapierWorld, skips = []);
variant_tests!(replay::<RapierWorld>, skips = ["at_30_hz::load_on_head"]);
geometry_tests!(replay::<RapierWorld>, skips = []);
