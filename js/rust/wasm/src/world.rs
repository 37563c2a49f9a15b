//! The world that a call is about. Most backends answer its casts themselves. One whose engine's are rough or slow is a
//! source of shapes instead, as the Rust adapters are.

use surefoot_core::*;
use surefoot_geometry::{self as geometry, Aabb, Filter, Piece, ShapeSource};
use surefoot_host::{Host, Method, Slots, answer};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct World {
    hands_over_shapes: bool,
}

impl ShapeSource for World {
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

impl PhysicsQuery for World {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        Host.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        if self.hands_over_shapes { geometry::cast_ray(self, ray) } else { Host.cast_ray(ray) }
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        if self.hands_over_shapes { geometry::cast_shape(self, sweep) } else { Host.cast_shape(sweep) }
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        if self.hands_over_shapes {
            geometry::cast_marked(self, ray, kind)
        } else {
            Host.cast_marked(ray, kind)
        }
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        if self.hands_over_shapes { geometry::find_contacts(self, query) } else { Host.find_contacts(query) }
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        if self.hands_over_shapes {
            geometry::find_overlaps(self, query, found)
        } else {
            Host.find_overlaps(query, found)
        }
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        Host.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        Host.gravity()
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        if self.hands_over_shapes { geometry::with_cache(self, self, work) } else { work(self) }
    }
}

surefoot_host::control_by_host!(World);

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
