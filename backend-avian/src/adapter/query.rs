//! Casts in an Avian world.

use std::cell::Cell;

use avian3d::collider_tree::{ColliderTreeProxy, ColliderTreeProxyKey, ColliderTrees};
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Error, Hit, MarkKind, PhysicsQuery, Ray, Result,
    StepReport, Sweep, Vector,
};
use surefoot_parry::{Casts, Mover, Shortlist, grown};

use super::cast::Nearby;
use super::contacts::{CharacterBody, CharacterIgnores};
use super::impulses::ContactImpulses;
use super::poses::{Poses, margin_of};
use super::surface::{Placed, mark_of};
use super::version::JointGraph;
use super::{body_entity, collider_id, from_bevy, to_bevy};

/// A read-only view of the physics in a Bevy `World`, which threads can share.
#[derive(Clone, Copy)]
pub struct AvianQuery<'w> {
    world: &'w World,
    trees: Option<&'w ColliderTrees>,
    poses: Option<&'w Poses>,
    joints: Option<&'w JointGraph>,
    gravity: Option<Vector>,
}

type Visit<'a, 'w> = &'a mut dyn FnMut(&Placed<'w>);

/// What the casts of one tick share: their caster, and the colliders near it, which are placed when they are first met.
#[derive(Default)]
#[expect(missing_debug_implementations, reason = "it cannot be named from outside")]
pub struct Cache<'w> {
    caster: Cell<Option<(BodyId, Caster<'w>)>>,
    colliders: Shortlist<(&'w ColliderTreeProxy, Option<Placed<'w>>)>,
}

