//! The casts of [`PhysicsQuery`], made of what a [`ShapeSource`] lists.

use core::cell::RefCell;

use arrayvec::ArrayVec;
use surefoot_core::{
    BodyId, BodyState, CapsuleContact, ColliderId, ContactList, ContactQuery, Hit, MarkKind, Overlap,
    PhysicsQuery, Ray, Result, StepReport, Surface, Sweep, Vector,
};

use crate::source::Filtered;
use crate::sweep::{Impact, Mover};
use crate::{Aabb, Filter, Piece, ShapeSource, Solid, water};

/// Among more pieces than this, each cast gathers for itself.
const CAPACITY: usize = 32;
/// The later casts of a tick are likely to stay within this many radii of the first.
const SLACK: f32 = 0.75;

/// [`PhysicsQuery::cast_ray`] among the shapes of `source`.
///
/// # Errors
/// What [`Ray::validate`] or the source gives.
pub fn cast_ray(source: &dyn ShapeSource, ray: &Ray) -> Result<Option<Hit>> {
    cast_shape(source, &Sweep::sphere(*ray, 0.0))
}

/// [`PhysicsQuery::cast_shape`] among the shapes of `source`.
///
/// # Errors
/// What [`Sweep::validate`] or the source gives.
pub fn cast_shape(source: &dyn ShapeSource, sweep: &Sweep) -> Result<Option<Hit>> {
    sweep.validate()?;
    Shapes { source, near: None }.cast(&sweep.path, sweep.into(), None)
}

/// [`PhysicsQuery::cast_marked`] among the shapes of `source`.
///
/// # Errors
/// What [`Ray::validate`] or the source gives.
pub fn cast_marked(source: &dyn ShapeSource, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
    Shapes { source, near: None }.cast_marked(ray, kind)
}

/// [`PhysicsQuery::find_contacts`] among the shapes of `source`.
///
/// # Errors
/// What [`ContactQuery::validate`] or the source gives.
pub fn find_contacts(source: &dyn ShapeSource, query: &ContactQuery) -> Result<ContactList> {
    Shapes { source, near: None }.find_contacts(query)
}

/// [`PhysicsQuery::find_overlaps`] among the shapes of `source`.
///
/// # Errors
/// What [`ContactQuery::validate`] or the source gives.
pub fn find_overlaps(
    source: &dyn ShapeSource,
    query: &ContactQuery,
    found: &mut dyn FnMut(Overlap),
) -> Result<()> {
    Shapes { source, near: None }.find_overlaps(query, found)
}

/// [`PhysicsQuery::with_cache`] for a `world` whose shapes `source` lists, which is mostly the same value. The casts of `work`
/// share what the first of them gathers.
#[inline]
pub fn with_cache(
    world: &dyn PhysicsQuery,
    source: &dyn ShapeSource,
    work: &mut dyn FnMut(&dyn PhysicsQuery),
) {
    let near = RefCell::new(Neighbourhood { known: None, is_whole: false, pieces: ArrayVec::new() });
    work(&Cached { world, shapes: Shapes { source, near: Some(&near) } });
}

/// The pieces in a box, as they are to one caster.
struct Neighbourhood<'s> {
    known: Option<(Aabb, Filter)>,
    /// Whether there was room for all of them.
    is_whole: bool,
    pieces: ArrayVec<Piece<'s>, CAPACITY>,
}

struct Shapes<'s, 'n> {
    source: &'s dyn ShapeSource,
    near: Option<&'n RefCell<Neighbourhood<'s>>>,
}

/// What it takes to describe a piece that was met.
#[derive(Clone, Copy)]
struct Met {
    collider: ColliderId,
    body: Option<BodyId>,
    is_scenery: bool,
}

impl Met {
    fn of(&Piece { collider, body, is_scenery, .. }: &Piece<'_>) -> Self {
        Self { collider, body, is_scenery }
    }
}

