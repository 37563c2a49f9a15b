//! The seventh stage: stands, walks or flies, and works out what that leaves of the velocity.

use super::attribute::{Attributed, carried_by};
use super::decide::Decided;
use super::observe::Observed;
use super::touch::touches;
use super::{Clock, Contacts, Context, Velocity};
use crate::motion::{ClearPath, Flight, Flown, Near, Push, Route, Start, Walk};
use crate::sense::{Metrics, Sensor, Support, Touch, is_still_there, overtaking};
use crate::{BodyKind, ContactKind, Result, Vector};

/// A character is blocked if walls leave less than this share of the velocity that it wants.
const BLOCKED: f32 = 0.25;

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
    /// What it ends against, but for the ground under the foot.
    pub touches: Contacts,
    /// Whether walls leave next to nothing of what it wants.
    pub is_blocked: bool,
    /// The squares of the speeds that steep faces have taken from this fall, in m²/s².
    pub broken_fall: f32,
    pub is_near_wall: bool,
    pub clear_path: ClearPath,
}

pub(super) fn travel(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
) -> Result<Travelled> {
    if !context.sensor.heeds_marks && context.last.plane.is_none() {
        // Returned as it is, it is not copied.
        return go(context, observed, attributed, decided);
    }
    let mut travelled = go(context, observed, attributed, decided)?;
    let sensor = &observed.sensor(context);
    if sensor.heeds_marks
        && let Some(top) = overtaking(sensor, travelled.motion, travelled.commanded)?
    {
        travelled.end_on(sensor, top, &context.last.clock);
    }
    if let Some(plane) = &context.last.plane {
        travelled.commanded = plane.steer(sensor, travelled.commanded);
        travelled.velocity.flatten(plane.normal);
    }
    Ok(travelled)
}

impl Travelled {
    /// Ends the move on `top`, which is above where it would have ended.
    fn end_on(&mut self, sensor: &Sensor<'_>, top: Support, clock: &Clock) {
        let (m, platform) = (sensor.metrics, top.carry(Vector::zeros(), sensor.dt));
        if matches!(self.arrival, Arrival::InAir { .. }) {
            self.arrival =
                landing(m, clock, self.velocity.platform, platform - top.surface.catch_up, self.commanded);
        }
        self.commanded += m.up * (top.rest / sensor.dt);
        self.motion += m.up * top.rest;
        self.velocity.land(m, platform);
        self.support = Some(top.after(m, m.up * top.rest));
    }
}

