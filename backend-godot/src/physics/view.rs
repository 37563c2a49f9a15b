//! The backend's traits, as one character sees its space.

use std::rc::Rc;

use elsa::FrozenVec;
use godot::classes::physics_server_3d::BodyState as Field;
use godot::prelude::*;
use surefoot_core::{
    BodyId, BodyKind, BodyOrCollider, BodyState, CapsuleBody, ColliderId, ContactList, ContactQuery, Error,
    Hit, Load, MarkKind, Overlap, PhysicsControl, PhysicsQuery, Ray, Result, Surface, Sweep, Vector,
};
use surefoot_geometry::{self as geometry, Aabb, Filter, Piece, ShapeSource};

use super::geometry::{Form, Geometry};
use super::{Body, Capsule, Physics, Shared};
use crate::convert::{body_id, rid, vector3};
use crate::physics::server;

pub struct View<'p> {
    physics: &'p Physics,
    own: &'p Shared<Capsule>,
    gravity: Vector,
    contact_range: f32,
    /// Keeps what its pieces point to.
    lent: FrozenVec<Rc<Geometry>>,
}

impl<'p> View<'p> {
    pub fn new(physics: &'p Physics, own: &'p Shared<Capsule>, gravity: Vector, contact_range: f32) -> Self {
        Self { physics, own, gravity, contact_range, lent: FrozenVec::new() }
    }

    fn capsule(&self, body: BodyId) -> Option<Shared<Capsule>> {
        let is_own = self.own.borrow().rid == rid(body);
        if is_own { Some(self.own.clone()) } else { self.physics.capsules.borrow().get(&body).cloned() }
    }

    fn change(&self, body: BodyId, change: impl FnOnce(&mut Capsule)) -> Result<()> {
        let capsule = self.capsule(body).ok_or(Error::UnknownBody(body))?;
        let mut capsule = capsule.borrow_mut();
        capsule.check().map(|()| change(&mut capsule))
    }

    fn set_state(&self, body: BodyId, field: Field, value: Vector) -> Result<()> {
        let known = self
            .physics
            .body(body)
            .filter(|known| !known.borrow().holder.is_area)
            .ok_or(Error::UnknownBody(body))?;
        server().body_set_state(known.borrow().holder.rid, field, &vector3(value).to_variant());
        Ok(())
    }

    /// Whether `own`, on the layers of `layer` and with this `mask`, meets `body`.
    fn meets(&self, own: &mut Capsule, body: &mut Body, [layer, mask]: [u32; 2]) -> bool {
        let (other, epoch) = (body.holder.rid, self.physics.time.get().epoch);
        if body.holder.is_area {
            // A hitbox goes wherever the character does.
            let is_own = body.holder.node.as_ref().is_some_and(|area| own.node.is_ancestor_of(area));
            return !is_own && (body.mask & layer != 0 || body.layer & mask != 0);
        }
        let character =
            body.is_dynamic().then(|| self.physics.capsules.borrow().get(&body_id(other)).cloned()).flatten();
        let mut is_excepted = || {
            character
                .as_ref()
                .map_or_else(|| body.excepts(own.rid), |it| it.borrow_mut().ignores(own.rid, epoch))
        };
        !is_excepted() && body.layer & mask != 0 && !own.ignores(other, epoch)
    }

    fn pieces(&self, bounds: &Aabb, filter: &Filter) -> Result<Vec<Piece<'_>>> {
        let mut found = Vec::with_capacity(6);
        let caster =
            filter.caster.and_then(|caster| self.capsule(caster)).unwrap_or_else(|| self.own.clone());
        let own = &mut *caster.borrow_mut();
        own.check()?;
        let layers = [own.node.get_collision_layer(), own.node.get_collision_mask()];
        own.near.search(self.physics, bounds, [own.rid, own.space], layers[1]);
        let (near, areas) = (std::mem::take(&mut own.near.bodies), self.physics.marked_areas.borrow());
        let marked = areas
            .iter()
            .map(|(&id, &area)| self.physics.meet(rid(id), || Gd::try_from_instance_id(area).ok()));
        let unmarked = near
            .iter()
            .filter(|(other, _)| !areas.contains_key(&body_id(*other)))
            .map(|(_, body)| body.clone());
        for body in unmarked.chain(marked) {
            let body = &mut *body.borrow_mut();
            let is_in_space =
                |body: &Body| !body.holder.is_area || server().area_get_space(body.holder.rid) == own.space;
            if body.is_there
                && body.bounds.is_some_and(|own| own.overlaps(bounds))
                && is_in_space(body)
                && self.meets(own, body, layers)
            {
                self.hand_over(body, bounds, &mut found);
            }
        }
        own.near.bodies = near;
        if let Some(itself) =
            (filter.caster.is_none() && own.is_solid).then(|| self.physics.body(body_id(own.rid))).flatten()
        {
            self.hand_over(&mut itself.borrow_mut(), bounds, &mut found);
        }
        Ok(found)
    }

    fn hand_over<'a>(&'a self, body: &mut Body, bounds: &Aabb, found: &mut Vec<Piece<'a>>) {
        let (within, id) = (bounds.placed(&body.pose.inverse(), 0.0), body_id(body.holder.rid));
        body.parts.refresh_within(
            &body.holder,
            &within,
            self.physics.time.get().epoch,
            &mut self.physics.geometries.borrow_mut(),
        );
        for part in body.parts.all.iter().filter(|part| part.bounds.overlaps(&within)) {
            let Some(geometry) = &part.geometry else { continue };
            let shape = if let Form::Plain(shape) = geometry.form {
                shape
            } else {
                self.lent.push_get(geometry.clone()).shape()
            };
            let mut piece = Piece::new(ColliderId(id.0), shape).with_pose(body.pose * part.pose);
            (piece.body, piece.is_sensor, piece.is_scenery) =
                (Some(id), body.holder.is_area, body.is_scenery());
            piece.bounds = geometry.bounds.placed(&piece.pose, 0.0);
            found.push(piece.with_mark(body.surface.mark.kind));
        }
    }

    /// Lets the solver pass the character through the water near it, and through the one-way platforms if it is to.
    pub fn prepare_step(&self) {
        let own = &mut *self.own.borrow_mut();
        own.prepare_step();
        let is_passed = |body: &Body| match body.surface.mark.kind {
            MarkKind::Water => !body.holder.is_area,
            MarkKind::OneWay => own.passes_one_way && !body.holder.is_area,
            _ => false,
        };
        let is_ours = |other: Rid| {
            own.passing.contains(&other) || !(own.exceptions.has(other) || own.ignored.contains(&other))
        };
        let near =
            own.near.bodies.iter().filter(|(other, body)| is_passed(&body.borrow()) && is_ours(*other));
        let passing: Vec<_> = near.map(|(other, body)| (*other, body.borrow().object)).collect();
        if passing.iter().map(|new| new.0).ne(own.passing.iter().copied()) {
            let old = std::mem::replace(&mut own.passing, passing.iter().map(|new| new.0).collect());
            old.into_iter().for_each(|other| own.set_excepted(other, None, false));
            passing.into_iter().for_each(|(other, node)| own.set_excepted(other, node, true));
        }
    }
}

