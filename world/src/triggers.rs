//! Which characters enter and leave which triggers.

use surefoot_core::step::Body;
use surefoot_core::{BodyId, ColliderId, ContactQuery, Result, Surface, Sweep, Vector};
use surefoot_geometry::{self as geometry, Aabb, Filter, Piece, Shape, ShapeSource};

use crate::slots::Capsule;
use crate::{BuiltinWorld, Collider};

/// How far beyond its capsule a character sets a trigger off, in radii. So one that lies flush with the floor fires too.
const REACH: f32 = 0.02;

/// A character that has entered a trigger, or has left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerEvent {
    /// The trigger. It can have been removed, which is one way to leave it.
    pub trigger: BodyId,
    /// The character's body.
    pub character: BodyId,
    /// Whether it has entered.
    pub has_entered: bool,
}

/// One collider as a solid world of its own.
struct Alone<'w>(&'w Collider);

impl ShapeSource for Alone<'_> {
    fn gather<'a>(&'a self, _: &Aabb, _: &Filter, found: &mut dyn FnMut(&Piece<'a>)) -> Result<()> {
        found(&Piece::lent(ColliderId(0)).with_pose(self.0.pose).with_margin(self.0.margin));
        Ok(())
    }

    fn surface(&self, _: ColliderId, _: Vector, _: &Filter) -> Result<Surface> {
        Ok(Surface::default())
    }

    fn lend(&self, _: ColliderId, _: &Filter, visit: &mut dyn FnMut(Shape<'_>)) {
        self.0.shape.lend(visit);
    }
}

impl Alone<'_> {
    fn holds(&self, capsule: &ContactQuery) -> Result<bool> {
        Ok(!geometry::find_contacts(self, capsule)?.is_empty())
    }

    /// Whether a capsule that has come a `way` can have skipped it.
    fn was_passed(&self, capsule: &ContactQuery, way: Vector) -> Result<bool> {
        let Some(back) = (-way).try_normalize(capsule.radius) else { return Ok(false) };
        let sweep = Sweep::capsule(capsule.ray(back, way.norm()), capsule.radius, capsule.half_axis);
        Ok(geometry::cast_shape(self, &sweep)?.is_some())
    }
}

/// The character from its soles to its head. Its collider ends a little above its feet.
fn whole_capsule(body: &Body) -> ContactQuery {
    let [low, high] = body.capsule.touch_sensor().segment();
    ContactQuery::new(
        body.capsule.position + (low + high) / 2.0,
        body.capsule.radius * (1.0 + REACH),
        (high - low) / 2.0,
        0.0,
    )
}

impl BuiltinWorld {
    /// What the latest step has brought. A character that has passed right through a trigger in it has entered and left.
    pub fn trigger_events(&self) -> &[TriggerEvent] {
        &self.trigger_events
    }

    /// The triggers that a character was in at the end of the latest step.
    pub fn triggers_around(&self, character: BodyId) -> &[BodyId] {
        self.slots.get(character).ok().and_then(|slot| slot.capsule()).map_or(&[], |capsule| &capsule.inside)
    }

    /// Notes the events of a character whose body has come `from` a place in this step.
    pub(crate) fn pass_triggers(&mut self, slot: u32, from: Vector) -> Result<()> {
        let (character, mut events) = (self.slots.id_of(slot), core::mem::take(&mut self.trigger_events));
        let Capsule { body, inside, .. } = self.slots.capsule_mut(character)?;
        let (is_solid, capsule, way, mut inside) =
            (body.is_solid, whole_capsule(body), body.capsule.position - from, core::mem::take(inside));
        // Those that it is still in are moved to the front.
        let ([min, max], mut kept, mut result) = (capsule.bounds(), 0, Ok(()));
        let mut tell = |trigger, has_entered| events.push(TriggerEvent { trigger, character, has_entered });
        let mut pass = |trigger: BodyId, alone: Alone<'_>| {
            let old = inside.iter().position(|&old| old == trigger);
            if alone.holds(&capsule)? {
                let place = old.unwrap_or_else(|| {
                    tell(trigger, true);
                    inside.push(trigger);
                    inside.len() - 1
                });
                inside.swap(kept, place);
                kept += 1;
            } else if old.is_none() && alone.was_passed(&capsule, way)? {
                [true, false].into_iter().for_each(|has_entered| tell(trigger, has_entered));
            }
            Ok(())
        };
        self.for_each_met(
            &Aabb { min, max }.joined(Aabb::new(min - way, max - way)),
            Some(character),
            |slot, other| {
                if let Some(prop) = other.prop().filter(|prop| prop.collider.is_trigger && is_solid) {
                    result = result.and_then(|()| pass(self.slots.id_of(slot), Alone(&prop.collider)));
                }
            },
        )?;
        inside.drain(kept..).for_each(|trigger| tell(trigger, false));
        (self.slots.capsule_mut(character)?.inside, self.trigger_events) = (inside, events);
        result
    }
}
