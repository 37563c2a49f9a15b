//! A body's collision exceptions.

use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use crate::physics::server;

#[derive(Default)]
pub struct Exceptions {
    known: Vec<(Rid, InstanceId)>,
    epoch: u64,
}

impl Exceptions {
    /// Reads them, once in each epoch.
    pub fn refresh(&mut self, body: &Gd<PhysicsBody3D>, epoch: u64) {
        if std::mem::replace(&mut self.epoch, epoch) == epoch {
            return;
        }
        // Godot keeps the exception with a body that was freed, and prints an error whenever it is asked for the list.
        for (other, _) in self.known.drain(..).filter(|(_, node)| !node.lookup_validity()) {
            server().body_remove_collision_exception(body.get_rid(), other);
        }
        let all = body.clone().get_collision_exceptions().upcast_any_array();
        let others = all.iter_shared().filter_map(|other| other.try_to::<Gd<PhysicsBody3D>>().ok());
        self.known.extend(others.map(|other| (other.get_rid(), other.instance_id())));
    }

    pub fn has(&self, other: Rid) -> bool {
        self.known.iter().any(|known| known.0 == other)
    }

    /// Notes a change that was made in the server.
    pub fn set(&mut self, other: Rid, node: Option<InstanceId>, is_excepted: bool) {
        self.known.retain(|known| known.0 != other);
        self.known.extend(node.filter(|_| is_excepted).map(|node| (other, node)));
    }
}
