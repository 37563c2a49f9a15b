//! The seventh stage: stands, walks or flies, and works out what that leaves of the velocity.

mod air;
mod ground;
mod guard;

use super::attribute::Attributed;
use super::decide::Decided;
use super::observe::Observed;
use super::{Clock, Contacts, Context, Velocity};
use crate::motion::{ClearPath, Push, Route, Start};
use crate::sense::{Metrics, Sensor, StepBase, Support, is_still_there, overtaking};
use crate::{BodyKind, Hit, Result, Vector};

/// A character is blocked if walls leave less than this share of the velocity that it wants.
pub(super) const BLOCKED: f32 = 0.25;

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
    /// Whether walls leave next to nothing of what it wants.
    pub is_blocked: bool,
    pub is_at_ledge: bool,
    /// Whether it has flown off a crest.
    pub is_launched: bool,
    /// Whether the ledge guard holds in this fall.
    pub is_stepping_down: bool,
    /// The squares of the speeds that steep faces have taken from this fall, in m²/s².
    pub broken_fall: f32,
    pub is_near_wall: bool,
    /// Whether a loose body or a character is on or near its way.
    pub meets_body: bool,
    pub clear_path: ClearPath,
    /// What steps count from, if that does not follow from the move.
    pub step_base: Option<StepBase>,
}

/// What it ends against, but for the ground under the foot, goes into `touches`: they are too large to be copied about.
#[inline]
pub(super) fn travel(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
    outer_walls: &[Hit],
    touches: &mut Contacts,
) -> Result<Travelled> {
    let mut travelled = go(context, observed, attributed, decided, outer_walls, touches);
    if let Ok(travelled) = &mut travelled
        && (context.sensor.heeds_marks || context.last.plane.is_some())
    {
        amend(context, observed, decided, travelled)?;
    }
    travelled
}

/// Lets a one-way lift take the character along, and keeps it to its plane.
fn amend(
    context: &Context<'_>,
    observed: &Observed<'_>,
    decided: &Decided,
    travelled: &mut Travelled,
) -> Result<()> {
    let sensor = &observed.sensor(context);
    if sensor.heeds_marks
        && decided.motor.collides
        && let Some(top) = overtaking(sensor, travelled.motion, travelled.commanded)?
    {
        travelled.end_on(sensor, top, &context.last.clock);
    }
    if let Some(plane) = &context.last.plane {
        travelled.commanded = plane.steer(sensor, travelled.commanded);
        travelled.velocity.flatten(plane.normal);
    }
    Ok(())
}

impl Travelled {
    /// A move by nothing, that meets nothing.
    fn nowhere(arrival: Arrival, velocity: Velocity) -> Self {
        Self {
            arrival,
            commanded: Vector::zeros(),
            motion: Vector::zeros(),
            velocity,
            support: None,
            is_blocked: false,
            is_at_ledge: false,
            is_launched: false,
            is_stepping_down: false,
            broken_fall: 0.0,
            is_near_wall: false,
            meets_body: false,
            clear_path: ClearPath::default(),
            step_base: None,
        }
    }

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

#[inline(never)]
fn go(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    decided: &Decided,
    outer_walls: &[Hit],
    touches: &mut Contacts,
) -> Result<Travelled> {
    let Context { request, last, .. } = *context;
    let Decided { ref motor, wish, .. } = *decided;
    let mut velocity = motor.velocity;
    let sensor = &observed.sensor(context);
    let (m, footing) = (sensor.metrics, observed.footing());
    if !motor.collides {
        return Ok(air::pass_through(context, decided));
    }
    if let Some(support) = footing.filter(|support| ground::is_idle(context, observed, decided, support))
        && outer_walls
            .iter()
            .all(|wall| wall.surface.kind == BodyKind::Static && wall.distance >= -m.inset - m.gap)
        && is_still_there(sensor, support)?
    {
        return Ok(ground::stand(context, observed, support, velocity, touches));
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
            held: last.held.and_then(|held| held.body),
            jam_time: last.jam_time,
            gravity: context.pull(),
        },
        clear_path: if is_adrift { ClearPath::default() } else { last.cache.clear_path },
        plane: last.plane,
        outer_walls,
    };
    let (mut catch_up, mut launch) = (Vector::zeros(), None);
    let stays_down =
        motor.keeps_to_ground && m.rise(velocity.own).max(m.rise(velocity.own + motor.lag)) <= sensor.noise();
    if let Some(support) = footing {
        if stays_down && ground::slides_up(m, decided, support) {
            launch = Some(0.0);
        } else if stays_down {
            let walked = ground::walk(context, &start, decided, support, touches)?;
            launch = ground::off_crest(context, decided, support, walked.as_ref());
            if let (Some(walked), None) = (walked, launch) {
                return Ok(walked);
            }
            touches.clear();
        }
        let kept = |velocity| request.config.platforms.kept(m, velocity);
        velocity.leave_ground(kept(velocity.platform - support.surface.catch_up));
        catch_up = kept(start.platform) - velocity.platform;
        velocity = motor.off_ground.unwrap_or(velocity);
        velocity.own += m.up * launch.unwrap_or(0.0);
        start.platform = velocity.platform;
    }
    start.push.jumped_from = last.ground_load.body;
    // On a joint it swings as any body does.
    let drag = if attributed.report.has_joint { 0.0 } else { request.config.shove_drag };
    let guard = guard::of_fall(context, observed, decided, &velocity);
    let flown = air::fly(context, &start, decided, velocity, air::Air { drag, catch_up, guard }, touches)?;
    Ok(Travelled { is_launched: launch.is_some(), ..flown })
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
