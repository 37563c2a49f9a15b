//! The second stage: where the step left the body, what is near it, and what it stands on.

use super::{Context, squeeze};
use crate::moves::surfaces;
use crate::sense::{
    Metrics, NearbyHits, Sensor, StepBase, Support, SupportKind, probe, probe_near, support_in_contacts,
};
use crate::{BodyKind, Hit, Result, Vector};

pub(super) struct Observed<'a> {
    /// From where the last plan put the feet to where they are, or zero if that is only rounding.
    pub miss: Vector,
    /// What is near. In open space nobody asks.
    pub contacts: Option<&'a [Hit]>,
    /// What it stands on at the start of the tick.
    pub ground: Option<Support>,
    /// How far it has to fall before one-way platforms hold it again.
    pub drop_left: f32,
}

impl Observed<'_> {
    /// The ground, unless the character lets itself through it.
    pub fn footing(&self) -> Option<&Support> {
        self.ground.as_ref().filter(|_| self.drop_left == 0.0)
    }

    pub fn is_displaced(&self) -> bool {
        self.miss != Vector::zeros()
    }

    /// The sensor for the stages that follow.
    pub fn sensor<'a>(&self, context: &Context<'a>) -> Sensor<'a> {
        Sensor { is_dropping: self.drop_left > 0.0, ..context.sensor }
    }
}

/// The contacts go into `near`: they are too large to be copied about in every tick.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn observe<'a>(
    context: &Context<'_>,
    has_turned: bool,
    near: &'a mut NearbyHits,
) -> Result<Observed<'a>> {
    let Context { request, last, ref sensor, .. } = *context;
    let is_displaced = (sensor.feet - last.feet).norm() > sensor.noise();
    let miss = if is_displaced { sensor.feet - last.feet } else { Vector::zeros() };
    let is_in_the_open =
        !(request.is_put_back || is_displaced || last.cache.is_near_wall || last.room.is_some());
    if !is_in_the_open {
        *near = contacts(context)?;
    }
    let contacts = (!is_in_the_open).then_some(near.as_slice());
    let ground = find_ground(context, contacts, is_displaced || has_turned)?.filter(Support::is_standable);
    let dropped_from = ground.as_ref().filter(|_| request.input.drop_down);
    let drop_left = dropped_from.and_then(|ground| surfaces::drop_from(sensor.metrics, ground));
    Ok(Observed { miss, contacts, ground, drop_left: drop_left.unwrap_or(last.drop_left) })
}

/// What is near the capsule, or near what a pressed one can grow to in this tick.
pub(super) fn contacts(Context { request, last, sensor, .. }: &Context<'_>) -> Result<NearbyHits> {
    let growth = last.room.map_or(0.0, |_| squeeze::growth(request.config.capsule, sensor.dt));
    sensor.contacts(Vector::zeros(), sensor.metrics.near + growth)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn find_ground(
    Context { request, sensor, last, .. }: &Context<'_>,
    contacts: Option<&[Hit]>,
    is_displaced: bool,
) -> Result<Option<Support>> {
    let (m, here) = (sensor.metrics, Vector::zeros());
    let afresh = |old: &Support| {
        let found = probe(sensor, here, m.hold() - old.rest.min(0.0), &last.step_base)?.support;
        match found.filter(Support::is_standable) {
            None if old.kind == SupportKind::Crease => support_in_contacts(sensor, here, &last.step_base),
            // A prop that it has rammed, and is still deep in, does not take it off the floor.
            Some(top)
                if top.surface.is_dynamic() && top.surface.body != old.surface.body && top.rest > m.near =>
            {
                let under_foot = |touch: &&Hit| {
                    touch.surface.body == old.surface.body
                        && touch.is_on_face()
                        && m.is_ground(touch.normal, &touch.surface)
                };
                let floor = contacts.into_iter().flatten().find(under_foot);
                Ok(Some(floor.map_or(top, |floor| Support {
                    kind: SupportKind::Face,
                    ..Support::resting_on(m, floor, here)
                })))
            }
            found => Ok(found),
        }
    };
    match last.support.as_ref().filter(|_| last.is_grounded()) {
        _ if !last.started => Ok(probe(sensor, here, m.gap + sensor.noise(), &StepBase::default())?.support),
        None => Ok(None),
        Some(old) if is_displaced => lone_floor(m, contacts.unwrap_or_default(), old)
            .map_or_else(|| afresh(old), |floor| Ok(Some(floor))),
        // The last tick sensed this very spot, and scenery is still where it was.
        Some(old) if old.surface.kind == BodyKind::Static && !request.input.jump => Ok(Some(*old)),
        // Unless it has just set off. A walk finds that out at its end, but a jump would leave first.
        Some(old) if old.surface.kind == BodyKind::Static => Ok(probe_near(sensor, here, old)?
            .filter(|found| found.surface.kind != BodyKind::Static)
            .or(Some(*old))),
        Some(old) => probe_near(sensor, here, old)?.map_or_else(|| afresh(old), |found| Ok(Some(found))),
    }
}

/// The face of the last ground, if that is the only one of `contacts` that is under the foot. It saves a probe.
fn lone_floor(m: &Metrics, contacts: &[Hit], old: &Support) -> Option<Support> {
    let mut below = contacts.iter().filter(|touch| m.rise(touch.point) < m.radius - m.near);
    let is_ground = |touch: &&Hit| {
        touch.is_on_face()
            && m.is_ground(touch.normal, &touch.surface)
            && touch.surface.body == old.surface.body
    };
    let floor = below.next().filter(is_ground).filter(|_| below.next().is_none())?;
    Some(Support { kind: SupportKind::Face, ..Support::resting_on(m, floor, Vector::zeros()) })
}
