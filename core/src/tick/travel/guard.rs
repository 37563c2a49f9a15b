//! When the ledge guard holds.

use crate::Vector;
use crate::motion::Guard;
use crate::sense::{Spot, Support};
use crate::tick::decide::Decided;
use crate::tick::observe::Observed;
use crate::tick::{Context, Velocity};

/// It does not hold against a shove of over this share of the walking speed.
const HARD_KNOCK: f32 = 0.5;

/// The deepest drop that it goes down while it has this `shove`, if there is a limit.
pub(super) fn max_drop(context: &Context<'_>, decided: &Decided, shove: Vector) -> Option<f32> {
    decided.max_drop.filter(|_| shove.norm() <= HARD_KNOCK * context.request.config.speed)
}

/// The guard goes on holding in a fall that a walk began, which would carry it over the next edge.
pub(super) fn max_drop_in_fall(context: &Context<'_>, decided: &Decided, velocity: &Velocity) -> Option<f32> {
    let (last, motor) = (context.last, &decided.motor);
    max_drop(context, decided, velocity.shove).filter(|_| {
        let rises = context.sensor.metrics.rise(motor.velocity.own) > context.sensor.noise();
        (last.is_grounded() || last.is_stepping_down) && motor.keeps_to_ground && !rises
    })
}

/// The guard of a move through the air. It does not hold a slide down a steep face, or a drop through a one-way platform.
pub(super) fn of_fall(
    context: &Context<'_>,
    observed: &Observed<'_>,
    decided: &Decided,
    velocity: &Velocity,
) -> Option<Guard> {
    let max_drop = max_drop_in_fall(context, decided, velocity)?;
    let (m, support) = (context.sensor.metrics, observed.footing().or(context.last.support.as_ref()));
    let from = support.map(|support| Spot::of(m, support)).unwrap_or_default();
    let drift = m.flat(velocity.platform) * -context.sensor.dt;
    (observed.drop_left == 0.0 && support.is_none_or(Support::is_firm)).then_some(Guard {
        max_drop,
        from,
        drift,
    })
}
