//! The fourth stage: every move hears what has happened, and says what it changes about the character.

use super::arbiter::Arbiter;
use super::attribute::Attributed;
use super::motor::Motor;
use super::observe::Observed;
use super::{Context, Velocity};
use crate::error::{check, check_finite, check_not_negative};
use crate::moves::{View, facing};
use crate::{
    DirectPolicy, Foothold, Ground, Input, Intent, JumpMachine, JumpState, Modifiers, Result, Situation,
    Vector, math,
};

pub(super) struct Prepared<'a> {
    pub now: Situation<'a>,
    pub jump: JumpMachine,
    pub velocity: Velocity,
    pub modifiers: Modifiers,
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn prepare<'a>(
    context: &Context<'a>,
    observed: &Observed<'a>,
    attributed: &'a Attributed,
    arbiter: &mut Arbiter<'_, '_>,
) -> Result<Prepared<'a>> {
    let (last, mut velocity) = (context.last, attributed.velocity);
    let is_put_down = !last.started && observed.ground.is_some();
    let jump = if is_put_down { last.jump.reset(JumpState::Grounded) } else { last.jump };
    let mut now = situation(context, observed, &attributed.velocity, jump.state());
    now.can_grab = arbiter.moves.grab_wait == 0.0;
    if let Some(exit) = now.interruption.filter(|&exit| arbiter.is_ended_by(exit)) {
        let mut intent = Intent::going_on(velocity.own, velocity.carried(), now.up);
        arbiter.exit(&now, exit, &mut intent);
        intent.validate()?;
        velocity = Motor::new(context, velocity, &intent, observed.footing().is_some()).velocity;
        now.velocity = velocity.own + velocity.carried();
    }
    now.mode = arbiter.moves.mode_in(now.state);

    let mut modifiers = Modifiers::default();
    arbiter.try_for_each(|each| each.update(&now, &mut modifiers))?;
    check_not_negative("modifiers.speed", modifiers.speed)?;
    check("modifiers.height", modifiers.height.unwrap_or(0.0), .., "finite")?;
    if let Some(Foothold { push, velocity }) = modifiers.foothold {
        check_finite("foothold.push", push).and(check_finite("foothold.velocity", velocity))?;
    }
    check_not_negative("modifiers.max_drop", modifiers.max_drop.unwrap_or(0.0))?;
    if let Some(movement) = modifiers.movement {
        check_finite("modifiers.movement", movement)?;
        now.input.movement = now.horizontal(in_plane(context, movement)).cap_magnitude(1.0);
    }
    now.speed *= modifiers.speed;
    if !last.started {
        // The speed that a body is taken over with is that of a character which is already on its way.
        velocity.take_up(velocity.shove - last.velocity.shove, now.input.movement * now.speed);
    }
    Ok(Prepared { now, jump, velocity, modifiers })
}

fn in_plane(context: &Context<'_>, movement: Vector) -> Vector {
    math::across(movement, context.last.plane.map_or(Vector::zeros(), |plane| plane.normal))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn situation<'a>(
    context: &Context<'a>,
    observed: &Observed<'a>,
    velocity: &'a Velocity,
    state: JumpState,
) -> Situation<'a> {
    let Context { request, last, ref sensor, gravity } = *context;
    let locked = last.plane.map_or(Vector::zeros(), |plane| plane.normal);
    let level = last.plane.map(|_| Input {
        movement: in_plane(context, request.input.movement),
        destination: request
            .input
            .destination
            .map(|place| sensor.feet + in_plane(context, place - sensor.feet)),
        ..*request.input
    });
    let contacts = Some(observed.contacts.unwrap_or_default());
    Situation {
        gravity,
        feet: sensor.feet,
        radius: sensor.metrics.radius,
        height: sensor.metrics.height,
        is_crouching: last.height.is_some(),
        facing: facing::level(last.facing, last.up),
        velocity: velocity.own + velocity.carried(),
        last_velocity: last.commanded,
        state,
        mode: last.moves.mode_in(state),
        ground: Ground::new(
            observed.ground.as_ref().or(last.support.as_ref()),
            sensor.feet,
            sensor.metrics.up,
        ),
        air_time: last.air_time,
        interruption: last.moves.interruption,
        policy: request.policy.unwrap_or(&DirectPolicy),
        view: Some(View {
            world: request.world,
            caster: sensor.caster,
            contacts,
            is_dropping: observed.drop_left > 0.0,
            locked,
            carrier: Some((&last.clock, &velocity.platform)),
        }),
        ..Situation::new(request.config, level.as_ref().unwrap_or(request.input), request.dt)
    }
}
