//! Changes to the bodies in bevy_rapier's worlds. They are made to Rapier's own sets, and shown in the components.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_core::{BodyId, BodyOrCollider, CapsuleBody, Error, Load, PhysicsControl, Result, Vector};
use surefoot_rapier::RapierBackend;

use super::context::{Context, context_of, edit, handle_of};
use super::held::{self, CharacterBody};
use super::{BevyRapierQuery, write_transform};
use crate::ecs::{body_entity, to_bevy};

/// Write access to the physics in a Bevy `World`.
pub(crate) struct Control<'w> {
    world: &'w mut World,
    context: Option<Entity>,
}

impl<'w> Control<'w> {
    /// For the Rapier context that `entity` is in.
    pub fn new(world: &'w mut World, entity: Entity) -> Self {
        let context = context_of(world, entity);
        Self { world, context }
    }

    fn query(&self) -> BevyRapierQuery<'_> {
        BevyRapierQuery::of(self.world, self.context.and_then(|context| Context::on(self.world, context)))
    }

    /// Makes `change` to the body with this `id`, which it is given Rapier's id of.
    pub(super) fn change(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut RapierBackend<'_>, BodyId) -> Result<()>,
    ) -> Result<()> {
        let raw = surefoot_rapier::body_id(handle_of(self.world, id)?);
        let changed = self.context.and_then(|context| {
            edit(self.world, context, |adapter, sets| change(&mut adapter.backend_unchanged(sets), raw))
        });
        changed.ok_or(Error::UnknownBody(id))?
    }
}

surefoot_core::forward_query!(Control<'_>);

impl PhysicsControl for Control<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.change(body, |physics, raw| physics.set_linear_velocity(raw, velocity))?;
        if let Some(mut shown) = self.world.get_mut::<Velocity>(body_entity(body)) {
            shown.bypass_change_detection().linear = to_bevy(velocity);
        }
        Ok(())
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        self.change(body, |physics, raw| physics.set_angular_velocity(raw, spin))?;
        if let Some(mut shown) = self.world.get_mut::<Velocity>(body_entity(body)) {
            shown.bypass_change_detection().angular = to_bevy(spin);
        }
        Ok(())
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        load.as_ref().map_or(Ok(()), Load::validate)?;
        let load = load.and_then(|mut load| {
            load.body = surefoot_rapier::body_id(handle_of(self.world, load.body).ok()?);
            Some(load)
        });
        // One that is gone weighs nothing already.
        let set = self.change(character, |physics, raw| physics.set_load(raw, load));
        if load.is_some() { set } else { Ok(()) }
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        capsule.validate()?;
        let entity = body_entity(body);
        held::put_own_collider_first(self.world, entity);
        // Rapier gives a body that is moved by its pose the velocity of its last move, which the game has not asked for.
        let was_posed = self.world.get(entity) == Some(&RigidBody::KinematicPositionBased);
        self.change(body, |physics, raw| {
            physics.set_capsule(raw, capsule)?;
            if was_posed { physics.set_linear_velocity(raw, Vector::zeros()) } else { Ok(()) }
        })?;
        held::hold(self.world, entity, capsule);
        write_transform(self.world, entity);
        Ok(())
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.change(body, |physics, raw| physics.set_position(raw, position))?;
        write_transform(self.world, body_entity(body));
        Ok(())
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.change(body, |physics, raw| physics.release_capsule(raw))?;
        held::forget(self.world, body_entity(body));
        Ok(())
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.change(body, |physics, raw| physics.set_passes_one_way(raw, passes))
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        self.change(body, |physics, raw| physics.set_upright(raw, up))?;
        write_transform(self.world, body_entity(body));
        Ok(())
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.change(body, |physics, raw| physics.set_solid(raw, is_solid))?;
        held::note_set_up(self.world, body_entity(body), |held| held.is_solid = is_solid);
        Ok(())
    }

    fn set_ignored(&mut self, _: BodyId, _: BodyOrCollider, _: bool) -> Result<()> {
        Err(Error::Unsupported("this call on bevy_rapier, where `CharacterIgnores` takes its place"))
    }

    /// Has the triangles around it gathered. The step is bevy_rapier's, and is spared nothing.
    fn note_move(&mut self, body: BodyId, _: bool) {
        if self.world.get::<CharacterBody>(body_entity(body)).is_some() {
            let _ = self.change(body, |physics, raw| {
                physics.note_move(raw, false);
                Ok(())
            });
        }
    }
}
