//! Tells the tracker of the colliders that the game moves by their own pose or by their body's.
//!
//! A game can step its world without telling. So a step is also known by a second update of one character, and by a new pose
//! after an update.

use std::collections::BTreeMap;

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;
use surefoot_core::{BodyId, ColliderId};
use surefoot_geometry::{Glide, Isometry, MotionTracker, Placement, Timing};

use crate::convert::{body_handle, body_id, collider_handle, collider_id, from_rapier, to_pose};
use crate::flags::is_character;
use crate::publish::publish_also_at;
use crate::sets::RapierSets;
use crate::shapes::to_isometry;
use crate::slots::Slots;

/// What a collider with no body is on.
const WORLD: BodyId = BodyId(u64::MAX);

#[derive(Clone, Debug, Default)]
pub(crate) struct Moved {
    tracker: MotionTracker,
    pub timing: Timing,
    /// Where the coming step leaves what has changed.
    coming: BTreeMap<ColliderId, (Placement, bool)>,
    /// Counts the steps, and whether a character has been updated since the last.
    round: u32,
    has_ticked: bool,
    /// Counts the round's new poses, and tells for each collider which was its last. One that the step has yet to apply is the last of all.
    moves: u32,
    last_moves: BTreeMap<ColliderId, u32>,
    /// For each character, the round in which it already is where the moves of that round have put it.
    arrived_in: Slots<Option<Arrival>>,
    /// Whether somebody else tracks this world.
    pub is_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Arrival {
    Updated(u32),
    /// Also after how many of the round's new poses.
    Placed(u32, u32),
}

pub(crate) fn is_by_pose(body: &RigidBody) -> bool {
    body.body_type() == RigidBodyType::KinematicPositionBased
}

/// A collider as the game has it now, and whether the engine moves its body.
fn placement(sets: &RapierSets<'_>, handle: ColliderHandle) -> Option<(Placement, bool)> {
    let own =
        sets.colliders.get(handle).filter(|own| !is_character(own) && own.deformable_mesh_ref().is_none())?;
    let (collider, pose, offset) = (collider_id(handle), Isometry::identity(), to_isometry(own.position()));
    let Some((id, body)) = own.parent().and_then(|id| Some((id, sets.bodies.get(id)?))) else {
        return Some((Placement { collider, body: WORLD, pose, offset, center: Default::default() }, false));
    };
    let placement = Placement {
        collider,
        body: body_id(id),
        pose: to_isometry(if is_by_pose(body) { body.next_position() } else { body.position() }),
        offset: to_isometry(own.position_wrt_parent()?),
        center: from_rapier(body.local_center_of_mass()),
    };
    Some((placement, !(body.is_fixed() || is_by_pose(body) || (body.is_kinematic() && !body.is_moving()))))
}

impl Moved {
    /// Finds the glides among what has `changed`, and has the tree of colliders keep each where it starts.
    #[inline]
    pub fn look(&mut self, sets: &mut RapierSets<'_>, changed: &[ColliderHandle], is_by_frame: bool) {
        if !(self.is_off || (changed.is_empty() && self.tracker.glides.is_empty())) {
            self.look_at(sets, changed, is_by_frame);
        }
    }

    fn look_at(&mut self, sets: &mut RapierSets<'_>, changed: &[ColliderHandle], is_by_frame: bool) {
        let gliders = self.tracker.glides.keys().map(|&id| collider_handle(id));
        let all: Vec<_> =
            changed.iter().copied().chain(gliders).filter_map(|own| placement(sets, own)).collect();
        let is_new = |(now, _): &(Placement, bool)| {
            self.coming.get(&now.collider).is_none_or(|(known, _)| known != now)
        };
        if self.has_ticked && all.iter().any(is_new) {
            self.step(sets.integration_parameters.dt);
        }
        for (now, is_moved_by_engine) in all {
            if self
                .coming
                .insert(now.collider, (now, is_moved_by_engine))
                .is_some_and(|(known, _)| known == now)
            {
                continue;
            }
            match self.glide(sets, &now, is_moved_by_engine, is_by_frame) {
                Some(glide) => self.tracker.glides.insert(now.collider, glide),
                None => self.tracker.glides.remove(&now.collider),
            };
        }
    }

