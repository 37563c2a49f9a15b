//! Keeps each character's body in line with its settings, and reports what cannot work.

use std::fmt::Display;

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{Character, Config, PhysicsControl, PhysicsQuery, Result};

use super::{CharacterController, CharacterState};
use crate::adapter::{AvianControl, body_id, to_bevy};

/// How far a scale may be from 1, or a collider's axis from `up`.
const TOLERANCE: f32 = 1e-3;

/// What can be wrong with a character. Each is logged once, and again only after it was put right.
#[derive(Clone, Copy)]
pub(super) enum Problem {
    Settings,
    Scale,
    MovingParent,
    Tick,
}

/// What the plugin keeps an eye on from tick to tick.
#[derive(Debug, Default)]
pub(super) struct Watch {
    reported: [bool; 4],
    /// The settings that were last tried, good or bad.
    settings: Option<Config>,
    /// The collider's axis in the body's frame.
    axis: Vec3,
    parent: Option<(Entity, GlobalTransform)>,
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

type Watched = (Entity, Ref<'static, CharacterController>, &'static CharacterState, &'static Rotation);

pub(super) fn prepare(world: &mut World, characters: &mut QueryState<Watched>) {
    let is_due = |(entity, settings, state, rotation): (
        Entity,
        Ref<'_, CharacterController>,
        &CharacterState,
        &Rotation,
    )| {
        let config = Config::from(*settings);
        let is_new =
            state.watch.settings.is_none() || (settings.is_changed() && state.watch.settings != Some(config));
        (is_new || is_tilted(state, rotation)).then_some((entity, config))
    };
    for (entity, config) in characters.iter(world).filter_map(is_due).collect::<Vec<_>>() {
        let old = world.get::<CharacterState>(entity).and_then(|state| state.character.clone());
        let result = configure(&mut AvianControl(world), entity, old, config);
        let mut parts = world.query::<(&mut CharacterState, &Rotation, Option<&Name>)>();
        let Ok((mut state, rotation, name)) = parts.get_mut(world, entity) else { continue };
        state.watch.settings = Some(config);
        state.watch.report(describe(entity, name), Problem::Settings, result.as_ref().err());
        if let Ok(character) = result {
            state.watch.axis = rotation.0.inverse() * to_bevy(config.up).normalize();
            state.character = Some(character);
        }
    }
}

/// Whether the game has turned the entity so that its collider no longer stands upright.
fn is_tilted(state: &CharacterState, rotation: &Rotation) -> bool {
    let up = state.character.as_ref().map(|character| to_bevy(character.config().up).normalize());
    up.is_some_and(|up| !up.abs_diff_eq(rotation.0 * state.watch.axis, TOLERANCE))
}

fn configure(
    physics: &mut AvianControl<'_>,
    entity: Entity,
    old: Option<Character>,
    config: Config,
) -> Result<Character> {
    let Some(mut character) = old else { return Character::attach(physics, config, body_id(entity)) };
    if *character.config() == config {
        let center = physics.body_state(character.body())?.position;
        physics.set_capsule(character.body(), &config.body(center)?)?;
    }
    character.set_config(physics, config).map(|()| character)
}
