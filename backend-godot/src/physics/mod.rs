//! Godot's physics as a backend. Its own sweeps err by centimetres, so it only says what is near, and hands over the shapes.

mod body;
mod capsule;
mod exceptions;
mod geometry;
mod motion;
mod near;
mod parts;
mod view;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;

pub use body::Body;
pub use capsule::Capsule;
use foldhash::HashMap;
use godot::classes::{CollisionObject3D, PhysicsServer3D};
use godot::prelude::*;
use surefoot_core::{BodyId, Mark};
pub use view::View;

use crate::convert::{body_id, rid};
use crate::node::SurefootMark;

/// Bodies that were freed are forgotten once in so many ticks.
const SWEEP_TICKS: u64 = 256;

pub type Shared<T> = Rc<RefCell<T>>;

/// The bindings look a singleton up by its name each time, which takes longer than most calls to it.
pub fn server() -> Gd<PhysicsServer3D> {
    thread_local! {
        // It outlasts all nodes, and is no count of references that would have to be given back.
        static SERVER: ManuallyDrop<Gd<PhysicsServer3D>> = ManuallyDrop::new(PhysicsServer3D::singleton());
    }
    SERVER.with(|server| Gd::clone(server))
}

#[derive(Clone, Copy, Default)]
pub struct Time {
    /// It changes whenever a script or a step can have run, so that what was read of a body no longer holds.
    pub epoch: u64,
    pub tick: u64,
    pub dt: f32,
    /// Whether the scripts of this tick are done.
    pub is_ticking: bool,
    /// The seconds of the frames between the last tick and this one, and the same for the last.
    pub frames: [f32; 2],
}

/// All that is known of Godot's physics, in all its spaces.
#[derive(Default)]
pub struct Physics {
    pub time: Cell<Time>,
    pub capsules: RefCell<HashMap<BodyId, Shared<Capsule>>>,
    /// By the nodes that they mark.
    pub marks: RefCell<HashMap<InstanceId, Gd<SurefootMark>>>,
    /// They are found on any layer, as areas are often on none.
    pub marked_areas: RefCell<BTreeMap<BodyId, InstanceId>>,
    bodies: RefCell<HashMap<BodyId, Shared<Body>>>,
    geometries: RefCell<geometry::Geometries>,
}

impl Physics {
    /// Notes that anything can have changed.
    pub fn forget(&self) {
        self.time.update(|time| Time { epoch: time.epoch + 1, ..time });
    }

    /// Begins a tick of `dt`, after frames of so many seconds.
    pub fn begin_tick(&self, dt: f32, frames: f32) {
        self.time.update(|old| Time {
            epoch: old.epoch + 1,
            tick: old.tick + 1,
            dt,
            is_ticking: true,
            frames: [frames, old.frames[0]],
        });
        if self.time.get().tick.is_multiple_of(SWEEP_TICKS) {
            self.bodies.borrow_mut().retain(|_, body| !body.borrow().is_gone());
            self.geometries.borrow_mut().sweep();
        }
    }

    pub fn end_tick(&self) {
        self.time.update(|time| Time { is_ticking: false, ..time });
    }

    fn mark_of(&self, object: InstanceId) -> Option<Mark> {
        self.marks.borrow().get(&object).map(|mark| mark.bind().mark())
    }

    /// The body with this id, as it is now. `object` is asked for if that is new.
    pub fn meet(&self, id: Rid, object: impl FnOnce() -> Option<Gd<Object>>) -> Shared<Body> {
        let body = self
            .bodies
            .borrow_mut()
            .entry(body_id(id))
            .or_insert_with(|| Rc::new(Body::new(id, object()).into()))
            .clone();
        body.borrow_mut().refresh(self);
        body
    }

    /// The same for an id that may be no body's.
    pub fn body(&self, id: BodyId) -> Option<Shared<Body>> {
        let mut server = server();
        if !self.bodies.borrow().contains_key(&id) {
            server.body_get_direct_state(rid(id))?;
        }
        let object = || {
            Gd::try_from_instance_id(InstanceId::try_from_i64(
                server.body_get_object_instance_id(rid(id)) as i64
            )?)
            .ok()
        };
        Some(self.meet(rid(id), object)).filter(|body| body.borrow().is_there || !body.borrow().is_gone())
    }

    /// The node that a ray would tell as the collider of a body.
    pub fn object(&self, id: BodyId) -> Option<Gd<Object>> {
        let known = self.bodies.borrow().get(&id).map(|body| body.borrow().object);
        Gd::try_from_instance_id(known.or_else(|| Some(self.body(id)?.borrow().object))??).ok()
    }

    /// The body of a node. Of a `GridMap` or of CSG, that is one which a character has met.
    pub fn id_of(&self, object: &Gd<Object>) -> Option<BodyId> {
        let own = object.clone().try_cast::<CollisionObject3D>().ok().map(|node| body_id(node.get_rid()));
        let is_its = |body: &Body| body.object == Some(object.instance_id()) && !body.is_gone();
        own.or_else(|| {
            self.bodies.borrow().iter().filter(|(_, body)| is_its(&body.borrow())).map(|(&id, _)| id).min()
        })
    }
}
