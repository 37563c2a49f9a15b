//! The queries of the full mock. An expectation cannot reach its own mock, which is what `with_cache` has to hand to
//! its work. So mockall mocks a trait of the same names, and [`PhysicsQuery`] calls that.

use super::MockFullPhysics;
use surefoot_core::{
    BodyId, BodyState, ContactList, ContactQuery, Filtered, Hit, MarkKind, Overlap, PhysicsQuery, Ray,
    Result, StepReport, Sweep, Vector,
};

macro_rules! queries {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        pub trait Queries {
            $(fn $name(&self, $($argument: $type),*) -> $result;)*
            fn find_overlaps(&self, query: &ContactQuery) -> Result<Vec<Overlap>>;
            fn with_cache(&self);
            fn with_filter(&self);
        }

        impl PhysicsQuery for MockFullPhysics {
            $(fn $name(&self, $($argument: $type),*) -> $result {
                Queries::$name(self, $($argument),*)
            })*

            fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
                Queries::find_overlaps(self, query).map(|overlaps| overlaps.into_iter().for_each(found))
            }

            fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
                Queries::with_cache(self);
                work(self);
            }

            fn with_filter(&self, keeps: &dyn Fn(Option<BodyId>) -> bool, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
                Queries::with_filter(self);
                work(&Filtered { world: self, keeps });
            }
        }
    };
}

queries! {
    body_state(body: BodyId) -> Result<BodyState>;
    cast_ray(ray: &Ray) -> Result<Option<Hit>>;
    cast_shape(sweep: &Sweep) -> Result<Option<Hit>>;
    cast_marked(ray: &Ray, kind: MarkKind) -> Result<Option<Hit>>;
    find_contacts(query: &ContactQuery) -> Result<ContactList>;
    step_report(body: BodyId) -> Result<StepReport>;
    gravity() -> Option<Vector>;
    contact_range() -> f32;
}
