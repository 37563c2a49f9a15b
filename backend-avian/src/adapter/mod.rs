//! Surefoot's backend traits over a Bevy `World`. The plugin and the owned world share it.

mod cast;
mod contacts;
mod control;
mod convert;
mod frames;
mod glide;
mod impulses;
mod marks;
mod poses;
mod query;
mod search;
mod spare;
mod surface;
mod transform;
mod version;

use avian3d::collider_tree::update_moved_collider_aabbs;
use avian3d::collision::narrow_phase::NarrowPhaseSystems;
use avian3d::dynamics::solver::schedule::SubstepSolverSystems;
use avian3d::prelude::*;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
pub(crate) use contacts::CharacterBody;
pub use contacts::CharacterIgnores;
pub(crate) use control::{AvianControl, let_go};
pub use convert::{body_entity, body_id, collider_entity, collider_id};
pub(crate) use convert::{from_bevy, to_bevy};
pub(crate) use frames::Frames;
pub use marks::SurfaceMark;
pub(crate) use poses::{Poses, shift_poses};
pub use query::AvianQuery;
pub(crate) use transform::{follow_transform, write_transform};

/// Brings what casts see up to date with what the game did since the last step.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Refresh;

pub(crate) fn refresh(world: &mut World) {
    world.flush();
    world.run_schedule(Refresh);
}

pub(crate) struct AdapterPlugin;

impl Plugin for AdapterPlugin {
    fn build(&self, app: &mut App) {
        let in_step = (
            (control::apply_loads, impulses::clear, version::prepare_contacts)
                .in_set(PhysicsStepSystems::First),
            (spare::gather_nearby, spare::hide_pairs)
                .chain()
                .after(NarrowPhaseSystems::First)
                .before(NarrowPhaseSystems::Update),
            spare::show_pairs.after(NarrowPhaseSystems::Update).before(NarrowPhaseSystems::Last),
            contacts::adjust.in_set(NarrowPhaseSystems::Last),
            poses::remember.in_set(PhysicsStepSystems::Last),
        );
        let refresh = (poses::find_glides, poses::place_children, update_moved_collider_aabbs::<Collider>);
        app.init_resource::<control::Loads>()
            .init_resource::<poses::Poses>()
            .add_systems(PhysicsSchedule, in_step.ambiguous_with_all())
            .init_resource::<impulses::ContactImpulses>()
            .add_systems(
                SubstepSchedule,
                impulses::add_substep.after(SubstepSolverSystems::Relax).ambiguous_with_all(),
            )
            .init_resource::<Frames>()
            .add_systems(FixedFirst, frames::enter)
            .add_systems(FixedLast, frames::leave)
            .add_systems(Refresh, refresh.chain())
            .add_systems(Last, poses::forget_removed);
    }
}
