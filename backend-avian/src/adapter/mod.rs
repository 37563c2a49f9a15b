//! Surefoot's backend traits over a Bevy `World`. The plugin and the owned world share it.

mod contacts;
mod control;
mod culling;
mod impulses;
mod moved;
mod query;
mod shapes;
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
pub(crate) use control::{AvianControl, capsule_in, let_go};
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
            (culling::gather_nearby, culling::hide_pairs)
                .chain()
                .after(NarrowPhaseSystems::First)
                .before(NarrowPhaseSystems::Update),
            culling::show_pairs.after(NarrowPhaseSystems::Update).before(NarrowPhaseSystems::Last),
            contacts::adjust.in_set(NarrowPhaseSystems::Last),
            moved::remember.in_set(PhysicsStepSystems::Last),
        );
        let refresh = (moved::find_glides, moved::place_children, update_moved_collider_aabbs::<Collider>);
        crate::ecs::add_systems(app);
        app.init_resource::<control::Loads>()
            .init_resource::<moved::Gliders>()
            .add_systems(PhysicsSchedule, in_step.ambiguous_with_all())
            .init_resource::<impulses::ContactImpulses>()
            .add_systems(
                SubstepSchedule,
                impulses::add_substep.after(SubstepSolverSystems::Relax).ambiguous_with_all(),
            )
            .add_systems(Refresh, refresh.chain())
            .add_systems(Last, moved::forget_removed);
    }
}
