//! A world: its physics, all that lives in it, and the locks that turn a misuse into a status.

use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};
use surefoot_core::*;
use surefoot_world::BuiltinWorld;

use crate::actor::Actor;
use crate::backend::{Backend, Table};
use crate::cross::Origin;
use crate::declare::CType;
use crate::header::Header;
use crate::pointers::{In, Out, opaque};
use crate::status::{Outcome, Status, fail};

pub(crate) struct World<'s>(RwLock<Inner<'s>>);

opaque!(World<'_>, "World", "A physics world as Surefoot sees it, and all the characters in it.");

pub(crate) enum Physics<'s> {
    Builtin(Box<BuiltinWorld>),
    Table(Box<Backend>),
    /// That of a tick of a replay.
    Solo(&'s mut dyn Physical),
}

pub(crate) trait Physical: PhysicsQuery + PhysicsControl {}

impl<T: PhysicsQuery + PhysicsControl> Physical for T {}

pub(crate) struct Inner<'s> {
    pub physics: Physics<'s>,
    pub actors: Pool<Actor>,
    pub helpers: Pool<Helper>,
    pub crowd: Crowd,
}

/// What a game keeps beside a character, from frame to frame.
pub(crate) enum Helper {
    Clock(FixedStep),
    /// With the latest input, whose places are doubles.
    Controls(Box<(Controls, crate::cross::c::Input)>),
    Arm(CameraArm),
    Lean(Lean),
    Feet(Box<FootIk>),
}

macro_rules! handles {
    ($($name:ident $c_name:literal $about:literal;)*) => {$(
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub u64);

        impl CType for $name {
            fn name(header: &mut Header) -> String {
                header.plain($c_name, $about, "typedef struct @ {\n    uint64_t handle;\n} @;")
            }
        }
    )*};
}

handles! {
    Hero "Character" "A character in a world. A handle that was destroyed, or is 0, is refused.";
    Tool "Helper" "A clock, controls, a camera arm, a lean or foot IK. It lives in a world, until it or that is destroyed.";
}

/// Things by handles that are never used again, and that mean nothing in another pool.
pub(crate) struct Pool<T> {
    items: Box<SlotMap<DefaultKey, RwLock<T>>>,
    salt: u64,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        let salt = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        Self { items: Box::default(), salt }
    }
}

fn locked<G>(result: TryLockResult<G>, name: &str) -> Outcome<G> {
    match result {
        Ok(guard) => Ok(guard),
        // The call that panicked has said so.
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => fail(
            Status::Busy,
            format!("the {name} is in use by another call, on another thread or in a callback"),
        ),
    }
}

#[cold]
fn stale<T>(handle: u64) -> Outcome<T> {
    fail(
        Status::StaleHandle,
        format!("the handle {handle:#x} is not in this world: was it destroyed, or is it another world's?"),
    )
}

impl<T> Pool<T> {
    /// A pool that has only `item`, under a handle of another's.
    pub fn of(handle: u64, item: T) -> Self {
        let mut pool = Self { items: Box::default(), salt: 0 };
        pool.salt = pool.add(item) ^ handle;
        pool
    }

    fn key(&self, handle: u64) -> DefaultKey {
        KeyData::from_ffi(handle ^ self.salt).into()
    }

    pub fn add(&mut self, item: T) -> u64 {
        self.items.insert(RwLock::new(item)).data().as_ffi() ^ self.salt
    }

