//! Changes to the bodies of an Avian world.

use std::collections::BTreeMap;

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{BodyId, BodyOrCollider, CapsuleBody, Error, Load, PhysicsControl, Result, Vector};

use super::contacts::{CharacterBody, Ghost, PassesOneWay};
use super::query::AvianQuery;
use super::transform::write_transform;
use super::version;
use crate::ecs::{CharacterIgnores, body_entity, collider_entity, local_segment, to_bevy};

/// Each character's load for the coming step, in an order that makes their sum repeatable.
#[derive(Resource, Default)]
pub(super) struct Loads(BTreeMap<BodyId, Load>);

pub(super) fn apply_loads(mut loads: ResMut<Loads>, mut bodies: Query<(Forces, &RigidBody)>) {
    for (character, load) in std::mem::take(&mut loads.0) {
        let is_present = bodies.contains(body_entity(character));
        if let Ok((mut forces, RigidBody::Dynamic)) = bodies.get_mut(body_entity(load.body))
            && is_present
        {
            forces.apply_force_at_point(to_bevy(load.force), to_bevy(load.point));
        }
    }
}

/// Write access to the physics in a Bevy `World`.
pub(crate) struct AvianControl<'w>(pub &'w mut World);

impl AvianControl<'_> {
    fn query(&self) -> AvianQuery<'_> {
        AvianQuery::new(self.0)
    }

    pub fn body(&mut self, id: BodyId) -> Result<EntityWorldMut<'_>> {
        let body = self.0.get_entity_mut(body_entity(id)).ok();
        body.filter(EntityWorldMut::contains::<RigidBody>).ok_or(Error::UnknownBody(id))
    }

    pub fn set<C: Component<Mutability = bevy::ecs::component::Mutable> + PartialEq>(
        &mut self,
        id: BodyId,
        value: C,
    ) -> Result<()> {
        self.body(id)?.get_mut::<C>().ok_or(Error::UnknownBody(id))?.set_if_neq(value);
        Ok(())
    }
}

