//! A body or an area of the game's, as it was when it was last looked at.

use godot::builtin::math::ApproxEq;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{AnimatableBody3D, Area3D, CollisionObject3D, PhysicsBody3D, StaticBody3D};
use godot::prelude::*;
use surefoot_core::{BodyKind, BodyState, Mark, Surface, Vector};
use surefoot_geometry::{Aabb, Isometry, MotionTracker};

use super::exceptions::Exceptions;
use super::motion::{History, Twist};
use super::parts::{Holder, Parts};
use super::{Physics, Time};
use crate::convert::{body_id, matrix, pose, vector};
use crate::physics::server;

pub struct Body {
    pub holder: Holder,
    /// What a ray would tell as its collider.
    pub object: Option<InstanceId>,
    solid: Option<Gd<PhysicsBody3D>>,
    belt: Option<Gd<StaticBody3D>>,
    animatable: Option<Gd<AnimatableBody3D>>,
    epoch: u64,
    exceptions: Exceptions,
    transform: Transform3D,
    /// The tick that last saw it, and its pose then.
    seen: Option<(u64, Isometry)>,
    history: History,

    /// Whether it is in a space.
    pub is_there: bool,
    pub mode: BodyMode,
    pub layer: u32,
    pub mask: u32,
    pub pose: Isometry,
    /// Where it is expected after the coming step.
    pub next_pose: Isometry,
    pub parts: Parts,
    pub bounds: Option<Aabb>,
    pub surface: Surface,
    /// The spin of `surface` that a jump does not keep, like its `catch_up`.
    catch_up_spin: Vector,
}

impl Body {
    pub fn new(rid: Rid, object: Option<Gd<Object>>) -> Self {
        fn cast<T: Inherits<Object>>(object: &Option<Gd<Object>>) -> Option<Gd<T>> {
            object.clone()?.try_cast().ok()
        }
        // An addon can name its node as the collider of a body that is not the node's own.
        let object_id = object.as_ref().map(Gd::instance_id);
        let own = object
            .clone()
            .filter(|_| cast::<CollisionObject3D>(&object).is_some_and(|node| node.get_rid() == rid));
        Self {
            holder: Holder {
                rid,
                is_area: cast::<Area3D>(&own).is_some(),
                node: cast(&own),
                csg: cast(&object),
            },
            object: object_id,
            solid: cast(&own),
            belt: cast(&own),
            animatable: cast(&own),
            epoch: 0,
            exceptions: Exceptions::default(),
            transform: Transform3D::IDENTITY,
            seen: None,
            history: History::default(),
            is_there: false,
            mode: BodyMode::STATIC,
            layer: 0,
            mask: 0,
            pose: Isometry::identity(),
            next_pose: Isometry::identity(),
            parts: Parts::default(),
            bounds: None,
            surface: Surface::default(),
            catch_up_spin: Vector::zeros(),
        }
    }

