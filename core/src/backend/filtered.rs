//! The default [`PhysicsQuery::with_filter`], which can only drop what a cast has found.

use crate::{
    BodyId, BodyState, ContactList, ContactQuery, Hit, MarkKind, Overlap, PhysicsQuery, Ray, Result,
    StepReport, Sweep, Vector,
};

#[doc(hidden)]
#[expect(missing_debug_implementations, reason = "it holds a function")]
pub struct Filtered<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub keeps: &'a dyn Fn(Option<BodyId>) -> bool,
}

impl Filtered<'_> {
    fn kept(&self, hit: Option<Hit>) -> Option<Hit> {
        hit.filter(|hit| (self.keeps)(hit.surface.body))
    }
}

impl PhysicsQuery for Filtered<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        self.world.body_state(body)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        Ok(self.kept(self.world.cast_ray(ray)?))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        Ok(self.kept(self.world.cast_shape(sweep)?))
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        Ok(self.kept(self.world.cast_marked(ray, kind)?))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let mut kept = ContactList::new(query);
        let found = self.world.find_contacts(query)?;
        found
            .iter()
            .filter(|contact| (self.keeps)(contact.surface.body))
            .for_each(|&contact| kept.add(contact));
        Ok(kept)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        self.world.find_overlaps(query, &mut |overlap| {
            if (self.keeps)(overlap.contact.surface.body) {
                found(overlap);
            }
        })
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        self.world.step_report(body)
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }
}
