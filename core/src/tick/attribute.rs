//! The third stage: who changed the body's velocity since the last tick, and what comes of it.
//!
//! The engine says what its contacts did. The rest is the game's doing, a force's or a joint's, and is
//! kept whole. Of the contacts' part, only what a moving dynamic body hands on becomes momentum: the
//! plan deals with scenery itself, and what a solver does to free the body must not throw it.

use super::joint::{self, JointPull};
use super::observe::Observed;
use super::{Context, LastStep, Velocity, estimate};
use crate::math::FACING_COS;
use crate::sense::{Support, SupportKind};
use crate::{Error, Hit, Result, StepReport, Vector, math};

/// A change of velocity below this many radii per second, plus this share of the contacts' part, is rounding.
const QUIET: f32 = 2e-3;
/// A light prop, or the edge of a dynamic body, speeds a character up by at most this many times
/// gravity. One that is kicked away from under the feet would otherwise take the character along.
const PROP_GRIP: f32 = 1.0;

pub(super) struct Attributed {
    pub velocity: Velocity,
    pub report: StepReport,
    pub joint_pull: Option<JointPull>,
    /// Whether it hangs from a joint.
    pub is_swinging: bool,
    /// Whether something overhead, which the plan left to the solver, ended a rise.
    pub hit_head: bool,
}

#[inline]
pub(super) fn attribute(context: &Context<'_>, observed: &Observed<'_>) -> Result<Attributed> {
    let Context { request, last, ref sensor, .. } = *context;
    let (m, least_lift, mut velocity) = (sensor.metrics, context.pull() * sensor.dt, last.velocity);
    if let Some(ground) = &observed.ground {
        let platform = carried_by(context, ground, velocity.platform);
        let before = velocity.platform - last.support.map_or(Vector::zeros(), |old| old.surface.catch_up);
        let now = platform - ground.surface.catch_up;
        let throw = request.config.platforms.throw(m.rise(before), m.rise(now), least_lift);
        velocity.ride(m.up, platform, throw);
    }
    let (is_on_foot, change) = (observed.footing().is_some(), request.body.velocity - last.commanded);
    if change == Vector::zeros() && last.is_grounded() {
        return Ok(Attributed {
            velocity,
            report: StepReport::default(),
            joint_pull: None,
            is_swinging: false,
            hit_head: false,
        });
    }
    let report = step_report(context, observed, change)?;
    let hit_head = take_contacts(context, observed, report.contact_delta_v, &mut velocity);

    let cut = report.speed_limit.map_or(Vector::zeros(), |limit| math::shorten(last.written(), limit));
    let (mut kick, mut joint_pull) = (change + cut - report.contact_delta_v, None);
    if report.has_joint && is_on_foot {
        kick = joint::less_load(context, kick);
    }
    let is_swinging = report.has_joint && joint::is_swinging(context, observed, kick);
    if is_swinging {
        velocity.let_swing(m);
    }
    if kick.norm() > QUIET * (m.radius + (report.contact_delta_v - cut).norm()) {
        if !last.started && is_on_foot {
            // A body that is put on a platform with a velocity has the platform's in it.
            kick -= velocity.platform;
        }
        joint_pull =
            (report.has_joint && !is_swinging).then(|| JointPull::behind(context, observed, kick)).flatten();
        kick = joint_pull.map_or(kick, |joint_pull| joint_pull.rest_of(kick, is_on_foot));
        velocity.kick(m.up, kick, if is_on_foot && m.rise(kick) <= least_lift { 0.0 } else { m.rise(kick) });
    }
    Ok(Attributed { velocity, report, joint_pull, is_swinging, hit_head })
}

/// What the solver did in the last step, in which the velocity changed by `change` in all.
fn step_report(context: &Context<'_>, observed: &Observed<'_>, change: Vector) -> Result<StepReport> {
    let Context { request, last, ref sensor, .. } = *context;
    let is_unchanged = change.norm() <= QUIET * sensor.metrics.radius;
    // With no change to explain, only a joint is of interest: in the air it turns off drag and a heavy fall.
    let is_plain_flight = last.velocity.shove == Vector::zeros() && request.config.jump.fall_gravity == 1.0;
    if is_unchanged && (last.is_grounded() || (is_plain_flight && !last.is_swinging)) {
        return Ok(StepReport::default());
    }
    let reported = match request.world.step_report(request.id) {
        Err(Error::Unsupported(_)) => None,
        report => Some(report?),
    };
    let contact_delta_v = match (last.last_step, reported) {
        _ if is_unchanged || !last.started => Vector::zeros(),
        (LastStep::Live, Some(report)) => report.contact_delta_v,
        (LastStep::Recorded(change), _) => change,
        _ => estimate::contact_delta_v(context, observed, change)?,
    };
    Error::check_vector("the contacts' change of velocity", contact_delta_v)?;
    Ok(StepReport { contact_delta_v, ..reported.unwrap_or_default() })
}

/// Gives `velocity` what comes of the contacts' `push`, and returns whether that ended a rise from above.
fn take_contacts(
    context: &Context<'_>,
    observed: &Observed<'_>,
    push: Vector,
    velocity: &mut Velocity,
) -> bool {
    let (m, Some(direction)) = (context.sensor.metrics, math::unit(push)) else { return false };
    // A contact can have made a push that is within 60° of its normal.
    let pushers =
        || observed.contacts.into_iter().flatten().filter(|touch| touch.normal.dot(&direction) > FACING_COS);
    let is_dynamic = |touch: &&Hit| touch.surface.is_dynamic();
    for rammer in pushers().filter(is_dynamic).filter(|it| !context.sensor.is_blocked_by(&it.surface)) {
        if let Some(away) = math::unit(m.flat(rammer.normal)) {
            let speeds = [context.request.body.velocity, rammer.surface.velocity_at(rammer.point)];
            let [own, its] = speeds.map(|speed| (speed - velocity.platform).dot(&away));
            velocity.ram(away, own.min(its), push.dot(&away).max(0.0));
        }
    }
    let is_scenerys = pushers().next().is_some() && !pushers().any(|touch| is_dynamic(&touch));
    if observed.footing().is_some() || is_scenerys {
        return false;
    }
    let rise = m.rise(context.last.commanded - velocity.platform);
    let hit_head =
        m.rise(direction) < -FACING_COS && m.rise(velocity.own) > 0.0 && -m.rise(push) > rise / 2.0;
    velocity.slow_vertically(m, if hit_head { -m.rise(velocity.own) } else { m.rise(push) });
    hit_head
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
