//! A character with all that C keeps beside it: its origin, its moves, its plan and its latest events.

use surefoot_core::*;

use crate::cross::{Mirror, Origin, Point, c};
use crate::moves::{Emitted, Move, MoveState, Moves};
use crate::pointers::In;
use crate::status::{Outcome, Status, fail};
use crate::world::{Physical, Physics};

/// On an engine with doubles, a character is kept within this many metres of its origin along each axis.
const CELL: f64 = 64.0;

#[derive(Clone)]
pub(crate) struct Actor {
    pub character: Character,
    pub origin: Origin,
    pub moves: Moves,
    pub events: Events,
    pub emitted: Vec<Emitted>,
    /// The character that it rides, by its body and its handle.
    pub mount: Option<(BodyId, Option<u64>)>,
    planned: Option<Box<Planned>>,
}

#[derive(Clone)]
struct Planned {
    plan: Plan,
    states: Vec<MoveState>,
    emitted: Vec<Emitted>,
    is_waiting: bool,
}

/// The origin for what is at `point`. An engine with floats has the world's, as the core allows for its rounding.
pub(crate) fn origin_for(point: Point, physics: &Physics<'_>) -> Origin {
    let is_far = physics.has_doubles() && point.0.iter().all(|part| part.is_finite());
    if is_far { Origin::from(point.0).map(|part| (part / CELL).round() * CELL) } else { Origin::zeros() }
}

impl Actor {
    pub fn new(character: Character, origin: Origin) -> Self {
        Self {
            character,
            origin,
            moves: Moves::default(),
            events: Events::default(),
            emitted: Vec::new(),
            mount: None,
            planned: None,
        }
    }

    pub fn add_move(&mut self, new: Move) -> Outcome {
        self.moves.add(new).map(|()| self.planned = None)
    }

    /// Plans a tick, and keeps that for [`commit`](Self::commit).
    pub fn plan(&mut self, world: &dyn PhysicsQuery, input: In<c::Input>, index: usize, dt: f32) -> Outcome {
        self.planned.iter_mut().for_each(|old| old.is_waiting = false);
        let input = input.get_at("input", index)?.local(&self.origin)?;
        let (plan, states, emitted) = self.moves.plan(&self.character, world, &input, dt, &self.origin)?;
        let planned = Planned { plan, states, emitted, is_waiting: true };
        match &mut self.planned {
            Some(old) => **old = planned,
            None => self.planned = Some(Box::new(planned)),
        }
        Ok(())
    }

    pub fn commit(&mut self, physics: &mut dyn Physical) -> Outcome {
        let Some(planned) = self.planned.as_mut().filter(|planned| planned.is_waiting) else {
            return fail(
                Status::Refused,
                "the character has no plan: call `surefoot_character_plan` before each commit",
            );
        };
        self.events = self.character.commit_in_place(physics, &planned.plan)?;
        (self.moves.states, self.emitted) =
            (std::mem::take(&mut planned.states), std::mem::take(&mut planned.emitted));
        planned.is_waiting = false;
        Ok(())
    }

    pub fn update(
        &mut self,
        physics: &mut dyn Physical,
        input: In<c::Input>,
        index: usize,
        dt: f32,
    ) -> Outcome {
        if !self.moves.states.is_empty() {
            return self.plan(physics, input, index, dt).and_then(|()| self.commit(physics));
        }
        self.events =
            self.character.update(physics, &input.get_at("input", index)?.local(&self.origin)?, dt)?;
        Ok(())
    }

    /// Moves its origin to itself, if it has got far from that.
    #[inline]
    pub fn keep_near(&mut self, physics: &mut Physics<'_>) -> Outcome {
        if physics.has_doubles() && f64::from(self.character.feet().amax()) > CELL {
            return self
                .move_origin(physics, origin_for(Point::of(self.character.feet(), &self.origin), physics));
        }
        Ok(())
    }

    /// Sees the world from `origin`. Its body stays where it is.
    pub fn move_origin(&mut self, physics: &mut Physics<'_>, origin: Origin) -> Outcome {
        if origin != self.origin {
            let offset: Vector = (self.origin - origin).cast();
            physics.control(origin, |physics| self.character.shift_origin(&mut Unmoved(physics), offset))?;
            self.origin = origin;
        }
        Ok(())
    }