/// What it is about a body that decides what its casts see.
#[derive(Clone, Copy, Default)]
struct Caster<'w> {
    entity: Option<Entity>,
    layers: Option<&'w CollisionLayers>,
    ignores: Option<&'w CharacterIgnores>,
    nearby: Option<&'w Nearby>,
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
        let gravity = world.get_resource::<Gravity>().map(|gravity| from_bevy(gravity.0));
        Self {
            world,
            trees: world.get_resource(),
            poses: world.get_resource(),
            joints: world.get_resource(),
            gravity,
        }
    }

    fn body(&self, id: BodyId) -> Result<EntityRef<'w>> {
        let body = self.world.get_entity(body_entity(id)).ok();
        body.filter(EntityRef::contains::<RigidBody>).ok_or(Error::UnknownBody(id))
    }

    fn caster(&self, ray: &Ray, cache: Option<&Cache<'w>>) -> Result<Caster<'w>> {
        let Some(id) = ray.caster else { return Ok(Caster::default()) };
        if let Some((_, caster)) =
            cache.and_then(|cache| cache.caster.get()).filter(|&(known, _)| known == id)
        {
            return Ok(caster);
        }
        let body = self.body(id)?;
        let caster = Caster {
            entity: Some(body.id()),
            layers: body.get(),
            ignores: body.get(),
            nearby: body.get::<CharacterBody>().map(|body| &body.nearby),
            margin: margin_of(body.get(), None),
            joints: self
                .joints
                .filter(|joints| joints.joints_of(body.id()).any(|joint| joint.collision_disabled)),
        };
        cache.inspect(|cache| cache.caster.set(Some((id, caster))));
        Ok(caster)
    }

    /// A search of a box for what the caster of `ray`, which has a shape of this `radius`, would collide with, or for what is
    /// marked as `kind`.
    fn search(
        &self,
        ray: &Ray,
        radius: f32,
        kind: Option<MarkKind>,
        cache: Option<&Cache<'w>>,
    ) -> Result<impl Fn([Vector; 2], Visit<'_, 'w>)> {
        let trees = self.trees.ok_or(Error::Backend("Avian's PhysicsPlugins are missing"))?;
        let (caster, skips_one_way) = (self.caster(ray, cache)?, ray.skips_one_way);
        let is_seen = move |proxy: &ColliderTreeProxy| {
            let marked = || {
                mark_of(self.world, proxy.collider, proxy.body).map_or(MarkKind::Solid, |(mark, _)| mark.kind)
            };
            !caster.skips(proxy)
                && match kind {
                    Some(kind) => marked() == kind,
                    None => !(proxy.is_sensor() || (skips_one_way && marked() == MarkKind::OneWay)),
                }
        };
        let list = cache.map(|cache| &cache.colliders);
        Ok(move |corners: [Vector; 2], visit: Visit<'_, 'w>| {
            let search = |bounds, found: &mut dyn FnMut(_, _)| {
                self.for_each_proxy(trees, bounds, |own, proxy| found(own, (proxy, None)));
            };
            Shortlist::for_each(list, grown(corners, caster.margin), radius, search, |(proxy, known)| {
                if !is_seen(proxy) {
                    return;
                }
                if known.is_none() {
                    let glide = self.poses.and_then(|poses| poses.glides.get(&proxy.collider));
                    // A collider with no body stops nothing in Avian.
                    *known = proxy.body.and_then(|body| Placed::new(self.world, proxy.collider, body, glide));
                }
                if let Some(placed) = known {
                    let margin = if proxy.is_sensor() { 0.0 } else { placed.margin + caster.margin };
                    visit(&placed.met_with(margin, caster.nearby));
                }
            });
        })
    }

    /// Calls `found` with each collider that may lie in a box, and with the box that it is known to be in.
    fn for_each_proxy(
        &self,
        trees: &'w ColliderTrees,
        bounds @ [min, max]: [Vector; 2],
        mut found: impl FnMut([Vector; 2], &'w ColliderTreeProxy),
    ) {
        let poses = self.poses.filter(|poses| !poses.glides.is_empty());
        let is_in_place = |proxy: &&ColliderTreeProxy| {
            poses.is_none_or(|poses| !poses.glides.contains_key(&proxy.collider))
        };
        for tree in trees.iter_trees() {
            tree.aabb_traverse(ColliderAabb { min: to_bevy(min), max: to_bevy(max) }.into(), |id| {
                if let Some(proxy) = tree.get_proxy(id).filter(is_in_place) {
                    let own = tree
                        .get_proxy_aabb(id)
                        .map(|own| [own.min, own.max].map(|end| end.to_array().into()));
                    found(own.unwrap_or(bounds), proxy);
                }
                true
            });
        }
        let Some(poses) = poses else { return };
        poses.for_each_gliding(bounds, &mut |entity| {
            let key = self.world.get::<ColliderTreeProxyKey>(entity);
            let proxy = key
                .filter(|&&key| key != ColliderTreeProxyKey::PLACEHOLDER)
                .and_then(|&key| trees.get_proxy(key));
            proxy.filter(|proxy| proxy.collider == entity).inspect(|proxy| found(bounds, proxy));
        });
    }
}

#[doc(hidden)]
impl<'w> Casts for AvianQuery<'w> {
    type Cache = Cache<'w>;

    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>, cache: Option<&Cache<'w>>) -> Result<Option<Hit>> {
        sweep.validate()?;
        let search = self.search(&sweep.path, sweep.radius, kind, cache)?;
        let mut first = None;
        let impact = Mover::from(sweep).against_parts(|corners, nearest| {
            search(corners, &mut |placed| {
                if nearest.test(|mover| placed.with_solid(|solid| solid.sweep(mover))) {
                    first = Some(*placed);
                }
            });
        });
        Ok(impact.zip(first).and_then(|(impact, placed)| {
            let surface = placed.surface(&sweep.path, impact.point)?;
            Some(Hit::from(impact).with_collider(collider_id(placed.collider)).with_surface(surface))
        }))
    }

    fn contacts(&self, query: &ContactQuery, cache: Option<&Cache<'w>>) -> Result<ContactList> {
        query.validate()?;
        let (ray, mut contacts) = (query.ray(query.half_axis, 0.0), ContactList::new(query));
        self.search(&ray, query.radius, None, cache)?(query.bounds(), &mut |placed| {
            placed.with_solid(|solid| {
                solid.touch(query, &mut |contact| {
                    if let Some(surface) = placed.surface(&ray, contact.point) {
                        contacts
                            .add(contact.with_collider(collider_id(placed.collider)).with_surface(surface));
                    }
                });
            });
        });
        Ok(contacts)
    }
}

impl PhysicsQuery for AvianQuery<'_> {
    fn body_state(&self, id: BodyId) -> Result<BodyState> {
        let body = self.body(id)?;
        let (position, velocity) =
            body.get::<Position>().zip(body.get::<LinearVelocity>()).ok_or(Error::UnknownBody(id))?;
        let is_disabled = body.contains::<RigidBodyDisabled>();
        Ok(BodyState::new(from_bevy(position.0), from_bevy(velocity.0)).with_disabled(is_disabled))
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), None, None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), Some(kind), None)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.cast(sweep, None, None)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        self.contacts(query, None)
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
        Ok(body.get::<MaxLinearSpeed>().map_or(report, |limit| report.with_speed_limit(limit.0)))
    }

    fn gravity(&self) -> Option<Vector> {
        self.gravity
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        surefoot_parry::with_cache(self, work);
    }
}

impl std::fmt::Debug for AvianQuery<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AvianQuery").finish_non_exhaustive()
    }
}
