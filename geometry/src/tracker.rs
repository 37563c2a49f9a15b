//! Where the last step left the scenery, and so what the game has moved since.

use alloc::collections::BTreeMap;

use surefoot_core::{BodyId, ColliderId, Vector};

use crate::glide::placed;
use crate::{Glide, Isometry, Timing};

/// Turns the poses that a game writes, of bodies or of colliders on them, into motion.
///
/// Before a tick, put the [`glide`](Self::glide) of each collider that may have moved into [`glides`](Self::glides). Casts then
/// show it at [`Glide::from`], and describe it with [`Glide::add_to`]. After the step, call [`step`](Self::step), and
/// [`note`](Self::note) where that left them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MotionTracker {
    /// Where the last step left each body that the engine does not move by itself.
    pub bodies: BTreeMap<BodyId, Isometry>,
    /// Where it left each collider on its body.
    pub offsets: BTreeMap<ColliderId, (BodyId, Isometry)>,
    /// The colliders that are under way.
    pub glides: BTreeMap<ColliderId, Glide>,
}

/// A collider as the game has it now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The collider.
    pub collider: ColliderId,
    /// Its body.
    pub body: BodyId,
    /// The body's pose.
    pub pose: Isometry,
    /// The collider's pose on the body.
    pub offset: Isometry,
    /// The body's centre of mass, in its own axes.
    pub center: Vector,
}

impl Placement {
    /// [`MotionTracker::glide`] for one who keeps the history: the pose and the offset that the last step left, and the glide so far.
    pub fn glide_from(
        &self,
        [old_pose, old_offset]: [Isometry; 2],
        so_far: Option<&Glide>,
        timing: &Timing,
        is_by_frame: impl FnOnce() -> bool,
    ) -> Option<Glide> {
        let &Self { pose, offset, center, .. } = self;
        let (from, to) = (old_pose * old_offset, pose * offset);
        let mut glide = so_far.copied().or((from != to).then(Glide::default))?;
        if from != to {
            glide.is_by_frame = is_by_frame();
        }
        let pivot = if offset == old_offset { placed(&old_pose, center) } else { from.translation.vector };
        (glide.from, glide.to, glide.pivot) = (from, to, pivot);
        let longest = MotionTracker::LONGEST_GLIDE + glide.expected(timing);
        let is_near = |(new, old): (Isometry, Isometry)| {
            (new.translation.vector - old.translation.vector).norm() <= longest
        };
        [(pose, old_pose), (offset, old_offset)].into_iter().all(is_near).then_some(glide)
    }
}

impl MotionTracker {
    /// What the game moved further than this between two steps, in metres and beyond its speed in a slow frame, was teleported.
    pub const LONGEST_GLIDE: f32 = 2.0;

    /// Whether the game moves `collider` once a frame.
    pub fn is_by_frame(&self, collider: ColliderId) -> bool {
        self.glides.get(&collider).is_some_and(|glide| glide.is_by_frame)
    }

    /// Whether `body` is no longer where the last step left it.
    pub fn has_moved(&self, body: BodyId, pose: &Isometry) -> bool {
        self.bodies.get(&body).is_some_and(|old| old != pose)
    }

    /// The glide of a collider, unless it is at rest or was teleported. `is_by_frame` tells who has just moved it.
    pub fn glide(
        &self,
        now: &Placement,
        timing: &Timing,
        is_by_frame: impl FnOnce() -> bool,
    ) -> Option<Glide> {
        let pose = self.bodies.get(&now.body).copied().unwrap_or(now.pose);
        let offset =
            self.offsets.get(&now.collider).filter(|old| old.0 == now.body).map_or(now.offset, |old| old.1);
        now.glide_from([pose, offset], self.glides.get(&now.collider), timing, is_by_frame)
    }

    /// Notes a step of `dt`.
    pub fn step(&mut self, timing: &Timing, dt: f32) {
        self.glides.retain(|_, glide| glide.step(timing, dt));
    }

    /// Notes where a step has left a collider. The pose of a body that the engine moves by itself tells nothing.
    pub fn note(&mut self, now: &Placement, is_moved_by_engine: bool) {
        if is_moved_by_engine {
            self.bodies.remove(&now.body);
        } else {
            self.bodies.insert(now.body, now.pose);
        }
        self.offsets.insert(now.collider, (now.body, now.offset));
    }

    /// Notes that the whole world has moved by `offset`, which is no platform's motion.
    pub fn shift_origin(&mut self, offset: Vector) {
        self.bodies.values_mut().for_each(|pose| pose.translation.vector += offset);
    }
}