fn go(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
) -> Result<Travelled> {
    let Context { request, last, .. } = *context;
    let Decided { ref motor, wish, .. } = *decided;
    let mut velocity = motor.velocity;
    let sensor = &observed.sensor(context);
    let (m, footing) = (sensor.metrics, observed.footing());
    if let Some(support) = footing.filter(|support| is_idle(context, observed, decided, support))
        && is_still_there(sensor, support)?
    {
        let near = observed.contacts.into_iter().flatten().map(
            |&Touch { point, normal, surface, collider, .. }| Near {
                body: surface.body,
                collider,
                point,
                normal,
                is_floor: m.is_walkable(normal),
                closing_speed: 0.0,
            },
        );
        let touches = touches(context, Vector::zeros(), near);
        return Ok(Travelled {
            arrival: Arrival::Walked { step_rise: 0.0 },
            commanded: Vector::zeros(),
            motion: Vector::zeros(),
            velocity,
            support: Some(*support),
            touches,
            is_blocked: false,
            broken_fall: 0.0,
            is_near_wall: touches.iter().any(|touch| touch.kind != ContactKind::Ground),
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
        plane: last.plane,
    };
    let mut catch_up = Vector::zeros();
    if let Some(support) = footing {
        let stays_down = m.rise(velocity.own).max(m.rise(velocity.own + motor.lag)) <= sensor.noise();
        if stays_down && let Some(walked) = walk(context, &start, decided, support)? {
            return Ok(walked);
        }
        let kept = |velocity| request.config.platforms.kept(m, velocity);
        velocity.leave_ground(kept(velocity.platform - support.surface.catch_up));
        catch_up = kept(start.platform) - velocity.platform;
        velocity = motor.off_ground.unwrap_or(velocity);
        start.platform = velocity.platform;
    }
    start.push.jumped_from = last.bearing.body;
    // On a joint it swings as any body does.
    let drag = if attributed.report.has_joint { 0.0 } else { request.config.shove_drag };
    fly(context, &start, decided, velocity, drag, catch_up)
}

/// Whether it stood still on scenery in the last tick, and nothing asks it to move in this one.
fn is_idle(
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

/// Moves along `support`, unless the ground ends.
fn walk(
    context: &Context<'_>,
    start: &Start<'_>,
    decided: &Decided,
    support: &Support,
) -> Result<Option<Travelled>> {
    let (sensor, mut velocity) = (start.sensor, decided.motor.velocity);
    let (m, dt, platform) = (sensor.metrics, sensor.dt, start.platform);
    let shove = velocity.brake(context.request.config.shove_braking * support.surface.mark.grip * dt);
    let lateral = (m.flat(velocity.own + decided.motor.lag) + shove) * dt;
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
    velocity.walk(m, |part, frame| route.clip(motion, part, frame), descent.min(fastest).max(0.0));
    // Scenery is not sensed anew before a move, so only the move's end shows that it has set off.
    let has_set_off = support.surface.kind == BodyKind::Static
        && (arrived.surface.body, arrived.collider) == (support.surface.body, support.collider);
    let carrier = if has_set_off { arrived.carry(Vector::zeros(), dt) } else { support.carry(motion, dt) };
    let carried = platform + (carrier - support.carry(Vector::zeros(), dt));
    Ok(Some(Travelled {
        arrival: Arrival::Walked { step_rise: m.rise(motion) - support.gradient(m).dot(&motion) },
        commanded: motion / dt + carried,
        motion,
        velocity,
        support: Some(arrived),
        touches: touches(
            context,
            motion / dt + carried,
            route.near(motion, lateral / dt, platform, context.last.clock.scale()),
        ),
        is_blocked: is_blocked(&route, motion, decided.wish, platform),
        broken_fall: 0.0,
        is_near_wall: route.ends_near_wall(motion),
        clear_path: route.clear_path.after(motion),
    }))
}

/// Moves through the air. For this tick alone, the ground that it leaves adds `catch_up`.
fn fly(
    context: &Context<'_>,
    start: &Start<'_>,
    decided: &Decided,
    mut velocity: Velocity,
    drag: f32,
    catch_up: Vector,
) -> Result<Travelled> {
    let (m, dt, motor) = (start.sensor.metrics, start.sensor.dt, &decided.motor);
    let (ride, scale) = (context.last.clock.ridden(start.platform), context.last.clock.scale());
    let before = velocity.momentum(m);
    velocity.fade(libm::expf(-drag * dt));
    let unclipped = velocity.momentum(m);
    let after = unclipped + context.gravity * (motor.gravity_scale * dt);
    let [before, after] =
        [before, after].map(|speed| speed + m.up * (-m.rise(speed) - motor.fastest_fall).max(0.0));
    let lateral = m.flat(velocity.own + motor.lag) * dt;
    let drift = ((before + after) / 2.0 + m.up * m.rise(motor.lag) + catch_up) * dt;
    let mut route = Route::new(start, Vector::zeros());
    let Flown { motion, momentum, support, landed, hit_head } =
        Flight { lateral, drift, momentum: after, is_held: motor.holds_on }.plan(&mut route)?;

    velocity.fly(m, momentum, |part, frame| route.clip(motion, part, frame));
    let mut arrival =
        Arrival::InAir { hit_head: hit_head && m.rise(drift - start.platform * dt).max(m.rise(drift)) > 0.0 };
    if let Some(support) = support.as_ref().filter(|_| landed) {
        let ground = carried_by(context, support, velocity.platform);
        if motor.holds_on {
            // A current does not stop because the feet have touched the bottom.
            velocity.change_frame(ground);
        }
        velocity.land(m, ground);
        let ground = ground - support.surface.catch_up;
        arrival = landing(m, &context.last.clock, start.platform, ground, (before + after) / 2.0);
    }
    // A cap on the fall brakes it gently, and what a slide has lost beyond that was not lost at once.
    let [whole, left] = [after, momentum].map(|speed| m.rise(start.platform - speed).max(0.0));
    let so_far = if motor.holds_on { 0.0 } else { context.last.broken_fall };
    let most = if motor.holds_on { 0.0 } else { so_far.max(motor.fastest_fall * motor.fastest_fall) };
    Ok(Travelled {
        arrival,
        commanded: motion / dt,
        motion: motion - start.platform * dt,
        velocity,
        support,
        touches: touches(context, motion / dt, route.near(motion, (lateral + drift) / dt, ride, scale)),
        is_blocked: is_blocked(&route, motion, decided.wish, start.platform),
        broken_fall: (so_far + (whole * whole - left * left).max(0.0)).min(most),
        is_near_wall: route.ends_near_wall(motion),
        clear_path: route.clear_path.after(motion),
    })
}

/// The end of a flight at `velocity` on ground that moves at `ground`, for one that was carried at `platform`.
fn landing(m: &Metrics, clock: &Clock, platform: Vector, ground: Vector, velocity: Vector) -> Arrival {
    let ride = clock.ridden(platform);
    Arrival::Landed { impact_speed: m.rise((ground - ride) * clock.scale() + ride - velocity).max(0.0) }
}

/// Whether the walls at the end of `motion` leave next to nothing of `wish`, which is relative to `frame`.
fn is_blocked(route: &Route<'_>, motion: Vector, wish: Vector, frame: Vector) -> bool {
    route.clip(motion, wish, frame).norm_squared() < BLOCKED * BLOCKED * wish.norm_squared()
}
