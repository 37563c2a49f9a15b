//! The rigid body of a character. Its origin is the node's, and the core's origin is some way up its Y.

use godot::classes::physics_server_3d::{AreaParameter, BodyMode, BodyParameter, BodyState as Field};
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{CapsuleShape3D, PhysicsDirectBodyState3D, RigidBody3D};
use godot::prelude::*;
use surefoot_core::{BodyState, CapsuleBody, Error, Result, Vector};
use surefoot_geometry::Isometry;

use super::exceptions::Exceptions;
use super::near::Near;
use crate::convert::{body_id, pose, transform, upright, vector, vector3};
use crate::physics::server;

/// Godot tells the gravity of the areas that a body is in only times that body's scale. This one moves nothing, and divides exactly.
const TRACE_OF_GRAVITY: f32 = 1.0 / (1u64 << 50) as f32;
/// A speed below this is what that scale has left.
const TRACE_OF_SPEED: f32 = 1e-9;

pub struct Capsule {
    pub node: Gd<RigidBody3D>,
    pub rid: Rid,
    pub space: Rid,
    shape: Gd<CapsuleShape3D>,
    owner: u32,
    /// From the node's origin to the core's, and what that is from the next change of shape on.
    pub lift: f32,
    pub next_lift: f32,
    collider: Option<[f32; 3]>,
    /// The scale of its gravity in its last step in this space.
    pub stepped_scale: Option<f32>,
    pub is_released: bool,
    pub is_solid: bool,
    pub passes_one_way: bool,
    /// Those that it was told to ignore, and the platforms and the water that the solver lets it through for now.
    pub ignored: Vec<Rid>,
    pub passing: Vec<Rid>,
    pub exceptions: Exceptions,
    pub near: Near,
}

impl Capsule {
    /// Takes over the body of `node`, whose shape `owner` has `shape`.
    pub fn new(mut node: Gd<RigidBody3D>, owner: u32, shape: Gd<CapsuleShape3D>, lift: f32) -> Self {
        // Godot moves the node a step after the body. A turn of the node, as by the mouse, would put the body back there.
        node.set_notify_transform(false);
        server().body_set_state_sync_callback(node.get_rid(), &Callable::invalid());
        node.set_linear_damp_mode(DampMode::REPLACE);
        node.set_linear_damp(0.0);
        node.set_can_sleep(false);
        node.set_use_continuous_collision_detection(false);
        node.set_use_custom_integrator(false);
        Self {
            rid: node.get_rid(),
            space: Rid::Invalid,
            node,
            shape,
            owner,
            lift,
            next_lift: lift,
            collider: None,
            stepped_scale: None,
            is_released: false,
            is_solid: true,
            passes_one_way: false,
            ignored: Vec::new(),
            passing: Vec::new(),
            exceptions: Exceptions::default(),
            near: Near::default(),
        }
    }

    /// `None` while it is in no space.
    fn direct_state(&self) -> Option<Gd<PhysicsDirectBodyState3D>> {
        server().body_get_direct_state(self.rid)
    }

    pub fn check(&self) -> Result<()> {
        if self.node.is_instance_valid() { Ok(()) } else { Err(Error::UnknownBody(body_id(self.rid))) }
    }

    pub fn transform(&self) -> Transform3D {
        let asked = || server().body_get_state(self.rid, Field::TRANSFORM).try_to().unwrap_or_default();
        self.direct_state().map_or_else(asked, |state| state.get_transform())
    }

    pub fn set_transform(&self, transform: Transform3D) {
        server().body_set_state(self.rid, Field::TRANSFORM, &transform.to_variant());
    }

    pub fn velocity(&self) -> Vector3 {
        let velocity = self.direct_state().map_or(Vector3::ZERO, |state| state.get_linear_velocity());
        Vector3::from_array(
            velocity.to_array().map(|part| if part.abs() < TRACE_OF_SPEED { 0.0 } else { part }),
        )
    }

    pub fn state(&self) -> Result<BodyState> {
        self.check()?;
        let (server, transform) = (server(), self.transform());
        let mut state = BodyState::new(
            vector(transform.origin + transform.basis.col_b() * self.lift),
            vector(self.velocity()),
        );
        let is_moved = matches!(server.body_get_mode(self.rid), BodyMode::RIGID | BodyMode::RIGID_LINEAR);
        (state.rotation, state.is_disabled) =
            (Some(pose(transform).rotation), !is_moved || !server.body_get_space(self.rid).is_valid());
        Ok(state)
    }

