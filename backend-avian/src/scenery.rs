//! Builds the conformance kit's scenery in Avian.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_conformance::{Heightfield, Prop, PropKind, Scenery, Shape};
use surefoot_core::{BodyId, Error, Result, Vector};

use crate::AvianWorld;
use crate::adapter::{body_id, to_bevy};

impl Scenery for AvianWorld {
    fn empty(gravity: Vector) -> Self {
        let mut physics = Self::new();
        physics.edit(|world| world.insert_resource(Gravity(to_bevy(gravity))));
        physics
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let collider = match &prop.shape {
            Shape::Box([x, y, z]) => Collider::cuboid(2.0 * x, 2.0 * y, 2.0 * z),
            Shape::Ball(radius) => Collider::sphere(*radius),
            Shape::Heightfield(Heightfield { heights, size: [x, z] }) => {
                let column = |x: usize| heights.iter().map(|row| row[x]).collect();
                Collider::heightfield(
                    (0..heights.first().map_or(0, Vec::len)).map(column).collect(),
                    Vec3::new(*x, 1.0, *z),
                )
            }
            Shape::Mesh(mesh) => {
                let vertices = mesh.vertices.iter().copied().map(Vec3::from_array).collect();
                Collider::try_trimesh(vertices, mesh.triangles.clone())
                    .map_err(|_| Error::Backend("Avian refused the mesh"))?
            }
            _ => return Err(Error::Unsupported("this shape")),
        };
        let pose = Transform::from_translation(prop.at.into())
            .with_rotation(Quat::from_array(prop.rotation).normalize());
        let common = (collider, pose, Friction::new(prop.friction), Restitution::new(prop.restitution));
        let world = self.control().0;
        let mut entity = match prop.kind {
            PropKind::Static => world.spawn((RigidBody::Static, common)),
            PropKind::Sensor => world.spawn((RigidBody::Static, Sensor, common)),
            PropKind::Filtered => world.spawn((RigidBody::Static, CollisionLayers::new(1, 0), common)),
            // Asleep, it would miss the first step of a new motion.
            PropKind::Kinematic => world.spawn((RigidBody::Kinematic, SleepingDisabled, common)),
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
}