impl ShapeSource for View<'_> {
    fn gather<'a>(&'a self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        // `found` can ask about a body, so none is borrowed then.
        self.pieces(bounds, filter).map(|pieces| pieces.iter().for_each(found))
    }

    fn surface(&self, ColliderId(id): ColliderId, point: Vector, _: &Filter) -> Result<Surface> {
        let body = self.physics.body(BodyId(id)).ok_or(Error::UnknownBody(BodyId(id)))?;
        let (body, character) = (body.borrow(), self.capsule(BodyId(id)));
        let mut surface = body.surface_at(point);
        if body.is_dynamic() {
            // A body gives way only to what is on the layers of its own mask.
            if body.mask & self.own.borrow().node.get_collision_layer() == 0 {
                surface.kind = BodyKind::Kinematic;
            } else if character.is_some_and(|character| !character.borrow().is_released) {
                surface.kind = BodyKind::Character;
            }
        }
        Ok(surface)
    }
}

impl PhysicsQuery for View<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        match self.capsule(body) {
            Some(capsule) => capsule.borrow().state(),
            None => self.physics.body(body).map(|body| body.borrow().state()).ok_or(Error::UnknownBody(body)),
        }
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        geometry::cast_ray(self, ray)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        geometry::cast_shape(self, sweep)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        geometry::cast_marked(self, ray, kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        geometry::find_contacts(self, query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        geometry::find_overlaps(self, query, found)
    }

    fn gravity(&self) -> Option<Vector> {
        Some(self.gravity)
    }

    fn contact_range(&self) -> f32 {
        self.contact_range
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        geometry::with_cache(self, self, work);
    }
}

impl PhysicsControl for View<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        Error::check_vector("velocity", velocity)?;
        let of_character = self.change(body, |capsule| capsule.node.set_linear_velocity(vector3(velocity)));
        of_character.or_else(|_| self.set_state(body, Field::LINEAR_VELOCITY, velocity))
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        Error::check_vector("spin", spin).and_then(|()| self.set_state(body, Field::ANGULAR_VELOCITY, spin))
    }

    /// A force lasts for one step, and a character ticks once in each.
    fn set_load(&mut self, _: BodyId, load: Option<Load>) -> Result<()> {
        let body = load
            .and_then(|load| self.physics.body(load.body))
            .filter(|body| body.borrow().is_there && body.borrow().is_dynamic());
        if let Some((load, body)) = load.zip(body).filter(|_| self.physics.time.get().is_ticking) {
            let arm = vector3(load.point - body.borrow().pose.translation.vector);
            server().body_apply_force_ex(rid(load.body), vector3(load.force)).position(arm).done();
        }
        Ok(())
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        capsule.validate().and_then(|()| self.change(body, |own| own.set_capsule(capsule)))
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        Error::check_vector("position", position)?;
        self.change(body, |capsule| {
            capsule.place(position, None);
            capsule.wake_neighbours();
        })
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.change(body, Capsule::release)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.change(body, |capsule| capsule.passes_one_way = passes)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        let position = self.body_state(body)?.position;
        self.change(body, |capsule| capsule.place(position, Some(up)))
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        let (BodyOrCollider::Body(BodyId(id)) | BodyOrCollider::Collider(ColliderId(id))) = other;
        let (other, node) = (Rid::new(id), self.physics.object(BodyId(id)).map(|node| node.instance_id()));
        self.change(character, |capsule| {
            capsule.ignored.retain(|&old| old != other);
            capsule.ignored.extend(is_ignored.then_some(other));
            capsule.set_excepted(other, node, is_ignored);
        })
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.change(body, |capsule| {
            capsule.is_solid = is_solid;
            capsule.write_layers();
            capsule.wake_neighbours();
        })
    }
}
