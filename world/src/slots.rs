//! What a world holds, by its ids. An id is a slot, and the count of what has left that slot before.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use surefoot_core::step::Body;
use surefoot_core::{BodyId, Error, Result};
use surefoot_geometry::MeshCache;

use crate::moving::Motion;
use crate::{Collider, Layers};

const NO_COLLIDER: Error = Error::Backend("the body is a character's, but must be a collider");

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    generation: u32,
    pub layers: Layers,
    pub thing: Thing,
}

#[derive(Clone, Debug)]
pub(crate) enum Thing {
    None,
    Prop(Prop),
    Character(Box<Capsule>),
}

#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub collider: Collider,
    /// Nothing, unless it is kinematic.
    pub motion: Option<Box<Motion>>,
}

#[derive(Debug)]
pub(crate) struct Capsule {
    pub body: Body,
    /// Its place among the solver's particles, during a step.
    pub particle: Option<usize>,
    pub ignored: Vec<BodyId>,
    /// The triggers that it is in.
    pub inside: Vec<BodyId>,
    pub meshes: MeshCache<BodyId>,
}

/// A copy starts with no triangles at hand, which changes no result.
impl Clone for Capsule {
    fn clone(&self) -> Self {
        Self { ignored: self.ignored.clone(), inside: self.inside.clone(), ..Self::new(self.body) }
    }
}

impl Capsule {
    pub fn new(body: Body) -> Self {
        Self { body, particle: None, ignored: Vec::new(), inside: Vec::new(), meshes: MeshCache::default() }
    }
}

impl Slot {
    #[inline]
    fn is(&self, id: BodyId) -> bool {
        u64::from(self.generation) == id.0 >> u32::BITS && !matches!(self.thing, Thing::None)
    }

    #[inline]
    pub fn capsule(&self) -> Option<&Capsule> {
        if let Thing::Character(capsule) = &self.thing { Some(capsule) } else { None }
    }

    #[inline]
    pub fn prop(&self) -> Option<&Prop> {
        if let Thing::Prop(prop) = &self.thing { Some(prop) } else { None }
    }
}

#[inline]
pub(crate) fn slot_of(id: BodyId) -> u32 {
    id.0 as u32
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    all: Vec<Slot>,
    free: Vec<u32>,
}

impl Slots {
    pub fn count(&self) -> u32 {
        self.all.len() as u32
    }

    #[inline]
    pub fn id_of(&self, slot: u32) -> BodyId {
        BodyId(u64::from(self[slot].generation) << u32::BITS | u64::from(slot))
    }

    #[inline]
    pub fn get(&self, id: BodyId) -> Result<&Slot> {
        self.all.get(slot_of(id) as usize).filter(|slot| slot.is(id)).ok_or(Error::UnknownBody(id))
    }

    #[inline]
    pub fn get_mut(&mut self, id: BodyId) -> Result<&mut Slot> {
        self.all.get_mut(slot_of(id) as usize).filter(|slot| slot.is(id)).ok_or(Error::UnknownBody(id))
    }

    pub fn prop(&self, id: BodyId) -> Result<&Prop> {
        self.get(id)?.prop().ok_or(NO_COLLIDER)
    }

    pub fn prop_mut(&mut self, id: BodyId) -> Result<&mut Prop> {
        match &mut self.get_mut(id)?.thing {
            Thing::Prop(prop) => Ok(prop),
            _ => Err(NO_COLLIDER),
        }
    }

    #[inline]
    pub fn capsule_mut(&mut self, id: BodyId) -> Result<&mut Capsule> {
        match &mut self.get_mut(id)?.thing {
            Thing::Character(capsule) => Ok(capsule),
            _ => Err(Error::Backend("the body is a collider, but must be a character's")),
        }
    }

    pub fn insert(&mut self, layers: Layers, thing: Thing) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.all.push(Slot { generation: 0, layers, thing: Thing::None });
            self.count() - 1
        });
        (self[slot].layers, self[slot].thing) = (layers, thing);
        slot
    }

    pub fn remove(&mut self, id: BodyId) -> Result<Thing> {
        let slot = self.get_mut(id)?;
        slot.generation = slot.generation.wrapping_add(1);
        let thing = core::mem::replace(&mut slot.thing, Thing::None);
        self.free.push(slot_of(id));
        Ok(thing)
    }
}

impl Index<u32> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, slot: u32) -> &Slot {
        &self.all[slot as usize]
    }
}

impl IndexMut<u32> for Slots {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Slot {
        &mut self.all[slot as usize]
    }
}
