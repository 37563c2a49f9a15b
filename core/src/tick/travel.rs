//! The fifth stage: stands, walks or flies, and works out what that leaves of the velocity.

use super::attribute::carried_by;
use super::decide::Decided;
use super::observe::Observed;
use super::state::{Guesses, Stall};
use super::{Context, Velocity};
use crate::motion::{ClearPath, Flight, Route, Walk};
use crate::sense::{Sensor, StepBase, Support, SupportKind, is_still_there};
use crate::{BodyKind, Load, Outcome, Result, Surface, Vector, math};

const MOST_LOAD: f32 = 10.0;
const LONGEST_SLIP: f32 = 0.15;
const FASTEST_SLIP: f32 = 0.3;

pub(super) struct Travelled {
    pub commanded: Vector,
    pub velocity: Velocity,
    pub support: Option<Support>,
    pub outcome: Outcome,
    pub wall: Option<Vector>,
    pub is_on_foot: bool,
    pub step_base: StepBase,
    pub step_rise: f32,
    pub clear_path: ClearPath,
    pub load: Option<Load>,
    pub bearing_speed: f32,
    pub drop_left: f32,
    pub slip_time: f32,
    pub guesses: Guesses,
}

pub(super) fn travel(context: &Context<'_>, observed: &Observed, decided: &Decided) -> Result<Travelled> {
    let (sensor, last, intent) = (&observed.sensor(context), context.last, &decided.intent);
    let (m, footing) = (sensor.metrics, observed.footing());
    let mut still = Travelled {
        commanded: Vector::zeros(),
        velocity: decided.velocity,
        support: footing.copied(),
        outcome: Outcome::Supported { impact_speed: 0.0 },
        wall: None,
        is_on_foot: true,
        step_base: last.step_base,
        step_rise: 0.0,
        clear_path: last.clear_path,
        load: None,
        bearing_speed: last.bearing_speed,
        drop_left: observed.drop_left,
        slip_time: last.slip_time,
        guesses: last.guesses,
    };
    if let Some(support) = footing {
        let (velocity, disturbance) = (&decided.velocity, &observed.disturbance);
        let is_settled = support.surface.kind == BodyKind::Static
            && support.rest >= -m.inset
            && last.started
            && last.slip_time == 0.0;
        let is_left_alone = !disturbance.displaced && disturbance.contact.is_none();
        let velocities = [last.commanded, velocity.own, velocity.shove, velocity.platform, intent.lag];
        if is_settled
            && is_left_alone
            && velocities == [Vector::zeros(); 5]
            && is_still_there(sensor, support)?
        {
            return Ok(still);
        }
        if m.rise(intent.velocity).max(m.rise(intent.velocity + intent.lag)) <= sensor.noise()
            && let Some(walked) = walk(context, observed, decided, *support, &still)?
        {
            return Ok(walked);
        }
        still.velocity.platform = context.request.config.platforms.kept(m, velocity.platform);
    }
    fly(context, observed, decided, &still)
}

fn route<'s>(
    context: &Context<'s>,
    sensor: &'s Sensor<'s>,
    observed: &Observed,
    wish: Vector,
    frame: Vector,
) -> Route<'s> {
    let is_lost = observed.disturbance.displaced || frame != Vector::zeros();
    let clear = if is_lost { ClearPath::default() } else { context.last.clear_path };
    Route::new(sensor, frame, context.request.body.velocity, wish, context.request.config, clear)
}

fn made(context: &Context<'_>, platform: Vector) -> Vector {
    (context.last.commanded - platform) * context.sensor.dt + (context.sensor.feet - context.last.feet)
}

fn is_pressed(observed: &Observed) -> bool {
    let disturbance = &observed.disturbance;
    disturbance.displaced && disturbance.contact.is_some() && disturbance.blocked != Vector::zeros()
}

fn walk(
    context: &Context<'_>,
    observed: &Observed,
    decided: &Decided,
    support: Support,
    still: &Travelled,
) -> Result<Option<Travelled>> {
    let (sensor, config, before) = (&observed.sensor(context), context.request.config, still.velocity);
    let (m, dt, mut guesses) = (sensor.metrics, sensor.dt, still.guesses);
    let shove = math::shorten(before.shove, config.shove_braking * support.surface.mark.grip * dt);
    let stride = (m.flat(before.own + decided.intent.lag) + (before.shove + shove) / 2.0) * dt;
    let gained = context.pull().max(0.0) * dt;
    let free_drop = (before.descent + gained / 2.0) * dt;
    let mut route = route(context, sensor, observed, decided.wish, before.platform);
    let walk =
        Walk { stride, support, level: still.step_base, free_drop, touches: observed.disturbance.touches };
    let Some(walked) = walk.plan(&mut route)? else { return Ok(None) };

    let is_jammed =
        guesses.jam.holds(stride, walked.motion, made(context, before.platform), route.is_pushing());
    let (motion, arrived) =
        if is_jammed { (Vector::zeros(), support) } else { (walked.motion, walked.support) };
    let hovers = arrived.rest < -sensor.noise();
    let Surface { body, mass, kind, .. } = support.surface;
    let (ground_speed, falling_speed) = (m.rise(before.platform), still.bearing_speed - context.pull() * dt);
    let force = m.up * (-context.pull() * config.mass.min(MOST_LOAD * mass));
    let body = body.filter(|_| kind == BodyKind::Dynamic && ground_speed >= falling_speed);
    let fastest = (before.descent + gained).max(-arrived.gradient(m).dot(&motion) / dt);
    guesses.stall = Stall::default();
    guesses.crowded =
        !route.is_open() || arrived.kind != SupportKind::Face || arrived.normal != support.normal;
    guesses.squeezed = route.squeezes(motion) || is_pressed(observed);
    let platform = before.platform + (support.carry(motion, dt) - support.carry(Vector::zeros(), dt));
    Ok(Some(Travelled {
        commanded: motion / dt + platform,
        velocity: Velocity {
            own: route.block(motion, m.flat(before.own)),
            shove: route.block(motion, shove),
            slide: Vector::zeros(),
            descent: (-m.rise(motion) / dt + if hovers { gained / 2.0 } else { 0.0 }).min(fastest).max(0.0),
            ..before
        },
        support: Some(arrived),
        wall: route.wall_ahead(motion, stride),
        step_base: still.step_base.after(m, motion, &arrived),
        step_rise: m.rise(motion) - support.gradient(m).dot(&motion),
        clear_path: route.lane.after(motion),
        load: body.map(|body| Load::new(body, force, sensor.feet + support.point)),
        bearing_speed: ground_speed.max(falling_speed),
        slip_time: 0.0,
        guesses,
        ..*still
    }))
}