    /// That of the areas that it is in. Before its first step, that of its space. The node keeps the game's scale for it.
    pub fn gravity(&self) -> Vector {
        let of_space = || {
            let read = |parameter| server().area_get_param(self.space, parameter);
            Some(
                read(AreaParameter::GRAVITY_VECTOR).try_to::<Vector3>().ok()?
                    * read(AreaParameter::GRAVITY).try_to_relaxed::<f32>().ok()?,
            )
        };
        let of_areas = self
            .direct_state()
            .zip(self.stepped_scale)
            .map(|(state, scale)| state.get_total_gravity() / scale);
        vector(of_areas.or_else(of_space).unwrap_or_default()) * self.node.get_gravity_scale()
    }

    /// Undoes what a script has set that the step must not see.
    pub fn prepare_step(&mut self) {
        if !self.is_solid {
            self.write_layers();
        }
        let scale = if self.is_released { self.node.get_gravity_scale() } else { TRACE_OF_GRAVITY };
        self.set_gravity_scale(scale);
        self.stepped_scale = Some(scale).filter(|&scale| scale != 0.0);
    }

    fn set_gravity_scale(&self, scale: f32) {
        server().body_set_param(self.rid, BodyParameter::GRAVITY_SCALE, &scale.to_variant());
    }

    /// Keeps what rests on it from falling asleep in mid-air when it shrinks or goes.
    pub fn wake_neighbours(&self) {
        let loose = self.near.bodies.iter().filter(|(_, body)| body.borrow().is_dynamic());
        loose
            .filter_map(|(other, _)| server().body_get_direct_state(*other))
            .for_each(|mut other| other.set_sleep_state(false));
    }

    /// Puts the core's origin at `position`, and stands it along `up` if that is given.
    pub fn place(&self, position: Vector, up: Option<Vector>) {
        let old = self.transform();
        let up = up.filter(|&up| (up - vector(old.basis.col_b())).norm() > 4.0 * f32::EPSILON);
        let basis = up.map_or(old.basis, |up| {
            transform(&Isometry::from_parts([0.0; 3].into(), upright(pose(old).rotation, up))).basis
        });
        if basis != old.basis || vector(old.origin + old.basis.col_b() * self.lift) != position {
            self.set_transform(Transform3D::new(basis, vector3(position) - basis.col_b() * self.lift));
        }
    }

    pub fn set_capsule(&mut self, capsule: &CapsuleBody) {
        let is_new = self.collider.is_none() || self.is_released;
        (self.lift, self.passes_one_way, self.is_released) = (self.next_lift, capsule.passes_one_way, false);
        let collider =
            [capsule.radius, capsule.cylinder_height + 2.0 * capsule.radius, self.lift + capsule.offset];
        if self.collider.replace(collider) != Some(collider) {
            self.shape.set_radius(collider[0]);
            self.shape.set_height(collider[1]);
            self.node.shape_owner_set_transform(
                self.owner,
                Transform3D::IDENTITY.translated(Vector3::UP * collider[2]),
            );
        }
        if self.node.get_mass() != capsule.mass {
            self.node.set_mass(capsule.mass);
        }
        if is_new {
            self.node.set_angular_velocity(Vector3::ZERO);
            self.set_material(true, [0.0, -1.0]);
        }
        self.place(capsule.position, Some(capsule.up));
        self.wake_neighbours();
    }

    pub fn release(&mut self) {
        (self.is_released, self.passes_one_way) = (true, false);
        self.set_material(false, [1.0, 0.0]);
    }

    /// Godot adds two bodies' bounces, so one of -1 takes away that of anything.
    fn set_material(&mut self, is_upright: bool, [friction, bounce]: [f32; 2]) {
        self.node.set_lock_rotation_enabled(is_upright);
        self.set_gravity_scale(if is_upright { TRACE_OF_GRAVITY } else { self.node.get_gravity_scale() });
        for (parameter, value) in [(BodyParameter::FRICTION, friction), (BodyParameter::BOUNCE, bounce)] {
            server().body_set_param(self.rid, parameter, &value.to_variant());
        }
    }

    /// Gives the server the node's layers, or none while it is not solid. A script can set them at any time.
    pub fn write_layers(&self) {
        let (mut server, all) = (server(), if self.is_solid { u32::MAX } else { 0 });
        server.body_set_collision_layer(self.rid, self.node.get_collision_layer() & all);
        server.body_set_collision_mask(self.rid, self.node.get_collision_mask() & all);
    }

    pub fn set_excepted(&mut self, other: Rid, node: Option<InstanceId>, is_excepted: bool) {
        let mut server = server();
        server.body_remove_collision_exception(self.rid, other);
        if is_excepted {
            server.body_add_collision_exception(self.rid, other);
        }
        self.exceptions.set(other, node, is_excepted);
    }

    /// Whether it is told to pass through `other`, by a script or by the core.
    pub fn ignores(&mut self, other: Rid, epoch: u64) -> bool {
        self.exceptions.refresh(&self.node.clone().upcast(), epoch);
        self.ignored.contains(&other) || (self.exceptions.has(other) && !self.passing.contains(&other))
    }
}
