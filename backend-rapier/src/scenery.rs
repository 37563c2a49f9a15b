//! Builds the conformance kit's scenery in Rapier.

use rapier3d::parry;
use rapier3d::prelude::*;
use surefoot_conformance::{self as kit, Prop, PropKind, Scenery, Shape};
use surefoot_core::{BodyId, Error, Result};

use crate::convert::{body_id, to_rapier};
use crate::publish::publish_body;
use crate::world::RapierWorld;

/// One of the kit's shapes as Rapier's, and its margin.
///
/// # Errors
/// If Rapier refuses it, or has no such shape.
pub fn build_shape(shape: &Shape) -> Result<(SharedShape, f32)> {
    let points = |points: &[[f32; 3]]| points.iter().copied().map(Vector::from_array).collect::<Vec<_>>();
    let mesh = |mesh: &kit::Mesh, flags| {
        SharedShape::trimesh_with_flags(points(&mesh.vertices), mesh.triangles.clone(), flags)
            .map_err(|_| Error::Backend("the engine refused the mesh"))
    };
    let built = match shape {
        &Shape::Box([x, y, z]) => SharedShape::cuboid(x, y, z),
        &Shape::Ball(radius) => SharedShape::ball(radius),
        &Shape::RoundBox([x, y, z], radius) => {
            SharedShape::round_cuboid(x - radius, y - radius, z - radius, radius)
        }
        &Shape::Cylinder { radius, half_height } => SharedShape::cylinder(half_height, radius),
        Shape::Hull(corners) => {
            SharedShape::convex_hull(&points(corners)).ok_or(Error::Backend("the engine refused the hull"))?
        }
        Shape::Mesh(two_sided) => mesh(two_sided, TriMeshFlags::empty())?,
        Shape::OneSidedMesh(one_sided) => mesh(one_sided, TriMeshFlags::FIX_INTERNAL_EDGES)?,
        Shape::Heightfield(kit::Heightfield { heights, size: [x, z] }) => {
            let columns = heights.first().map_or(0, Vec::len);
            let grid = parry::utils::Array2::from_fn(heights.len(), columns, |z, x| heights[z][x]);
            SharedShape::heightfield(grid, Vector::new(*x, 1.0, *z))
        }
        Shape::Voxels { size, cells } => {
            let cells: Vec<_> = cells.iter().copied().map(IVector::from_array).collect();
            SharedShape::voxels(Vector::from_array(*size), &cells)
        }
        Shape::Compound(parts) => {
            let part = |(at, part): &([f32; 3], Shape)| {
                Ok((Pose::from_translation(Vector::from_array(*at)), build_shape(part)?.0))
            };
            SharedShape::compound(parts.iter().map(part).collect::<Result<_>>()?)
        }
        Shape::WithMargin(inner, margin) => return Ok((build_shape(inner)?.0, *margin)),
        _ => return Err(Error::Unsupported("this shape")),
    };
    Ok((built, 0.0))
}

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
