//! The sixth stage: from input to the velocity that the character wants.

use super::arbiter::{Active, Arbiter};
use super::attribute::Attributed;
use super::motor::Motor;
use super::observe::Observed;
use super::prepare::Prepared;
use super::{Context, Velocity, joint};
use crate::error::check_finite;
use crate::motion::Surf;
use crate::moves::{Takeoff, facing};
use crate::sense::Support;
use crate::{Foothold, Intent, JumpMachine, JumpState, Mode, MoveExit, OnJump, Result, Vector};

/// A jump outruns the slope that it starts up by at least this share of the jump speed.
const LEAST_JUMP_LEAD: f32 = 0.1;

pub(super) struct Decided {
    pub jump: JumpMachine,
    pub motor: Motor,
    pub facing: Vector,
    /// The horizontal velocity that it would have with nothing in its way.
    pub wish: Vector,
    /// The deepest drop that it walks down, if there is a limit.
    pub max_drop: Option<f32>,
    pub surf: Option<Surf>,
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn decide(
    context: &Context<'_>,
    observed: &Observed<'_>,
    attributed: &Attributed,
    prepared: &mut Prepared<'_>,
    arbiter: &mut Arbiter<'_, '_>,
) -> Result<Decided> {
    let (m, footing) = (context.sensor.metrics, observed.footing());
    let (challenger, on_jump, takeoff) = choose(observed, prepared, arbiter)?;
    let Prepared { ref mut now, mut jump, mut velocity, modifiers } = *prepared;
    if let Some(takeoff) = takeoff {
        let foothold = match on_jump {
            OnJump::PushesOff(push) => Some(Foothold { push, velocity: velocity.platform }),
            _ => modifiers.foothold.filter(|_| takeoff == Takeoff::Foothold),
        };
        jump.take_off(takeoff);
        if let Some(foothold) = foothold {
            check_finite("the push of a jump", foothold.push)?;
            velocity.change_frame(foothold.velocity);
            arbiter.moves.push_off();
            now.state = JumpState::Jumping;
        }
        let speed = jump_speed(context, takeoff, footing, &velocity);
        velocity.jump(m, speed, foothold.map(|foothold| m.flat(foothold.push)));
    }

    let mut intent = ballistic_intent(context, attributed, jump.state(), &velocity);
    match challenger {
        Some(new) => arbiter.replace(now, new, &mut intent),
        None if takeoff.is_some() && on_jump != OnJump::Continues => {
            arbiter.exit(now, MoveExit::Jumped, &mut intent);
            now.mode = Mode::Air;
        }
        None => {}
    }
    arbiter.steer(now, takeoff.is_some(), &mut intent)?;
    now.mode = arbiter.moves.mode_in(now.state);
    if attributed.is_swinging && now.mode == Mode::Air {
        joint::pump(now, velocity.own, &mut intent);
    }
    arbiter.try_for_each(|each| each.adjust(now, &mut intent))?;
    arbiter.moves.memory = intent.memory;

    if arbiter.roster.is_some() {
        intent.validate()?;
    }
    let mut motor = Motor::new(context, velocity, &intent, footing.is_some());
    let intended = m.flat(motor.velocity.own + intent.displacement / now.dt);
    if let Some(joint_pull) = &attributed.joint_pull {
        motor.limit_by(context, joint_pull);
    }
    jump.set_hold(motor.holds_on);
    // A policy that gathers speed is never far ahead of what obstacles have left it.
    let asked = now.input.movement * now.speed;
    let wish = if asked.norm_squared() > intended.norm_squared() { asked } else { intended };
    let spin = footing.map_or(Vector::zeros(), |support| support.surface.angular_velocity);
    let facing = facing::turned(
        now,
        intent
            .facing
            .or(now.input.look.filter(|&look| now.direction(look).is_some()))
            .unwrap_or(now.input.movement),
        spin,
    );
    let facing = facing::rotated(facing, m.up, intent.turn);
    let surf = motor.is_inertial.then(|| Surf { speed: now.speed.max(now.config.speed) });
    Ok(Decided { jump, motor, facing, wish, max_drop: modifiers.max_drop, surf })
}

/// The move that starts, what the jump button then means, and the jump that comes of it. No jump is spent
/// before it is known who will steer.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn choose(
    observed: &Observed<'_>,
    Prepared { now, jump, modifiers, .. }: &mut Prepared<'_>,
    arbiter: &mut Arbiter<'_, '_>,
) -> Result<(Option<Active>, OnJump, Option<Takeoff>)> {
    let config = &now.config.jump;
    arbiter.moves.jump_is_taken &= now.input.jump;
    jump.listen(config, now.input.jump && !arbiter.moves.jump_is_taken, now.dt);
    let due = |on_jump: OnJump| match on_jump {
        _ if !modifiers.can_jump || observed.drop_left > 0.0 => None,
        OnJump::Ends | OnJump::Continues => jump.due(config, modifiers.foothold.is_some()),
        OnJump::PushesOff(_) => jump.is_pressed(config).then_some(Takeoff::Foothold),
        OnJump::Waits | OnJump::Taken => None,
    };
    let until_now = arbiter.on_jump(now, arbiter.moves.active);
    let challenger = arbiter.challenger(now, due(until_now).is_some())?;
    let on_jump = match challenger.map(|new| arbiter.on_jump(now, Some(new))) {
        // Such a move has only started if no jump was due.
        None | Some(OnJump::Ends) => until_now,
        // A press from before it took hold was not meant to let go.
        Some(OnJump::PushesOff(_)) => OnJump::Taken,
        Some(other) => other,
    };
    let takeoff = due(on_jump);
    if takeoff.is_none() && ([on_jump, until_now].contains(&OnJump::Taken) || !modifiers.can_jump) {
        jump.forget_press();
        arbiter.moves.jump_is_taken = now.input.jump;
    }
    Ok((challenger, on_jump, takeoff))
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
        Takeoff::Foothold => speed,
        Takeoff::Air => speed - m.rise(velocity.platform),
    })
}

/// The intent of a character that does nothing but fly on at `velocity`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn ballistic_intent(
    context: &Context<'_>,
    attributed: &Attributed,
    state: JumpState,
    velocity: &Velocity,
) -> Intent {
    let (config, m) = (context.request.config, context.sensor.metrics);
    let mut intent = Intent::going_on(velocity.own, velocity.carried(), m.up);
    intent.gravity_scale = match state {
        // A fall that is heavier than the rise would drive a swing higher each time.
        _ if attributed.report.has_joint => 1.0,
        JumpState::Jumping if !context.request.input.jump => config.jump.release_gravity,
        JumpState::Falling if m.rise(velocity.own) <= 0.0 => config.jump.fall_gravity,
        _ => 1.0,
    };
    (intent.fastest_fall, intent.memory) =
        (config.feel.terminal_speed.unwrap_or(f32::MAX), context.last.moves.memory);
    intent
}
