//! What Rapier's solver did to a body in the latest step. The narrow phase keeps each contact's
//! impulse until the next, so it does not matter who took the step.

use rapier3d::prelude::*;
use surefoot_core::StepReport;

use crate::convert::from_rapier;

/// The parts of a world that hold its constraints.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub narrow_phase: &'a NarrowPhase,
    pub impulse_joints: &'a ImpulseJointSet,
    pub multibody_joints: &'a MultibodyJointSet,
}

impl Solver<'_> {
    /// Whether a joint turns off the contacts between two bodies.
    #[inline]
    pub fn joins_without_contacts(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        (!self.impulse_joints.is_empty() || self.multibody_joints.rigid_body_link(a).is_some())
            && self.has_joint_without_contacts(a, b)
    }

    #[inline(never)]
    fn has_joint_without_contacts(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        let links = self.multibody_joints;
        let in_multibody = |a_link: &MultibodyLinkId| {
            let is_same = links.rigid_body_link(b).is_some_and(|b_link| b_link.multibody == a_link.multibody);
            (is_same
                && links.get_multibody(a_link.multibody).is_some_and(|whole| !whole.self_contacts_enabled()))
                || links.joint_between(a, b).is_some_and(|(_, _, link)| !link.joint.data.contacts_enabled)
        };
        self.impulse_joints.joints_between(a, b).any(|(_, joint)| !joint.data.contacts_enabled)
            || links.rigid_body_link(a).is_some_and(in_multibody)
    }

    pub fn report(&self, handle: RigidBodyHandle, body: &RigidBody) -> StepReport {
        let mut impulse = Vector::ZERO;
        for &collider in body.colliders() {
            for pair in self.narrow_phase.contact_pairs_with(collider) {
                impulse += impulse_on_second(pair) * if pair.collider2 == collider { 1.0 } else { -1.0 };
            }
        }
        let has_joint = self.impulse_joints.attached_enabled_joints(handle).next().is_some()
            || self.multibody_joints.rigid_body_link(handle).is_some();
        StepReport::new(from_rapier(impulse * body.mass_properties().effective_inv_mass))
            .with_joint(has_joint)
    }
}

/// `ContactPair::total_impulse` also counts points that have left the solver, with their last impulse.
fn impulse_on_second(pair: &ContactPair) -> Vector {
    if pair.rigid().is_none() {
        return pair.total_impulse();
    }
    let of_manifold = |manifold: &ContactManifold| {
        let solved = manifold.data.solver_contacts.iter();
        let points = solved.filter_map(|contact| manifold.points.get(contact.contact_indices()[0] as usize));
        manifold.data.normal * points.map(|point| point.data.impulse).sum::<f32>()
    };
    pair.solver_manifolds().iter().map(of_manifold).sum()
}
