//! The fourth stage: from input to the velocity that the character wants.

use super::attribute::Attributed;
use super::observe::Observed;
use super::{Context, Velocity};
use crate::moves::{Moves, Takeoff, facing};
use crate::sense::Support;
use crate::{Error, Ground, Intent, JumpMachine, JumpState, Mode, Result, Situation, Vector};

/// A jump outruns the slope that it starts up by at least this share of the jump speed.
const LEAST_JUMP_LEAD: f32 = 0.1;

pub(super) struct Decided {
    pub jump: JumpMachine,
    pub moves: Moves,
    pub velocity: Velocity,
    pub intent: Intent,
    pub facing: Vector,
    /// The horizontal velocity that it would have with nothing in its way.
    pub wish: Vector,
}

pub(super) fn decide(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
) -> Result<Decided> {
    let mut velocity = attributed.velocity;
    let (Context { request, last, .. }, sensor) = (*context, observed.sensor(context));
    let (config, footing, m) = (request.config, observed.footing(), sensor.metrics);
    let is_put_down = !last.started && observed.ground.is_some();
    let (mut jump, mut moves) =
        (if is_put_down { last.jump.reset(JumpState::Grounded) } else { last.jump }, last.moves);
    let mut now = Situation {
        gravity: context.gravity,
        feet: sensor.feet,
        facing: facing::level(last.facing, last.up),
        state: jump.state(),
        mode: moves.mode_in(jump.state()),
        ground: Ground::new(observed.ground.or(last.support), sensor.feet),
        sensor: Some(&sensor),
        ..Situation::new(config, request.input, request.dt)
    };
    now.speed *= moves.sprint.update(&now, context.is_crouching);
    now.speed *= config.crouch.filter(|_| context.is_crouching).map_or(1.0, |crouch| crouch.speed_factor);

    jump.listen(&config.jump, now.input.jump, now.dt);
    let is_blocked = moves.blocks_jumps() || sensor.is_dropping;
    if let Some(takeoff) = jump.take_off(&config.jump, moves.has_foothold(&now), is_blocked) {
        let push_off = (takeoff == Takeoff::Foothold).then(|| moves.push_off(&now));
        velocity.jump(m, jump_speed(context, takeoff, footing, &velocity), push_off);
        if push_off.is_some() {
            now.state = JumpState::Jumping;
        }
        if !matches!(now.mode, Mode::Ground | Mode::Custom) {
            now.mode = Mode::Air;
        }
    }

    let mut intent = Intent { memory: moves.memory, ..ballistic_intent(context, jump.state(), velocity.own) };
    if attributed.report.has_joint {
        // A fall that is heavier than the rise would drive a swing higher each time.
        intent.gravity_scale = 1.0;
    }
    moves.steer(&sensor, request.policy, &now, &mut intent)?;
    Error::check_vector("the policy's velocity", intent.velocity)?;
    let intended = m.flat(intent.velocity);
    if let Some(tether) = &attributed.tether {
        intent.velocity -= tether.excess(context, intent.velocity);
        intent.lag -= tether.excess(context, intent.velocity + intent.lag);
    }
    jump.set_hold(intent.frame.is_some());
    let velocity = adopt(velocity, &intent, &now, moves.mode, footing.is_some());
    // A policy that gathers speed is never far ahead of what obstacles have left it.
    let asked = now.input.movement * now.speed;
    let wish = if asked.norm_squared() > intended.norm_squared() { asked } else { intended };
    let spin = footing.map_or(Vector::zeros(), |support| support.surface.angular_velocity);
    let facing = facing::turned(&now, moves.heading(&now, &intent), spin);
    Ok(Decided { jump, moves, velocity, intent, facing, wish })
}

fn jump_speed(
    context: &Context<'_>,
    takeoff: Takeoff,
    footing: Option<&Support>,
    velocity: &Velocity,
) -> f32 {
    let (m, speed) = (context.sensor.metrics, context.request.config.jump.strength.speed(context.pull()));
    speed.max(match takeoff {
        Takeoff::Ground => {
            footing.map_or(0.0, |on| on.gradient(m).dot(&m.flat(velocity.own))) + LEAST_JUMP_LEAD * speed
        }
        Takeoff::Foothold | Takeoff::Air => speed - m.rise(velocity.platform),
    })
}

/// The intent of a character that does nothing but fly on at `own`.
fn ballistic_intent(context: &Context<'_>, state: JumpState, own: Vector) -> Intent {
    let config = context.request.config;
    let gravity_scale = match state {
        JumpState::Jumping if !context.request.input.jump => config.jump.release_gravity,
        JumpState::Falling if context.sensor.metrics.rise(own) <= 0.0 => config.jump.fall_gravity,
        _ => 1.0,
    };
    Intent { gravity_scale, fastest_fall: config.feel.terminal_speed.unwrap_or(f32::MAX), ..Intent::new(own) }
}

/// The velocity after `intent`, which is that of `mode`.
fn adopt(
    before: Velocity,
    intent: &Intent,
    now: &Situation<'_>,
    mode: Option<Mode>,
    is_on_foot: bool,
) -> Velocity {
    let mut velocity = Velocity { own: intent.velocity, ..before };
    if let Some(frame) = intent.frame {
        // Water takes over whatever carried the character, and then slows it as its own.
        if mode == Some(Mode::Swim) {
            velocity.own +=
                before.shove + if now.mode == Mode::Swim { Vector::zeros() } else { before.platform - frame };
        }
        velocity.hold_on(if is_on_foot { before.platform } else { frame });
    } else if mode == Some(Mode::Dash) && !is_on_foot {
        velocity.platform = now.horizontal(before.platform);
    }
    if intent.gravity_scale == 0.0 && !is_on_foot {
        velocity.descent = 0.0;
    }
    velocity
}
