//! The conformance kit and every variant of the course, on the built-in world.

use surefoot_conformance::{
    Verdict, check_shape_source, conformance_tests, geometry_tests, replay, variant_tests,
};
use surefoot_world::BuiltinWorld;

/// The rules and the scenes that have a dynamic prop, and the kinds of geometry that play some of those among all others.
const WITH_PROPS: [&str; 35] = [
    "capsule_mass",
    "contact_surface",
    "loads",
    "surface_body",
    "bottle",
    "box_at_ankles",
    "load_on_head",
    "push_heavy",
    "push_light",
    "raft",
    "rammed",
    "stand_on_crate",
    "weight",
    "blast_while_pushing",
    "box_against_wall",
    "crate_bounces_off_a_crouch",
    "dash_into_crate",
    "fault_inside_a_crate",
    "jolt_push_block_on_step",
    "jolt_rolling_ball",
    "load_on_head_30hz",
    "mantle_toppling_crate",
    "on_a_loose_ball",
    "press_on_a_crate",
    "rammed_through_a_mesh_wall",
    "stand_up_under_a_can",
    "as_compounds",
    "as_hulls",
    "as_round_boxes",
    "as_voxels",
    "with_margins",
    "carry_into_a_wall",
    "carry_up_stairs",
    "no_flight_on_a_held_board",
    "throw_a_crate",
];

conformance_tests!(BuiltinWorld, skips = WITH_PROPS);
variant_tests!(replay::<BuiltinWorld>, skips = WITH_PROPS);
geometry_tests!(replay::<BuiltinWorld>, skips = WITH_PROPS);

#[test]
fn shape_source() {
    assert_eq!(check_shape_source::<BuiltinWorld>(), Verdict::Passed);
}