    fn glide(
        &mut self,
        sets: &mut RapierSets<'_>,
        now: &Placement,
        is_moved_by_engine: bool,
        is_by_frame: bool,
    ) -> Option<Glide> {
        let body = sets.bodies.get(body_handle(now.body));
        let is_under_way = body.filter(|body| is_by_pose(body) && body.position() != body.next_position());
        self.moves = self.moves.saturating_add(1);
        self.last_moves.insert(now.collider, if is_under_way.is_some() { u32::MAX } else { self.moves });
        if let Some(body) = is_under_way {
            self.tracker.bodies.insert(now.body, to_isometry(body.position()));
        } else if is_moved_by_engine {
            self.tracker.bodies.remove(&now.body);
        }
        let (glide, handle) =
            (self.tracker.glide(now, &self.timing, || is_by_frame)?, collider_handle(now.collider));
        // The last step left a collider in its leaf. A pose outside it is from before a rollback, or from before Rapier moved it.
        let leaf = sets.tree().leaf_node(handle.into_raw_parts().0)?.aabb();
        let start = sets.colliders[handle].shape().compute_aabb(&to_pose(&glide.from));
        let is_known = leaf.loosened(sets.integration_parameters.prediction_distance()).contains(&start);
        is_known.then(|| publish_also_at(sets, handle, leaf)).map(|()| glide)
    }

    /// Notes a step of `dt`.
    pub fn step(&mut self, dt: f32) {
        self.tracker.step(&self.timing, dt);
        for (now, is_moved_by_engine) in std::mem::take(&mut self.coming).into_values() {
            self.tracker.note(&now, is_moved_by_engine);
        }
        self.last_moves.clear();
        self.moves = 0;
        (self.round, self.has_ticked, self.timing.frame_span) = (self.round.wrapping_add(1), false, None);
    }

    /// Notes that `elapsed` seconds of frames have passed, in which the game has moved what has `changed`.
    pub fn note_frame(&mut self, sets: &mut RapierSets<'_>, mut changed: Vec<ColliderHandle>, elapsed: f32) {
        if self.has_ticked {
            self.step(sets.integration_parameters.dt);
        }
        let span = self.timing.frame_span.unwrap_or(0.0) + elapsed;
        (self.timing.is_in_fixed_loop, self.timing.frame_span) = (true, (span > 0.0).then_some(span));
        let bodies = sets
            .bodies
            .iter()
            .filter(|(_, body)| is_by_pose(body) && body.position() != body.next_position());
        changed.extend(bodies.flat_map(|(_, body)| body.colliders()));
        self.look(sets, &changed, true);
    }

    #[inline]
    pub fn note_update(&mut self, character: RigidBodyHandle, dt: f32) {
        if self.arrived_in.get(character) == Some(&Some(Arrival::Updated(self.round))) {
            self.step(dt);
        }
        (*self.arrived_in.entry(character), self.has_ticked) = (Some(Arrival::Updated(self.round)), true);
    }

    /// Notes that the game has put a character down, among things as they are now.
    pub fn note_placed(&mut self, character: RigidBodyHandle) {
        let arrival = self.arrived_in.entry(character);
        if *arrival != Some(Arrival::Updated(self.round)) {
            *arrival = Some(Arrival::Placed(self.round, self.moves));
        }
    }

    /// The glide of `collider` in a tick of `dt` of the character `caster`.
    #[inline]
    pub fn glide_of(
        &self,
        collider: ColliderHandle,
        caster: Option<BodyId>,
        dt: Option<f32>,
    ) -> Option<Glide> {
        if self.tracker.glides.is_empty() {
            return None;
        }
        let (mut glide, dt) = (*self.tracker.glides.get(&collider_id(collider))?, dt.filter(|&dt| dt > 0.0)?);
        let arrival = caster.and_then(|caster| *self.arrived_in.get(body_handle(caster))?);
        let was_there = |moves| self.last_moves.get(&collider_id(collider)).is_none_or(|&last| last <= moves);
        let has_arrived = |arrival| match arrival {
            Arrival::Updated(round) => round == self.round,
            Arrival::Placed(round, moves) => round == self.round && was_there(moves),
        };
        if arrival.is_some_and(has_arrived) {
            glide.step(&self.timing, dt);
        }
        Some(glide)
    }

    /// Forgets all poses, since the whole world has moved.
    pub fn forget_poses(&mut self) {
        (self.tracker, self.coming) = Default::default();
    }

    /// Forgets what was removed, once that is most of what it knows.
    pub fn forget_removed(&mut self, sets: &RapierSets<'_>) {
        if self.tracker.offsets.len() > 2 * sets.colliders.len() {
            self.tracker.offsets.retain(|&id, _| sets.colliders.contains(collider_handle(id)));
            self.tracker.bodies.retain(|&id, _| sets.bodies.contains(body_handle(id)));
        }
    }
}
