//! An Avian world as a source of shapes.

use avian3d::collider_tree::{ColliderTreeProxy, ColliderTreeProxyKey, ColliderTrees};
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ColliderId, ContactList, ContactQuery, Error, Hit, MarkKind, Overlap, PhysicsQuery,
    Ray, Result, StepReport, Surface, Sweep, Vector,
};
use surefoot_geometry::{self as geometry, Aabb, Filter, Piece, ShapeSource};

use super::contacts::CharacterBody;
use super::impulses::ContactImpulses;
use super::moved::{Gliders, margin_of};
use super::shapes;
use super::surface::Placed;
use super::version::JointGraph;
use crate::ecs::{
    CharacterIgnores, Poses, body_entity, body_id, collider_entity, collider_id, from_bevy, to_bevy,
};

/// A read-only view of the physics in a Bevy `World`, which threads can share.
#[derive(Clone, Copy)]
pub struct AvianQuery<'w> {
    world: &'w World,
    trees: Option<&'w ColliderTrees>,
    poses: Option<&'w Poses>,
    gliders: Option<&'w Gliders>,
    joints: Option<&'w JointGraph>,
    gravity: Option<Vector>,
}

/// What it is about a body that decides what its casts see.
#[derive(Default)]
struct Caster<'w> {
    entity: Option<Entity>,
    layers: Option<&'w CollisionLayers>,
    ignores: Option<&'w CharacterIgnores>,
    margin: f32,
    /// Only if it has a joint without contacts.
    joints: Option<&'w JointGraph>,
}

impl Caster<'_> {
    fn skips(&self, proxy: &ColliderTreeProxy) -> bool {
        let is_joined = |(joints, (own, other)): (&JointGraph, _)| {
            joints.joints_between(own, other).any(|joint| joint.collision_disabled)
        };
        (self.entity.is_some() && proxy.body == self.entity)
            || self.layers.is_some_and(|layers| !layers.interacts_with(proxy.layers))
            || self.ignores.is_some_and(|ignores| ignores.has(proxy.collider, proxy.body))
            || self.joints.zip(self.entity.zip(proxy.body)).is_some_and(is_joined)
    }
}

impl<'w> AvianQuery<'w> {
    /// A view of `world`.
    pub fn new(world: &'w World) -> Self {
        Self {
            world,
            trees: world.get_resource(),
            poses: world.get_resource::<Poses>().filter(|poses| !poses.glides.is_empty()),
            gliders: world.get_resource(),
            joints: world.get_resource(),
            gravity: world.get_resource::<Gravity>().map(|gravity| from_bevy(gravity.0)),
        }
    }

    fn body(&self, id: BodyId) -> Result<EntityRef<'w>> {
        let body = self.world.get_entity(body_entity(id)).ok();
        body.filter(EntityRef::contains::<RigidBody>).ok_or(Error::UnknownBody(id))
    }

    fn caster(&self, filter: &Filter) -> Result<Caster<'w>> {
        let Some(body) = filter.caster.map(|id| self.body(id)).transpose()? else {
            return Ok(Caster::default());
        };
        Ok(Caster {
            entity: Some(body.id()),
            layers: body.get(),
            ignores: body.get(),
            margin: margin_of(body.get(), None),
            joints: self
                .joints
                .filter(|joints| joints.joints_of(body.id()).any(|joint| joint.collision_disabled)),
        })
    }

    fn placed(&self, collider: Entity, body: Option<Entity>) -> Option<Placed<'w>> {
        let glide = self.poses.and_then(|poses| poses.glides.get(&collider_id(collider)));
        Placed::new(self.world, collider, body, glide)
    }

    /// The piece for a collider that is within `bounds`, unless it is nothing to `caster`.
    fn piece(&self, proxy: &ColliderTreeProxy, bounds: Aabb, caster: &Caster<'_>) -> Option<Piece<'static>> {
        let placed = self.placed(Some(proxy).filter(|proxy| !caster.skips(proxy))?.collider, proxy.body)?;
        let (mut piece, mark) = (Piece::lent(collider_id(proxy.collider)), placed.mark());
        piece.mark = mark.map_or(MarkKind::Solid, |(mark, _)| mark.kind);
        // A collider with no body stops nothing in Avian.
        piece.is_sensor = proxy.is_sensor() || proxy.body.is_none() || piece.mark == MarkKind::Water;
        if proxy.body.is_none() && !matches!(piece.mark, MarkKind::Water | MarkKind::Ladder) {
            piece.mark = MarkKind::Solid;
        }
        (piece.shape, piece.margin) = shapes::plain(placed.shape()?);
        piece.margin += if proxy.is_sensor() { 0.0 } else { placed.margin() + caster.margin };
        (piece.pose, piece.bounds) = (placed.pose()?, bounds.grown(caster.margin));
        (piece.body, piece.is_scenery) = (proxy.body.map(body_id), mark.is_none() && placed.is_still());
        Some(piece)
    }
}

