//! What the plugin keeps an eye on for each character, and how it reports what cannot work.

use std::fmt::Display;

use bevy::prelude::*;
use surefoot_core::{Character, Controls};

use super::CharacterState;
use super::events::Told;
use super::root_motion::Pool;
use super::state::Stamp;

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

/// What the plugin keeps an eye on from tick to tick. No rollback takes it back.
#[derive(Component, Default)]
pub(super) struct Watch {
    reported: [bool; 5],
    pub parent: Option<(Entity, GlobalTransform)>,
    /// The presses that wait for a tick.
    pub controls: Controls,
    pub root_motion: Pool,
    pub told: Told,
    /// That of the state which the body is set up for.
    pub stamp: Stamp,
}

impl Watch {
    /// Notes that the body is as `state` has it.
    pub fn vouch_for(&mut self, state: &mut CharacterState) {
        self.stamp = Stamp::unique();
        state.stamp = self.stamp;
    }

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

/// Changes the state on `entity`, whose body has been changed to suit.
pub(super) fn edit(world: &mut World, entity: Entity, change: impl FnOnce(&mut CharacterState, &mut Watch)) {
    if let Ok(mut entity) = world.get_entity_mut(entity)
        && let Ok((mut state, mut watch)) = entity.get_components_mut::<(&mut CharacterState, &mut Watch)>()
    {
        change(&mut state, &mut watch);
        watch.vouch_for(&mut state);
    }
}

/// Gives `entity` the `character`, if there is one, and reports the `error` of the way to that, if there is one.
pub(super) fn conclude(
    world: &mut World,
    entity: Entity,
    character: Option<Character>,
    problem: Problem,
    error: Option<surefoot_core::Error>,
) {
    let name = world.get::<Name>(entity).filter(|_| error.is_some()).cloned();
    edit(world, entity, |state, watch| {
        watch.report(describe(entity, name.as_ref()), problem, error);
        state.character = character.or(state.character.take());
    });
}
