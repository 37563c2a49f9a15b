//! Finds the colliders in a box that a cast would meet.

use std::cell::Cell;

use avian3d::collider_tree::{ColliderTreeProxy, ColliderTreeProxyKey, ColliderTrees};
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{BodyId, Error, MarkKind, Ray, Result, Vector};
use surefoot_parry::{Shortlist, grown};

use super::cast::Nearby;
use super::contacts::CharacterBody;
use super::moved::margin_of;
use super::surface::{Placed, mark_of};
use super::version::JointGraph;
use super::{AvianQuery, to_bevy};
use crate::ecs::CharacterIgnores;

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
    pub(super) fn search(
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
                    Some(kind @ (MarkKind::Water | MarkKind::Ladder)) => marked() == kind,
                    // A collider with no body stops nothing in Avian.
                    _ if proxy.body.is_none() => false,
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
                    let body = proxy.body.unwrap_or(proxy.collider);
                    *known = Placed::new(self.world, proxy.collider, body, glide);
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
        let Some(gliders) = self.gliders else { return };
        gliders.for_each(bounds, &mut |entity| {
            let key = self.world.get::<ColliderTreeProxyKey>(entity);
            let proxy = key
                .filter(|&&key| key != ColliderTreeProxyKey::PLACEHOLDER)
                .and_then(|&key| trees.get_proxy(key));
            proxy.filter(|proxy| proxy.collider == entity).inspect(|proxy| found(bounds, proxy));
        });
    }
}
