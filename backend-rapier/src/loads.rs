//! The characters' weights on loose bodies. Rapier keeps one sum of forces for each body until it
//! is reset, so this ledger knows which part of that sum is ours to take back.

use std::collections::BTreeMap;

use rapier3d::prelude::{RigidBodySet, Vector};
use surefoot_core::{BodyId, Load};

use crate::convert::{body_handle, to_rapier};
use crate::shared_sum::Sum;

#[derive(Clone, Debug, Default)]
struct Bearer {
    loads: BTreeMap<BodyId, Load>,
    force: Sum,
    torque: Sum,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// The body that bears each character.
    bearer_of: BTreeMap<BodyId, BodyId>,
    bearers: BTreeMap<BodyId, Bearer>,
}

impl Ledger {
    #[inline]
    pub fn set(&mut self, bodies: &mut RigidBodySet, character: BodyId, load: Option<Load>) {
        if load.is_some() || !self.bearer_of.is_empty() {
            self.replace(bodies, character, load);
        }
    }

    fn replace(&mut self, bodies: &mut RigidBodySet, character: BodyId, load: Option<Load>) {
        let load =
            load.filter(|load| bodies.get(body_handle(load.body)).is_some_and(|body| body.is_dynamic()));
        let old = self.bearer_of.remove(&character);
        if let Some(bearer) = old.and_then(|old| self.bearers.get_mut(&old)) {
            bearer.loads.remove(&character);
        }
        if let Some(load) = load {
            self.bearer_of.insert(character, load.body);
            self.bearers.entry(load.body).or_default().loads.insert(character, load);
            self.write(bodies, load.body);
        }
        if let Some(old) = old.filter(|&old| Some(old) != load.map(|load| load.body)) {
            self.write(bodies, old);
        }
    }

    /// Takes back the loads of characters for which `keep` is false.
    pub fn retain(&mut self, bodies: &mut RigidBodySet, keep: impl Fn(&RigidBodySet, BodyId) -> bool) {
        let dropped: Vec<_> = self.bearer_of.keys().copied().filter(|&id| !keep(bodies, id)).collect();
        for character in dropped {
            self.set(bodies, character, None);
        }
    }

    fn write(&mut self, bodies: &mut RigidBodySet, id: BodyId) {
        let Some(bearer) = self.bearers.get_mut(&id) else { return };
        if let Some(body) = bodies.get_mut(body_handle(id)) {
            let (mut force, mut torque) = (Vector::ZERO, Vector::ZERO);
            for load in bearer.loads.values() {
                force += to_rapier(load.force);
                torque += (to_rapier(load.point) - body.center_of_mass()).cross(to_rapier(load.force));
            }
            let is_borne = !bearer.loads.is_empty();
            let force = bearer.force.replace(body.user_force(), is_borne.then_some(force));
            let torque = bearer.torque.replace(body.user_torque(), is_borne.then_some(torque));
            body.reset_forces(true);
            body.reset_torques(true);
            body.add_force(force, true);
            body.add_torque(torque, true);
        }
        if bearer.loads.is_empty() {
            self.bearers.remove(&id);
        }
    }
}