    /// Whether it was freed. One that is in the server alone cannot be told from one that has left its space.
    pub fn is_gone(&self) -> bool {
        match &self.holder.node {
            Some(node) => !node.is_instance_valid(),
            None => server().body_get_direct_state(self.holder.rid).is_none(),
        }
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.mode, BodyMode::RIGID | BodyMode::RIGID_LINEAR)
    }

    /// Whether it has an exception with `other`.
    pub fn excepts(&mut self, other: Rid) -> bool {
        self.solid.iter().for_each(|solid| self.exceptions.refresh(solid, self.epoch));
        self.exceptions.has(other)
    }

    /// Reads it again, unless it was read in this epoch.
    pub fn refresh(&mut self, physics: &Physics) {
        let time = physics.time.get();
        if std::mem::replace(&mut self.epoch, time.epoch) == time.epoch {
            return;
        }
        let transform = self.read();
        self.is_there = transform.is_some();
        let Some(transform) = transform else { return };
        if std::mem::replace(&mut self.transform, transform) != transform {
            self.pose = pose(transform);
        }
        let scale = self.pose.rotation.inverse().to_rotation_matrix() * matrix(transform.basis);
        self.parts.refresh(&self.holder, scale, time.epoch, &mut physics.geometries.borrow_mut());
        self.bounds = self.parts.bounds.map(|bounds| bounds.placed(&self.pose, 0.0));

        let mut mark = self.object.and_then(|object| physics.mark_of(object)).unwrap_or_default();
        mark.conveyor = self.pose.rotation * mark.conveyor;
        (self.surface.mark, self.next_pose) = (mark, self.pose);
        if !self.is_dynamic() {
            self.follow(&time);
        }
    }

    /// Returns its transform, if it is in a space.
    fn read(&mut self) -> Option<Transform3D> {
        let (mut server, rid) = (server(), self.holder.rid);
        self.surface = Surface::default();
        self.surface.body = Some(body_id(rid));
        if self.holder.is_area {
            let area = self
                .holder
                .node
                .as_ref()
                .filter(|area| area.is_instance_valid() && server.area_get_space(rid).is_valid())?;
            (self.layer, self.mask) = (area.get_collision_layer(), area.get_collision_mask());
            return Some(server.area_get_transform(rid));
        }
        let state = server.body_get_direct_state(rid)?;
        let transform = state.get_transform();
        (self.mode, self.layer) = (server.body_get_mode(rid), state.get_collision_layer());
        if self.is_dynamic() {
            let center = vector(transform.origin + state.get_center_of_mass());
            self.surface = self.surface.with_motion(
                center,
                vector(state.get_linear_velocity()),
                vector(state.get_angular_velocity()),
            );
            // A body whose axes are all locked has no inverse mass in Jolt.
            let mass = server.body_get_param(rid, godot::classes::physics_server_3d::BodyParameter::MASS);
            (self.surface.kind, self.surface.mass) =
                (BodyKind::Dynamic, mass.try_to_relaxed().unwrap_or(1.0));
            self.mask = state.get_collision_mask();
        }
        Some(transform)
    }

    /// Works out the motion of one that the game moves.
    fn follow(&mut self, time: &Time) {
        let is_kinematic = self.mode == BodyMode::KINEMATIC;
        let tells_target =
            is_kinematic && self.animatable.as_ref().is_none_or(|body| !body.is_sync_to_physics_enabled());
        let target = self
            .solid
            .as_ref()
            .filter(|node| tells_target && node.is_inside_tree())
            .map(|node| node.get_global_transform());
        let coming = target.map(|target| match target.approx_eq(&self.transform) {
            true => Twist::default(),
            false => Twist::between(&self.pose, &pose(target)),
        });
        if time.is_ticking && self.seen.is_none_or(|(tick, _)| tick != time.tick) {
            let last = self.seen.replace((time.tick, self.pose)).filter(|(tick, _)| tick + 1 == time.tick);
            if last.is_none() {
                self.history.clear();
            }
            // A kinematic body shows a move one step after the game has made it.
            let span = time.frames[usize::from(is_kinematic && coming.is_none())];
            let moved = coming.or(last.map(|(_, old)| Twist::between(&old, &self.pose)));
            let moved = moved.or_else(|| {
                is_kinematic
                    .then(|| self.last_velocity().times(time.dt))
                    // Godot gives a body that was teleported the speed of that leap.
                    .filter(|&moved| {
                        moved != Twist::default() && moved.0.norm() <= MotionTracker::LONGEST_GLIDE
                    })
            });
            moved.into_iter().for_each(|moved| self.history.note(moved, [time.dt, span]));
        }
        let lasting = self.history.velocity(time.dt, coming.is_none());
        let mut velocity =
            coming.filter(|_| time.is_ticking).map_or(lasting, |coming| coming.times(time.dt.recip()));
        self.next_pose = velocity.times(time.dt).applied(&self.pose);
        Twist(self.surface.catch_up, self.catch_up_spin) = velocity.less(lasting);
        let Twist(conveyor, turntable) = self.belt();
        self.surface.mark.conveyor += conveyor;
        velocity.1 += turntable;
        if is_kinematic || velocity != Twist::default() {
            self.surface = self.surface.with_motion(self.pose.translation.vector, velocity.0, velocity.1);
            self.surface.kind = BodyKind::Kinematic;
        }
    }

    /// That of a kinematic body in the last step, without a belt's. Only the velocity of a point has that in both engines.
    fn last_velocity(&self) -> Twist {
        let Some(state) = server().body_get_direct_state(self.holder.rid) else { return Twist::default() };
        let [origin, x, y] = [Vector3::ZERO, Vector3::RIGHT, Vector3::UP]
            .map(|point| vector(state.get_velocity_at_local_position(point)));
        Twist(origin, Vector::new(y.z - origin.z, origin.z - x.z, x.y - origin.y)).less(self.belt())
    }

    fn belt(&self) -> Twist {
        let read = |belt: &Gd<StaticBody3D>| {
            Twist(vector(belt.get_constant_linear_velocity()), vector(belt.get_constant_angular_velocity()))
        };
        self.belt.as_ref().map(read).unwrap_or_default()
    }

    pub fn is_scenery(&self) -> bool {
        self.surface.kind == BodyKind::Static && self.surface.mark == Mark::default()
    }

    pub fn surface_at(&self, point: Vector) -> Surface {
        let mut surface = self.surface;
        if surface.kind == BodyKind::Kinematic {
            surface.catch_up += self.catch_up_spin.cross(&(point - surface.center));
        }
        surface
    }

    pub fn state(&self) -> BodyState {
        let position = self.pose.translation.vector;
        let mut state = BodyState::new(position, self.surface.velocity_at(position));
        (state.rotation, state.is_disabled) = (Some(self.pose.rotation), !self.is_there);
        state
    }
}
