//! The world that a call is about. Most backends answer its casts themselves. One whose engine's are rough or slow is a
//! source of shapes instead, as the Rust adapters are.

use surefoot_core::*;
use surefoot_geometry::{self as geometry, Aabb, Filter, Piece, ShapeSource};
use surefoot_host::{Host, Method, Numbers, Slots, answer};

/// 0 for a backend that casts, 1 for one that hands over shapes, and 2 for the built-in world, which also wants to know of clear
/// moves. Any other is the address of the [`Solo`] of a tick that JavaScript is playing.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct World(usize);

impl World {
    const SHAPES: usize = 1;
    const BUILTIN: usize = 2;

    fn solo(self) -> Option<&'static mut Solo<'static>> {
        // SAFETY: JavaScript has that address only while `alone::play_tick` lends it, and calls one export at a time with it.
        (self.0 > Self::BUILTIN).then(|| unsafe { &mut *std::ptr::with_exposed_provenance_mut(self.0) })
    }

    fn query(self) -> &'static dyn PhysicsQuery {
        match self.solo() {
            Some(solo) => solo,
            None if self.0 == Self::SHAPES => &Shapes,
            None => &Host,
        }
    }

    fn control(self) -> &'static mut dyn PhysicsControl {
        match self.solo() {
            Some(solo) => solo,
            // It has no size, so nothing is allocated.
            None => Box::leak(Box::new(Host)),
        }
    }
}

forward_query!(World);

surefoot_host::control_by_host!(
    World,
    |this| this.control(),
    fn note_move(&mut self, body: BodyId, is_clear: bool) {
        if self.0 >= Self::BUILTIN {
            self.control().note_move(body, is_clear);
        }
    }
);

/// A backend that hands over shapes.
struct Shapes;

impl ShapeSource for Shapes {
    fn gather<'a>(&'a self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        let mut pieces = Vec::<Piece<'static>>::new();
        let address = std::ptr::from_mut(&mut pieces).expose_provenance() as f64;
        Slots::default()
            .put_number(address)
            .put(bounds.min)
            .put(bounds.max)
            .put(filter.caster)
            .put(filter.dt);
        Host::ask_for(filter.caster, Method::Gather)?;
        pieces.iter().for_each(found);
        Ok(())
    }

    fn surface(&self, collider: ColliderId, point: Vector, filter: &Filter) -> Result<Surface> {
        Slots::default().put(collider).put(point).put(filter.dt);
        Ok(Host::ask(Method::Describe)?.map(|mut answer| answer.get()).unwrap_or_default())
    }
}

impl PhysicsQuery for Shapes {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        Host.body_state(body)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        Host.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        Host.gravity()
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        geometry::cast_ray(self, ray)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        geometry::cast_shape(self, sweep)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        geometry::cast_marked(self, ray, kind)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        geometry::find_contacts(self, query)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        geometry::find_overlaps(self, query, found)
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        geometry::with_cache(self, self, work);
    }
}

/// A cast of the game's own on a backend that hands over shapes: a sweep, and the kind of mark to look for if any.
#[unsafe(no_mangle)]
extern "C" fn cast(world: World) -> u32 {
    let slots = &mut Slots::default();
    let (sweep, kind): (Sweep, Option<MarkKind>) = (slots.get(), slots.get());
    answer(
        kind.map_or_else(|| world.cast_shape(&sweep), |kind| world.cast_marked(&sweep.path, kind)),
        Slots::put,
    )
}

#[unsafe(no_mangle)]
extern "C" fn find_contacts(world: World) -> u32 {
    answer(world.find_contacts(&Slots::default().get()), |slots, contacts| slots.put_list(&contacts))
}
