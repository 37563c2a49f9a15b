//! Builds the conformance kit's scenery in Rapier.

use rapier3d::parry;
use rapier3d::prelude::*;
use surefoot_conformance::{Prop, PropKind, Scenery};
use surefoot_core::{BodyId, Error, Result};

use crate::RapierWorld;
use crate::convert::{body_id, to_rapier};
use crate::publish::publish_body;

surefoot_parry::define_build_shape!(parry, surefoot_conformance);

impl Scenery for RapierWorld {
    fn empty(gravity: surefoot_core::Vector) -> Self {
        PhysicsWorld { gravity: to_rapier(gravity), ..PhysicsWorld::new() }.into()
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let (shape, margin) = build_shape(&prop.shape)?;
        let collider = ColliderBuilder::new(shape).contact_skin(margin);
        let collider = collider.friction(prop.friction).restitution(prop.restitution);
        let (body, collider) = match prop.kind {
            PropKind::Static => (RigidBodyBuilder::fixed(), collider),
            PropKind::Sensor => (RigidBodyBuilder::fixed(), collider.sensor(true)),
            PropKind::Filtered => {
                (RigidBodyBuilder::fixed(), collider.collision_groups(InteractionGroups::none()))
            }
            PropKind::Kinematic => (RigidBodyBuilder::kinematic_velocity_based(), collider),
            PropKind::Dynamic => (RigidBodyBuilder::dynamic(), collider.mass(prop.mass)),
            _ => return Err(Error::Unsupported("this kind of prop")),
        };
        let mut collider = collider.build();
        prop.mark.map_or(Ok(()), |mark| crate::set_mark(&mut collider, mark))?;
        let pose = Pose::from_parts(prop.at.into(), Rotation::from_array(prop.rotation).normalize());
        let sets = &mut self.backend().sets;
        let handle = sets.bodies.insert(body.pose(pose).linvel(prop.velocity.into()));
        sets.colliders.insert_with_parent(collider, handle, sets.bodies);
        publish_body(sets, handle);
        Ok(body_id(handle))
    }

    fn set_motion(
        &mut self,
        body: BodyId,
        velocity: surefoot_core::Vector,
        spin: surefoot_core::Vector,
    ) -> Result<()> {
        let velocity = RigidBodyVelocity { linvel: to_rapier(velocity), angvel: to_rapier(spin) };
        self.backend().body_mut(body).map(|body| body.set_vels(velocity, true))
    }

    fn add_hinge(&mut self, body: BodyId, axis: usize) -> Result<()> {
        self.backend().body_mut(body).map(|body| {
            body.lock_translations(true, true);
            body.set_enabled_rotations(axis == 0, axis == 1, axis == 2, true);
        })
    }
}
