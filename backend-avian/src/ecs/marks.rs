//! Marks, and which one a collider has.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_core::Mark;

/// Marks a collider as ice, a conveyor, a one-way platform, water, a ladder, unwalkable or climbable. Water also needs the engine's `Sensor`.
///
/// A collider that has none takes that of its nearest ancestor, up to its rigid body. A conveyor is in the axes of the
/// entity that has the mark.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect, Serialize, Deserialize,
)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SurfaceMark(pub Mark);

/// The mark that holds for `collider`, and the entity that has it. `look` gives an entity's own mark and its parent.
pub(crate) fn find_mark<'a>(
    collider: Entity,
    body: Option<Entity>,
    look: impl Fn(Entity) -> Option<(Option<&'a SurfaceMark>, Option<&'a ChildOf>)>,
) -> Option<(Mark, Entity)> {
    let mut entity = collider;
    loop {
        match look(entity)? {
            (Some(mark), _) => return Some((mark.0, entity)),
            (None, parent) => entity = parent.filter(|_| Some(entity) != body)?.parent(),
        }
    }
}
