//! A headless Avian world.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::app::Plugins;
use bevy::ecs::error::{BevyError, ErrorContext};
use bevy::ecs::system::SystemParamValidationError;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use surefoot_core::{
    BodyId, BodyOrCollider, CapsuleBody, Error, Load, PhysicsBackend, PhysicsControl, Result, Vector,
};

use crate::adapter::{AdapterPlugin, AvianControl, AvianQuery, refresh};
use crate::ecs::{body_id, to_bevy};

/// The longest step, in seconds. Bevy's clocks panic when they overflow.
const LONGEST_STEP: f32 = 1e6;

/// A [`PhysicsBackend`] that owns a headless Bevy app with Avian in it.
///
/// ```
/// # #[cfg(avian08)] use surefoot_avian08 as surefoot_avian;
/// use surefoot_avian::{AvianWorld, avian3d::prelude::*};
/// use surefoot_core::{Character, Config, Input, PhysicsBackend};
///
/// let mut physics = AvianWorld::new();
/// physics.edit(|world| world.spawn((RigidBody::Static, Collider::cuboid(9.0, 1.0, 9.0))).id());
/// let mut player = Character::spawn(&mut physics, Config::new(), [0.0, 0.5, 0.0])?;
/// player.update(&mut physics, &Input::new(), 1.0 / 60.0)?;
/// physics.step(1.0 / 60.0)?;
/// assert!(player.is_grounded());
/// # Ok::<(), surefoot_core::Error>(())
/// ```
#[derive(Debug)]
pub struct AvianWorld {
    app: App,
}

impl Default for AvianWorld {
    fn default() -> Self {
        Self::with_plugins(())
    }
}

impl AvianWorld {
    /// An empty world with Earth's gravity along −Y.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty world with plugins of your own. Each step is one frame with one fixed tick.
    pub fn with_plugins<M>(plugins: impl Plugins<M>) -> Self {
        let mut app = App::new();
        app.set_error_handler(skip_systems_without_resources)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, PhysicsPlugins::default()))
            .add_plugins(plugins)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        if !app.is_plugin_added::<AdapterPlugin>() {
            app.add_plugins(AdapterPlugin);
        }
        app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
        app.finish();
        app.cleanup();
        // The first frame only starts the clock.
        app.update();
        Self { app }
    }

    /// The world, to read.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// Changes the world. Casts see new colliders and new `Position`s at once, and a changed
    /// `Transform` after the next step.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(self.app.world_mut());
        refresh(self.app.world_mut());
        result
    }

    /// A view for [`Character::plan`](surefoot_core::Character::plan) that threads can share.
    pub fn query(&self) -> AvianQuery<'_> {
        AvianQuery::new(self.world())
    }

    pub(crate) fn control(&mut self) -> AvianControl<'_> {
        AvianControl(self.app.world_mut())
    }
}

/// Another crate can turn on Avian features whose systems want meshes and scenes. This world has
/// none, and so those systems have nothing to do.
fn skip_systems_without_resources(error: BevyError, context: ErrorContext) {
    if error.downcast_ref::<SystemParamValidationError>().is_none() {
        bevy::ecs::error::error(error, context);
    }
}

surefoot_core::forward_query!(AvianWorld);

impl PhysicsControl for AvianWorld {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.control().set_linear_velocity(body, velocity)
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        self.control().set_angular_velocity(body, spin)
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        self.control().set_load(character, load)
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.edit(|world| AvianControl(world).set_capsule(body, capsule))
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.edit(|world| AvianControl(world).set_position(body, position))
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.control().release_capsule(body)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        self.control().set_passes_one_way(body, passes)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        self.control().set_upright(body, up)
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.edit(|world| AvianControl(world).set_solid(body, is_solid))
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        self.control().set_ignored(character, other, is_ignored)
    }
}

impl PhysicsBackend for AvianWorld {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        let body = (RigidBody::Dynamic, Transform::from_translation(to_bevy(capsule.position)));
        let id = body_id(self.app.world_mut().spawn(body).id());
        self.control().set_capsule(id, capsule)?;
        self.app.world_mut().flush();
        Ok(id)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.control().body(body).map(EntityWorldMut::despawn)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        if dt > LONGEST_STEP {
            return Err(Error::InvalidValue { name: "dt", value: dt, allowed: "at most 1000000 on Avian" });
        }
        let dt = Duration::from_secs_f32(dt);
        if !dt.is_zero() {
            self.app.world_mut().get_resource_or_init::<Time<Fixed>>().set_timestep(dt);
            self.app.update();
            refresh(self.app.world_mut());
        }
        Ok(())
    }
}
