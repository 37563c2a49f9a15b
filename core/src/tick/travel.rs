//! The fifth stage: stands, walks or flies, and works out what that leaves of the velocity.

use super::attribute::{Attributed, carried_by};
use super::decide::Decided;
use super::observe::Observed;
use super::{Context, Velocity};
use crate::motion::{ClearPath, Flight, Flown, Push, Route, Start, Walk};
use crate::sense::{Support, is_still_there};
use crate::{BodyKind, Result, Vector};

/// How the move ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// It kept to the ground, and gained `step_rise` on steps, as opposed to slopes.
    Walked {
        step_rise: f32,
    },
    Landed {
        impact_speed: f32,
    },
    InAir {
        hit_head: bool,
    },
}

pub(super) struct Travelled {
    pub arrival: Arrival,
    /// The velocity to write.
    pub commanded: Vector,
    /// The move relative to what carried the character.
    pub motion: Vector,
    /// What is left of the velocity.
    pub velocity: Velocity,
    /// The ground within reach, as seen from the end of the move.
    pub support: Option<Support>,
    /// The normal of the wall that it ran into.
    pub wall: Option<Vector>,
    pub is_near_wall: bool,
    pub clear_path: ClearPath,
}

pub(super) fn travel(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
) -> Result<Travelled> {
    let Context { request, last, .. } = *context;
    let Decided { mut velocity, ref intent, wish, .. } = *decided;
    let sensor = &observed.sensor(context);
    let (m, footing) = (sensor.metrics, observed.footing());
    if let Some(support) = footing.filter(|support| is_idle(context, observed, decided, support))
        && is_still_there(sensor, support)?
    {
        return Ok(Travelled {
            arrival: Arrival::Walked { step_rise: 0.0 },
            commanded: Vector::zeros(),
            motion: Vector::zeros(),
            velocity,
            support: Some(*support),
            wall: None,
            is_near_wall: false,
            clear_path: last.clear_path,
        });
    }
    let is_adrift = observed.is_displaced() || velocity.platform != Vector::zeros();
    let resistance = attributed.report.contact_delta_v;
    let mut start = Start {
        sensor,
        contacts: observed.contacts,
        platform: velocity.platform,
        is_displaced: observed.is_displaced(),
        push: Push {
            config: request.config,
            velocity: request.body.velocity,
            wish,
            resistance,
            jumped_from: None,
        },
        clear_path: if is_adrift { ClearPath::default() } else { last.clear_path },
    };
    if let Some(support) = footing {
        let stays_down = m.rise(intent.velocity).max(m.rise(intent.velocity + intent.lag)) <= sensor.noise();
        if stays_down && let Some(walked) = walk(context, &start, decided, support)? {
            return Ok(walked);
        }
        velocity.leave_ground(request.config.platforms.kept(m, velocity.platform));
        start.platform = velocity.platform;
    }
    start.push.jumped_from = last.bearing.body;
    // On a joint it swings as any body does.
    let drag = if attributed.report.has_joint { 0.0 } else { request.config.shove_drag };
    fly(context, &start, decided, velocity, drag)
}

/// Whether it stood still on scenery in the last tick, and nothing asks it to move in this one.
fn is_idle(
    Context { last, sensor, .. }: &Context<'_>,
    observed: &Observed<'_>,
    decided: &Decided,
    support: &Support,
) -> bool {
    let Velocity { own, shove, platform, .. } = decided.velocity;
    let is_settled = support.rest >= -sensor.metrics.inset && last.started && last.slip_time == 0.0;
    [last.commanded, own, shove, platform, decided.intent.lag, observed.miss] == [Vector::zeros(); 6]
        && is_settled
        && last.room.is_none()
        && support.surface.kind == BodyKind::Static
        && observed
            .contacts
            .into_iter()
            .flatten()
            .all(|touch| touch.surface.kind == BodyKind::Static && touch.distance >= -sensor.metrics.inset)
}

