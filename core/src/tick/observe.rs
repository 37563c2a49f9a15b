//! The second stage: what the step did to the body, and what it stands on.

use super::Context;
use super::disturbance::Disturbance;
use crate::moves::surfaces;
use crate::sense::{Sensor, StepBase, Support, probe, probe_near};
use crate::{BodyKind, Result, Vector};

pub(super) struct Observed {
    pub disturbance: Disturbance,
    /// What it stands on at the start of the tick.
    pub ground: Option<Support>,
    /// How far it has to fall before one-way platforms hold it again.
    pub drop_left: f32,
}

impl Observed {
    /// The ground, unless the character lets itself through it.
    pub fn footing(&self) -> Option<&Support> {
        self.ground.as_ref().filter(|_| self.drop_left == 0.0)
    }

    /// The sensor for the stages that follow.
    pub fn sensor<'a>(&self, context: &Context<'a>) -> Sensor<'a> {
        Sensor { is_dropping: self.drop_left > 0.0, ..context.sensor }
    }
}

pub(super) fn observe(context: &Context<'_>, has_turned: bool) -> Result<Observed> {
    let Context { request, last, ref sensor, .. } = *context;
    let disturbance = Disturbance::sense(sensor, last, request.body.velocity, has_turned)?;
    let ground = find_ground(context, disturbance.displaced)?.filter(Support::is_standable);
    let dropped_from = ground.as_ref().filter(|_| request.input.drop_down);
    let drop_left = dropped_from.and_then(|ground| surfaces::drop_from(sensor.metrics, ground));
    Ok(Observed { disturbance, ground, drop_left: drop_left.unwrap_or(last.drop_left) })
}

fn find_ground(Context { sensor, last, .. }: &Context<'_>, is_displaced: bool) -> Result<Option<Support>> {
    let (m, here) = (sensor.metrics, Vector::zeros());
    let afresh = |old: &Support| probe(sensor, here, m.hold() - old.rest.min(0.0), last.step_base);
    match last.support.as_ref().filter(|_| last.is_grounded()) {
        _ if !last.started => probe(sensor, here, m.gap + sensor.noise(), StepBase::default()),
        None => Ok(None),
        Some(old) if is_displaced => afresh(old),
        // The last tick sensed this very spot, and scenery is still where it was.
        Some(old) if old.surface.kind == BodyKind::Static => Ok(Some(*old)),
        Some(old) => probe_near(sensor, here, old)?.map_or_else(|| afresh(old), |found| Ok(Some(found))),
    }
}