surefoot_core::forward_query!(AvianControl<'_>);

impl PhysicsControl for AvianControl<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        Error::check_vector("velocity", velocity)?;
        self.set(body, LinearVelocity(to_bevy(velocity)))
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        Error::check_vector("spin", spin)?;
        self.set(body, AngularVelocity(to_bevy(spin)))
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        load.as_ref().map_or(Ok(()), Load::validate)?;
        let mut loads = self.0.get_resource_or_init::<Loads>();
        match load {
            Some(load) => loads.0.insert(character, load),
            None => loads.0.remove(&character),
        };
        Ok(())
    }

    fn set_capsule(&mut self, id: BodyId, capsule: &CapsuleBody) -> Result<()> {
        capsule.validate()?;
        let mut body = self.body(id)?;
        let rotation = body.get::<Rotation>().map_or(Quat::IDENTITY, |rotation| rotation.0);
        let ends = local_segment(capsule, rotation);
        let locks = locks_of(&body) | LockedAxes::ROTATION_LOCKED.to_bits();
        // What is as it should be is left alone, so that a restore does not disturb a world that was itself restored.
        if capsule_of(&body) != Some((ends, capsule.radius)) {
            body.insert(Collider::capsule_endpoints(capsule.radius, ends[0], ends[1]));
        }
        if body.get::<CharacterBody>().is_none_or(|own| own.passes_one_way != capsule.passes_one_way) {
            let own = CharacterBody { passes_one_way: capsule.passes_one_way, meshes: default() };
            body.insert((own, version::body_extras()));
        }
        if locks_of(&body) != locks {
            body.insert(LockedAxes::from_bits(locks));
        }
        body.insert_if_new((NoAutoMass, SleepingDisabled)).remove::<(CollisionMargin, PassesOneWay)>();
        insert_if_neq(&mut body, Mass(capsule.mass));
        insert_if_neq(&mut body, GravityScale(0.0));
        insert_if_neq(&mut body, LinearDamping(0.0));
        insert_if_neq(&mut body, AngularVelocity::ZERO);
        insert_if_neq(&mut body, RigidBody::Dynamic);
        // Left to itself, Avian would wake it at the end of the coming step.
        if body.contains::<Sleeping>() {
            let _ = WakeBody(body_entity(id)).apply(self.0);
        }
        self.set_position(id, capsule.position)
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        Error::check_vector("position", position)?;
        let position = Position(to_bevy(position));
        if self.body(body)?.get() != Some(&position) {
            self.set(body, position)?;
            write_transform(self.0, body_entity(body));
        }
        Ok(())
    }

    fn release_capsule(&mut self, id: BodyId) -> Result<()> {
        let mut body = self.body(id)?;
        let locks = LockedAxes::from_bits(locks_of(&body) & !LockedAxes::ROTATION_LOCKED.to_bits());
        let_go(&mut body).remove::<SleepingDisabled>().insert((GravityScale(1.0), locks));
        Ok(())
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        let mut body = self.body(body)?;
        match (passes, body.contains::<PassesOneWay>()) {
            (true, false) => _ = body.insert(PassesOneWay),
            (false, true) => _ = body.remove::<PassesOneWay>(),
            _ => {}
        }
        Ok(())
    }

    fn set_upright(&mut self, id: BodyId, up: Vector) -> Result<()> {
        let (up, body) = (to_bevy(Error::check_direction("up", up)?), self.body(id)?);
        let rotation = body.get::<Rotation>().map_or(Quat::IDENTITY, |rotation| rotation.0);
        let axis = capsule_of(&body).and_then(|([low, high], _)| (rotation * (high - low)).try_normalize());
        axis.map_or(Ok(()), |axis| {
            self.set(id, Rotation((Quat::from_rotation_arc(axis, up) * rotation).normalize()))
        })
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        let mut body = self.body(body)?;
        if is_solid != body.contains::<Ghost>() {
            return Ok(());
        }
        let ccd = body.take::<SweptCcd>();
        let ccd = match body.take::<Ghost>() {
            Some(ghost) => {
                body.remove::<Sensor>();
                ghost.ccd
            }
            None => {
                body.insert((Ghost { ccd }, Sensor));
                version::UNSWEPT
            }
        };
        if let Some(ccd) = ccd {
            body.insert(ccd);
        }
        Ok(())
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        let mut body = self.body(character)?;
        let mut ignores = body.entry::<CharacterIgnores>().or_default().into_mut();
        let (list, entity) = match other {
            BodyOrCollider::Body(id) => (&mut ignores.bodies, body_entity(id)),
            BodyOrCollider::Collider(id) => (&mut ignores.colliders, collider_entity(id)),
        };
        list.retain(|&listed| listed != entity);
        list.extend(is_ignored.then_some(entity));
        Ok(())
    }
}

/// Gives a character's body the contacts of any other, and changes nothing else.
pub(crate) fn let_go<'a, 'w>(body: &'a mut EntityWorldMut<'w>) -> &'a mut EntityWorldMut<'w> {
    body.remove::<(CharacterBody, PassesOneWay, version::BodyExtras)>()
}

fn locks_of(body: &EntityWorldMut<'_>) -> u8 {
    body.get::<LockedAxes>().map_or(0, LockedAxes::to_bits)
}

fn capsule_of(body: &EntityWorldMut<'_>) -> Option<([Vec3; 2], f32)> {
    capsule_in(body.get::<Collider>()?.shape())
}

/// The ends and the radius of a shape that is a capsule.
pub(crate) fn capsule_in(shape: &avian3d::parry::shape::SharedShape) -> Option<([Vec3; 2], f32)> {
    let capsule = shape.as_capsule()?;
    Some(([capsule.segment.a, capsule.segment.b].map(|end| Vec3::from_array(end.to_array())), capsule.radius))
}

fn insert_if_neq<C: Component + PartialEq>(body: &mut EntityWorldMut<'_>, value: C) {
    if body.get() != Some(&value) {
        body.insert(value);
    }
}
