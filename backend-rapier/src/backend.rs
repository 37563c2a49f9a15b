//! The backend over a borrowed world, and the little that it keeps between ticks.

use rapier3d::prelude::{
    ColliderHandle, EventHandler, ImpulseJointSet, IntegrationParameters, MultibodyJointSet, NarrowPhase,
    PhysicsHooks, Pose, QueryPipeline, RigidBody, RigidBodyBuilder, RigidBodySet, SoftBodySet,
};
use surefoot_core::{
    BodyId, BodyOrCollider, CapsuleBody, Character, Error, Load, PhysicsBackend, PhysicsControl, Result,
    Vector,
};

use crate::body;
use crate::convert::{body_handle, body_id, to_rapier};
use crate::culling::Moves;
use crate::hooks::Hooks;
use crate::ignore::Lists;
use crate::loads::Ledger;
use crate::moved::Moved;
use crate::nearby::Surroundings;
use crate::publish::{publish_body, publish_changes, take_in_changes};
use crate::query::RapierQuery;
use crate::sets::RapierSets;
use crate::soft::{self, SoftLoads};
use crate::solver::Solver;

/// What Surefoot remembers about one Rapier world: chiefly, which forces in it are the weights of
/// characters. Keep one for as long as that world.
#[derive(Clone, Debug, Default)]
pub struct RapierAdapter {
    ledger: Ledger,
    soft_loads: SoftLoads,
    lists: Lists,
    surroundings: Surroundings,
    moves: Moves,
    moved: Moved,
}

impl RapierAdapter {
    /// An adapter that has seen no world yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Borrows a `&mut PhysicsWorld` or a [`RapierSets`] as a backend.
    ///
    /// It lets casts see the colliders that were added or changed since the last step, at a cost for each of those.
    /// So call it once a tick and update all characters with the result.
    pub fn backend<'a>(&'a mut self, world: impl Into<RapierSets<'a>>) -> RapierBackend<'a> {
        let mut sets = world.into();
        let changed = take_in_changes(&mut sets);
        changed.iter().for_each(|&collider| body::adopt(&mut sets, collider));
        self.moved.look(&mut sets, &changed, false);
        publish_changes(&mut sets, &changed);
        self.moved.forget_removed(&sets);
        self.forget_absent(&mut sets);
        self.lists.remove_orphans(&mut sets);
        self.backend_unchanged(sets)
    }

