//! The characters' ticks, apart from the world so that the world can be shared while they are planned.

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, ParallelSliceMut, TaskPool};
use surefoot_core::{
    Cast, CastRecorder, Character, DirectPolicy, Input, PhysicsQuery, Plan, Result, VelocityPolicy,
};

use super::{CharacterPolicy, CharacterState};
use crate::engine::Queries;

/// How many characters a task plans. Small tasks keep a thread that wakes late from holding up the rest.
const BATCH: usize = 32;

/// What one character's tick is given.
pub(super) struct Job {
    pub entity: Entity,
    pub input: Input,
    pub policy: Option<CharacterPolicy>,
    pub casts: Option<Vec<Cast>>,
    pub is_committed: bool,
}

impl Job {
    pub fn policy(&self) -> &dyn VelocityPolicy {
        self.policy.as_ref().map_or(&DirectPolicy, |policy| &*policy.0)
    }
}

/// The place for a job's plan.
pub(super) type Slot = Option<Result<Plan>>;

/// The list is kept from tick to tick, and written in place: a plan is large.
#[derive(Default)]
pub(super) struct Jobs {
    all: Vec<(Job, Slot)>,
    count: usize,
}

impl Jobs {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn push(&mut self, job: Job) {
        match self.all.get_mut(self.count) {
            Some((old, slot)) => {
                *old = job;
                *slot = None;
            }
            None => self.all.push((job, None)),
        }
        self.count += 1;
    }

    pub fn list(&mut self) -> &mut [(Job, Slot)] {
        &mut self.all[..self.count]
    }
}

/// Offers `plan` each job that has no plan yet, in parallel, with the slot to fill. Returns what else came of each.
pub(super) fn plan_each<T: Send + 'static>(
    world: &World,
    jobs: &mut Jobs,
    plan: impl Fn(&Job, &Character, &dyn PhysicsQuery, &mut Slot) -> Option<T> + Sync,
) -> Vec<Option<T>> {
    let (pool, queries) = (ComputeTaskPool::get_or_init(TaskPool::default), Queries::new(world));
    let offer = |(job, slot): &mut (Job, Slot)| {
        if slot.is_some() {
            return None;
        }
        let (character, mut casts) =
            (world.get::<CharacterState>(job.entity)?.character()?, job.casts.take());
        let query = queries.of(job.entity);
        let outcome = match &mut casts {
            Some(casts) => plan(job, character, &CastRecorder::new(&query, |cast| casts.push(cast)), slot),
            None => plan(job, character, &query, slot),
        };
        job.casts = casts;
        outcome
    };
    let batches =
        jobs.list().par_chunk_map_mut(pool, BATCH, |_, jobs| jobs.iter_mut().map(offer).collect::<Vec<_>>());
    batches.into_iter().flatten().collect()
}

/// What is left to do for one type of moves once the plans are committed.
pub(super) type Finish = Box<dyn FnOnce(&mut World, &mut Jobs)>;

/// What the plugin does for the characters that have one type of moves.
#[derive(Clone, Copy)]
pub(super) struct MovesType {
    pub take_input: fn(&mut World),
    pub plan: fn(&World, &mut Jobs, f32) -> Finish,
    pub shift: fn(&mut World, Vec3),
    pub forget_taps: fn(&mut World, Entity),
}

#[derive(Resource, Default)]
pub(super) struct Registry(pub Vec<MovesType>);

impl Registry {
    pub fn types(world: &World) -> Vec<MovesType> {
        world.get_resource::<Self>().map_or(Vec::new(), |registry| registry.0.clone())
    }
}
