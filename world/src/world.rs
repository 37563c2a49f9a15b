//! The world, and how a game adds to it and changes it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use surefoot_core::{BodyId, ColliderId, Error, Mark, Result, Vector};
use surefoot_geometry::{Aabb, Timing};

use crate::collider::check_place;
use crate::shape::Owned;
use crate::slots::{Prop, Slots, Thing, slot_of};
use crate::space::Space;
use crate::step::Scratch;
use crate::{Collider, Layers, TriggerEvent};

/// How far past its collider a character's casts mostly reach, and how far it goes before its neighbours are looked up anew, in radii.
const REACH: f32 = 2.0;
const ROAMING: f32 = 4.0;
/// The latter for a platform, in metres.
const PLATFORM_ROAMING: f32 = 0.5;

/// A world with no physics engine. Each collider is a body of its own, and the two ids are the same number.
///
/// A tick is as on any backend: move your platforms, update the characters, and [`step`](surefoot_core::PhysicsBackend::step).
/// A character that is [disabled](surefoot_core::Character::disable) falls and slides, but does not tumble.
#[derive(Clone, Debug)]
pub struct BuiltinWorld {
    pub(crate) gravity: Vector,
    pub(crate) slots: Slots,
    pub(crate) space: Space,
    /// The slots of all characters, and those of the colliders that are under way, in order.
    pub(crate) characters: Vec<u32>,
    pub(crate) under_way: Vec<u32>,
    /// Where things have come or changed since the last step.
    pub(crate) changed: Option<Aabb>,
    pub(crate) timing: Timing,
    pub(crate) last_dt: f32,
    pub(crate) trigger_count: usize,
    pub(crate) trigger_events: Vec<TriggerEvent>,
    pub(crate) scratch: Scratch,
}

impl Default for BuiltinWorld {
    fn default() -> Self {
        Self::new()
    }
}

