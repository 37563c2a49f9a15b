//! Casts in an Avian world.

use avian3d::collider_tree::{ColliderTreeProxy, ColliderTreeProxyKey, ColliderTrees};
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Error, Hit, MarkKind, PhysicsQuery, Ray, Result,
    StepReport, Sweep, Vector,
};
use surefoot_parry::{Mover, grown};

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

    /// A search of a box for what the caster of `ray` would collide with, or for what is marked as `kind`.
    fn search(&self, ray: &Ray, kind: Option<MarkKind>) -> Result<impl Fn([Vector; 2], Visit<'_, 'w>)> {
        let trees = self.trees.ok_or(Error::Backend("Avian's PhysicsPlugins are missing"))?;
        let caster = ray.caster.map(|id| self.body(id)).transpose()?;
        let layers = caster.and_then(|caster| caster.get::<CollisionLayers>());
        let ignores = caster.and_then(|caster| caster.get::<CharacterIgnores>());
        let nearby = caster.and_then(|caster| caster.get::<CharacterBody>()).map(|body| &body.nearby);
        let own_margin = margin_of(caster.and_then(|caster| caster.get()), None);
        let (caster, skips_one_way) = (caster.map(|caster| caster.id()), ray.skips_one_way);
        let joints = self
            .joints
            .zip(caster)
            .filter(|&(joints, caster)| joints.joints_of(caster).any(|joint| joint.collision_disabled));
        let is_joined = move |other: Entity| {
            joints.is_some_and(|(joints, caster)| {
                joints.joints_between(caster, other).any(|joint| joint.collision_disabled)
            })
        };
        let is_seen = move |proxy: &&ColliderTreeProxy| {
            let is_own = caster.is_some() && proxy.body == caster;
            let marked = || {
                mark_of(self.world, proxy.collider, proxy.body).map_or(MarkKind::Solid, |(mark, _)| mark.kind)
            };
            let is_wanted = match kind {
                Some(kind) => marked() == kind,
                None => !(proxy.is_sensor() || (skips_one_way && marked() == MarkKind::OneWay)),
            };
            let is_ignored = ignores.is_some_and(|ignores| ignores.has(proxy.collider, proxy.body))
                || proxy.body.is_some_and(is_joined);
            !is_own
                && is_wanted
                && !is_ignored
                && layers.is_none_or(|layers| layers.interacts_with(proxy.layers))
        };
        let place = move |proxy: Option<&ColliderTreeProxy>, glide| {
            let proxy = proxy.filter(is_seen)?;
            // A collider with no body stops nothing in Avian.
            let mut placed = Placed::new(self.world, proxy.collider, proxy.body?, glide)?;
            placed.margin = if proxy.is_sensor() { 0.0 } else { placed.margin + own_margin };
            placed.nearby = nearby;
            Some(placed)
        };
        let poses = self.poses.filter(|poses| !poses.glides.is_empty());
        Ok(move |corners: [Vector; 2], visit: Visit<'_, 'w>| {
            let [min, max] = grown(corners, own_margin);
            let is_in_place = |proxy: &&ColliderTreeProxy| {
                poses.is_none_or(|poses| !poses.glides.contains_key(&proxy.collider))
            };
            for tree in trees.iter_trees() {
                tree.aabb_traverse(ColliderAabb { min: to_bevy(min), max: to_bevy(max) }.into(), |id| {
                    place(tree.get_proxy(id).filter(is_in_place), None).inspect(|placed| visit(placed));
                    true
                });
            }
            let Some(poses) = poses else { return };
            poses.for_each_gliding([min, max], &mut |entity| {
                let key = self.world.get::<ColliderTreeProxyKey>(entity);
                let proxy = key
                    .filter(|&&key| key != ColliderTreeProxyKey::PLACEHOLDER)
                    .and_then(|&key| trees.get_proxy(key));
                let (proxy, glide) =
                    (proxy.filter(|proxy| proxy.collider == entity), poses.glides.get(&entity));
                glide.and_then(|glide| place(proxy, Some(glide))).inspect(|placed| visit(placed));
            });
        })
    }

    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>) -> Result<Option<Hit>> {
        sweep.validate()?;
        let search = self.search(&sweep.path, kind)?;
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
        self.cast(&Sweep::sphere(*ray, 0.0), None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.cast(&Sweep::sphere(*ray, 0.0), Some(kind))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.cast(sweep, None)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        query.validate()?;
        let (ray, mut contacts) = (query.ray(query.half_axis, 0.0), ContactList::new(query));
        self.search(&ray, None)?(query.bounds(), &mut |placed| {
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
}

impl std::fmt::Debug for AvianQuery<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AvianQuery").finish_non_exhaustive()
    }
}
