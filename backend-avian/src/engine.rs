//! What the plugin needs of Avian.

use avian3d::prelude::*;
use bevy::ecs::query::{QueryData, QueryItem};
use bevy::prelude::*;
use surefoot_core::{CapsuleBody, Config};

use crate::adapter::{self, AvianControl, AvianQuery, CharacterBody, capsule_in};
pub(crate) use crate::adapter::{follow_transform, refresh, write_transform};
use crate::ecs::Body;
use crate::ecs::local_segment;

/// What a character's entity has for the engine from the start.
#[derive(Component, Default)]
#[require(RigidBody::Dynamic, Mass(Config::default().mass), GravityScale(0.0), LockedAxes::ROTATION_LOCKED)]
#[require(NoTranslationEasing)]
pub(crate) struct BodyParts;

/// What the characters of a world cast through.
pub(crate) struct Queries<'w>(AvianQuery<'w>);

impl<'w> Queries<'w> {
    pub fn new(world: &'w World) -> Self {
        Self(AvianQuery::new(world))
    }

    pub fn of(&self, _: Entity) -> AvianQuery<'w> {
        self.0
    }
}

pub(crate) fn control(world: &mut World, _: Entity) -> AvianControl<'_> {
    AvianControl(world)
}

/// What [`body_in`] reads. To get it from a query saves a lookup for each component.
pub(crate) type BodyData = (
    (&'static Position, &'static Rotation, &'static LinearVelocity, Option<&'static Collider>),
    (Has<CharacterBody>, Has<RigidBodyDisabled>),
);

pub(crate) fn body_in(_: &World, data: QueryItem<'_, '_, BodyData>) -> Option<Body> {
    let ((position, rotation, velocity, collider), (is_held, is_disabled)) = data;
    Some(Body {
        position: position.0,
        rotation: rotation.0,
        velocity: velocity.0,
        segment: collider.and_then(|own| capsule_in(own.shape())).map(|(ends, _)| ends),
        is_held,
        is_disabled,
        is_stepped: true,
    })
}

pub(crate) fn body(world: &World, entity: Entity) -> Option<Body> {
    body_in(world, world.get_entity(entity).ok()?.get_components::<BodyData>().ok()?)
}

/// A body that was spawned since the last step is there already.
pub(crate) fn add_new_bodies(_: &mut World, _: Entity) {}

/// Runs `plan` with casts up to date.
pub(crate) fn while_planning<T>(world: &mut World, plan: impl FnOnce(&mut World) -> T) -> T {
    refresh(world);
    plan(world)
}

/// Where the game may have put a body besides by its `Transform`.
#[derive(QueryData)]
pub(crate) struct Place {
    position: Option<&'static Position>,
}

impl PlaceItem<'_, '_> {
    pub fn get(&self) -> Option<Vec3> {
        self.position.map(|position| position.0)
    }
}

/// Runs `attach`, and then gives the body the kind, the weight, the locks and the spin that it had.
pub(crate) fn keeping_set_up<T>(
    world: &mut World,
    entity: Entity,
    attach: impl FnOnce(&mut World) -> T,
) -> T {
    let parts = world.get_entity(entity).ok().and_then(|body| {
        let (&kind, &gravity, &locks, &spin) =
            body.get_components::<(&RigidBody, &GravityScale, &LockedAxes, &AngularVelocity)>().ok()?;
        Some((kind, gravity, locks, spin))
    });
    let result = attach(world);
    if let Some((parts, mut body)) = parts.zip(world.get_entity_mut(entity).ok()) {
        body.insert(parts);
    }
    result
}

/// Gives a character's body the contacts of any other, and changes nothing else.
pub(crate) fn let_go(world: &mut World, entity: Entity) {
    if let Ok(mut body) = world.get_entity_mut(entity) {
        adapter::let_go(&mut body);
    }
}

/// Lets go of a body for good: it sleeps and falls as any other.
pub(crate) fn abandon(world: &mut World, entity: Entity) {
    if let Ok(mut body) = world.get_entity_mut(entity) {
        adapter::let_go(&mut body).remove::<SleepingDisabled>();
        if let Some(mut scale) = body.get_mut::<GravityScale>().filter(|scale| scale.0 == 0.0) {
            scale.0 = 1.0;
        }
    }
}

/// What makes a child of `character`, which has this `rotation`, a sensor with the shape `capsule`.
pub(crate) fn sensor(
    world: &World,
    character: Entity,
    capsule: &CapsuleBody,
    rotation: Quat,
) -> impl Bundle + use<> {
    let [low, high] = local_segment(capsule, rotation);
    let layers = world.get::<CollisionLayers>(character).copied().unwrap_or_default();
    (Sensor, CollisionEventsEnabled, Collider::capsule_endpoints(capsule.radius, low, high), layers)
}

/// Moves every body and collider by `offset`.
pub(crate) fn shift_bodies(world: &mut World, offset: Vec3) {
    world.query::<&mut Position>().iter_mut(world).for_each(|mut position| position.0 += offset);
}
