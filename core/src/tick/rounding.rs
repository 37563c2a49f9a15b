//! Far from the origin, an engine rounds the body's position by much the same amount in every step, and a slow walk would
//! veer off its line. So each tick makes up for what the last step lost.

use super::Context;
use super::motor::Motor;
use super::observe::Observed;
use crate::Vector;

/// Within this many metres of the origin, a step rounds a position by about a hundredth of a millimetre at most.
const NEAR_ORIGIN: f32 = 64.0;

/// Adds what rounding took from the last move to this one.
#[inline]
pub(super) fn make_up(context: &Context<'_>, observed: &Observed<'_>, motor: &mut Motor) {
    if context.sensor.feet.norm_squared() > NEAR_ORIGIN * NEAR_ORIGIN && !observed.is_displaced() {
        motor.lag += lost(context, motor) / context.sensor.dt;
    }
}

/// The horizontal part alone: the height is sensed anew, or is a fall that is fast by comparison.
#[inline(never)]
fn lost(Context { last, sensor, .. }: &Context<'_>, motor: &Motor) -> Vector {
    let (m, velocity) = (sensor.metrics, &motor.velocity);
    // One that stops stays where it is, and one that rides is rounded as its platform is.
    if m.flat(velocity.own + motor.lag) + velocity.shove == Vector::zeros()
        || velocity.platform != Vector::zeros()
    {
        return Vector::zeros();
    }
    // `last.feet` is rounded too. But the place that the move began at is a number that rounds to itself.
    let planned = last.commanded * sensor.dt;
    let start = last.feet - planned;
    m.flat(planned - (sensor.feet - start))
}
