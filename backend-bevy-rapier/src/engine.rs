//! What the plugin needs of bevy_rapier.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_rapier3d::plugin::systems::{init_colliders, init_rigid_bodies};
use bevy_rapier3d::prelude::*;
use surefoot_core::CapsuleBody;

use crate::adapter::{
    BevyRapierQuery, CharacterBody, Context, Control, edit_all, is_simulated, with_gliders_at_start,
};
pub(crate) use crate::adapter::{follow_transform, keeping_set_up, let_go, write_transform};
use crate::ecs::Body;
use crate::ecs::{from_bevy, local_segment, parents_transform};

/// What a character's entity has for the engine from the start. The collider gets its shape in the first tick.
#[derive(Component, Default)]
#[require(RigidBody::Dynamic, Velocity, GravityScale(0.0), LockedAxes::ROTATION_LOCKED, Collider = Collider::ball(0.01))]
pub(crate) struct BodyParts;

/// What the characters of a world cast through.
pub(crate) struct Queries<'w>(&'w World);

impl<'w> Queries<'w> {
    pub fn new(world: &'w World) -> Self {
        Self(world)
    }

    pub fn of(&self, entity: Entity) -> BevyRapierQuery<'w> {
        BevyRapierQuery::new(self.0, entity)
    }
}

pub(crate) fn control(world: &mut World, entity: Entity) -> Control<'_> {
    Control::new(world, entity)
}

/// What [`body_in`] reads.
pub(crate) type BodyData = Entity;

pub(crate) fn body_in(world: &World, entity: BodyData) -> Option<Body> {
    body(world, entity)
}

pub(crate) fn body(world: &World, entity: Entity) -> Option<Body> {
    let (context, own) = (Context::around(world, entity)?, world.get_entity(entity).ok()?);
    let body = context.bodies.get(own.get::<RapierRigidBodyHandle>()?.0)?;
    let segment = own.get::<RapierColliderHandle>().and_then(|handle| {
        let collider = context.colliders.get(handle.0)?;
        let (segment, offset) = (collider.shape().as_capsule()?.segment, collider.position_wrt_parent()?);
        Some([segment.a, segment.b].map(|end| offset * end))
    });
    Some(Body {
        position: body.translation(),
        rotation: *body.rotation(),
        velocity: body.linvel(),
        segment,
        is_held: own.contains::<CharacterBody>(),
        is_disabled: own.contains::<RigidBodyDisabled>(),
        is_stepped: is_simulated(context.settings),
    })
}

/// Has bevy_rapier add `entity` to its world now, if it has not yet.
pub(crate) fn add_new_bodies(world: &mut World, entity: Entity) {
    if world.get::<RapierColliderHandle>(entity).is_none() {
        let own = world.get::<Transform>(entity).copied().unwrap_or_default();
        let pose = parents_transform(world, entity) * own;
        world.entity_mut(entity).insert(pose);
        // Without the engine's plugin there is no world to add to, which the next call on the body tells.
        let _ = world.run_system_cached(init_rigid_bodies);
        let _ = world.run_system_cached(init_colliders);
        refresh(world);
    }
}

/// Brings what casts see up to date with what bevy_rapier has been told since the last step.
pub(crate) fn refresh(world: &mut World) {
    edit_all(world, |adapter, sets| _ = adapter.backend(sets));
}

/// Runs `plan` with casts up to date.
pub(crate) fn while_planning<T>(world: &mut World, plan: impl FnOnce(&mut World) -> T) -> T {
    refresh(world);
    with_gliders_at_start(world, plan)
}

/// Where the game may have put a body besides by its `Transform`: nowhere.
#[derive(QueryData)]
pub(crate) struct Place {
    _entity: Entity,
}

impl PlaceItem<'_, '_> {
    pub fn get(&self) -> Option<Vec3> {
        None
    }
}

/// Lets go of a body for good: it sleeps and falls as any other.
pub(crate) fn abandon(world: &mut World, entity: Entity) {
    let_go(world, entity);
    if let Some(mut scale) = world.get_mut::<GravityScale>(entity).filter(|scale| scale.0 == 0.0) {
        scale.0 = 1.0;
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
    let groups = world.get::<CollisionGroups>(character).copied().unwrap_or_default();
    let shape = (Collider::capsule(low, high, capsule.radius), ColliderMassProperties::Mass(0.0));
    (Sensor, ActiveEvents::COLLISION_EVENTS, shape, groups)
}

/// Moves every body and collider by `offset`, which is finite.
pub(crate) fn shift_bodies(world: &mut World, offset: Vec3) {
    edit_all(world, |adapter, sets| _ = adapter.backend_unchanged(sets).shift_origin(from_bevy(offset)));
}
