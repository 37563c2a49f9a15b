//! The third stage: sorts what happened to the body since the last tick into the parts of its velocity.

use super::disturbance::Disturbance;
use super::observe::Observed;
use super::{Context, Velocity};
use crate::sense::{Support, SupportKind};
use crate::{Vector, math};

/// A light prop, or the edge of a dynamic body, speeds a character up by at most this many times
/// gravity. One that is kicked away from under the feet would otherwise take the character along.
const PROP_GRIP: f32 = 1.0;

pub(super) fn attribute(context: &Context<'_>, observed: &Observed) -> Velocity {
    let Context { request, last, ref sensor, .. } = *context;
    let (m, least_lift, mut velocity) = (sensor.metrics, context.pull() * sensor.dt, last.velocity);
    if let Some(ground) = &observed.ground {
        let platform = carried_by(context, ground, velocity.platform);
        let throw = request.config.platforms.throw(m.rise(velocity.platform), m.rise(platform), least_lift);
        velocity.ride(m.up, platform, throw);
    }
    let (grounded, actual) = (observed.footing().is_some(), request.body.velocity);
    let Disturbance { contact, blocked, mut kick, was_held, .. } = observed.disturbance;
    if !last.started && grounded && actual != Vector::zeros() {
        kick -= velocity.platform;
    }
    let mut rise = 0.0;
    if !grounded || m.rise(kick) > least_lift {
        // A contact can end a rise or a fall, but it starts neither.
        let vertical = m.rise(velocity.own + velocity.platform);
        let stopped = m.rise(blocked).clamp((-vertical).min(0.0), (-vertical).max(0.0));
        // The plan deals with scenery itself. A solver's nudges from seams in a wall are noise.
        let is_real = contact.is_some_and(|touch| touch.surface.is_dynamic()) || was_held;
        rise = m.rise(kick) + if is_real { stopped } else { 0.0 };
    }
    velocity.kick(m.up, kick, rise);
    // A dynamic body that runs into the character hands on its momentum.
    let rammer = contact.filter(|touch| touch.surface.is_dynamic() && blocked != Vector::zeros());
    if let Some(away) = rammer.and_then(|touch| math::unit(m.flat(touch.normal))) {
        velocity.ram(away, (actual - velocity.platform).dot(&away), blocked.dot(&away).max(0.0));
    }
    velocity
}

/// The velocity with which `support` carries a character that was carried at `before`.
pub(super) fn carried_by(context: &Context<'_>, support: &Support, before: Vector) -> Vector {
    let (sensor, surface) = (&context.sensor, &support.surface);
    let velocity = support.carry(Vector::zeros(), sensor.dt);
    let is_planted = support.kind == SupportKind::Face && support.rest >= -sensor.metrics.skin;
    let is_firm = !surface.is_dynamic() || (is_planted && surface.mass >= sensor.mass);
    if is_firm || !context.last.started {
        return velocity;
    }
    before + (velocity - before).cap_magnitude(PROP_GRIP * context.gravity.norm() * sensor.dt)
}