    /// Tells that a frame of `elapsed` seconds has passed, and that what you have moved since the last tick was moved in it.
    /// Call it once a frame, before its ticks, if you move platforms by the frame and not by the tick. They carry their
    /// riders without it, but a jump then does not keep their speed.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if `elapsed` is negative or not finite.
    pub fn note_frame<'a>(&mut self, world: impl Into<RapierSets<'a>>, elapsed: f32) -> Result<()> {
        Error::check_dt(elapsed)?;
        let sets = &mut world.into();
        let changed = take_in_changes(sets);
        changed.iter().for_each(|&collider| body::adopt(sets, collider));
        self.moved.note_frame(sets, changed.clone(), elapsed);
        publish_changes(sets, &changed);
        Ok(())
    }

    /// An adapter for a world whose moving things somebody else tracks.
    #[doc(hidden)]
    pub fn without_tracker() -> Self {
        let mut adapter = Self::default();
        adapter.moved.is_off = true;
        adapter
    }

    /// [`backend`](Self::backend) for a world that has not changed since the last one.
    #[doc(hidden)]
    pub fn backend_unchanged<'a>(&'a mut self, sets: RapierSets<'a>) -> RapierBackend<'a> {
        RapierBackend { sets, adapter: self, hooks: &(), events: &() }
    }

    /// [`RapierBackend::query`] from shared references, for a world that has not changed since the last backend.
    #[doc(hidden)]
    #[inline]
    pub fn view<'a>(
        &'a self,
        queries: QueryPipeline<'a>,
        narrow_phase: &'a NarrowPhase,
        (impulse_joints, multibody_joints): (&'a ImpulseJointSet, &'a MultibodyJointSet),
        gravity: rapier3d::prelude::Vector,
        parameters: &'a IntegrationParameters,
    ) -> RapierQuery<'a> {
        let QueryPipeline { bvh: tree, bodies, colliders, .. } = queries;
        let (solver, Self { surroundings, moved, .. }) =
            (Solver { narrow_phase, impulse_joints, multibody_joints }, self);
        RapierQuery { gravity, parameters, tree, bodies, colliders, solver, surroundings, moved }
    }

    /// Your `hooks`, or `&()`, with the pairs that characters [ignore](Character::set_ignored) left out. If you step the
    /// world yourself, step it with these, or the solver still stops a character at what it ignores.
    pub fn hooks<'a>(&'a self, hooks: &'a dyn PhysicsHooks) -> impl PhysicsHooks + 'a {
        Hooks { surroundings: &self.surroundings, moves: &self.moves, games: hooks }
    }

    /// Makes a step of your own as cheap as [`PhysicsBackend::step`]: it skips the contacts that cannot come about, and
    /// lets idle characters sleep. Call it last before the step, step with [`hooks`](Self::hooks), and then call
    /// [`end_step`](Self::end_step).
    pub fn begin_step<'a>(&mut self, world: impl Into<RapierSets<'a>>) {
        let mut sets = world.into();
        self.forget_absent(&mut sets);
        self.moves.begin_step(&mut sets);
    }

    /// Gives the characters' colliders the hooks that they had before [`begin_step`](Self::begin_step).
    pub fn end_step<'a>(&mut self, world: impl Into<RapierSets<'a>>) {
        let sets = world.into();
        self.moves.end_step(sets.colliders);
        self.moved.step(sets.integration_parameters.dt);
    }

    /// Takes the characters' weights out of the bodies' forces until their next update.
    ///
    /// [`PhysicsBackend::step`] does this itself. If you step the world yourself, and also read,
    /// reset or save the forces of bodies that characters stand on, call it after your step.
    /// Otherwise the adapter has to tell from the sum whether you added to it or reset it.
    pub fn release_loads(&mut self, bodies: &mut RigidBodySet) {
        self.ledger.retain(bodies, |_, _| false);
    }

    /// [`release_loads`](Self::release_loads) for the forces on the particles of soft bodies.
    pub fn release_soft_loads(&mut self, soft_bodies: &mut SoftBodySet) {
        self.soft_loads.release(soft_bodies);
    }

    /// Takes back the loads of characters whose bodies the game has removed or disabled.
    fn forget_absent(&mut self, sets: &mut RapierSets<'_>) {
        let is_there =
            |bodies: &RigidBodySet, id| bodies.get(body_handle(id)).is_some_and(RigidBody::is_enabled);
        self.ledger.retain(sets.bodies, is_there);
        self.soft_loads.retain(sets.soft_bodies, |id| is_there(sets.bodies, id));
    }
}

/// A borrowed Rapier world, as a [`PhysicsBackend`]. It comes from [`RapierAdapter::backend`].
pub struct RapierBackend<'a> {
    pub(crate) sets: RapierSets<'a>,
    adapter: &'a mut RapierAdapter,
    hooks: &'a dyn PhysicsHooks,
    events: &'a dyn EventHandler,
}

impl<'a> RapierBackend<'a> {
    /// Returns the backend with your hooks and event handler for [`step`](PhysicsBackend::step).
    #[must_use]
    pub fn with_events(self, hooks: &'a dyn PhysicsHooks, events: &'a dyn EventHandler) -> Self {
        Self { hooks, events, ..self }
    }

