//! A headless app for the conformance kit, which plays scenes in it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use surefoot_conformance::{Prop, PropKind, Scenery};
use surefoot_core::{BodyId, CapsuleBody, Error, Load, PhysicsBackend, PhysicsControl, Result, Vector};

use crate::adapter::{BevyRapierQuery, Context, Control, apply_marks, edit_all};
use crate::ecs::{body_entity, body_id, to_bevy};
use crate::engine::{BodyParts, add_new_bodies, refresh};
use crate::{CharacterHooks, CharacterPlugin, SurfaceMark};

/// A Bevy app with bevy_rapier and [`CharacterPlugin`] in their default schedule. Each step is one frame.
#[derive(Debug)]
pub struct RapierApp {
    app: App,
    context: Entity,
}

impl RapierApp {
    /// The world, to read.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// Changes the world. Casts see new bodies at once, and other changes after the next step.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let world = self.app.world_mut();
        let result = change(world);
        let mut bodies = world.query_filtered::<Entity, (With<RigidBody>, Without<RapierRigidBodyHandle>)>();
        let new: Vec<_> = bodies.iter(world).collect();
        new.iter().for_each(|&body| add_new_bodies(world, body));
        if !new.is_empty() {
            world.run_system_cached(apply_marks).unwrap_or_default();
        }
        result
    }

    fn query(&self) -> BevyRapierQuery<'_> {
        BevyRapierQuery::of(self.world(), Context::on(self.world(), self.context))
    }

    fn control(&mut self, body: BodyId) -> Control<'_> {
        Control::new(self.app.world_mut(), body_entity(body))
    }

    fn body(&mut self, id: BodyId) -> Result<EntityWorldMut<'_>> {
        self.app.world_mut().get_entity_mut(body_entity(id)).or(Err(Error::UnknownBody(id)))
    }

    fn spawn(&mut self, bundle: impl Bundle) -> BodyId {
        body_id(self.edit(|world| world.spawn(bundle).id()))
    }
}

surefoot_core::forward_query!(RapierApp);

impl PhysicsControl for RapierApp {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.control(body).set_linear_velocity(body, velocity)
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        self.control(body).set_angular_velocity(body, spin)
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        self.control(character).set_load(character, load)
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.control(body).set_capsule(body, capsule)
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.control(body).set_position(body, position)
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.control(body).release_capsule(body)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.control(body).set_passes_one_way(body, passes)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        self.control(body).set_upright(body, up)
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.control(body).set_solid(body, is_solid)
    }
}

impl PhysicsBackend for RapierApp {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        let id = self.spawn((BodyParts, Transform::from_translation(to_bevy(capsule.position))));
        self.set_capsule(id, capsule).map(|()| id)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.body(body)?.despawn();
        let removals = bevy_rapier3d::plugin::systems::sync_removals;
        self.app.world_mut().run_system_cached(removals).or(Err(Error::UnknownBody(body)))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        if dt > 0.0 {
            let frame = Duration::from_secs_f32(dt.min(1.0));
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
            self.app.insert_resource(TimestepMode::Fixed { dt, substeps: 1 }).update();
            refresh(self.app.world_mut());
        }
        Ok(())
    }
}

impl Scenery for RapierApp {
    fn empty(gravity: Vector) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
            .add_plugins((RapierPhysicsPlugin::<CharacterHooks>::default(), CharacterPlugin::default()));
        app.finish();
        app.cleanup();
        // The first frame starts the clock and makes the context.
        app.update();
        let (world, mut context) = (app.world_mut(), Entity::PLACEHOLDER);
        for (entity, mut settings) in world.query::<(Entity, &mut RapierConfiguration)>().iter_mut(world) {
            (context, settings.gravity) = (entity, to_bevy(gravity));
        }
        Self { app, context }
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId> {
        let (shape, margin) = surefoot_rapier::build_shape(&prop.shape)?;
        let collider =
            (Collider::from(shape), ContactSkin(margin), SurfaceMark(prop.mark.unwrap_or_default()));
        let material = (Friction::new(prop.friction), Restitution::new(prop.restitution));
        let pose = Transform::from_translation(prop.at.into())
            .with_rotation(Quat::from_array(prop.rotation).normalize());
        let common = (collider, material, pose, Velocity::linear(prop.velocity.into()));
        Ok(match prop.kind {
            PropKind::Static => self.spawn((RigidBody::Fixed, common)),
            PropKind::Sensor => self.spawn((RigidBody::Fixed, Sensor, common)),
            PropKind::Filtered => {
                self.spawn((RigidBody::Fixed, CollisionGroups::new(Group::NONE, Group::NONE), common))
            }
            PropKind::Kinematic => self.spawn((RigidBody::KinematicVelocityBased, common)),
            PropKind::Dynamic => {
                self.spawn((RigidBody::Dynamic, ColliderMassProperties::Mass(prop.mass), common))
            }
            _ => return Err(Error::Unsupported("this kind of prop")),
        })
    }

    fn set_motion(&mut self, body: BodyId, velocity: Vector, spin: Vector) -> Result<()> {
        let (linvel, angvel) = (to_bevy(velocity), to_bevy(spin));
        let mut entity = self.body(body)?;
        let handle =
            entity.insert(Velocity { linear: linvel, angular: angvel }).get::<RapierRigidBodyHandle>();
        let handle = handle.ok_or(Error::UnknownBody(body))?.0;
        // The kit casts before the next frame has read the component.
        edit_all(self.app.world_mut(), |_, sets| {
            sets.bodies[handle]
                .set_vels(bevy_rapier3d::rapier::prelude::RigidBodyVelocity { linvel, angvel }, true);
        });
        Ok(())
    }
}
