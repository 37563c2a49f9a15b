//! The world that a call is about. Most backends answer its casts themselves. One whose engine's are rough or slow hands over
//! the shapes around a cast instead, and they are met here, as the Rust adapters do it.

use std::cell::RefCell;

use surefoot_core::*;
use surefoot_host::{Host, Method, Slots, answer};
use surefoot_parry::{Casts, Mover, grown, overlap};

use crate::geometry::Piece;

/// The casts of a tick are likely to stay within this many radii of the first.
const SLACK: f32 = 1.5;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct World {
    hands_over_shapes: bool,
}

/// The pieces in a box, as they are to one caster.
#[derive(Default)]
pub struct Gathered {
    bounds: Option<([Vector; 2], Option<BodyId>)>,
    pieces: Vec<Piece>,
}

/// Adds the piece that is in the buffer, for the backend that is gathering.
#[unsafe(no_mangle)]
extern "C" fn offer(gathered: &mut Gathered, shape: Option<&'static crate::geometry::Stored>) {
    gathered.pieces.push(Piece::read(&mut Slots::default(), shape));
}

impl Gathered {
    /// The pieces that may lie in `bounds`.
    fn around(
        &mut self,
        bounds: [Vector; 2],
        ray: &Ray,
        radius: f32,
    ) -> Result<impl Iterator<Item = &Piece>> {
        let covers = |[min, max]: [Vector; 2]| min <= bounds[0] && bounds[1] <= max;
        if !self.bounds.is_some_and(|(known, caster)| caster == ray.caster && covers(known)) {
            let wide @ [min, max] = grown(bounds, SLACK * radius);
            self.bounds = None;
            self.pieces.clear();
            let address = std::ptr::from_mut(self).expose_provenance() as f64;
            Slots::default().put_number(address).put(min).put(max).put(ray.caster).put(ray.dt);
            Host::ask_for(ray.caster, Method::Gather)?;
            self.bounds = Some((wide, ray.caster));
        }
        Ok(self.pieces.iter().filter(move |piece| overlap(piece.bounds, bounds)))
    }
}

fn surface_of(piece: &Piece, point: Vector, dt: Option<f32>) -> Result<Surface> {
    let mut surface = Surface::default();
    surface.body = piece.body;
    if piece.is_plain {
        return Ok(surface);
    }
    Slots::default().put(piece.collider).put(point);
    let Some(mut answer) = Host::ask(Method::Describe)? else { return Ok(surface) };
    let surface: Surface = answer.get();
    // That of a platform which is moved by its pose comes with the velocity of its last move.
    Ok(match answer.get::<Option<Vector>>().zip(dt) {
        Some((earlier, dt)) => surface.with_last_moves(point, [surface.velocity_at(point), earlier], dt),
        None => surface,
    })
}

impl Casts for World {
    type Cache = RefCell<Gathered>;

    fn cast(
        &self,
        sweep: &Sweep,
        kind: Option<MarkKind>,
        cache: Option<&Self::Cache>,
    ) -> Result<Option<Hit>> {
        sweep.validate()?;
        let (own, ray, mut first, mut failure) = (RefCell::default(), &sweep.path, None, Ok(()));
        let mut gathered = cache.unwrap_or(&own).borrow_mut();
        let impact = Mover::from(sweep).against_parts(|bounds, nearest| {
            match gathered.around(bounds, ray, sweep.radius) {
                Ok(pieces) => {
                    for piece in
                        pieces.filter(|piece| kind.map_or(piece.stops(ray), |kind| piece.mark == kind))
                    {
                        if nearest.test(|mover| piece.sweep(mover)) {
                            first = Some(*piece);
                        }
                    }
                }
                Err(error) => failure = Err(error),
            }
        });
        let Some((impact, piece)) = failure.map(|()| impact.zip(first))? else { return Ok(None) };
        Ok(Some(Hit::from(impact).with_collider(piece.collider).with_surface(surface_of(
            &piece,
            impact.point,
            ray.dt,
        )?)))
    }

    fn contacts(&self, query: &ContactQuery, cache: Option<&Self::Cache>) -> Result<ContactList> {
        query.validate()?;
        let (own, ray, mut failure) = (RefCell::default(), query.ray(query.half_axis, 0.0), Ok(()));
        let (mut gathered, mut contacts) = (cache.unwrap_or(&own).borrow_mut(), ContactList::new(query));
        for piece in gathered.around(query.bounds(), &ray, query.radius)?.filter(|piece| piece.stops(&ray)) {
            piece.touch(query, &mut |contact| match surface_of(piece, contact.point, ray.dt) {
                Ok(surface) => contacts.add(contact.with_collider(piece.collider).with_surface(surface)),
                Err(error) => failure = Err(error),
            });
        }
        failure.map(|()| contacts)
    }
}

impl PhysicsQuery for World {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        Host.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        if self.hands_over_shapes {
            self.cast(&Sweep::sphere(*ray, 0.0), None, None)
        } else {
            Host.cast_ray(ray)
        }
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        if self.hands_over_shapes { self.cast(sweep, None, None) } else { Host.cast_shape(sweep) }
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        if self.hands_over_shapes {
            self.cast(&Sweep::sphere(*ray, 0.0), Some(kind), None)
        } else {
            Host.cast_marked(ray, kind)
        }
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        if self.hands_over_shapes { self.contacts(query, None) } else { Host.find_contacts(query) }
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        Host.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        Host.gravity()
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        if self.hands_over_shapes { surefoot_parry::with_cache(self, work) } else { work(self) }
    }
}

surefoot_host::control_by_host!(World);

/// A cast of the game's own on a backend that hands over shapes: a sweep, and the kind of mark to look for if any.
#[unsafe(no_mangle)]
extern "C" fn cast(world: World) -> u32 {
    let slots = &mut Slots::default();
    answer(world.cast(&slots.get(), slots.get(), None), Slots::put)
}

#[unsafe(no_mangle)]
extern "C" fn find_contacts(world: World) -> u32 {
    answer(world.contacts(&Slots::default().get(), None), |slots, contacts| slots.put_list(&contacts))
}