    /// A view for [`Character::plan`](surefoot_core::Character::plan) that threads can share.
    #[inline]
    pub fn query(&self) -> RapierQuery<'_> {
        let RapierSets {
            narrow_phase,
            impulse_joints,
            multibody_joints,
            gravity,
            integration_parameters,
            ..
        } = &self.sets;
        self.adapter.view(
            self.sets.queries(),
            narrow_phase,
            (impulse_joints, multibody_joints),
            *gravity,
            integration_parameters,
        )
    }

    /// Gives `character` a sensor that is a little larger than it and reaches its soles, and keeps it in shape. Rapier's
    /// collision events then fire for all that it touches: walls, floors and thin sensors too.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if its body was removed.
    pub fn add_touch_sensor(&mut self, character: &Character) -> Result<ColliderHandle> {
        body::add_touch_sensor(&mut self.sets, character.body(), &character.capsule_at(Vector::zeros()))
    }

    /// Moves every body, soft body and collider by `offset`. Then call [`Character::shift_origin`] on each character.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite.
    pub fn shift_origin(&mut self, offset: impl Into<Vector>) -> Result<()> {
        let offset = offset.into();
        Error::check_shift(offset)?;
        let shifted = |pose: &Pose| Pose::from_parts(pose.translation + to_rapier(offset), pose.rotation);
        for (_, body) in self.sets.bodies.iter_mut() {
            let next = shifted(body.next_position());
            body.set_position(shifted(body.position()), false);
            body.set_next_kinematic_position(next);
        }
        for (_, collider) in
            self.sets.colliders.iter_mut().filter(|(_, collider)| collider.parent().is_none())
        {
            collider.set_position(shifted(collider.position()));
        }
        soft::shift(&mut self.sets, to_rapier(offset));
        let changed = take_in_changes(&mut self.sets);
        self.adapter.moved.forget_poses();
        self.adapter.moved.look(&mut self.sets, &changed, false);
        publish_changes(&mut self.sets, &changed);
        Ok(())
    }

    pub(crate) fn body_mut(&mut self, id: BodyId) -> Result<&mut RigidBody> {
        self.sets.bodies.get_mut(body_handle(id)).ok_or(Error::UnknownBody(id))
    }
}

surefoot_core::forward_query!(RapierBackend<'_>);

impl PhysicsControl for RapierBackend<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        Error::check_vector("velocity", velocity)?;
        self.body_mut(body)?.set_linvel(to_rapier(velocity), true);
        Ok(())
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        Error::check_vector("spin", spin)?;
        self.body_mut(body)?.set_angvel(to_rapier(spin), true);
        Ok(())
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        load.as_ref().map_or(Ok(()), Load::validate)?;
        let load = self.adapter.soft_loads.set(&mut self.sets, character, load);
        self.adapter.ledger.set(self.sets.bodies, character, load);
        Ok(())
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        body::set_capsule(&mut self.sets, body, capsule)?;
        self.adapter.moved.note_placed(body_handle(body));
        Ok(())
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        Error::check_vector("position", position)?;
        self.body_mut(body)?.set_translation(to_rapier(position), true);
        publish_body(&mut self.sets, body_handle(body));
        self.adapter.moved.note_placed(body_handle(body));
        Ok(())
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        body::release_capsule(&mut self.sets, body)
    }

    fn set_passes_one_way(&mut self, body: BodyId, passes: bool) -> Result<()> {
        body::set_passes_one_way(&mut self.sets, body, passes)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        body::set_upright(&mut self.sets, body, to_rapier(Error::check_direction("up", up)?))
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        body::set_solid(&mut self.sets, body, is_solid)
    }

    fn set_ignored(&mut self, character: BodyId, other: BodyOrCollider, is_ignored: bool) -> Result<()> {
        self.adapter.lists.set(&mut self.sets, character, other, is_ignored)
    }

    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        self.adapter.moves.note(self.sets.bodies, body_handle(body), is_clear);
        self.adapter.moved.note_update(body_handle(body), self.sets.integration_parameters.dt);
        self.adapter.surroundings.follow(&self.sets, body_handle(body));
    }
}

impl PhysicsBackend for RapierBackend<'_> {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        capsule.validate()?;
        let id = body_id(self.sets.bodies.insert(RigidBodyBuilder::dynamic()));
        self.set_capsule(id, capsule).map(|()| id)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.set_load(body, None)?;
        self.adapter.surroundings.forget(body_handle(body));
        self.sets.remove(body_handle(body)).map(drop).ok_or(Error::UnknownBody(body))
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        Error::check_dt(dt)?;
        if dt > 0.0 {
            let Self { adapter, sets, .. } = self;
            adapter.moves.begin_step(sets);
            sets.step(dt, &adapter.hooks(self.hooks), self.events);
            adapter.moves.end_step(sets.colliders);
            adapter.moved.step(dt);
            adapter.release_loads(sets.bodies);
            adapter.release_soft_loads(sets.soft_bodies);
        }
        Ok(())
    }
}