impl ShapeSource for AvianQuery<'_> {
    fn gather<'s>(&'s self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'s>)) -> Result<()> {
        let trees = self.trees.ok_or(Error::Backend("Avian's PhysicsPlugins are missing"))?;
        let caster = self.caster(filter)?;
        let bounds = bounds.grown(caster.margin);
        let mut offer = |proxy, own| self.piece(proxy, own, &caster).iter().for_each(&mut *found);
        let is_in_place = |proxy: &&ColliderTreeProxy| {
            self.poses.is_none_or(|poses| !poses.glides.contains_key(&collider_id(proxy.collider)))
        };
        for tree in trees.iter_trees() {
            tree.aabb_traverse(
                ColliderAabb { min: to_bevy(bounds.min), max: to_bevy(bounds.max) }.into(),
                |id| {
                    if let Some(proxy) = tree.get_proxy(id).filter(is_in_place) {
                        let own = tree
                            .get_proxy_aabb(id)
                            .map(|own| Aabb::new(own.min.to_array(), own.max.to_array()));
                        offer(proxy, own.unwrap_or(Aabb::EVERYWHERE));
                    }
                    true
                },
            );
        }
        self.gliders.into_iter().for_each(|gliders| {
            gliders.for_each(&bounds, |entity, own| {
                let key = self.world.get::<ColliderTreeProxyKey>(entity);
                let proxy = key
                    .filter(|&&key| key != ColliderTreeProxyKey::PLACEHOLDER)
                    .and_then(|&key| trees.get_proxy(key));
                proxy
                    .filter(|proxy| proxy.collider == entity)
                    .into_iter()
                    .for_each(|proxy| offer(proxy, own));
            });
        });
        Ok(())
    }

    fn surface(&self, collider: ColliderId, point: Vector, filter: &Filter) -> Result<Surface> {
        let body = self.world.get::<ColliderOf>(collider_entity(collider)).map(|of| of.body);
        let placed = self.placed(collider_entity(collider), body);
        Ok(placed.and_then(|placed| placed.surface(point, filter)).unwrap_or_default())
    }

    fn lend(&self, collider: ColliderId, filter: &Filter, visit: &mut dyn FnMut(geometry::Shape<'_>)) {
        let caster = filter.caster.and_then(|id| self.world.get::<CharacterBody>(body_entity(id)));
        if let Some(collider) = self.world.get::<Collider>(collider_entity(collider)) {
            shapes::lend(collider.shape_scaled().as_ref(), caster.map(|caster| &caster.meshes), visit);
        }
    }
}

impl PhysicsQuery for AvianQuery<'_> {
    fn body_state(&self, id: BodyId) -> Result<BodyState> {
        let body = self.body(id)?;
        let (position, velocity) =
            body.get::<Position>().zip(body.get::<LinearVelocity>()).ok_or(Error::UnknownBody(id))?;
        let is_disabled = body.contains::<RigidBodyDisabled>();
        let rotation = body.get::<Rotation>().map_or(Quat::IDENTITY, |rotation| rotation.0);
        let state = BodyState::new(from_bevy(position.0), from_bevy(velocity.0));
        Ok(state.with_rotation(rotation.to_array()).with_disabled(is_disabled))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        geometry::cast_ray(self, ray)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        geometry::cast_marked(self, ray, kind)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        geometry::cast_shape(self, sweep)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        geometry::find_contacts(self, query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        geometry::find_overlaps(self, query, found)
    }

    fn step_report(&self, id: BodyId) -> Result<StepReport> {
        let body = self.body(id)?;
        let impulse = self
            .world
            .get_resource::<ContactImpulses>()
            .map_or(Vec3::ZERO, |impulses| impulses.on(body.id()));
        let inverse_mass = body.get::<ComputedMass>().map_or(0.0, |mass| mass.inverse());
        let has_joint = self.joints.is_some_and(|joints| joints.joints_of(body.id()).next().is_some());
        let locks = body.get::<LockedAxes>().copied().unwrap_or_default();
        let is_locked = BVec3::new(
            locks.is_translation_x_locked(),
            locks.is_translation_y_locked(),
            locks.is_translation_z_locked(),
        );
        let impulse = Vec3::select(is_locked, Vec3::ZERO, impulse);
        let report = StepReport::new(from_bevy(impulse * inverse_mass)).with_joint(has_joint);
        let is_extra = |own: Entity| own != body.id() && self.world.get::<Sensor>(own).is_none();
        let report = report.with_extra_collider(
            body.get::<RigidBodyColliders>().is_some_and(|all| all.iter().any(is_extra)),
        );
        Ok(body.get::<MaxLinearSpeed>().map_or(report, |limit| report.with_speed_limit(limit.0)))
    }

    fn gravity(&self) -> Option<Vector> {
        self.gravity
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        geometry::with_cache(self, self, work);
    }
}

impl std::fmt::Debug for AvianQuery<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AvianQuery").finish_non_exhaustive()
    }
}
