//! Finds the colliders that the game has moved by their own `Transform` or by their body's, since the last step.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::prelude as raw;
use surefoot_geometry::{Isometry, Placement};

use super::context::{context_of, edit, entity_in};
use crate::ecs::{
    Frames, PlatformState, Poses, body_entity, body_id, collider_entity, collider_id, from_bevy,
};
use crate::plugin::Ticking;

type Solid = Or<(With<RapierRigidBodyHandle>, With<RapierColliderHandle>)>;
type Moved = (
    Solid,
    Or<(Changed<GlobalTransform>, Changed<Transform>, Changed<RigidBody>, Added<RapierColliderHandle>)>,
);
type Handles<'a> =
    (&'a RapierContextEntityLink, Option<&'a RapierRigidBodyHandle>, Option<&'a RapierColliderHandle>);

#[derive(SystemParam)]
pub(crate) struct Scenery<'w, 's> {
    contexts: Query<'w, 's, (&'static mut RapierRigidBodySet, &'static RapierContextColliders)>,
    handles: Query<'w, 's, Handles<'static>>,
    moved: Query<'w, 's, Entity, Moved>,
}

fn to_isometry(pose: &raw::Pose) -> Isometry {
    crate::ecs::to_isometry(Isometry3d::new(pose.translation, pose.rotation))
}

fn to_pose(pose: Isometry) -> raw::Pose {
    raw::Pose::from_parts(
        Vec3::from_array(pose.translation.vector.into()),
        Quat::from_array(pose.rotation.coords.into()),
    )
}

fn is_by_pose(body: &raw::RigidBody) -> bool {
    body.body_type() == raw::RigidBodyType::KinematicPositionBased
}

impl Scenery<'_, '_> {
    /// The colliders that move when `entity` does.
    fn colliders_of(&self, entity: Entity) -> Vec<Entity> {
        let on_body = self.handles.get(entity).ok().and_then(|(link, body, _)| {
            let (bodies, set) = self.contexts.get(link.0).ok()?;
            let colliders =
                bodies.bodies.get(body?.0)?.colliders().iter().filter_map(|&own| set.colliders.get(own));
            Some(colliders.map(|collider| entity_in(collider.user_data)).collect())
        });
        on_body.unwrap_or_else(|| vec![entity])
    }

    /// The collider on `entity`, where it will be after the step if it has no velocity, and whether its body is dynamic. One
    /// that has no body counts as its own.
    fn part(&self, entity: Entity) -> Option<(Placement, bool)> {
        let (link, _, handle) = self.handles.get(entity).ok()?;
        let (bodies, set) = self.contexts.get(link.0).ok()?;
        let collider = set.colliders.get(handle?.0)?;
        let (pose, offset) = (to_isometry(collider.position()), Isometry::identity());
        let alone = Placement {
            collider: collider_id(entity),
            body: body_id(entity),
            pose,
            offset,
            center: default(),
        };
        let Some(body) = collider.parent().and_then(|body| bodies.bodies.get(body)) else {
            return Some((alone, false));
        };
        let owner = entity_in(body.user_data);
        let part = Placement {
            body: body_id(owner),
            pose: to_isometry(if is_by_pose(body) { body.next_position() } else { body.position() }),
            offset: collider.position_wrt_parent().filter(|_| owner != entity).map_or(offset, to_isometry),
            center: from_bevy(body.local_center_of_mass()),
            ..alone
        };
        Some((part, body.is_dynamic()))
    }

    /// Has the coming step start at `pose` for a body that is moved by its pose. Rapier would sweep it there from where it was.
    fn start_at(&mut self, entity: Entity, pose: Isometry) -> Option<()> {
        let (link, handle, _) = self.handles.get(entity).ok()?;
        let bodies = &mut self.contexts.get_mut(link.0).ok()?.0.into_inner().bodies;
        let body =
            bodies.get(handle?.0).filter(|body| is_by_pose(body) && to_isometry(body.position()) != pose)?;
        let (next, body) = (*body.next_position(), &mut bodies[handle?.0]);
        body.set_position(to_pose(pose), true);
        body.set_next_kinematic_position(next);
        Some(())
    }
}

pub(crate) fn find_glides(
    mut poses: ResMut<Poses>,
    mut scenery: Scenery,
    platforms: Query<(Entity, &PlatformState)>,
    transforms: Query<Ref<Transform>>,
    parents: Query<&ChildOf>,
    frames: Res<Frames>,
) {
    for (body, state) in &platforms {
        state.write_to(&mut poses, body, scenery.colliders_of(body).into_iter());
        poses.bodies.get(&body_id(body)).and_then(|&pose| scenery.start_at(body, pose));
    }
    let moved = scenery.moved.iter().chain(platforms.iter().map(|(body, _)| body));
    let mut colliders: Vec<_> = moved
        .flat_map(|entity| scenery.colliders_of(entity))
        .chain(poses.glides.keys().copied().map(collider_entity))
        .collect();
    colliders.sort_unstable();
    colliders.dedup();
    let glides = colliders.into_iter().filter_map(|collider| {
        let (part, _) = scenery.part(collider)?;
        let glide = poses.glide(&part, platforms.contains(body_entity(part.body)), &frames, || {
            let mut lineage = [collider].into_iter().chain(parents.iter_ancestors(collider));
            lineage
                .any(|entity| transforms.get(entity).is_ok_and(|own| frames.is_by_frame(own.last_changed())))
        });
        if glide.is_none() && poses.has_moved(part.body, &part.pose) {
            scenery.start_at(body_entity(part.body), part.pose);
        }
        Some((part.collider, glide?))
    });
    poses.glides = glides.collect();
}

/// Runs `plan` while each gliding collider is where the last step left it.
pub(crate) fn with_gliders_at_start<T>(world: &mut World, plan: impl FnOnce(&mut World) -> T) -> T {
    let starts: Vec<_> = world
        .resource::<Poses>()
        .glides
        .iter()
        .map(|(&id, glide)| (collider_entity(id), glide.from))
        .collect();
    let ends: Vec<_> =
        starts.into_iter().filter_map(|(entity, from)| Some((entity, place(world, entity, from)?))).collect();
    let result = plan(world);
    for (entity, end) in ends {
        place(world, entity, end);
    }
    result
}

/// Shows casts the collider on `entity` at `pose`. Returns where it was, if that is elsewhere.
fn place(world: &mut World, entity: Entity, pose: Isometry) -> Option<Isometry> {
    let handle = world.get::<RapierColliderHandle>(entity)?.0;
    edit(world, context_of(world, entity)?, |_, sets| {
        let old = sets
            .colliders
            .get(handle)
            .filter(|own| own.is_enabled())
            .map(|own| to_isometry(own.position()))?;
        (old != pose).then(|| {
            let collider = &mut sets.colliders[handle];
            collider.set_position(to_pose(pose));
            let bounds = collider.compute_broad_phase_aabb(sets.integration_parameters, sets.bodies);
            sets.broad_phase.set_aabb(sets.integration_parameters, handle, bounds);
            old
        })
    })?
}

pub(crate) fn remember(
    mut poses: ResMut<Poses>,
    scenery: Scenery,
    mut platforms: Query<(Entity, &mut PlatformState)>,
    frames: Res<Frames>,
    ticking: Res<Ticking>,
) {
    poses.step(&frames, ticking.dt);
    let colliders = scenery.moved.iter().flat_map(|entity| scenery.colliders_of(entity));
    for (now, is_dynamic) in colliders.filter_map(|collider| scenery.part(collider)) {
        poses.note(&now, is_dynamic);
    }
    for (body, mut state) in &mut platforms {
        state.set_if_neq(PlatformState::of(&poses, body, scenery.colliders_of(body).into_iter()));
    }
}

pub(crate) fn forget_removed(
    mut poses: ResMut<Poses>,
    mut bodies: RemovedComponents<RigidBody>,
    mut colliders: RemovedComponents<Collider>,
) {
    for entity in bodies.read().chain(colliders.read()) {
        poses.bodies.remove(&body_id(entity));
        poses.offsets.remove(&collider_id(entity));
    }
}
