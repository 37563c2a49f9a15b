//! Builds the conformance kit's scenery in Avian.

use avian3d::parry::math::IVector;
use avian3d::parry::shape::SharedShape;
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_conformance::{Heightfield, Mesh, Prop, PropKind, Scenery, Shape};
use surefoot_core::{BodyId, Error, PhysicsQuery, Result, Vector};

use crate::ecs::{body_entity, body_id, to_bevy};
use crate::world::AvianWorld;

/// One of the kit's shapes as a game on Avian would make it.
fn collider(shape: &Shape) -> Result<Collider> {
    let points = |points: &[[f32; 3]]| points.iter().copied().map(Vec3::from).collect::<Vec<_>>();
    let mesh = |mesh: &Mesh, flags| {
        Collider::try_trimesh_with_config(points(&mesh.vertices), mesh.triangles.clone(), flags).ok()
    };
    let built = match shape {
        &Shape::Box([x, y, z]) => Some(Collider::cuboid(2.0 * x, 2.0 * y, 2.0 * z)),
        &Shape::Ball(radius) => Some(Collider::sphere(radius)),
        &Shape::RoundBox([x, y, z], edge) => {
            Some(SharedShape::round_cuboid(x - edge, y - edge, z - edge, edge).into())
        }
        &Shape::Cylinder { radius, half_height } => Some(Collider::cylinder(radius, 2.0 * half_height)),
        Shape::Hull(corners) => SharedShape::convex_hull(&points(corners)).map(Into::into),
        Shape::Mesh(two_sided) => mesh(two_sided, TrimeshFlags::empty()),
        Shape::OneSidedMesh(one_sided) => mesh(one_sided, TrimeshFlags::FIX_INTERNAL_EDGES),
        Shape::Heightfield(Heightfield { heights, size: [x, z] }) => {
            let columns = heights.first().map_or(0, Vec::len);
            let grid = avian3d::parry::utils::Array2::from_fn(heights.len(), columns, |z, x| heights[z][x]);
            Some(SharedShape::heightfield(grid, [*x, 1.0, *z].into()).into())
        }
        Shape::Voxels { size, cells } => {
            let cells: Vec<_> = cells.iter().copied().map(IVector::from_array).collect();
            Some(SharedShape::voxels((*size).into(), &cells).into())
        }
        Shape::Compound(parts) => {
            let part =
                |(at, part): &([f32; 3], Shape)| Ok((Vec3::from(*at), Quat::IDENTITY, collider(part)?));
            Some(Collider::compound(parts.iter().map(part).collect::<Result<_>>()?))
        }
        Shape::WithMargin(inner, _) => return collider(inner),
        _ => return Err(Error::Unsupported("this shape")),
    };
    built.ok_or(Error::Backend("the engine refused the shape"))
}

impl Scenery for AvianWorld {
    fn empty(gravity: Vector) -> Self {
        let mut physics = Self::new();
        physics.edit(|world| world.insert_resource(Gravity(to_bevy(gravity))));
        physics
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let margin = if let Shape::WithMargin(_, margin) = prop.shape { margin } else { 0.0 };
        let collider = (collider(&prop.shape)?, CollisionMargin(margin));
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
