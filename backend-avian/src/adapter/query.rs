//! Casts in an Avian world.

use avian3d::collider_tree::{ColliderTreeProxy, ColliderTrees};
use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Error, Hit, Mark, MarkKind, PhysicsQuery, Ray, Result,
    StepReport, Surface, Sweep, Vector,
};
use surefoot_parry::Mover;

use super::contacts::{CharacterBody, CharacterIgnores, SurfaceMark};
use super::impulses::ContactImpulses;
use super::poses::{Poses, offset_of, pose_of};
use super::version::JointGraph;
use super::{body_entity, body_id, cast, collider_id, from_bevy, to_bevy};

/// A read-only view of the physics in a Bevy `World`, which threads can share.
#[derive(Clone, Copy)]
pub struct AvianQuery<'w> {
    world: &'w World,
    trees: Option<&'w ColliderTrees>,
    poses: Option<&'w Poses>,
    joints: Option<&'w JointGraph>,
    gravity: Option<Vector>,
}

/// A collider where it is at the start of the coming step.
struct Placed<'w> {
    collider: Entity,
    shape: &'w Collider,
    pose: Isometry3d,
    body: EntityRef<'w>,
    body_poses: (Isometry3d, Option<Isometry3d>),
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

    /// The body's pose at the start of the coming step, and at the end if the game has set that.
    fn poses_of(&self, body: EntityRef<'_>) -> Option<(Isometry3d, Option<Isometry3d>)> {
        let now = pose_of(body.get()?, body.get()?);
        let before = self.poses.and_then(|poses| poses.before_move(body.id()));
        Some(before.map_or((now, None), |before| (before, Some(now))))
    }

    /// A search of a box for what the caster of `ray` would collide with, or for what is marked as `kind`.
    fn search(&self, ray: &Ray, kind: Option<MarkKind>) -> Result<impl Fn([Vector; 2], Visit<'_, 'w>)> {
        let trees = self.trees.ok_or(Error::Backend("Avian's PhysicsPlugins are missing"))?;
        let caster = ray.caster.map(|id| self.body(id)).transpose()?;
        let layers = caster.and_then(|caster| caster.get::<CollisionLayers>());
        let ignores = caster.and_then(|caster| caster.get::<CharacterIgnores>());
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
            let is_wanted = match kind {
                Some(kind) => self.mark(proxy.collider).kind == kind,
                None => {
                    !(proxy.is_sensor()
                        || (skips_one_way && self.mark(proxy.collider).kind == MarkKind::OneWay))
                }
            };
            let is_ignored = ignores.is_some_and(|ignores| ignores.has(proxy.collider, proxy.body))
                || proxy.body.is_some_and(is_joined);
            !is_own
                && is_wanted
                && !is_ignored
                && layers.is_none_or(|layers| layers.interacts_with(proxy.layers))
        };
        let slack = self.poses.map_or(0.0, |poses| poses.slack);
        Ok(move |[min, max]: [Vector; 2], visit: Visit<'_, 'w>| {
            let bounds = ColliderAabb { min: to_bevy(min) - slack, max: to_bevy(max) + slack };
            for tree in trees.iter_trees() {
                tree.aabb_traverse(bounds.into(), |id| {
                    if let Some(placed) =
                        tree.get_proxy(id).filter(is_seen).and_then(|proxy| self.place(proxy))
                    {
                        visit(&placed);
                    }
                    true
                });
            }
        })
    }

    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>) -> Result<Option<Hit>> {
        sweep.validate()?;
        let search = self.search(&sweep.path, kind)?;
        Ok(Mover::from(sweep).against_parts(|corners, nearest| {
            search(corners, &mut |placed| {
                nearest.test(|mover| {
                    let hit = cast::cast(placed.shape.shape_scaled().as_ref(), placed.pose, mover)?;
                    Some(
                        hit.with_collider(collider_id(placed.collider))
                            .with_surface(self.marked_surface(placed, &sweep.path)?),
                    )
                });
            });
        }))
    }

    fn mark(&self, collider: Entity) -> Mark {
        self.world.get::<SurfaceMark>(collider).map_or_else(Mark::default, |mark| mark.0)
    }

    /// A collider with no body, or with a disabled one, stops nothing in Avian.
    fn place(&self, proxy: &ColliderTreeProxy) -> Option<Placed<'w>> {
        let body =
            self.world.get_entity(proxy.body?).ok().filter(|body| !body.contains::<RigidBodyDisabled>())?;
        let poses = self.poses_of(body)?;
        let mut pose = poses.0;
        let mut collider = body;
        if proxy.collider != body.id() {
            collider = self.world.get_entity(proxy.collider).ok()?;
            pose = pose * offset_of(collider.get()?);
        }
        Some(Placed { collider: proxy.collider, shape: collider.get()?, pose, body, body_poses: poses })
    }

    fn marked_surface(&self, placed: &Placed<'_>, ray: &Ray) -> Option<Surface> {
        let mark = self.mark(placed.collider);
        let mark = mark.with_conveyor(from_bevy(placed.pose.rotation * to_bevy(mark.conveyor)));
        Some(Self::surface(placed.body, placed.body_poses, ray)?.with_mark(mark))
    }

    fn surface(
        body: EntityRef<'_>,
        (pose, goal): (Isometry3d, Option<Isometry3d>),
        ray: &Ray,
    ) -> Option<Surface> {
        let id = body_id(body.id());
        let awake = f32::from(!(super::version::WAKES_LATE && body.contains::<Sleeping>()));
        let velocities =
            || Some((body.get::<LinearVelocity>()?.0 * awake, body.get::<AngularVelocity>()?.0 * awake));
        let (surface, (mut linear, mut angular)) = match body.get::<RigidBody>()? {
            RigidBody::Static if goal.is_none() => return Some(Surface::fixed(id)),
            RigidBody::Static => (Surface::kinematic(id), Default::default()),
            RigidBody::Kinematic => (Surface::kinematic(id), velocities()?),
            RigidBody::Dynamic => {
                let surface =
                    if body.contains::<CharacterBody>() { Surface::character } else { Surface::dynamic };
                (surface(id, body.get::<ComputedMass>()?.value()), velocities()?)
            }
        };
        let local_center = body.get::<ComputedCenterOfMass>()?.0;
        let center: Vec3 = pose * local_center;
        if let (Some(goal), Some(dt)) = (goal, ray.dt) {
            let turn = goal.rotation * pose.rotation.inverse();
            linear += (goal * local_center - center) / dt;
            angular += (turn * turn.w.signum()).to_scaled_axis() / dt;
        }
        Some(surface.with_motion(from_bevy(center), from_bevy(linear), from_bevy(angular)))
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
            cast::touch(placed.shape.shape_scaled().as_ref(), placed.pose, query, &mut |contact| {
                if let Some(surface) = self.marked_surface(placed, &ray) {
                    contacts.add(contact.with_collider(collider_id(placed.collider)).with_surface(surface));
                }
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
        Ok(StepReport::new(from_bevy(impulse * inverse_mass)).with_joint(has_joint))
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
