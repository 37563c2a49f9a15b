//! Keeps each character's body in line with its settings, and reports what cannot work.

use std::fmt::Display;

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{Character, Config, PhysicsControl, PhysicsQuery, Result};

use super::{CharacterController, CharacterState};
use crate::adapter::{AvianControl, body_id, to_bevy};

/// How far a scale may be from 1, or a collider from where it should be, in metres.
const TOLERANCE: f32 = 1e-3;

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
    settings: Option<Box<CharacterController>>,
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

type Watched<'a> =
    (Entity, Ref<'a, CharacterController>, &'a CharacterState, &'a Rotation, Option<&'a Collider>);

pub(super) fn prepare(world: &mut World, characters: &mut QueryState<Watched<'static>>) {
    let (mut tilted, mut changed) = (Vec::new(), Vec::new());
    for (entity, settings, state, rotation, collider) in characters.iter(world) {
        if state.watch.settings.is_none()
            || (settings.is_changed() && state.watch.settings.as_deref() != Some(&*settings))
        {
            changed.push((entity, *settings, rotation.0));
        }
        tilted.extend(
            state
                .character
                .as_ref()
                .filter(|character| !character.is_disabled() && is_tilted(character, rotation, collider))
                .cloned(),
        );
    }
    for character in tilted {
        // If its body is gone, the tick says so.
        let _ = stand_up(&mut AvianControl(world), &character);
    }
    for (entity, settings, rotation) in changed {
        let (physics, config) = (&mut AvianControl(world), Config::from(settings));
        let result = match physics.0.get::<CharacterState>(entity).and_then(|state| state.character.clone()) {
            Some(mut character) => character.set_config(physics, config).map(|()| character),
            None => Character::attach(physics, config, body_id(entity))
                .and_then(|mut character| character.set_facing(rotation * Vec3::NEG_Z).map(|()| character)),
        };
        let name = world.get::<Name>(entity).cloned();
        let Some(mut state) = world.get_mut::<CharacterState>(entity) else { continue };
        state.watch.settings = Some(Box::new(settings));
        state.watch.report(describe(entity, name.as_ref()), Problem::Settings, result.as_ref().err());
        state.character = result.ok().or(state.character.take());
    }
}

/// Whether the game has turned the entity so that its collider no longer stands along `up`.
fn is_tilted(character: &Character, rotation: &Rotation, collider: Option<&Collider>) -> bool {
    let Some(capsule) = collider.and_then(|collider| collider.shape().as_capsule()) else { return false };
    let [low, high] =
        [capsule.segment.a, capsule.segment.b].map(|end| rotation.0 * Vec3::from_array(end.to_array()));
    let (up, axis) = (to_bevy(character.pose(1.0).up), high - low);
    axis.dot(up) < 0.0 || axis.cross(up).length() > TOLERANCE || low.cross(up).length() > TOLERANCE
}

fn stand_up(physics: &mut AvianControl<'_>, character: &Character) -> Result<()> {
    let position = physics.body_state(character.body())?.position;
    physics.set_capsule(character.body(), &character.capsule_at(position))
}