impl<'s> Shapes<'s, '_> {
    /// Calls `visit` with each piece that is `wanted` and may lie in `bounds`, for a cast of this `radius`.
    #[inline]
    fn for_each(
        &self,
        bounds: &Aabb,
        radius: f32,
        filter: &Filter,
        wanted: impl Fn(&Piece<'_>) -> bool,
        mut visit: impl FnMut(&Piece<'s>),
    ) -> Result<()> {
        if let Some(near) = self.near.map(RefCell::borrow_mut).as_deref_mut() {
            let mut is_known =
                near.known.as_ref().is_some_and(|(known, asker)| asker == filter && known.contains(bounds));
            if !is_known && radius > 0.0 {
                near.gather(self.source, bounds.grown(SLACK * radius), filter)?;
                is_known = true;
            }
            if is_known && near.is_whole {
                near.pieces
                    .iter()
                    .filter(|piece| wanted(piece) && piece.bounds.overlaps(bounds))
                    .for_each(visit);
                return Ok(());
            }
        }
        self.source.gather(bounds, filter, &mut |piece| {
            if wanted(piece) && piece.bounds.overlaps(bounds) {
                visit(piece);
            }
        })
    }

    #[inline]
    fn with_solid(&self, piece: &Piece<'_>, filter: &Filter, mut work: impl FnMut(Solid<'_>)) {
        let (pose, margin) = (&piece.pose, piece.margin);
        match &piece.shape {
            Some(shape) => work(Solid { shape, pose, margin }),
            None => self
                .source
                .lend(piece.collider, filter, &mut |shape| work(Solid { shape: &shape, pose, margin })),
        }
    }

    #[inline]
    fn surface(&self, met: Met, point: Vector, filter: &Filter) -> Result<Surface> {
        if !met.is_scenery {
            return self.source.surface(met.collider, point, filter);
        }
        Ok(met.body.map_or_else(Surface::default, Surface::fixed))
    }

    #[inline]
    fn hit(&self, first: Option<(Impact, Met)>, filter: &Filter) -> Result<Option<Hit>> {
        let Some((impact, met)) = first else { return Ok(None) };
        let surface = self.surface(met, impact.point, filter)?;
        Ok(Some(Hit::from(impact).with_collider(met.collider).with_surface(surface)))
    }

    /// The first thing on the way of `mover` that is solid, or that is marked as `kind`.
    fn cast(&self, ray: &Ray, mut mover: Mover, kind: Option<MarkKind>) -> Result<Option<Hit>> {
        let (filter, mut first) = (&Filter { caster: ray.caster, dt: ray.dt }, None);
        let mut from = 0.0;
        loop {
            let to = mover.stretch_end(from, ray.length);
            let wanted =
                |piece: &Piece<'_>| kind.map_or(piece.stops(ray.skips_one_way), |kind| piece.mark == kind);
            self.for_each(
                &mover.core([from, to]).grown(mover.radius),
                mover.radius,
                filter,
                wanted,
                |piece| {
                    self.with_solid(piece, filter, |solid| {
                        if let Some(impact) = solid.sweep(&mover) {
                            (mover.length, first) = (impact.distance, Some((impact, Met::of(piece))));
                        }
                    });
                },
            )?;
            if to >= mover.length {
                return self.hit(first, filter);
            }
            from = to;
        }
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        ray.validate()?;
        if kind != MarkKind::Water {
            return self.cast(ray, ray.into(), Some(kind));
        }
        let (filter, mut mover, mut first) =
            (&Filter { caster: ray.caster, dt: ray.dt }, Mover::from(ray), None);
        self.for_each(
            &water::search_bounds(&mover),
            0.0,
            filter,
            |piece| piece.mark == kind,
            |piece| {
                self.with_solid(piece, filter, |solid| {
                    if let Some(impact) = solid.enter_water(&mover) {
                        (mover.length, first) = (impact.distance, Some((impact, Met::of(piece))));
                    }
                });
            },
        )?;
        self.hit(first, filter)
    }

    /// Calls `found` with each contact of the pieces that are `wanted`.
    #[inline]
    fn touch(
        &self,
        query: &ContactQuery,
        wanted: impl Fn(&Piece<'_>) -> bool,
        mut found: impl FnMut(&Piece<'_>, CapsuleContact),
    ) -> Result<()> {
        query.validate()?;
        let (filter, [min, max], mut failure) =
            (&Filter { caster: query.caster, dt: query.dt }, query.bounds(), Ok(()));
        self.for_each(&Aabb { min, max }, query.radius, filter, wanted, |piece| {
            self.with_solid(piece, filter, |solid| {
                solid.touch(
                    &query.into(),
                    &mut |near| match self.surface(Met::of(piece), near.point, filter) {
                        Ok(surface) => {
                            found(piece, near.contact().with_collider(piece.collider).with_surface(surface))
                        }
                        Err(error) => failure = Err(error),
                    },
                );
            });
        })?;
        failure
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let mut contacts = ContactList::new(query);
        self.touch(query, |piece| piece.stops(query.skips_one_way), |_, contact| contacts.add(contact))?;
        Ok(contacts)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        let is_wanted = |piece: &Piece<'_>| {
            if piece.is_sensor {
                piece.mark == MarkKind::Solid
            } else {
                !piece.is_scenery && piece.stops(query.skips_one_way)
            }
        };
        self.touch(query, is_wanted, |piece, contact| found(Overlap { contact, is_sensor: piece.is_sensor }))
    }
}

impl<'s> Neighbourhood<'s> {
    fn gather(&mut self, source: &'s dyn ShapeSource, bounds: Aabb, filter: &Filter) -> Result<()> {
        (self.known, self.is_whole) = (None, true);
        self.pieces.clear();
        source.gather(&bounds, filter, &mut |piece| {
            if self.pieces.is_full() { self.is_whole = false } else { self.pieces.push(*piece) }
        })?;
        self.known = Some((bounds, *filter));
        Ok(())
    }
}

struct Cached<'s, 'n> {
    world: &'n dyn PhysicsQuery,
    shapes: Shapes<'s, 'n>,
}

impl PhysicsQuery for Cached<'_, '_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.world.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        ray.validate()?;
        self.shapes.cast(ray, ray.into(), None)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        sweep.validate()?;
        self.shapes.cast(&sweep.path, sweep.into(), None)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.shapes.cast_marked(ray, kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        self.shapes.find_contacts(query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        self.shapes.find_overlaps(query, found)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.world.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }

    fn with_filter(&self, keeps: &dyn Fn(Option<BodyId>) -> bool, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        let source = &Filtered { source: self.shapes.source, keeps };
        work(&Cached { world: self.world, shapes: Shapes { source, near: None } });
    }
}
