//! Standing and walking.

use super::{Arrival, Travelled, guard, is_blocked};
use crate::motion::{Near, Route, Start, Walk};
use crate::sense::{Metrics, Sensor, Support, SupportKind};
use crate::tick::decide::Decided;
use crate::tick::observe::Observed;
use crate::tick::touch::add_touches;
use crate::tick::{Contacts, Context, Velocity};
use crate::{BodyKind, ContactKind, Hit, Result, Vector};

/// Whether it stood still on scenery in the last tick, and nothing asks it to move in this one.
pub(super) fn is_idle(
    Context { last, sensor, .. }: &Context<'_>,
    observed: &Observed<'_>,
    decided: &Decided,
    support: &Support,
) -> bool {
    let Velocity { own, shove, platform, .. } = decided.motor.velocity;
    let is_settled = support.rest >= -sensor.metrics.inset && last.started && last.slip_time == 0.0;
    [last.commanded, own, shove, platform, decided.motor.lag, observed.miss] == [Vector::zeros(); 6]
        && is_settled
        && last.room.is_none()
        && support.surface.kind == BodyKind::Static
        && observed
            .contacts
            .into_iter()
            .flatten()
            .all(|touch| touch.surface.kind == BodyKind::Static && touch.distance >= -sensor.metrics.inset)
}

pub(super) fn stand(
    context: &Context<'_>,
    observed: &Observed<'_>,
    support: &Support,
    velocity: Velocity,
    touches: &mut Contacts,
) -> Travelled {
    let near = |&Hit { point, normal, ref surface, collider, .. }: &Hit| {
        let is_floor = context.sensor.metrics.is_ground(normal, surface);
        Near { body: surface.body, collider, point, normal, is_floor, closing_speed: 0.0 }
    };
    add_touches(context, Vector::zeros(), observed.contacts.into_iter().flatten().map(near), touches);
    Travelled {
        support: Some(*support),
        is_near_wall: touches.iter().any(|touch| touch.kind != ContactKind::Ground),
        clear_path: context.last.cache.clear_path,
        ..Travelled::nowhere(Arrival::Walked { step_rise: 0.0 }, velocity)
    }
}

/// The upward speed with which it leaves `support`, if it is fast and the ground that it has `walked` on falls away
/// sooner than a thrown body would.
pub(super) fn off_crest(
    context: &Context<'_>,
    decided: &Decided,
    support: &Support,
    walked: Option<&Travelled>,
) -> Option<f32> {
    let crest_speed = context.request.config.crest_speed.filter(|_| decided.max_drop.is_none())?;
    let (sensor @ Sensor { metrics: m, dt, .. }, motor) = (&context.sensor, &decided.motor);
    let velocity = walked
        .map_or(m.flat(motor.velocity.own + motor.velocity.shove), |walked| m.flat(walked.motion) / *dt);
    let climb = support.gradient(m).dot(&velocity);
    // The way up a step is no ramp.
    let is_level = support.is_planar()
        || (support.kind == SupportKind::Edge && support.tangent(m).dot(&velocity) <= 0.0);
    let falls_away = walked.is_none_or(|walked| {
        let Some(next) = walked.support else { return true };
        let turn = climb - next.tangent(m).dot(&velocity);
        let is_over_edge = next.kind == SupportKind::Step || (!next.is_planar() && turn > 0.0);
        (is_over_edge || turn > context.pull() * dt) && m.rise(walked.motion) <= climb * dt + sensor.noise()
    });
    (velocity.norm() > crest_speed && is_level && falls_away && motor.gravity_scale > 0.0)
        .then_some(climb.max(0.0))
}

/// Whether it has run onto a ramp so fast that it slides up it.
pub(super) fn slides_up(m: &Metrics, decided: &Decided, support: &Support) -> bool {
    decided.surf.is_some_and(|surf| {
        let is_ramp = support.kind == SupportKind::Face && decided.max_drop.is_none();
        is_ramp && surf.slides_up(m, support.normal, m.flat(decided.motor.velocity.own))
    })
}

/// Moves along `support`, unless the ground ends.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn walk(
    context: &Context<'_>,
    start: &Start<'_>,
    decided: &Decided,
    support: &Support,
    touches: &mut Contacts,
) -> Result<Option<Travelled>> {
    let (sensor, mut velocity) = (start.sensor, decided.motor.velocity);
    let (m, dt, platform) = (sensor.metrics, sensor.dt, start.platform);
    let shove = velocity.brake(context.request.config.shove_braking * support.surface.mark.grip * dt);
    let lateral = (m.flat(velocity.own + decided.motor.lag) + shove) * dt;
    let gained = context.pull().max(0.0) * dt;
    let free_drop = (velocity.descent + gained / 2.0) * dt;
    let max_drop = guard::max_drop(context, decided, shove);
    // Steps follow the line at the foot of a bank. A shove slides along the bank itself, as any body would.
    let is_planted =
        max_drop.is_some() || (support.rest >= -m.gap && shove.norm_squared() <= velocity.own.norm_squared());
    let mut route = Route::new(start, platform);
    let is_exact = decided.motor.is_exact;
    let walk = Walk {
        lateral,
        support,
        platform,
        base: &context.last.step_base,
        free_drop,
        is_planted,
        is_exact,
        max_drop,
        slide: &context.last.slide,
    };
    let Some(walked) = walk.plan(&mut route)? else { return Ok(None) };

    let (motion, arrived) = (walked.motion, walked.support);
    // A drop down a step is faster than a fall, and no fall starts from it.
    let fastest = (velocity.descent + gained).max(-arrived.gradient(m).dot(&motion) / dt);
    let descent = -m.rise(motion) / dt + if arrived.rest < -sensor.noise() { gained / 2.0 } else { 0.0 };
    // In a jam it gathers speed on the spot, or it would have none to jostle with.
    let clip = |part, frame| if start.push.jam_time > 0.0 { part } else { route.clip(motion, part, frame) };
    velocity.walk(m, clip, descent.min(fastest).max(0.0));
    // Scenery is not sensed anew before a move, so only the move's end shows that it has set off.
    let has_set_off = support.surface.kind == BodyKind::Static
        && (arrived.surface.body, arrived.collider) == (support.surface.body, support.collider);
    let carrier = if has_set_off { arrived.carry(Vector::zeros(), dt) } else { support.carry(motion, dt) };
    let carried = platform + (carrier - support.carry(Vector::zeros(), dt));
    if !route.is_open() {
        let near = route.near(motion, lateral / dt, platform, context.last.clock.scale());
        add_touches(context, motion / dt + carried, near, touches);
    }
    Ok(Some(Travelled {
        arrival: Arrival::Walked { step_rise: m.rise(motion) - support.gradient(m).dot(&motion) },
        commanded: motion / dt + carried,
        motion,
        velocity,
        support: Some(arrived),
        is_blocked: is_blocked(&route, motion, decided.wish, platform),
        is_at_ledge: route.ledges_met(motion).next().is_some(),
        is_launched: false,
        is_stepping_down: false,
        broken_fall: 0.0,
        is_near_wall: route.ends_near_wall(motion),
        meets_body: route.meets_body(),
        clear_path: route.clear_path.after(motion),
        step_base: route.step_base,
    }))
}