fn fly(
    context: &Context<'_>,
    observed: &Observed,
    decided: &Decided,
    still: &Travelled,
) -> Result<Travelled> {
    let (sensor, config, old) = (&observed.sensor(context), context.request.config, still.velocity);
    let (m, dt, intent, mut guesses) = (sensor.metrics, sensor.dt, &decided.intent, still.guesses);
    let (own, fading) = (m.rise(old.own), libm::expm1f(-config.shove_drag * dt));
    let before =
        old.platform + old.shove + old.slide + m.up * if own > 0.0 { own } else { own - old.descent };
    let after = before + (old.shove + old.slide) * fading + context.gravity * (intent.gravity_scale * dt);
    let [before, after] =
        [before, after].map(|velocity| velocity + m.up * (-m.rise(velocity) - intent.fastest_fall).max(0.0));
    let stride = m.flat(old.own + intent.lag) * dt;
    let drift = ((before + after) / 2.0 + m.up * m.rise(intent.lag)) * dt;
    let mut route = route(context, sensor, observed, decided.wish, Vector::zeros());
    let disturbance = &observed.disturbance;
    let flight =
        Flight { stride, drift, momentum: after, touches: disturbance.touches, lifted: guesses.lifted };
    let mut flown = flight.plan(&mut route)?;
    if guesses.jam.holds(
        stride,
        flown.motion - old.platform * dt,
        made(context, old.platform),
        route.is_pushing(),
    ) {
        flown = Flight { stride: Vector::zeros(), touches: [None; 2], ..flight }.plan(&mut route)?;
    }
    let (motion, vertical) = (flown.motion, m.rise(flown.momentum - old.platform));
    let (platform, shove) =
        (route.block(motion, m.flat(old.platform)), route.block(motion, old.shove * (1.0 + fading)));
    let mut velocity = Velocity {
        own: route.block(motion, m.flat(old.own)) + m.up * vertical,
        platform: platform + m.up * m.rise(old.platform),
        shove,
        slide: m.flat(flown.momentum) - platform - shove,
        descent: 0.0,
    };
    guesses.lifted = if flown.landed || flown.support.is_none() {
        0.0
    } else {
        guesses.lifted + m.rise(motion - drift).max(0.0)
    };
    guesses.crowded = !route.is_open() || flown.support.is_some();
    guesses.squeezed = route.squeezes(motion) || is_pressed(observed);
    let mut drop_left = (still.drop_left - m.rise(motion - old.platform * dt).abs()).max(0.0);
    let is_falling =
        vertical <= context.gravity.norm() * dt && decided.moves.mode.is_none() && intent.gravity_scale > 0.0;
    let drop =
        -m.rise(context.last.commanded - velocity.platform) * dt - m.rise(sensor.feet - context.last.feet);
    let drop = if disturbance.was_held { drop.max(0.0) } else { drop };
    let held_up =
        is_falling && (!route.is_open() || disturbance.displaced || disturbance.blocked != Vector::zeros());
    guesses.stall = if held_up { guesses.stall.after(drop, m.inset, dt) } else { Stall::default() };
    let Travelled { mut step_base, mut bearing_speed, mut slip_time, .. } = *still;
    let mut slips = || {
        slip_time += dt;
        velocity.slide.norm() <= FASTEST_SLIP * config.speed
            && decided.jump.state() == crate::JumpState::Grounded
            && !decided.jump.is_taking_off()
            && drop_left == 0.0
            && slip_time <= LONGEST_SLIP
    };
    let outcome = match flown.support {
        Some(support) if flown.landed => {
            velocity.land(m, carried_by(context, &support, velocity.platform));
            step_base = StepBase::default().after(m, Vector::zeros(), &support);
            (bearing_speed, drop_left, slip_time) = (m.rise(velocity.platform), 0.0, 0.0);
            Outcome::Supported { impact_speed: (bearing_speed - m.rise(before + after) / 2.0).max(0.0) }
        }
        Some(_) if is_falling && slips() => Outcome::Supported { impact_speed: 0.0 },
        _ if guesses.stall.is_stuck(context.pull(), m.inset) => Outcome::Supported { impact_speed: 0.0 },
        _ if flown.hit_head => Outcome::HitHead,
        _ if vertical > 0.0 => Outcome::Rising,
        _ => Outcome::Falling,
    };
    Ok(Travelled {
        commanded: motion / dt,
        velocity,
        support: flown.support,
        outcome,
        wall: route.wall_ahead(motion, stride),
        is_on_foot: flown.landed,
        step_base,
        clear_path: route.lane.after(motion),
        bearing_speed,
        drop_left,
        slip_time,
        guesses,
        ..*still
    })
}
