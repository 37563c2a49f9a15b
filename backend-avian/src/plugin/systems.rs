//! The plugin's systems, for each engine to put around its step.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use super::CharacterSystems::Pose;
use super::ticking::Ticking;
use super::{carrying, crowd, lean, prepare, restore, root_motion, smooth, take_over, teleport, tick};
use crate::ecs::Frames;

type Systems = ScheduleConfigs<ScheduleSystem>;

/// Says that the plugin smooths `Transform`s.
#[derive(Resource)]
struct Smoothing;

/// Adds the systems that run once a frame.
pub(super) fn add_to_frames(app: &mut App, leaves_transforms: bool) {
    app.init_resource::<Ticking>().add_systems(Last, tick::collect_input);
    let before_ticks = root_motion::collect.after(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    app.add_systems(RunFixedMainLoop, before_ticks.before(RunFixedMainLoopSystems::FixedMainLoop));
    if leaves_transforms {
        app.configure_sets(PostUpdate, Pose.before(TransformSystems::Propagate))
            .add_systems(PostUpdate, (smooth::follow, lean::update).chain().in_set(Pose));
    } else {
        app.insert_resource(Smoothing)
            .configure_sets(RunFixedMainLoop, Pose.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            .add_systems(FixedFirst, smooth::restore)
            .add_systems(RunFixedMainLoop, (smooth::interpolate, lean::update).chain().in_set(Pose));
    }
}

/// Puts each character's real place back in its `Transform`, before the engine reads that.
pub(crate) fn unsmooth() -> Systems {
    smooth::restore.into_configs()
}

pub(crate) fn prepare() -> Systems {
    (
        restore::adopt_written_states,
        prepare::prepare,
        take_over::apply,
        carrying::apply,
        take_over::shape_sensors,
        crowd::update,
    )
        .chain()
}

/// Moves the characters for a step of [`Ticking::dt`].
pub(crate) fn tick() -> Systems {
    tick::move_characters.into_configs()
}

/// For between that step and the engine's writing of `Transform`s.
pub(crate) fn hold_teleports() -> Systems {
    teleport::hold.into_configs()
}

/// For after that writing, and after [`sync`].
pub(crate) fn put_back_teleports() -> Systems {
    teleport::put_back.into_configs()
}

/// Notes what the step has done.
pub(crate) fn sync() -> Systems {
    (tick::sync, carrying::seat_riders).chain()
}

/// For after the engine has written its `Transform`s.
pub(crate) fn smooth_outside_fixed_loop() -> Systems {
    let is_outside = |frames: Res<Frames>| !frames.timing.is_in_fixed_loop;
    smooth::interpolate.run_if(resource_exists::<Smoothing>).run_if(is_outside)
}
