//! The world as a source of shapes.

use surefoot_core::{
    BodyId, BodyState, ColliderId, ContactList, ContactQuery, Hit, MarkKind, Overlap, PhysicsQuery, Ray,
    Result, StepReport, Surface, Sweep, Vector,
};
use surefoot_geometry::{self as geometry, Aabb, Filter, Piece, Shape, ShapeSource};

use crate::BuiltinWorld;
use crate::shape::Owned;
use crate::slots::{Prop, Slot, Thing, slot_of};

impl BuiltinWorld {
    /// Calls `found` with each slot within `bounds` that `caster` meets.
    #[inline]
    pub(crate) fn for_each_met<'a>(
        &'a self,
        bounds: &Aabb,
        caster: Option<BodyId>,
        mut found: impl FnMut(u32, &'a Slot),
    ) -> Result<()> {
        let own = caster.map(|id| self.slots.get(id)).transpose()?;
        let ignored = own.and_then(Slot::capsule).map_or(&[][..], |capsule| &capsule.ignored);
        self.space.for_each(bounds, caster.map(slot_of), |slot| {
            let other = &self.slots[slot];
            if own.is_none_or(|own| own.layers.meets(other.layers))
                && !ignored.contains(&self.slots.id_of(slot))
            {
                found(slot, other);
            }
        });
        Ok(())
    }
}

impl ShapeSource for BuiltinWorld {
    fn gather<'a>(&'a self, bounds: &Aabb, filter: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        self.for_each_met(bounds, filter.caster, |slot, other| {
            let id = self.slots.id_of(slot);
            let mut piece = Piece::lent(Self::collider_of(id));
            (piece.body, piece.bounds) = (Some(id), *self.space.bounds(slot));
            match &other.thing {
                Thing::Prop(Prop { collider, motion }) => {
                    (piece.shape, piece.pose, piece.margin) =
                        (collider.shape.plain(), collider.pose, collider.margin);
                    piece.mark = collider.mark.map_or(MarkKind::Solid, |mark| mark.kind);
                    piece.is_sensor = collider.is_trigger || piece.mark == MarkKind::Water;
                    piece.is_scenery = motion.is_none() && collider.mark.is_none();
                }
                Thing::Character(capsule) if capsule.body.is_solid => {
                    let own = &capsule.body.capsule;
                    piece.shape = Some(Shape::Capsule { ends: own.segment(), radius: own.radius });
                    piece.pose.translation.vector = own.position;
                }
                _ => return,
            }
            found(&piece);
        })
    }

    fn surface(&self, collider: ColliderId, point: Vector, filter: &Filter) -> Result<Surface> {
        let (id, dt) = (BodyId(collider.0), filter.dt.filter(|&dt| dt > 0.0).unwrap_or(self.last_dt));
        Ok(match &self.slots.get(id)?.thing {
            Thing::Prop(prop) => prop.surface(id, point, &self.timing, dt),
            Thing::Character(capsule) => {
                let (body, BodyState { position, velocity, .. }) = (&capsule.body, capsule.body.state());
                let kind = if body.is_released { Surface::dynamic } else { Surface::character };
                kind(id, body.capsule.mass).with_motion(position, velocity, Vector::zeros())
            }
            Thing::None => Surface::default(),
        })
    }

    fn lend(&self, collider: ColliderId, filter: &Filter, visit: &mut dyn FnMut(Shape<'_>)) {
        let id = BodyId(collider.0);
        let Some(prop) = self.slots.get(id).ok().and_then(Slot::prop) else { return };
        match (&prop.collider.shape, filter.caster.and_then(|own| self.slots.get(own).ok()?.capsule())) {
            (Owned::Mesh(mesh), Some(own)) => visit(Shape::Mesh(&own.meshes.view(&**mesh, |&key| key == id))),
            (shape, _) => shape.lend(visit),
        }
    }
}

impl PhysicsQuery for BuiltinWorld {
    #[inline]
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        Ok(match &self.slots.get(body)?.thing {
            Thing::Character(capsule) => capsule.body.state(),
            Thing::Prop(prop) => {
                let pose = &prop.collider.pose;
                BodyState::new(pose.translation.vector, prop.velocity(self.last_dt))
                    .with_rotation(pose.rotation.coords.into())
            }
            Thing::None => BodyState::default(),
        })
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

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        Ok(self.slots.get(body)?.capsule().map(|capsule| capsule.body.report()).unwrap_or_default())
    }

    /// Its step leaves a planned move among scenery as it is.
    fn contact_range(&self) -> f32 {
        0.0
    }

    fn gravity(&self) -> Option<Vector> {
        Some(self.gravity)
    }

    #[inline]
    fn with_cache(&self, work: &mut dyn FnMut(&dyn PhysicsQuery)) {
        geometry::with_cache(self, self, work);
    }
}
