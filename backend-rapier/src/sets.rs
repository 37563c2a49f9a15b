//! The parts of a Rapier world, borrowed.

use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::*;

/// Everything that `PhysicsPipeline::step` takes, for a game that keeps Rapier's sets apart.
/// A `&mut PhysicsWorld` converts into it.
#[expect(missing_docs, reason = "each field is Rapier's type of that name")]
pub struct RapierSets<'a> {
    pub gravity: Vector,
    pub integration_parameters: &'a IntegrationParameters,
    pub physics_pipeline: &'a mut PhysicsPipeline,
    pub islands: &'a mut IslandManager,
    pub broad_phase: &'a mut BroadPhaseBvh,
    pub narrow_phase: &'a mut NarrowPhase,
    pub bodies: &'a mut RigidBodySet,
    pub colliders: &'a mut ColliderSet,
    pub impulse_joints: &'a mut ImpulseJointSet,
    pub multibody_joints: &'a mut MultibodyJointSet,
    pub soft_bodies: &'a mut SoftBodySet,
    pub ccd_solver: &'a mut CCDSolver,
}

impl<'a> From<&'a mut PhysicsWorld> for RapierSets<'a> {
    fn from(world: &'a mut PhysicsWorld) -> Self {
        Self {
            gravity: world.gravity,
            integration_parameters: &world.integration_parameters,
            physics_pipeline: &mut world.physics_pipeline,
            islands: &mut world.islands,
            broad_phase: &mut world.broad_phase,
            narrow_phase: &mut world.narrow_phase,
            bodies: &mut world.bodies,
            colliders: &mut world.colliders,
            impulse_joints: &mut world.impulse_joints,
            multibody_joints: &mut world.multibody_joints,
            soft_bodies: &mut world.soft_bodies,
            ccd_solver: &mut world.ccd_solver,
        }
    }
}

impl RapierSets<'_> {
    #[inline]
    pub(crate) fn queries(&self) -> QueryPipeline<'_> {
        let dispatcher = self.narrow_phase.query_dispatcher();
        self.broad_phase.as_query_pipeline(dispatcher, self.bodies, self.colliders, QueryFilter::new())
    }

    /// The tree of colliders.
    pub(crate) fn tree(&self) -> &Bvh {
        self.queries().bvh
    }

    pub(crate) fn step(&mut self, dt: f32, hooks: &dyn PhysicsHooks, events: &dyn EventHandler) {
        self.physics_pipeline.step(
            self.gravity,
            &IntegrationParameters { dt, ..*self.integration_parameters },
            self.islands,
            self.broad_phase,
            self.narrow_phase,
            self.bodies,
            self.colliders,
            self.impulse_joints,
            self.multibody_joints,
            self.soft_bodies,
            self.ccd_solver,
            hooks,
            events,
        );
    }

    pub(crate) fn remove_collider(&mut self, collider: ColliderHandle) {
        self.colliders.remove(collider, self.islands, self.bodies, self.soft_bodies, true);
    }

    pub(crate) fn remove(&mut self, body: RigidBodyHandle) -> Option<RigidBody> {
        let Self { islands, colliders, impulse_joints, multibody_joints, soft_bodies, .. } = self;
        self.bodies.remove(body, islands, colliders, impulse_joints, multibody_joints, soft_bodies, true)
    }
}
