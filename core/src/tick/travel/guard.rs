//! When the ledge guard holds, and what it remembers.

use super::{Arrival, Travelled};
use crate::motion::Guard;
use crate::sense::{Spot, Support};
use crate::stored::plain;
use crate::tick::decide::Decided;
use crate::tick::observe::Observed;
use crate::tick::{Context, Velocity};
use crate::{Vector, math};

/// It does not hold against a shove of over this share of the walking speed.
const HARD_KNOCK: f32 = 0.5;

plain! {
    pub(crate) struct Guarded {
        /// The direction in which it last slid along the ledge that holds it.
        pub slide: Vector,
        /// Whether it has walked off a drop that is allowed, and has yet to land.
        pub is_stepping_down: bool,
    }
}

impl Guarded {
    /// What is remembered after `travelled`.
    pub(in crate::tick) fn after(context: &Context<'_>, decided: &Decided, travelled: &Travelled) -> Self {
        let (last, slid) = (context.last, context.sensor.metrics.flat(travelled.motion));
        let slide = match math::split(slid) {
            _ if !travelled.is_at_ledge => Vector::zeros(),
            Some((direction, length)) if length > context.sensor.noise() => direction,
            _ => last.guarded.slide,
        };
        let is_in_air = matches!(travelled.arrival, Arrival::InAir { .. });
        Self {
            slide,
            is_stepping_down: is_in_air && max_drop_in_fall(context, decided, &travelled.velocity).is_some(),
        }
    }
}

/// The deepest drop that it goes down while it has this `shove`, if there is a limit.
pub(super) fn max_drop(context: &Context<'_>, decided: &Decided, shove: Vector) -> Option<f32> {
    decided.max_drop.filter(|_| shove.norm() <= HARD_KNOCK * context.request.config.speed)
}

/// The guard goes on holding in a fall that a walk began, which would carry it over the next edge.
fn max_drop_in_fall(context: &Context<'_>, decided: &Decided, velocity: &Velocity) -> Option<f32> {
    let (last, motor) = (context.last, &decided.motor);
    max_drop(context, decided, velocity.shove).filter(|_| {
        let rises = context.sensor.metrics.rise(motor.velocity.own) > context.sensor.noise();
        (last.is_grounded() || last.guarded.is_stepping_down) && motor.keeps_to_ground && !rises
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
