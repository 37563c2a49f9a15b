//! What the plugin keeps an eye on for each character, and how it reports what cannot work.

use std::fmt::Display;

use bevy::prelude::*;

use super::CharacterController;

/// How far a scale may be from 1, or a collider from where it should be, in metres.
pub(super) const TOLERANCE: f32 = 1e-3;

/// What can be wrong with a character. Each is logged once, and again only after it was put right.
#[derive(Clone, Copy)]
pub(super) enum Problem {
    Settings,
    Scale,
    MovingParent,
    TakeOver,
    Tick,
}

/// What the plugin keeps an eye on from tick to tick.
#[derive(Debug, Default)]
pub(super) struct Watch {
    reported: [bool; 5],
    /// The settings that were last tried, good or bad.
    pub settings: Option<Box<CharacterController>>,
    pub parent: Option<(Entity, GlobalTransform)>,
    /// The normal of the plane that was last asked for.
    pub plane: Option<Vec3>,
    /// Whether the controller ran in the last tick.
    pub is_running: bool,
    /// The velocity that the last step left.
    pub velocity: Vec3,
}

impl Watch {
    pub fn report(&mut self, who: impl Display, problem: Problem, message: Option<impl Display>) {
        let was_reported = std::mem::replace(&mut self.reported[problem as usize], message.is_some());
        if let Some(message) = message.filter(|_| !was_reported) {
            error!("character {who}: {message}");
        }
    }

    /// Checks where the character hangs in the hierarchy. Returns whether it can run there.
    pub fn check_transform(
        &mut self,
        who: impl Display,
        own: &GlobalTransform,
        parent: Option<(Entity, GlobalTransform)>,
    ) -> bool {
        let scale = own.scale();
        let is_scaled = !scale.abs_diff_eq(Vec3::ONE, TOLERANCE);
        let message = format_args!(
            "its scale is {scale}, but must be 1: set its capsule, and scale a child for the mesh"
        );
        self.report(&who, Problem::Scale, is_scaled.then_some(message));
        if let (Some((entity, now)), Some((old_entity, before))) =
            (parent, std::mem::replace(&mut self.parent, parent))
            && entity == old_entity
            && !now.affine().abs_diff_eq(before.affine(), TOLERANCE)
        {
            let message = format_args!(
                "its parent {entity} moves, but must be still: a character rides platforms without being their child"
            );
            self.report(&who, Problem::MovingParent, Some(message));
        }
        !is_scaled
    }
}

/// The entity as a log line names it.
pub(super) fn describe(entity: Entity, name: Option<&Name>) -> impl Display {
    std::fmt::from_fn(move |f| match name {
        Some(name) => write!(f, "\"{name}\" ({entity})"),
        None => write!(f, "{entity}"),
    })
}
