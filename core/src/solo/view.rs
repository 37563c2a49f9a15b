//! Casts in a world whose platforms are somewhere else. Each platform is asked by itself, with the cast moved to where the world has it.

use super::Stage;
use super::platforms::Platform;
use crate::{
    BodyId, BodyState, CapsuleContact, ContactList, ContactQuery, Hit, MarkKind, Overlap, PhysicsQuery, Ray,
    Result, StepReport, Surface, Sweep, Vector,
};

pub(super) struct View<'a> {
    pub world: &'a dyn PhysicsQuery,
    pub stage: &'a Stage,
}

type Caster<'a> = dyn Fn(Part<'_>, &dyn PhysicsQuery) -> Result<Option<Hit>> + 'a;

/// A platform, or all that is none.
#[derive(Clone, Copy)]
struct Part<'a>(Option<&'a Platform>);

impl Part<'_> {
    /// A point and a direction, to where the world has them.
    fn inward(self, point: Vector, way: Vector) -> (Vector, Vector) {
        let Some(Platform { shift, .. }) = self.0 else { return (point, way) };
        (shift.inverse_transform_point(&point.into()).coords, shift.inverse_transform_vector(&way))
    }

    fn outward(self, point: Vector, normal: Vector, surface: Surface) -> (Vector, Vector, Surface) {
        let Some(platform) = self.0 else {
            let still = Vector::zeros();
            return (
                point,
                normal,
                Surface { catch_up: still, ..surface.with_motion(surface.center, still, still) },
            );
        };
        (
            platform.shift.transform_point(&point.into()).coords,
            platform.shift * normal,
            platform.moving(surface),
        )
    }

    fn ray(self, ray: &Ray) -> Ray {
        let (origin, direction) = self.inward(ray.origin, ray.direction);
        Ray { origin, direction, ..*ray }
    }

    fn query(self, query: &ContactQuery) -> ContactQuery {
        let (center, half_axis) = self.inward(query.center, query.half_axis);
        ContactQuery { center, half_axis, ..*query }
    }

    fn contact(self, contact: CapsuleContact) -> CapsuleContact {
        let (point, normal, surface) = self.outward(contact.point, contact.normal, contact.surface);
        CapsuleContact { point, normal, surface, ..contact }
    }
}

impl View<'_> {
    /// Calls `ask` with each part, and with a world that has only that part.
    fn for_each_part(&self, ask: &mut dyn FnMut(Part<'_>, &dyn PhysicsQuery) -> Result<()>) -> Result<()> {
        let (platforms, mut result) = (&self.stage.platforms, Ok(()));
        if platforms.all.is_empty() && self.stage.rules.is_none() && self.stage.held.is_none() {
            return ask(Part(None), self.world);
        }
        self.world.with_cache(&mut |world| {
            for platform in platforms.all.iter().map(Some).chain([None]) {
                let keeps = |body| match platform {
                    Some(platform) => body == Some(platform.body),
                    None => !platforms.has(body) && !self.stage.passes(body),
                };
                world.with_filter(&keeps, &mut |world| {
                    result = result.and_then(|()| ask(Part(platform), world))
                });
            }
        });
        result
    }

    fn nearest(&self, cast: &Caster<'_>) -> Result<Option<Hit>> {
        let mut nearest = None::<Hit>;
        self.for_each_part(&mut |part, world| {
            if let Some(hit) =
                cast(part, world)?.filter(|hit| nearest.is_none_or(|old| hit.distance < old.distance))
            {
                let (point, normal, surface) = part.outward(hit.point, hit.normal, hit.surface);
                nearest = Some(Hit { point, normal, surface, ..hit });
            }
            Ok(())
        })?;
        Ok(nearest)
    }
}

impl PhysicsQuery for View<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        if body == self.stage.id {
            return Ok(self.stage.body.state());
        }
        let now = self.world.body_state(body)?;
        let part = Part(self.stage.platforms.all.iter().find(|platform| platform.body == body));
        let (position, _, surface) = part.outward(now.position, Vector::zeros(), Surface::default());
        let rotation = now
            .rotation
            .map(|rotation| part.0.map_or(rotation, |platform| platform.shift.rotation * rotation));
        // Nothing but the character can be moved here.
        Ok(BodyState { position, velocity: surface.velocity_at(position), rotation, is_disabled: true })
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.nearest(&|part, world| world.cast_ray(&part.ray(ray)))
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.nearest(&|part, world| {
            let (_, half_axis) = part.inward(Vector::zeros(), sweep.half_axis);
            world.cast_shape(&Sweep { path: part.ray(&sweep.path), half_axis, ..*sweep })
        })
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.nearest(&|part, world| world.cast_marked(&part.ray(ray), kind))
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let mut all = ContactList::new(query);
        self.for_each_part(&mut |part, world| {
            let found = world.find_contacts(&part.query(query))?;
            found.iter().for_each(|&contact| all.add(part.contact(contact)));
            Ok(())
        })?;
        Ok(all)
    }

    fn find_overlaps(&self, query: &ContactQuery, found: &mut dyn FnMut(Overlap)) -> Result<()> {
        self.for_each_part(&mut |part, world| {
            world.find_overlaps(&part.query(query), &mut |overlap| {
                found(Overlap { contact: part.contact(overlap.contact), ..overlap });
            })
        })
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        if body != self.stage.id { self.world.step_report(body) } else { Ok(self.stage.body.report()) }
    }

    fn gravity(&self) -> Option<Vector> {
        self.world.gravity()
    }

    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        self.world.with_cache(&mut |world| work(&View { world, stage: self.stage }));
    }
}