    pub fn save(&self, world: &dyn PhysicsQuery) -> Outcome<Vec<u8>> {
        Stored { snapshot: self.character.snapshot(world)?, origin: self.origin, states: self.moves.stored() }
            .bytes()
    }

    /// This character with the origin and the moves' states that are in `bytes`, and the snapshot to restore it to.
    pub fn open(&self, bytes: &[u8], physics: &mut Physics<'_>) -> Outcome<(Self, Snapshot)> {
        let Stored { snapshot, origin, states } = Stored::open(bytes)?;
        let mut twin = Self { moves: self.moves.with_stored(&states)?, ..self.clone() };
        if origin != Origin::zeros() && !physics.has_doubles() {
            return fail(
                Status::InvalidValue,
                "the snapshot is from far out in a world of doubles, but this world has floats",
            );
        }
        twin.move_origin(physics, origin).map(|()| (twin, snapshot))
    }
}

/// A compact snapshot, the body's position and velocity, the origin, and the states of the moves.
type Compact = (CompactSnapshot, Vector, Vector, Option<[f64; 3]>, Vec<Vec<u8>>);

/// Its bytes are the snapshot as Rust stores it, and then the rest. Those of a snapshot alone open too.
pub(crate) struct Stored {
    pub snapshot: Snapshot,
    pub origin: Origin,
    pub states: Vec<Vec<u8>>,
}

impl Stored {
    pub fn bytes(&self) -> Outcome<Vec<u8>> {
        let fields = (self.snapshot, <[f64; 3]>::from(self.origin), &self.states);
        postcard::to_stdvec(&fields).or_else(|error| fail(Status::InternalError, error))
    }

    pub fn compact_bytes(&self) -> Outcome<Vec<u8>> {
        let Snapshot { position, velocity, .. } = self.snapshot;
        // Most worlds have no origin of their own.
        let origin = (self.origin != Origin::zeros()).then(|| self.origin.into());
        let fields: Compact = (self.snapshot.compact(), position, velocity, origin, self.states.clone());
        postcard::to_stdvec(&fields).or_else(|error| fail(Status::InternalError, error))
    }

    pub fn expand(bytes: &[u8]) -> Outcome<Self> {
        let read =
            postcard::from_bytes(bytes).map(|(compact, position, velocity, origin, states): Compact| Self {
                snapshot: compact.expand(position, velocity),
                origin: origin.unwrap_or_default().into(),
                states,
            });
        Self::checked(read, bytes, "compact snapshot")
    }

    pub fn open(bytes: &[u8]) -> Outcome<Self> {
        let read = postcard::take_from_bytes::<Snapshot>(bytes).and_then(|(snapshot, rest)| {
            let (origin, states): ([f64; 3], _) =
                if rest.is_empty() { Default::default() } else { postcard::from_bytes(rest)? };
            Ok(Self { snapshot, origin: origin.into(), states })
        });
        Self::checked(read, bytes, "snapshot")
    }

    fn checked(read: postcard::Result<Self>, bytes: &[u8], kind: &str) -> Outcome<Self> {
        match read {
            Ok(stored) if stored.origin.iter().all(|part| part.is_finite()) => {
                Ok(stored.snapshot.validate().map(|()| stored)?)
            }
            _ => fail(
                Status::InvalidValue,
                format!(
                    "these {} bytes must be a whole {kind}: are they cut short, or something else?",
                    bytes.len()
                ),
            ),
        }
    }
}

/// Physics in which nothing has to be moved, because only the point of view has changed.
struct Unmoved<'p>(&'p dyn Physical);

forward_query!([] Unmoved<'_>, |this| this.0);

impl PhysicsControl for Unmoved<'_> {
    fn set_linear_velocity(&mut self, _: BodyId, _: Vector) -> Result<()> {
        Ok(())
    }

    fn set_position(&mut self, _: BodyId, _: Vector) -> Result<()> {
        Ok(())
    }
}
