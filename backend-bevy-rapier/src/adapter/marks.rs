//! Copies each [`SurfaceMark`] into the colliders that it holds for.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_core::Mark;

use super::context::entity_in;
use crate::ecs::{SurfaceMark, find_mark, from_bevy, to_bevy};

/// A mark is stored in a collider's events and solver groups too, and in its own axes.
type Overwritten = Or<(
    Added<RapierColliderHandle>,
    Changed<ActiveEvents>,
    Changed<SolverGroups>,
    (With<ChildOf>, Changed<Transform>),
)>;

type Remarked = Or<(Changed<SurfaceMark>, Changed<ChildOf>)>;

#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's> {
    marked: Query<'w, 's, Entity, Remarked>,
    unmarked: RemovedComponents<'w, 's, SurfaceMark>,
    orphaned: RemovedComponents<'w, 's, ChildOf>,
    overwritten: Query<'w, 's, Entity, (With<RapierColliderHandle>, Overwritten)>,
    children: Query<'w, 's, &'static Children>,
}

impl Changes<'_, '_> {
    /// The entities whose mark may have changed.
    fn read(&mut self) -> impl Iterator<Item = Entity> {
        let roots = self.marked.iter().chain(self.unmarked.read()).chain(self.orphaned.read());
        roots.flat_map(|root| self.children.iter_descendants(root).chain([root])).chain(&self.overwritten)
    }
}

pub(crate) fn apply_marks(
    mut changes: Changes,
    marks: Query<(Option<&SurfaceMark>, Option<&ChildOf>)>,
    colliders: Query<(&RapierColliderHandle, &RapierContextEntityLink, Has<Sensor>)>,
    poses: Query<&GlobalTransform>,
    mut contexts: Query<(&mut RapierContextColliders, &RapierRigidBodySet)>,
) {
    let rotation = |entity| poses.get(entity).map_or(Quat::IDENTITY, GlobalTransform::rotation);
    let mut apply = |entity| {
        let (handle, link, is_sensor) = colliders.get(entity).ok()?;
        let (mut set, bodies) = contexts.get_mut(link.0).ok()?;
        let collider = set.colliders.get(handle.0)?;
        let body =
            collider.parent().and_then(|body| bodies.bodies.get(body)).map(|body| entity_in(body.user_data));
        let mark = match find_mark(entity, body, |entity| marks.get(entity).ok()) {
            Some((mark, owner)) if owner == entity => mark,
            Some((mark, owner)) => mark.with_conveyor(from_bevy(
                rotation(entity).inverse() * rotation(owner) * to_bevy(mark.conveyor),
            )),
            None if surefoot_rapier::mark(collider) == Mark::default() => return None,
            None => Mark::default(),
        };
        let collider = set.colliders.get_mut(handle.0)?;
        let result = surefoot_rapier::set_mark(collider, mark);
        collider.set_sensor(is_sensor || collider.is_sensor());
        result.err()
    };
    for entity in changes.read() {
        if let Some(error) = apply(entity) {
            error_once!("the `SurfaceMark` of {entity} is not used: {error}");
        }
    }
}