/// Moves along `support`, unless the ground ends.
fn walk(
    context: &Context<'_>,
    start: &Start<'_>,
    decided: &Decided,
    support: &Support,
) -> Result<Option<Travelled>> {
    let (sensor, mut velocity) = (start.sensor, decided.velocity);
    let (m, dt, platform) = (sensor.metrics, sensor.dt, start.platform);
    let shove = velocity.brake(context.request.config.shove_braking * support.surface.mark.grip * dt);
    let lateral = (m.flat(velocity.own + decided.intent.lag) + shove) * dt;
    let gained = context.pull().max(0.0) * dt;
    let free_drop = (velocity.descent + gained / 2.0) * dt;
    // Steps follow the line at the foot of a bank. A shove slides along the bank itself, as any body would.
    let is_planted = support.rest >= -m.gap && shove.norm_squared() <= velocity.own.norm_squared();
    let mut route = Route::new(start, platform);
    let walk = Walk { lateral, support, platform, base: &context.last.step_base, free_drop, is_planted };
    let Some(walked) = walk.plan(&mut route)? else { return Ok(None) };

    let (motion, arrived) = (walked.motion, walked.support);
    // A drop down a step is faster than a fall, and no fall starts from it.
    let fastest = (velocity.descent + gained).max(-arrived.gradient(m).dot(&motion) / dt);
    let descent = -m.rise(motion) / dt + if arrived.rest < -sensor.noise() { gained / 2.0 } else { 0.0 };
    velocity.walk(m, |part| route.clip(motion, part, platform), descent.min(fastest).max(0.0));
    let carried = platform + (support.carry(motion, dt) - support.carry(Vector::zeros(), dt));
    Ok(Some(Travelled {
        arrival: Arrival::Walked { step_rise: m.rise(motion) - support.gradient(m).dot(&motion) },
        commanded: motion / dt + carried,
        motion,
        velocity,
        support: Some(arrived),
        wall: route.wall_ahead(motion, lateral),
        is_near_wall: route.ends_near_wall(motion),
        clear_path: route.clear_path.after(motion),
    }))
}

fn fly(
    context: &Context<'_>,
    start: &Start<'_>,
    decided: &Decided,
    mut velocity: Velocity,
    drag: f32,
) -> Result<Travelled> {
    let (m, dt, intent) = (start.sensor.metrics, start.sensor.dt, &decided.intent);
    let before = velocity.momentum(m);
    velocity.fade(libm::expf(-drag * dt));
    let unclipped = velocity.momentum(m);
    let after = unclipped + context.gravity * (intent.gravity_scale * dt);
    let [before, after] =
        [before, after].map(|speed| speed + m.up * (-m.rise(speed) - intent.fastest_fall).max(0.0));
    let lateral = m.flat(velocity.own + intent.lag) * dt;
    let drift = ((before + after) / 2.0 + m.up * m.rise(intent.lag)) * dt;
    let mut route = Route::new(start, Vector::zeros());
    let Flown { motion, momentum, support, landed, hit_head } =
        Flight { lateral, drift, momentum: after }.plan(&mut route)?;

    velocity.fly(m, momentum, |part, frame| route.clip(motion, part, frame));
    let mut arrival =
        Arrival::InAir { hit_head: hit_head && m.rise(drift - start.platform * dt).max(m.rise(drift)) > 0.0 };
    if let Some(support) = support.as_ref().filter(|_| landed) {
        velocity.land(m, carried_by(context, support, velocity.platform));
        arrival =
            Arrival::Landed { impact_speed: m.rise(velocity.platform - (before + after) / 2.0).max(0.0) };
    }
    Ok(Travelled {
        arrival,
        commanded: motion / dt,
        motion: motion - start.platform * dt,
        velocity,
        support,
        wall: route.wall_ahead(motion, lateral),
        is_near_wall: route.ends_near_wall(motion),
        clear_path: route.clear_path.after(motion),
    })
}