    pub fn remove(&mut self, handle: u64) -> Outcome<T> {
        let item = self.items.remove(self.key(handle));
        item.map_or_else(
            || stale(handle),
            |item| Ok(item.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner())),
        )
    }

    pub fn read(&self, handle: u64) -> Outcome<RwLockReadGuard<'_, T>> {
        self.items
            .get(self.key(handle))
            .map_or_else(|| stale(handle), |item| locked(item.try_read(), "handle"))
    }

    pub fn write(&self, handle: u64) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.items
            .get(self.key(handle))
            .map_or_else(|| stale(handle), |item| locked(item.try_write(), "handle"))
    }

    pub fn get(&mut self, handle: u64) -> Outcome<&mut T> {
        let key = self.key(handle);
        self.items.get_mut(key).map_or_else(|| stale(handle), |item| Ok(unlocked(item)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u64, &mut T)> {
        self.items.iter_mut().map(|(key, item)| (key.data().as_ffi() ^ self.salt, unlocked(item)))
    }
}

fn unlocked<T>(item: &mut RwLock<T>) -> &mut T {
    item.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl<'s> World<'s> {
    pub fn new(physics: Physics<'s>, actors: Pool<Actor>) -> Self {
        Self(RwLock::new(Inner { physics, actors, helpers: Pool::default(), crowd: Crowd::default() }))
    }

    pub fn inner(&mut self) -> &mut Inner<'s> {
        unlocked(&mut self.0)
    }
}

pub(crate) type Shared<'s> = In<World<'s>>;
pub(crate) type Sole<'s> = Out<World<'s>>;

impl<'s> Shared<'s> {
    pub fn enter(self) -> Outcome<RwLockReadGuard<'s, Inner<'s>>> {
        locked(self.own("world")?.0.try_read(), "world")
    }

    /// Calls `work` with a character that it only reads.
    pub fn read<T>(
        self,
        hero: Hero,
        work: impl FnOnce(&Actor, &dyn PhysicsQuery) -> Outcome<T>,
    ) -> Outcome<T> {
        let inner = self.enter()?;
        let actor = inner.actors.read(hero.0)?;
        inner.physics.query(actor.origin, |world| work(&actor, world))
    }
}

impl<'s> Sole<'s> {
    pub fn enter(self) -> Outcome<RwLockWriteGuard<'s, Inner<'s>>> {
        locked(self.read_only().own("world")?.0.try_write(), "world")
    }

    /// Calls `work` with a character, and with the physics as that sees it.
    pub fn command(
        self,
        hero: Hero,
        work: impl FnOnce(&mut Character, &mut dyn Physical, &Origin) -> Result<()>,
    ) -> Outcome {
        let Inner { physics, actors, .. } = &mut *self.enter()?;
        let Actor { character, origin, .. } = actors.get(hero.0)?;
        Ok(physics.control(*origin, |physics| work(character, physics, origin))?)
    }
}

impl Physics<'_> {
    pub fn has_doubles(&self) -> bool {
        matches!(self, Self::Table(backend) if backend.has_double_precision.is_set())
    }

    #[inline]
    pub fn query<T>(&self, origin: Origin, work: impl FnOnce(&dyn PhysicsQuery) -> T) -> T {
        match self {
            Self::Builtin(world) => work(&**world),
            Self::Table(backend) => work(&Table::new(backend, origin)),
            Self::Solo(solo) => work(&**solo),
        }
    }

    #[inline]
    pub fn control<T>(&mut self, origin: Origin, work: impl FnOnce(&mut dyn Physical) -> T) -> T {
        match self {
            Self::Builtin(world) => work(&mut **world),
            Self::Table(backend) => work(&mut Table::new(backend, origin)),
            Self::Solo(solo) => work(*solo),
        }
    }

    pub fn whole<T>(
        &mut self,
        origin: Origin,
        work: impl FnOnce(&mut dyn PhysicsBackend) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Builtin(world) => work(&mut **world),
            Self::Table(backend) => work(&mut Table::new(backend, origin)),
            Self::Solo(_) => {
                Err(Error::Refused("a tick of a replay can only update, command and read its character"))
            }
        }
    }

    pub fn builtin(&mut self) -> Result<&mut BuiltinWorld> {
        let Self::Builtin(world) = self else {
            return Err(Error::Refused("only the built-in world has this call: use your engine's"));
        };
        Ok(world)
    }
}
