//! Lets the casts of one character's tick share one walk down the engine's tree of colliders.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Hit, MarkKind, PhysicsQuery, Ray, Result, StepReport,
    Sweep, Vector,
};

use crate::boxes::{contains, grown, overlap};

/// Among more colliders than this, each cast searches for itself.
const CAPACITY: usize = 16;

/// The colliders around the first search that had a size, each with its box.
#[derive(Debug)]
pub struct Shortlist<T>(RefCell<Found<T>>);

#[derive(Debug)]
struct Found<T> {
    bounds: Option<[Vector; 2]>,
    is_whole: bool,
    colliders: ArrayVec<([Vector; 2], T), CAPACITY>,
}

impl<T> Default for Shortlist<T> {
    #[inline]
    fn default() -> Self {
        Self(RefCell::new(Found { bounds: None, is_whole: true, colliders: ArrayVec::new() }))
    }
}

impl<T> Shortlist<T> {
    /// Calls `visit` with each collider that `search` finds in `bounds`. Later casts are likely to stay within `slack` of it.
    #[inline]
    pub fn for_each(
        list: Option<&Self>,
        bounds: [Vector; 2],
        slack: f32,
        search: impl Fn([Vector; 2], &mut dyn FnMut([Vector; 2], T)),
        mut visit: impl FnMut(&mut T),
    ) {
        if let Some(found) = list.map(|list| list.0.borrow_mut()).as_deref_mut() {
            if found.bounds.is_none() && slack > 0.0 {
                search(*found.bounds.insert(grown(bounds, slack)), &mut |own, collider| {
                    found.is_whole &= found.colliders.try_push((own, collider)).is_ok();
                });
            }
            if found.is_whole && found.bounds.is_some_and(|known| contains(known, bounds)) {
                let near = found.colliders.iter_mut().filter(|(own, _)| overlap(*own, bounds));
                return near.for_each(|(_, collider)| visit(collider));
            }
        }
        search(bounds, &mut |_, mut collider| visit(&mut collider));
    }
}

/// A world whose casts can share what they look up.
pub trait Casts: PhysicsQuery {
    /// What they share.
    type Cache: Default;

    /// The first thing on the way that is solid, or that is marked as `kind`.
    fn cast(&self, sweep: &Sweep, kind: Option<MarkKind>, cache: Option<&Self::Cache>)
    -> Result<Option<Hit>>;

    /// As [`PhysicsQuery::find_contacts`].
    fn contacts(&self, query: &ContactQuery, cache: Option<&Self::Cache>) -> Result<ContactList>;
}

/// [`PhysicsQuery::with_cache`] for such a world.
#[inline]
pub fn with_cache<W: Casts>(world: &W, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
    work(&Cached { world, cache: &W::Cache::default() });
}

struct Cached<'a, W: Casts> {
    world: &'a W,
    cache: &'a W::Cache,
}

impl<W: Casts> PhysicsQuery for Cached<'_, W> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.world.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.world.cast(&Sweep::sphere(*ray, 0.0), None, Some(self.cache))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.world.cast(sweep, None, Some(self.cache))
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.world.cast(&Sweep::sphere(*ray, 0.0), Some(kind), Some(self.cache))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        self.world.contacts(query, Some(self.cache))
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.world.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }
}
