//! A scene's bodies, as the nodes that a user would make of them.

use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::*;
use godot::prelude::*;
use surefoot_boundary::{Code, Rotation};
use surefoot_conformance::{self as kit, Prop, PropKind, Scenery};
use surefoot_core::{
    BodyId, BodyState, CapsuleBody, Error, Hit, PhysicsBackend, PhysicsControl, PhysicsQuery, Ray, Result,
    Vector,
};
use surefoot_geometry::{Isometry, isometry};

use super::{root, wait_for_tick};
use crate::clock::Clock;
use crate::convert::{body_id, rid, transform, vector, vector3};
use crate::node::SurefootMark;
use crate::physics::server;

pub struct Level {
    pub node: Gd<Node3D>,
    /// Each with its pose, its velocity and its spin.
    platforms: Vec<(Gd<AnimatableBody3D>, Isometry, Vector, Vector)>,
}

impl Drop for Level {
    fn drop(&mut self) {
        self.node.clone().free();
    }
}

fn shape_of(shape: &kit::Shape) -> Result<Gd<Shape3D>> {
    fn made<T: Inherits<Shape3D> + godot::obj::NewGd>(
        set_up: impl FnOnce(&mut Gd<T>),
    ) -> Result<Gd<Shape3D>> {
        let mut shape = T::new_gd();
        set_up(&mut shape);
        Ok(shape.upcast())
    }
    match shape {
        kit::Shape::Box(half) => made::<BoxShape3D>(|shape| shape.set_size(Vector3::from_array(*half) * 2.0)),
        kit::Shape::Ball(radius) => made::<SphereShape3D>(|shape| shape.set_radius(*radius)),
        kit::Shape::Mesh(mesh) => made::<ConcavePolygonShape3D>(|shape| {
            let corners = mesh.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
            shape.set_faces(
                &corners.map(|corner| Vector3::from_array(mesh.vertices[corner as usize])).collect(),
            );
            shape.set_backface_collision_enabled(true);
        }),
        kit::Shape::Heightfield(field) => made::<HeightMapShape3D>(|shape| {
            shape.set_map_width(field.heights[0].len() as i32);
            shape.set_map_depth(field.heights.len() as i32);
            shape.set_map_data(&field.heights.concat().as_slice().into());
        }),
        _ => Err(Error::Unsupported("this shape")),
    }
}

impl Scenery for Level {
    fn empty(gravity: Vector) -> Self {
        let (node, mut server) = (Node3D::new_alloc(), server());
        root().add_child(&node);
        let space = node.get_world_3d().map_or(Rid::Invalid, |world| world.get_space());
        server.area_set_param(space, AreaParameter::GRAVITY, &gravity.norm().to_variant());
        server.area_set_param(
            space,
            AreaParameter::GRAVITY_VECTOR,
            &vector3(gravity).normalized_or_zero().to_variant(),
        );
        Self { node, platforms: Vec::new() }
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let shape = shape_of(&prop.shape)?;
        let (mut collider, mut material, pose) =
            (CollisionShape3D::new_alloc(), PhysicsMaterial::new_gd(), isometry(prop.at, prop.rotation));
        collider.set_shape(&shape);
        if let kit::Shape::Heightfield(kit::Heightfield { heights, size }) = &prop.shape {
            collider.set_scale(Vector3::new(
                size[0] / (heights[0].len() - 1) as f32,
                1.0,
                size[1] / (heights.len() - 1) as f32,
            ));
        }
        material.set_friction(prop.friction);
        material.set_bounce(prop.restitution);
        let mut body: Gd<CollisionObject3D> = match prop.kind {
            PropKind::Sensor => Area3D::new_alloc().upcast(),
            PropKind::Kinematic => {
                let mut body = AnimatableBody3D::new_alloc();
                body.set_sync_to_physics(!Os::singleton().get_cmdline_user_args().contains("unsynced"));
                self.platforms.push((body.clone(), pose, prop.velocity.into(), Vector::zeros()));
                body.upcast()
            }
            PropKind::Dynamic => {
                let mut body = RigidBody3D::new_alloc();
                body.set_mass(prop.mass);
                body.set_linear_velocity(Vector3::from_array(prop.velocity));
                body.set_linear_damp_mode(DampMode::REPLACE);
                body.set_angular_damp_mode(DampMode::REPLACE);
                body.upcast()
            }
            _ => StaticBody3D::new_alloc().upcast(),
        };
        body.set("physics_material_override", &material.to_variant());
        body.set_collision_layer(if prop.kind == PropKind::Filtered { 2 } else { 1 });
        body.set_collision_mask(if prop.kind == PropKind::Filtered { 0 } else { 3 });
        body.set_transform(transform(&pose));
        body.add_child(&collider);
        if let Some(mark) = prop.mark {
            let mut node = SurefootMark::new_alloc();
            let mut own = node.bind_mut();
            (own.kind, own.grip, own.conveyor) = (mark.kind.code() as i32, mark.grip, vector3(mark.conveyor));
            drop(own);
            body.add_child(&node);
        }
        self.node.add_child(&body);
        Ok(body_id(body.get_rid()))
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        let platform = self
            .platforms
            .iter_mut()
            .find(|platform| platform.0.get_rid() == rid(body))
            .ok_or(Error::UnknownBody(body))?;
        (platform.2, platform.3) = (velocity, spin);
        Ok(())
    }
}

impl PhysicsQuery for Level {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        if let Some(capsule) =
            Clock::running().and_then(|clock| clock.physics.capsules.borrow().get(&body).cloned())
        {
            return capsule.borrow().state();
        }
        let state = server().body_get_direct_state(rid(body)).ok_or(Error::UnknownBody(body))?;
        Ok(BodyState::new(vector(state.get_transform().origin), vector(state.get_linear_velocity())))
    }

    fn cast_ray(&self, _: &Ray) -> Result<Option<Hit>> {
        Err(Error::Unsupported("a cast with no character"))
    }
}

impl PhysicsControl for Level {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        let state = server().body_get_direct_state(rid(body));
        state.map(|mut state| state.set_linear_velocity(vector3(velocity))).ok_or(Error::UnknownBody(body))
    }
}

impl PhysicsBackend for Level {
    fn spawn_capsule(&mut self, _: &CapsuleBody) -> Result<BodyId> {
        Err(Error::Unsupported("a capsule with no node"))
    }

    fn despawn(&mut self, _: BodyId) -> Result<()> {
        Err(Error::Unsupported("despawn"))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        for (body, pose, velocity, spin) in &mut self.platforms {
            *pose = Isometry::from_parts(
                (pose.translation.vector + *velocity * dt).into(),
                Rotation::new(*spin * dt) * pose.rotation,
            );
            pose.rotation.renormalize();
            body.set_transform(transform(pose));
        }
        wait_for_tick();
        Ok(())
    }
}
