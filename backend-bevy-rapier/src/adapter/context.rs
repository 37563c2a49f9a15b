//! One of bevy_rapier's worlds, which is an entity with Rapier's sets as its components.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::prelude as raw;
use surefoot_core::{BodyId, Error, Result};
use surefoot_rapier::{RapierAdapter, RapierQuery, RapierSets};

use crate::ecs::body_entity;

/// What Surefoot remembers about the world on this entity.
#[derive(Component)]
pub(crate) struct Adapter(pub RapierAdapter);

/// Whether bevy_rapier's steps move the bodies of a world with these settings.
pub(crate) fn is_simulated(settings: &RapierConfiguration) -> bool {
    settings.physics_pipeline_active && settings.simulation_mode == SimulationMode::Full
}

/// The world that `entity` is in.
pub(crate) fn context_of(world: &World, entity: Entity) -> Option<Entity> {
    world.get::<RapierContextEntityLink>(entity).map(|link| link.0)
}

/// Rapier's name for the body with this `id`.
pub(super) fn handle_of(world: &World, id: BodyId) -> Result<raw::RigidBodyHandle> {
    let body = world.get_entity(body_entity(id)).ok().filter(EntityRef::contains::<RigidBody>);
    body.and_then(|body| body.get::<RapierRigidBodyHandle>())
        .map(|handle| handle.0)
        .ok_or(Error::UnknownBody(id))
}

/// The entity that bevy_rapier has noted in a `user_data`.
pub(super) fn entity_in(user_data: u128) -> Entity {
    body_entity(BodyId(user_data as u64))
}

/// A world, to read.
#[derive(Clone, Copy)]
pub(crate) struct Context<'w> {
    pub bodies: &'w raw::RigidBodySet,
    pub colliders: &'w raw::ColliderSet,
    pub settings: &'w RapierConfiguration,
    entity: EntityRef<'w>,
}

impl<'w> Context<'w> {
    pub fn on(world: &'w World, context: Entity) -> Option<Self> {
        let entity = world.get_entity(context).ok()?;
        Some(Self {
            bodies: &entity.get::<RapierRigidBodySet>()?.bodies,
            colliders: &entity.get::<RapierContextColliders>()?.colliders,
            settings: entity.get()?,
            entity,
        })
    }

    /// The one that `entity` is in.
    pub fn around(world: &'w World, entity: Entity) -> Option<Self> {
        Self::on(world, context_of(world, entity)?)
    }

    pub fn query(&self) -> Option<RapierQuery<'w>> {
        let (adapter, simulation, joints) = self
            .entity
            .get_components::<(&Adapter, &RapierContextSimulation, &RapierContextJoints)>()
            .ok()?;
        let RapierContextSimulation { broad_phase, narrow_phase, integration_parameters, .. } = simulation;
        let queries = broad_phase.as_query_pipeline(
            narrow_phase.query_dispatcher(),
            self.bodies,
            self.colliders,
            default(),
        );
        let joints = (&joints.impulse_joints, &joints.multibody_joints);
        Some(adapter.0.view(queries, narrow_phase, joints, self.settings.gravity, integration_parameters))
    }
}

type Parts<'a> = (
    &'a mut Adapter,
    &'a mut RapierContextSimulation,
    &'a mut RapierRigidBodySet,
    &'a mut RapierContextColliders,
    &'a mut RapierContextJoints,
    &'a RapierConfiguration,
);

/// Changes the world on `context`, if there is one.
pub(crate) fn edit<T>(
    world: &mut World,
    context: Entity,
    change: impl FnOnce(&mut RapierAdapter, RapierSets<'_>) -> T,
) -> Option<T> {
    let mut context = world.get_entity_mut(context).ok()?;
    if !context.contains::<Adapter>() {
        context.insert(Adapter(RapierAdapter::without_tracker()));
    }
    let (mut adapter, simulation, bodies, mut colliders, joints, settings) =
        context.get_components_mut::<Parts<'_>>().ok()?;
    let (simulation, bodies, joints) = (simulation.into_inner(), bodies.into_inner(), joints.into_inner());
    let sets = RapierSets {
        gravity: settings.gravity,
        integration_parameters: &simulation.integration_parameters,
        physics_pipeline: &mut simulation.pipeline,
        islands: &mut simulation.islands,
        broad_phase: &mut simulation.broad_phase,
        narrow_phase: &mut simulation.narrow_phase,
        bodies: &mut bodies.bodies,
        colliders: &mut colliders.colliders,
        impulse_joints: &mut joints.impulse_joints,
        multibody_joints: &mut joints.multibody_joints,
        soft_bodies: &mut bodies.soft_bodies,
        ccd_solver: &mut simulation.ccd_solver,
    };
    Some(change(&mut adapter.0, sets))
}

/// Changes each world.
pub(crate) fn edit_all(world: &mut World, mut change: impl FnMut(&mut RapierAdapter, RapierSets<'_>)) {
    let list = |contexts: Query<Entity, With<RapierContextSimulation>>| contexts.iter().collect::<Vec<_>>();
    for context in world.run_system_cached(list).unwrap_or_default() {
        edit(world, context, &mut change);
    }
}
