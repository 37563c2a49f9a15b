//! One step of the whole world.

use alloc::vec::Vec;

use surefoot_core::step::{Limit, Particle, solve};
use surefoot_core::{BodyId, Result};
use surefoot_geometry::Aabb;

use crate::BuiltinWorld;
use crate::slots::{Capsule, Thing, slot_of};

/// The solver's lists, which are kept so that a step allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    particles: Vec<Particle>,
    limits: Vec<Limit>,
}

impl BuiltinWorld {
    pub(crate) fn take_step(&mut self, dt: f32) -> Result<()> {
        let Scratch { mut particles, mut limits } = core::mem::take(&mut self.scratch);
        for index in 0..self.characters.len() {
            let slot = self.characters[index];
            if self.may_be_limited(slot)? {
                self.add_limits(slot, &mut particles, &mut limits, dt)?;
            }
        }
        solve(&mut particles, &mut limits, dt);
        self.step_platforms(dt);
        self.trigger_events.clear();
        for index in 0..self.characters.len() {
            let slot = self.characters[index];
            let Thing::Character(capsule) = &mut self.slots[slot].thing else { continue };
            let Capsule { body, particle, inside, .. } = &mut **capsule;
            let (start, from) = (body.particle(self.gravity, dt), body.capsule.position);
            body.advance(
                &start,
                particle.take().and_then(|place| particles.get(place)).unwrap_or(&start),
                dt,
            );
            let (has_moved, is_in_any) = (body.capsule.position != from, !inside.is_empty());
            if has_moved {
                self.refit(slot);
            }
            if self.trigger_count > 0 || is_in_any {
                self.pass_triggers(slot, from)?;
            }
        }
        particles.clear();
        limits.clear();
        (self.scratch, self.changed, self.last_dt) = (Scratch { particles, limits }, None, dt);
        Ok(())
    }

    /// A plan that has found nothing near holds, unless something that moves is near, or scenery has changed since.
    #[inline]
    fn may_be_limited(&self, slot: u32) -> Result<bool> {
        let Some(Capsule { body, .. }) = self.slots[slot].capsule() else { return Ok(false) };
        let [min, max] = body.contact_query().bounds();
        let bounds = Aabb { min, max };
        if !body.is_clear() || self.changed.is_some_and(|changed| changed.overlaps(&bounds)) {
            return Ok(true);
        }
        let mut is_near = false;
        self.for_each_met(&bounds, Some(self.slots.id_of(slot)), |_, other| {
            is_near |= other.prop().is_none_or(|prop| prop.motion.is_some());
        })?;
        Ok(is_near)
    }

    #[inline(never)]
    fn add_limits(
        &mut self,
        slot: u32,
        particles: &mut Vec<Particle>,
        limits: &mut Vec<Limit>,
        dt: f32,
    ) -> Result<()> {
        let (id, Some(Capsule { body, .. })) = (self.slots.id_of(slot), self.slots[slot].capsule()) else {
            return Ok(());
        };
        for mut limit in body.limits(self, id, body.particle(self.gravity, dt), dt)? {
            let ignores = |other: BodyId| {
                self.slots[slot_of(other)].capsule().is_some_and(|other| other.ignored.contains(&id))
            };
            if !limit.loose_body.is_some_and(ignores) {
                limit.own = self.particle_of(id, particles, dt)?;
                limit.other =
                    limit.loose_body.map(|other| self.particle_of(other, particles, dt)).transpose()?;
                limits.push(limit);
            }
        }
        Ok(())
    }

    fn particle_of(&mut self, id: BodyId, particles: &mut Vec<Particle>, dt: f32) -> Result<usize> {
        let Capsule { body, particle, .. } = self.slots.capsule_mut(id)?;
        Ok(*particle.get_or_insert_with(|| {
            particles.push(body.particle(self.gravity, dt));
            particles.len() - 1
        }))
    }
}
