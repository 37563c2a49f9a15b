//! Where the last step left the scenery, and so what the game has moved since.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::{Frames, Glide, PlatformState};

/// What the game moved further than this between two steps, in metres and beyond its speed in a slow frame, was teleported.
const LONGEST_GLIDE: f32 = 2.0;

#[derive(Resource, Default)]
pub(crate) struct Poses {
    /// Where the last step left each body that is not dynamic, and each child collider on its body.
    pub bodies: EntityHashMap<Isometry3d>,
    pub offsets: EntityHashMap<(Entity, Isometry3d)>,
    pub glides: EntityHashMap<Glide>,
    /// Whether a character was restored since that step. What has been moved with it was rewound, and is on no way.
    pub is_rewound: bool,
}

/// A collider as the game has it now.
pub(crate) struct Part {
    pub collider: Entity,
    pub body: Entity,
    /// The body's pose, and the collider's on that.
    pub pose: Isometry3d,
    pub offset: Isometry3d,
    /// The body's centre of mass, in its own axes.
    pub center: Vec3,
    /// Whether the body has a [`PlatformState`], which is rewound with it.
    pub has_state: bool,
}

impl Poses {
    /// Whether the game moves `collider` once a frame.
    pub fn is_by_frame(&self, collider: Entity) -> bool {
        self.glides.get(&collider).is_some_and(|glide| glide.is_by_frame)
    }

    /// Whether `body` is no longer where the last step left it.
    pub fn has_moved(&self, body: Entity, pose: Isometry3d) -> bool {
        self.bodies.get(&body).is_some_and(|&old| old != pose)
    }

    /// The glide of `part`, unless it is at rest or was teleported. `is_by_frame` tells who has just moved it.
    pub fn glide(&self, part: &Part, frames: &Frames, is_by_frame: impl FnOnce() -> bool) -> Option<Glide> {
        let &Part { collider, body, pose, offset, center, has_state } = part;
        let old_pose = self.bodies.get(&body).copied().unwrap_or(pose);
        let old_offset = self.offsets.get(&collider).filter(|old| old.0 == body).map_or(offset, |old| old.1);
        let (from, to) = (old_pose * old_offset, pose * offset);
        let sets_off = from != to && (has_state || !self.is_rewound);
        let mut glide = self.glides.get(&collider).copied().or(sets_off.then(Glide::default))?;
        if from != to {
            glide.is_by_frame = is_by_frame();
        }
        let pivot = if offset == old_offset { old_pose * center } else { from.translation.into() };
        (glide.from, glide.to, glide.pivot) = (from, to, pivot);
        let shifts = [pose.translation - old_pose.translation, offset.translation - old_offset.translation];
        let longest = LONGEST_GLIDE + glide.expected(frames);
        shifts.iter().all(|shift| shift.length() <= longest).then_some(glide)
    }

    /// Notes a step of `dt`. Where that left things is for the adapter to note.
    pub fn step(&mut self, frames: &Frames, dt: f32) {
        self.glides.retain(|_, glide| glide.step(frames, dt));
        self.is_rewound = false;
    }
}

/// Notes that the whole world has moved by `offset`, which is no platform's motion.
pub(crate) fn shift_poses(world: &mut World, offset: Vec3) {
    if let Some(mut poses) = world.get_resource_mut::<Poses>() {
        poses.bodies.values_mut().for_each(|pose| pose.translation += Vec3A::from(offset));
    }
    world.query::<&mut PlatformState>().iter_mut(world).for_each(|mut state| state.shift(offset));
}
