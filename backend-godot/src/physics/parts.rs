//! The shapes on one body or area. Godot tells of no change to them, so they are checked as they are used.

use std::hash::BuildHasher;
use std::rc::Rc;

use godot::classes::{CollisionObject3D, CsgShape3D, Shape3D};
use godot::prelude::*;
use surefoot_core::nalgebra::Matrix3;
use surefoot_geometry::{Aabb, Isometry};

use super::geometry::{Form, Geometries, Geometry, SAME_SCALE, Source};
use crate::convert::{alive, matrix, rotation_in, vector};
use crate::physics::server;

/// Of a body with more shapes than this, a tick checks those near a character, and so many of the others.
const CHECKED_IN_A_TICK: usize = 32;

/// What has shapes.
pub struct Holder {
    pub rid: Rid,
    pub is_area: bool,
    /// A `GridMap` and CSG are none, and have bodies in the server alone.
    pub node: Option<Gd<CollisionObject3D>>,
    pub csg: Option<Gd<CsgShape3D>>,
}

impl Holder {
    fn count(&self) -> usize {
        let server = server();
        (if self.is_area {
            server.area_get_shape_count(self.rid)
        } else {
            server.body_get_shape_count(self.rid)
        }) as usize
    }

    fn shape(&self, index: usize) -> (Rid, Transform3D) {
        let (server, index) = (server(), index as i32);
        if self.is_area {
            (server.area_get_shape(self.rid, index), server.area_get_shape_transform(self.rid, index))
        } else {
            (server.body_get_shape(self.rid, index), server.body_get_shape_transform(self.rid, index))
        }
    }

    fn is_disabled(&self, owner: Option<u32>) -> bool {
        self.node.as_ref().zip(owner).is_some_and(|(node, owner)| node.is_shape_owner_disabled(owner))
    }

    /// The owner and the resource of each shape.
    fn owners(&self, count: usize) -> Vec<(Option<u32>, Option<Gd<Shape3D>>)> {
        let mut all = vec![(None, None); count];
        let Some(node) = &self.node else { return all };
        for owner in node.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
            for shape in 0..node.shape_owner_get_shape_count(owner) {
                if let Some(place) = all.get_mut(node.shape_owner_get_shape_index(owner, shape) as usize) {
                    *place = (Some(owner), node.shape_owner_get_shape(owner, shape));
                }
            }
        }
        all
    }

    /// CSG makes a new mesh whenever it changes.
    fn version(&self) -> i64 {
        let mesh = || alive(&self.csg)?.get_meshes().get(1)?.try_to::<Gd<Object>>().ok();
        mesh().map_or(0, |mesh| mesh.instance_id().to_i64())
    }
}

pub struct Part {
    shape: (Rid, Transform3D),
    source: Source,
    owner: Option<u32>,
    is_disabled: bool,
    checked: u64,
    /// `None` if it stops nothing.
    pub geometry: Option<Rc<Geometry>>,
    /// In the body's axes, as its bounds are.
    pub pose: Isometry,
    pub bounds: Aabb,
}

impl Part {
    fn is_current(&mut self, holder: &Holder, index: usize, epoch: u64) -> bool {
        std::mem::replace(&mut self.checked, epoch) == epoch
            || (holder.shape(index) == self.shape
                && holder.is_disabled(self.owner) == self.is_disabled
                && self
                    .geometry
                    .as_ref()
                    .is_none_or(|geometry| geometry.is_current(self.shape.0, &self.source)))
    }
}

#[derive(Default)]
pub struct Parts {
    pub all: Vec<Part>,
    /// The box around them, in the body's axes.
    pub bounds: Option<Aabb>,
    scale: Matrix3<f32>,
    version: i64,
    next: usize,
}

impl Parts {
    /// Looks for changes, on a body that has this `scale`.
    pub fn refresh(&mut self, holder: &Holder, scale: Matrix3<f32>, epoch: u64, geometries: &mut Geometries) {
        let (count, version) = (holder.count(), holder.version());
        let is_alike = (count, version) == (self.all.len(), self.version)
            && (scale - self.scale).amax() <= SAME_SCALE * scale.amax();
        let turn = self.next..self.next + count.min(CHECKED_IN_A_TICK);
        self.next = turn.end % count.max(1);
        if !is_alike
            || !turn.into_iter().all(|index| self.all[index % count].is_current(holder, index % count, epoch))
        {
            (self.scale, self.version) = (scale, version);
            self.read(holder, epoch, geometries);
        }
    }

    /// Looks for changes to those within `bounds`, which are in the body's axes.
    pub fn refresh_within(
        &mut self,
        holder: &Holder,
        bounds: &Aabb,
        epoch: u64,
        geometries: &mut Geometries,
    ) {
        let mut near = self.all.iter_mut().enumerate().filter(|(_, part)| part.bounds.overlaps(bounds));
        if !near.all(|(index, part)| part.is_current(holder, index, epoch)) {
            self.read(holder, epoch, geometries);
        }
    }

    fn read(&mut self, holder: &Holder, epoch: u64, geometries: &mut Geometries) {
        let part = |(index, (owner, resource))| {
            let (shape, is_disabled) = (holder.shape(index), holder.is_disabled(owner));
            // Terrain that follows the camera gives a shape new heights as it moves that. A `GridMap` shares its shapes.
            let is_terrain =
                server().shape_get_type(shape.0) == godot::classes::physics_server_3d::ShapeType::HEIGHTMAP;
            let place =
                foldhash::fast::FixedState::default().hash_one(shape.1.origin.to_array().map(f32::to_bits));
            let source = Source::new(shape.0, resource, if is_terrain { place as i64 } else { self.version });

            let axes = self.scale * matrix(shape.1.basis);
            let mut pose =
                Isometry::from_parts((self.scale * vector(shape.1.origin)).into(), rotation_in(&axes));
            let scale = pose.rotation.inverse().to_rotation_matrix() * axes;
            let geometry = (!is_disabled).then(|| geometries.get(shape.0, &source, scale)).flatten();
            if let Some(Form::Boundary(normal, distance)) = geometry.as_ref().map(|geometry| &geometry.form) {
                pose.translation.vector += pose.rotation * (normal * *distance);
            }
            let bounds =
                geometry.as_ref().map_or_else(Aabb::default, |geometry| geometry.bounds).placed(&pose, 0.0);
            Part { shape, source, owner, is_disabled, checked: epoch, geometry, pose, bounds }
        };
        self.all = holder.owners(holder.count()).into_iter().enumerate().map(part).collect();
        self.bounds = self.all.iter().map(|part| part.bounds).reduce(Aabb::joined);
    }
}
