//! Builds the conformance kit's scenery in Avian.

use avian3d::parry;
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_conformance::{Prop, PropKind, Scenery};
use surefoot_core::{BodyId, Error, PhysicsQuery, Result, Vector};

use crate::AvianWorld;
use crate::ecs::{body_entity, body_id, to_bevy};

surefoot_parry::define_build_shape!(parry, surefoot_conformance);

impl Scenery for AvianWorld {
    fn empty(gravity: Vector) -> Self {
        let mut physics = Self::new();
        physics.edit(|world| world.insert_resource(Gravity(to_bevy(gravity))));
        physics
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let (shape, margin) = build_shape(&prop.shape)?;
        let collider = (Collider::from(shape), CollisionMargin(margin));
        let pose = Transform::from_translation(prop.at.into())
            .with_rotation(Quat::from_array(prop.rotation).normalize());
        let common = (collider, pose, Friction::new(prop.friction), Restitution::new(prop.restitution));
        let world = self.control().0;
        let mut entity = match prop.kind {
            PropKind::Static => world.spawn((RigidBody::Static, common)),
            PropKind::Sensor => world.spawn((RigidBody::Static, Sensor, common)),
            PropKind::Filtered => world.spawn((RigidBody::Static, CollisionLayers::new(1, 0), common)),
            // Asleep, it would miss the first step of a new motion.
            PropKind::Kinematic => world.spawn((
                RigidBody::Kinematic,
                SleepingDisabled,
                LinearVelocity(prop.velocity.into()),
                common,
            )),
            PropKind::Dynamic => world.spawn((
                RigidBody::Dynamic,
                Mass(prop.mass),
                LinearVelocity(prop.velocity.into()),
                common,
            )),
            _ => return Err(Error::Unsupported("this kind of prop")),
        };
        if let Some(mark) = prop.mark {
            entity.insert(crate::SurfaceMark(mark));
        }
        Ok(body_id(entity.flush()))
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        self.control().set(body, LinearVelocity(to_bevy(velocity)))?;
        self.control().set(body, AngularVelocity(to_bevy(spin)))
    }

    fn add_hinge(&mut self, body: BodyId, axis: usize) -> Result<()> {
        let free = match axis {
            0 => LockedAxes::ALL_LOCKED.unlock_rotation_x(),
            1 => LockedAxes::ALL_LOCKED.unlock_rotation_y(),
            _ => LockedAxes::ALL_LOCKED.unlock_rotation_z(),
        };
        self.body_state(body)?;
        self.edit(|world| _ = world.entity_mut(body_entity(body)).insert(free));
        Ok(())
    }
}
