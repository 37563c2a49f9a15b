//! The conformance kit and every variant of the course, on the built-in world.

use surefoot_conformance::{
    Verdict, check_shape_source, conformance_tests, geometry_tests, replay, variant_tests,
};
use surefoot_world::BuiltinWorld;

conformance_tests!(BuiltinWorld);
variant_tests!(replay::<BuiltinWorld>);
geometry_tests!(replay::<BuiltinWorld>);

#[test]
fn shape_source() {
    assert_eq!(check_shape_source::<BuiltinWorld>(), Verdict::Passed);
}