impl BuiltinWorld {
    /// An empty world, with a gravity of 9.81 m/s² against Y.
    pub fn new() -> Self {
        Self {
            gravity: Vector::new(0.0, -9.81, 0.0),
            slots: Slots::default(),
            space: Space::default(),
            characters: Vec::new(),
            under_way: Vec::new(),
            changed: None,
            timing: Timing::default(),
            last_dt: 1.0 / 60.0,
            trigger_count: 0,
            trigger_events: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Sets the gravity, in m/s².
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if it is not finite.
    pub fn set_gravity(&mut self, gravity: impl Into<Vector>) -> Result<()> {
        let gravity = gravity.into();
        Error::check_vector("gravity", gravity).map(|()| self.gravity = gravity)
    }

    /// Adds a collider, which casts see at once. [`despawn`](surefoot_core::PhysicsBackend::despawn) removes it.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] for the first bad number that it was made with, such as an index of a mesh. Nothing is added then.
    pub fn add(&mut self, collider: Collider) -> Result<BodyId> {
        collider.fault?;
        self.trigger_count += usize::from(collider.is_trigger);
        let motion = collider.is_kinematic.then(Box::default);
        Ok(self.insert(collider.layers, Thing::Prop(Prop { collider, motion })))
    }

    /// The id of the one collider of a body or a character.
    pub fn collider_of(body: BodyId) -> ColliderId {
        ColliderId(body.0)
    }

    /// Gives a collider a mark, or none.
    ///
    /// # Errors
    /// A `body` that is no collider in this world, or what [`Mark::validate`] gives.
    pub fn set_mark(&mut self, body: BodyId, mark: Option<Mark>) -> Result<()> {
        mark.as_ref().map_or(Ok(()), Mark::validate)?;
        self.slots.prop_mut(body)?.collider.mark = mark;
        self.note_change(slot_of(body));
        Ok(())
    }

    /// Puts a collider or a character on other layers.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] if it was removed.
    pub fn set_layers(&mut self, body: BodyId, layers: Layers) -> Result<()> {
        self.slots.get_mut(body)?.layers = layers;
        self.note_change(slot_of(body));
        Ok(())
    }

    /// Moves every collider by `offset`, which is no platform's motion. Call [`Character::shift_origin`](surefoot_core::Character::shift_origin)
    /// on each character too.
    ///
    /// # Errors
    /// [`Error::InvalidValue`] if that would take anything over 1e9 m from the origin.
    pub fn shift_origin(&mut self, offset: impl Into<Vector>) -> Result<()> {
        let offset = check_place("offset", offset.into())?;
        for prop in (0..self.slots.count()).filter_map(|slot| self.slots[slot].prop()) {
            check_place("a collider's position", prop.collider.pose.translation.vector + offset)?;
        }
        for slot in 0..self.slots.count() {
            if let Thing::Prop(prop) = &mut self.slots[slot].thing {
                prop.shift(offset);
                self.refit(slot);
            }
        }
        Ok(())
    }

    pub(crate) fn insert(&mut self, layers: Layers, thing: Thing) -> BodyId {
        let slot = self.slots.insert(layers, thing);
        if self.slots[slot].capsule().is_some() {
            add_in_order(&mut self.characters, slot);
        }
        self.refit(slot);
        self.note_change(slot);
        self.slots.id_of(slot)
    }

    pub(crate) fn remove(&mut self, id: BodyId) -> Result<()> {
        let list = match self.slots.remove(id)? {
            Thing::Prop(prop) => {
                self.trigger_count -= usize::from(prop.collider.is_trigger);
                &mut self.under_way
            }
            _ => &mut self.characters,
        };
        if let Ok(place) = list.binary_search(&slot_of(id)) {
            list.remove(place);
        }
        self.space.remove(slot_of(id));
        Ok(())
    }

    pub(crate) fn note_change(&mut self, slot: u32) {
        let bounds = *self.space.bounds(slot);
        self.changed = Some(self.changed.map_or(bounds, |old| old.joined(bounds)));
    }

    /// Brings what is known of the surroundings of `slot` up to date with where it is.
    #[inline]
    pub(crate) fn refit(&mut self, slot: u32) {
        match &self.slots[slot].thing {
            Thing::None => {}
            Thing::Prop(Prop { collider, motion }) => {
                let bounds = collider.shape.bounds_at(&collider.pose, collider.margin);
                self.space.put(slot, bounds, None, if motion.is_some() { PLATFORM_ROAMING } else { 0.0 });
            }
            Thing::Character(capsule) => {
                let (query, center) = (capsule.body.query(0.0), capsule.body.capsule.position);
                let [min, max] = query.bounds();
                self.space.put(slot, Aabb { min, max }, Some(REACH * query.radius), ROAMING * query.radius);
                if !capsule.meshes.serves(center) {
                    self.gather_triangles(slot, center, REACH * query.radius);
                }
            }
        }
    }

    /// A mesh that is beyond `reach` for now is read through its own tree.
    #[inline(never)]
    fn gather_triangles(&mut self, slot: u32, center: Vector, reach: f32) {
        let Thing::Character(capsule) = &mut self.slots[slot].thing else { return };
        let (mut meshes, bounds) = (core::mem::take(&mut capsule.meshes), *self.space.bounds(slot));
        meshes.fill(center, bounds, |_, offer| {
            self.space.for_each(&bounds.grown(reach), Some(slot), |other| {
                if let Some(Prop { collider: Collider { shape: Owned::Mesh(mesh), pose, .. }, .. }) =
                    self.slots[other].prop()
                {
                    offer(self.slots.id_of(other), &**mesh, pose);
                }
            });
        });
        if let Thing::Character(capsule) = &mut self.slots[slot].thing {
            capsule.meshes = meshes;
        }
    }
}

pub(crate) fn add_in_order(slots: &mut Vec<u32>, slot: u32) {
    if let Err(place) = slots.binary_search(&slot) {
        slots.insert(place, slot);
    }
}
